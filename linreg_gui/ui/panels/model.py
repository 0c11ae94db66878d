"""The Model panel."""

from functools import partial

from linreg_gui.engine.document import Document
from linreg_gui.engine.solvers import SOLVERS, settings_in_use
from linreg_gui.ui.panels.controls import ChoiceControl
from linreg_gui.ui.panels.data import columns_of
from linreg_gui.ui.panels.panel import Panel
from linreg_gui.workspace.workspace import Workspace

_FOLDED = ("descent", "batch_size", "momentum", "raw_columns")


def _in_use(name: str, document: Document) -> bool:
    return name in settings_in_use(document.model)


def _weight_choices(document: Document) -> dict[str | None, str]:
    return {None: "None"} | {c.name: c.name for c in columns_of(document) if c.kind == "number"}


def _fold_label(document: Document) -> str:
    offered = {
        "batches": _in_use("descent", document),
        "scaling": _in_use("raw_columns", document),
        "weights": not document.is_generated,
        "log y": True,
    }
    return ", ".join(label for label, is_offered in offered.items() if is_offered).capitalize()


def model_panel(workspace: Workspace) -> Panel:
    panel = Panel(workspace, "Model")
    for name in ("intercept", "degree", "solver"):
        panel.add(name)
    for name in dict.fromkeys(name for solver in SOLVERS.values() for name in solver.settings):
        if name not in _FOLDED:
            panel.add(name, partial(_in_use, name))
    panel.add_fold(_fold_label)
    for name in _FOLDED:
        panel.add(name, partial(_in_use, name))
    panel.add(ChoiceControl(workspace, "weights", _weight_choices), lambda d: not d.is_generated)
    panel.add("log_y")
    return panel
