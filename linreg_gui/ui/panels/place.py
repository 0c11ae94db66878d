"""Where to predict: a value for each predictor, and which of them the plot runs along."""

from PySide6.QtWidgets import QWidget

from linreg_gui.engine.analysis import Analysis
from linreg_gui.engine.dataset import Predictor
from linreg_gui.engine.document import Document
from linreg_gui.engine.points import locate, moved, snapped
from linreg_gui.engine.summaries.cloud import padded
from linreg_gui.ui.panels.controls import LABEL_WIDTH, ChoiceControl, Control
from linreg_gui.ui.theme import theme
from linreg_gui.ui.widgets.layout import column
from linreg_gui.ui.widgets.slider import even_stops
from linreg_gui.ui.widgets.text import Line
from linreg_gui.workspace.workspace import Workspace


def move_cursor(workspace: Workspace, predictor: Predictor, value: float) -> None:
    """To where the pointer or a slider is, which is no more exact than a level or a day."""
    source = workspace.analysis.source if workspace.analysis else None
    if source is not None and predictor in source.predictors:
        index = source.predictors.index(predictor)
        _set_cursor(
            workspace, predictor, snapped(predictor, value, source.high[index] - source.low[index])
        )


def _set_cursor(workspace: Workspace, predictor: Predictor, value: float) -> None:
    workspace.edit(cursor=moved(workspace.document.question.cursor, predictor, value))


def cursor_value(workspace: Workspace, index: int) -> float | None:
    """From the document, which is ahead of the results during a drag."""
    if workspace.analysis is None:
        return None
    source = workspace.analysis.source
    x = locate(workspace.document.question.cursor, source.predictors, source.typical)
    return float(x[index]) if index < len(x) else None


class ValueControl(Control):
    """One predictor's value."""

    def __init__(self, workspace: Workspace, index: int, predictor: Predictor, label: str) -> None:
        super().__init__(workspace, "cursor")
        self._index, self._predictor = index, predictor
        self.setObjectName(f"cursor {predictor.name}")
        self.label.setText(label)
        self._range: tuple[float, float] | None = None
        self._stops: list[float] = []
        if predictor.levels:
            self.dropdown = self.make_dropdown(lambda level: self._type(str(level)))
            self.arrange(self.label, (self.dropdown, 1))
            return
        self.field = self.make_field(self._type, is_number=predictor.clock is None)
        self.slider = self.make_slider(lambda value: move_cursor(workspace, predictor, value))
        self.field.stepped.connect(lambda step: self.slider.setValue(self.slider.value() + step))
        self.arrange(self.label, (self.slider, 1), self.field)

    def display(self, document: Document) -> None:
        predictor, analysis = self._predictor, self.workspace.analysis
        value = cursor_value(self.workspace, self._index)
        if analysis is None or value is None:
            return
        if predictor.levels:
            self.dropdown.display(
                {level: level for level in predictor.levels}, predictor.write(value)
            )
            return
        span = float(analysis.source.low[self._index]), float(analysis.source.high[self._index])
        if span != self._range:
            self._range, self._stops = span, even_stops(*padded(span, 0.4))
        self.field.display(predictor.write(value) if predictor.clock else f"{value:.15g}")
        self.slider.display(self._stops, value)
        if not self.slider.isSliderDown():
            self.field.make_room(self.field.text(), f"{self._stops[-1]:.15g}")

    def _type(self, text: str) -> None:
        predictor = self._predictor
        self.attempt(lambda: _set_cursor(self.workspace, predictor, predictor.read(text)))


class PlaceControl(Control):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "cursor")
        self.values: list[ValueControl] = []
        self._predictors: tuple[Predictor, ...] = ()
        self._rows = column(gap=4)
        self._along = _AlongControl(workspace)
        self._rows.addWidget(self._along)
        self._heading = Line("Predict at", "muted", bold=True, tip=self.setting.help)
        self._rows.addWidget(self._heading)
        self.arrange(self._rows)
        workspace.results_changed.connect(self.refresh)

    def display(self, document: Document) -> None:
        analysis = self.workspace.analysis
        if analysis is not None and analysis.source.predictors != self._predictors:
            self._rebuild(analysis)
        for each in (self._along, self._heading):
            each.setVisible(len(self._predictors) > 1)
        for control in (self._along, *self.values):
            control.label.setFixedWidth(theme().px(LABEL_WIDTH))
            control.refresh()

    def _rebuild(self, analysis: Analysis) -> None:
        for control in self.values:
            control.hide()
            control.deleteLater()
        self._predictors = predictors = analysis.source.predictors
        self.values = [
            ValueControl(self.workspace, i, p, "Predict at" if len(predictors) == 1 else p.name)
            for i, p in enumerate(predictors)
        ]
        previous: QWidget = self._along.dropdown
        for control in self.values:
            self._rows.addWidget(control)
            # New widgets join the end of the window's tab order unless they are placed.
            for each in control.inputs:
                QWidget.setTabOrder(previous, each)
                previous = each


class _AlongControl(ChoiceControl):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "along", lambda _: self._names())

    def current(self, document: Document) -> object:
        analysis = self.workspace.analysis
        return analysis and list(self._names())[analysis.source.along(document.question.along)]

    def _names(self) -> dict[str, str]:
        analysis = self.workspace.analysis
        return {p.name: p.name for p in analysis.source.predictors} if analysis else {}
