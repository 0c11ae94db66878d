"""Applies edits of the rows: at once, or off the GUI thread if the table is large."""

from collections.abc import Callable

from linreg_gui.engine.document import Document
from linreg_gui.engine.edits import add_row, as_table, row_count
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.source import source_key
from linreg_gui.workspace.workspace import Workspace

Edit = Callable[[Document], Document]

_QUICK_CELLS = 200_000


class RowEditor:
    """`refuse` is told why an edit was not made."""

    def __init__(self, workspace: Workspace, refuse: Callable[[str], None]) -> None:
        self._workspace, self._refuse = workspace, refuse
        self._worker = workspace.workers.add()

    def apply(self, edit: Edit, done: Callable[[], None] = lambda: None) -> None:
        workspace = self._workspace
        before = workspace.document
        width = len(before.table.columns) if before.table and not before.is_generated else 2
        if row_count(before) * width <= _QUICK_CELLS:
            if self.apply_now(edit):
                done()
            return

        def finish(edited: Document) -> None:
            if workspace.document is before:
                workspace.change(edited)
                done()
            else:
                self._refuse("Something else changed first, so the edit was not made.")

        if self._worker.busy:
            self._refuse("The last edit is still being made. Try again in a moment.")
        else:
            self._worker.submit(
                lambda: iter([edit(before)]), finish, lambda e: self._refuse(str(e))
            )

    def add_row(self, edit: Edit = add_row) -> None:
        """`edit` adds a last row, which is then selected."""
        workspace = self._workspace
        self.apply(edit, lambda: workspace.select([row_count(workspace.document) - 1]))

    def apply_now(self, edit: Edit) -> bool:
        """For an edit that copies a column or two at most, as a step of a drag does."""
        document, analysis = self._workspace.document, self._workspace.analysis
        is_current = analysis and source_key(analysis.document) == source_key(document)
        try:
            start = as_table(document, analysis.source if analysis and is_current else None)
            edited = edit(start)
        except InputError as error:
            self._refuse(str(error))
            return False
        if edited != start:
            self._workspace.change(edited)
        return True
