"""Adding, deleting, excluding and restoring rows, from whichever view they were selected in."""

import sys
from collections.abc import Callable

import numpy as np

from linreg_gui.engine import edits
from linreg_gui.engine.arrays import Ints
from linreg_gui.engine.document import Document
from linreg_gui.engine.figures import counted
from linreg_gui.ui.command_bar import Command
from linreg_gui.ui.views.row_editor import RowEditor
from linreg_gui.ui.window import MainWindow

_DELETE = "Backspace" if sys.platform == "darwin" else "Del"


def commands(window: MainWindow) -> list[Command]:
    workspace = window.workspace
    editor, seen = RowEditor(workspace, window.tabs.refuse), workspace.document

    def drop_stale_selection() -> None:
        nonlocal seen
        before, seen, rows = seen, workspace.document, workspace.selected
        if len(rows):
            is_true = edits.same_rows(before, seen)
            workspace.select(
                rows[: np.searchsorted(rows, edits.row_count(seen))] if is_true else []
            )

    def on_selected(edit: Callable[[Document, Ints], Document], done: str) -> Callable[[], None]:
        def run() -> None:
            rows = workspace.selected
            said = f"{done} {counted(len(rows), 'row')}. Edit ▸ Undo takes it back."
            editor.apply(lambda document: edit(document, rows), lambda: window.status.say(said))

        return run

    def add() -> None:
        window.tabs.select("table")
        editor.add_row()

    def has_selected() -> bool:
        return len(workspace.selected) > 0

    def has_excluded() -> bool:
        return not workspace.document.is_generated and bool(workspace.document.columns.excluded)

    workspace.document_changed.connect(drop_stale_selection)
    workspace.selection_changed.connect(window.bar.refresh)
    return [
        Command("add_row", "Edit", "Add a row", add, "Ins",
                "An empty row, to fill in. On the plot of the fit, double-click to add a point.",
                starts_group=True),
        Command("delete_rows", "Edit", "Delete selected rows",
                on_selected(edits.delete_rows, "Deleted"), _DELETE,
                "Select rows by clicking points, by Shift-dragging a box, or in the Table view.",
                enabled=has_selected),
        Command("exclude_rows", "Edit", "Exclude selected rows",
                on_selected(edits.exclude_rows, "Excluded"), "Ctrl+Shift+X",
                "Keep them out of the fit. They stay in the table, and on the plot as crosses.",
                enabled=has_selected),
        Command("restore_rows", "Edit", "Restore selected rows",
                on_selected(edits.restore_rows, "Restored"), "Ctrl+Shift+R",
                "Let excluded rows back into the fit.",
                enabled=lambda: has_selected() and has_excluded()),
        Command("restore_all", "Edit", "Restore all excluded rows",
                lambda: editor.apply(edits.restore_rows), enabled=has_excluded),
        Command("select_none", "Edit", "Select no rows", lambda: workspace.select([]),
                "Ctrl+Shift+A", enabled=has_selected),
    ]  # fmt: skip
