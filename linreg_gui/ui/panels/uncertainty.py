"""The Uncertainty panel."""

from PySide6.QtWidgets import QBoxLayout

from linreg_gui.engine.document import METHODS, Document
from linreg_gui.ui.panels.controls import ChoiceControl, NumberControl
from linreg_gui.ui.panels.panel import Panel
from linreg_gui.ui.panels.place import PlaceControl
from linreg_gui.ui.widgets.text import Line
from linreg_gui.workspace.workspace import Workspace

_FOR_PICTURES = (
    "With a table, the runs draw the fan of lines and the histograms. The low, base and high case "
    "come from the Interval, and do not change with them."
)


class MethodControl(ChoiceControl):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(
            workspace,
            "method",
            lambda d: {k: label for k, label in METHODS.items() if d.is_generated or k != "repeat"},
        )
        self._heading = Line("Fan and histograms", "muted", bold=True, tip=_FOR_PICTURES)
        layout = self.layout()
        assert isinstance(layout, QBoxLayout)
        layout.insertWidget(0, self._heading)

    def display(self, document: Document) -> None:
        self._heading.setHidden(document.is_generated)
        super().display(document)

    def current(self, document: Document) -> object:
        return document.method


def uncertainty_panel(workspace: Workspace) -> Panel:
    panel = Panel(workspace, "Uncertainty")
    panel.add(PlaceControl(workspace))
    threshold = NumberControl(workspace, "threshold")
    threshold.field.setPlaceholderText("for the chance above it")
    panel.add(threshold)
    panel.add("interval", lambda d: d.method != "repeat" or d.question.overlay)
    panel.add(MethodControl(workspace))
    panel.add("runs")
    panel.add_fold(lambda _: "Range, reserves, pace")
    for name in ("level", "reserves", "pace"):
        panel.add(name)
    panel.add("overlay", lambda document: document.method == "repeat")
    return panel
