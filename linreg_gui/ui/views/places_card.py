"""Predictions for a typed or pasted list of places, and for rows that have x but no y."""

from PySide6.QtGui import QGuiApplication

from linreg_gui.engine.analysis import Analysis
from linreg_gui.engine.document import Document
from linreg_gui.engine.figures import figure_within
from linreg_gui.engine.source import Source
from linreg_gui.engine.summaries.predictions import Predictions, asked_places, predict
from linreg_gui.storage.tables.places import read_places
from linreg_gui.ui.panels.controls import Control
from linreg_gui.ui.widgets.grid import Cell, Grid
from linreg_gui.ui.widgets.inputs import button
from linreg_gui.ui.widgets.layout import Card
from linreg_gui.ui.widgets.text import Line
from linreg_gui.workspace.workspace import Workspace


class ListControl(Control):
    def __init__(self, workspace: Workspace, table: Grid) -> None:
        super().__init__(workspace, "listed")
        self.field = self.make_field(self._read, is_number=False)
        self.field.setMaxLength(1_000_000)
        self.paste = button(
            "Paste",
            lambda: self._read(QGuiApplication.clipboard().text()),
            "small",
            "Predict at each value or row that you copied from a spreadsheet.",
        )
        self.copy = button(
            "Copy", table.copy, "small", "Copy for a spreadsheet, in full precision."
        )
        self.arrange(
            Line("Predict at a list", size=14, bold=True), (self.field, 1), self.paste, self.copy
        )
        workspace.document_changed.connect(self.refresh)
        self.refresh()

    def display(self, document: Document) -> None:
        self.field.display(
            "; ".join(
                ", ".join(
                    (f"{name}=" if len(point) > 1 else "")
                    + (v if isinstance(v, str) else f"{v:.15g}")
                    for name, v in point
                )
                for point in document.question.listed
            )
        )

    def _read(self, text: str) -> None:
        if (analysis := self.workspace.analysis) is not None:
            predictors, document = analysis.source.predictors, analysis.document
            table = None if document.is_generated else document.table
            self.attempt(lambda: self.workspace.edit(listed=read_places(text, predictors, table)))


class PlacesCard(Card):
    def __init__(self, workspace: Workspace) -> None:
        self.table = Grid("Predictions", 0)
        self.control = ListControl(workspace, self.table)
        super().__init__(self.control, (self.table, 1))

    @staticmethod
    def compute(analysis: Analysis) -> tuple[Analysis, Predictions]:
        return analysis, predict(analysis, asked_places(analysis, with_cursor=False))

    def display(self, picture: tuple[Analysis, Predictions]) -> None:
        analysis, found = picture
        predictors = analysis.source.predictors
        cases = analysis.document.question.headings
        self.control.field.setPlaceholderText(_hint(analysis.source))
        headings = [Cell(predictor.label, role="muted") for predictor in predictors]
        headings += [Cell(case, tip="Of a new observation.", role="noise_text") for case in cases]
        headings += [Cell("", role="muted")]

        def cells(index: int) -> list[Cell]:
            values, beyond = found.new_observation[index].tolist(), found.beyond[index]
            error = (values[2] - values[0]) / 70
            return [
                *(
                    Cell(p.write(x), None if p.levels or p.clock else x)
                    for p, x in zip(predictors, found.x[index].tolist(), strict=True)
                ),
                *(Cell(figure_within(value, error), value) for value in values),
                Cell("beyond the data" if beyond else "", tip=beyond, role="noise_text"),
            ]

        self.table.display_lazily(headings, len(found.x), cells)


def _hint(source: Source) -> str:
    first, *others = source.predictors
    if others:
        return "copy rows from a spreadsheet, then Paste"
    values = dict.fromkeys((source.low[0], source.typical[0], source.high[0]))
    # A thousands mark would be refused as ambiguous.
    shown = (first.write(v) if first.levels or first.clock else f"{v:.6g}" for v in values)
    return f"such as {'; '.join(shown)}"
