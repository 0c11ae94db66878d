"""The Data panel: a generated experiment, or a table's columns."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu

from linreg_gui.engine.document import SETTINGS, Document
from linreg_gui.engine.generation.truth import SHAPES, make_truth
from linreg_gui.engine.settings import Number
from linreg_gui.engine.table import Column
from linreg_gui.ui.files.ledger import Ledger
from linreg_gui.ui.panels.controls import ChoiceControl, Control, TextControl
from linreg_gui.ui.panels.panel import Panel
from linreg_gui.ui.widgets.inputs import MenuButton
from linreg_gui.ui.widgets.text import Line, literal
from linreg_gui.workspace.workspace import Workspace

_CURVES = ["4 + 3x", "20 − 30x + 10x²", "10(x − 1)(x − 2)(x − 3)", "4 + 3x1 − 8x2", *SHAPES]


def columns_of(document: Document) -> tuple[Column, ...]:
    return document.table.columns if document.table else ()


class SourceControl(Control):
    def __init__(self, workspace: Workspace, add_sources: Callable[[QMenu], None]) -> None:
        super().__init__(workspace, "source")
        self._add_sources = add_sources
        self.button = MenuButton(self._fill)
        self.button.setAccessibleName(self.setting.label)
        self.arrange(self.label, (self.button, 1))

    def display(self, document: Document) -> None:
        table = None if document.is_generated else document.table
        self.button.display("Generated" if table is None else table.name)

    def _fill(self, menu: QMenu) -> None:
        document = self.workspace.document
        if document.table is not None:
            for source, label in (("generated", "Generated"), ("table", document.table.name)):
                action = menu.addAction(literal(label), partial(self.edit, source))
                action.setCheckable(True)
                action.setChecked(source == document.columns.source)
        if ledger := self.workspace.findChild(Ledger):
            for work, earlier in ledger.displaced().items():
                label = f"{work.name(earlier) or 'Untitled'} (not saved)"
                menu.addAction(literal(label), partial(ledger.bring_back, work))
        if not menu.isEmpty():
            menu.addSeparator()
        self._add_sources(menu)


class RangeControl(Control):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "x_from")
        self.label.setText("x range")
        self.start, self.end = (self.make_field(lambda _: self._commit()) for _ in range(2))
        self.end.setAccessibleName(SETTINGS["x_to"].label)
        self.arrange(self.label, (self.start, 1), Line("to", "muted"), (self.end, 1))

    def display(self, document: Document) -> None:
        assert isinstance(self.setting, Number)
        self.start.display(self.setting.write(document.recipe.x_from))
        self.end.display(self.setting.write(document.recipe.x_to))

    def _commit(self) -> None:
        # Both are read each time: going from 0–4 to 2000–2020 passes through a refused 2000–4.
        self.attempt(lambda: self.workspace.edit(x_from=self.start.text(), x_to=self.end.text()))


class PredictorsControl(Control):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "x")
        self.button = MenuButton(self._fill)
        self.button.setAccessibleName("x columns")
        self.arrange(self.label, (self.button, 1))

    def display(self, document: Document) -> None:
        self.button.display(", ".join(document.columns.x))

    def _fill(self, menu: QMenu) -> None:
        document = self.workspace.document
        chosen, names = document.columns.x, [column.name for column in columns_of(document)]
        for name in names:
            action = menu.addAction(literal(name), partial(self._choose, name))
            action.setCheckable(True)
            action.setChecked(name in chosen)
        others = [name for name in names if name not in (*chosen, document.columns.y)]
        menu.addSeparator()
        for title, candidates in (
            ("Add a predictor", others),
            ("Remove", chosen[: 0 if len(chosen) < 2 else None]),
        ):
            if candidates:
                submenu = menu.addMenu(title)
                for name in candidates:
                    new = [x for x in chosen if x != name] if name in chosen else [*chosen, name]
                    submenu.addAction(literal(name), partial(self.edit, new))

    def _choose(self, name: str) -> None:
        columns = self.workspace.document.columns
        y = columns.x[0] if name == columns.y and columns.x else columns.y
        self.attempt(lambda: self.workspace.edit(x=[name], y=y))


class ResponseControl(ChoiceControl):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "y", lambda d: {c.name: c.name for c in columns_of(d)})

    def edit(self, value: object) -> None:
        """Choosing an x as y swaps the two."""
        columns = self.workspace.document.columns
        x = [columns.y if name == value else name for name in columns.x]
        self.attempt(lambda: self.workspace.edit(x=x, y=value, threshold=None))


def _has_several_predictors(document: Document) -> bool:
    recipe = document.recipe
    return max(recipe.predictors, make_truth(recipe.truth, 0, 1).predictors) > 1


def data_panel(workspace: Workspace, add_sources: Callable[[QMenu], None]) -> Panel:
    """`add_sources` fills the rest of the Source menu: files, scenarios and examples."""

    def generated(document: Document) -> bool:
        return document.is_generated

    panel = Panel(workspace, "Data")
    panel.add(SourceControl(workspace, add_sources))
    panel.add(TextControl(workspace, "truth", _CURVES), generated)
    for control in ("points", RangeControl(workspace), "noise", "noise_shape"):
        panel.add(control, generated)
    for chooser in (PredictorsControl(workspace), ResponseControl(workspace)):
        panel.add(chooser, lambda document: not document.is_generated)
    panel.add("seed")
    panel.add_fold(lambda d: "Outliers, spread, x, split" if d.is_generated else "Test split")
    for name in ("outliers", "growth", "spacing", "predictors"):
        panel.add(name, generated)
    panel.add("correlation", lambda d: d.is_generated and _has_several_predictors(d))
    panel.add("split")
    panel.add("test_share", lambda document: document.sampling.split)
    return panel
