"""The Uncertainty panel."""

from linreg_gui.engine.document import METHODS, Document
from linreg_gui.ui.panels.controls import ChoiceControl
from linreg_gui.ui.panels.panel import Panel
from linreg_gui.ui.panels.place import PlaceControl
from linreg_gui.workspace.workspace import Workspace


class MethodControl(ChoiceControl):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(
            workspace,
            "method",
            lambda d: {k: label for k, label in METHODS.items() if d.is_generated or k != "repeat"},
        )

    def current(self, document: Document) -> object:
        return document.method


def uncertainty_panel(workspace: Workspace) -> Panel:
    panel = Panel(workspace, "Uncertainty")
    panel.add(MethodControl(workspace))
    panel.add("runs")
    panel.add("interval", lambda d: d.method != "repeat" or d.question.overlay)
    panel.add(PlaceControl(workspace))
    panel.add_fold(lambda _: "Range, threshold, pace")
    for name in ("level", "threshold", "pace", "reserves"):
        panel.add(name)
    panel.add("overlay", lambda document: document.method == "repeat")
    return panel
