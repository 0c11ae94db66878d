"""The Table view."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu

from linreg_gui.engine import edits
from linreg_gui.engine.analysis import Analysis
from linreg_gui.engine.arrays import Ints
from linreg_gui.engine.document import Document
from linreg_gui.engine.figures import counted
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.source import source_key
from linreg_gui.engine.studies.sheet import Fate, Sheet, make_sheet, row_figures
from linreg_gui.ui.views.row_editor import RowEditor
from linreg_gui.ui.views.table import cells
from linreg_gui.ui.views.table.copying import copied_rows
from linreg_gui.ui.views.table.sheet_grid import SheetGrid
from linreg_gui.ui.views.view import View
from linreg_gui.ui.widgets.inputs import Dropdown, button
from linreg_gui.ui.widgets.layout import Card, column, row
from linreg_gui.ui.widgets.text import Line
from linreg_gui.workspace.workspace import Workspace

_LISTS = {
    "All rows": None,
    "Skipped": Fate.SKIPPED,
    "Excluded": Fate.EXCLUDED,
    "Held out": Fate.HELD_OUT,
}


@dataclass(frozen=True, eq=False)
class Listed:
    sheet: Sheet
    name: str  # One of `_LISTS`.
    rows: Ints


class TableView(View):
    needs_fit = False

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._list, self._must_reveal = "All rows", True
        self._listed: Listed | None = None
        self._editor = RowEditor(workspace, self._refuse)
        self.grid = SheetGrid(workspace)
        self.lists = Dropdown()
        self.lists.setAccessibleName("Rows to list")
        self.lists.setMinimumContentsLength(15)
        self.message = Line("", "muted", 12, fills=True)
        self.buttons = {
            text: button(text, pressed, "small", tip)
            for text, pressed, tip in (
                ("Add a row", self._add, "An empty row at the end, to fill in."),
                ("Delete", self._on_selected(edits.delete_rows), "Remove the selected rows."),
                ("Exclude", self._on_selected(edits.exclude_rows), "Keep them out of the fit."),
                ("Restore", self._on_selected(edits.restore_rows), "Let them back into the fit."),
                ("Copy", self._copy, "The selected rows, or else all that are listed."),
            )
        }
        tools = row(self.lists, 1, *self.buttons.values(), gap=6)
        self.setLayout(column(Card(tools, (self.grid, 1), self.message)))
        self._sheets = self.study(self._display, lambda error: self._refuse(str(error)))
        self._figures = self.study(self._display_figures, lambda error: self._refuse(str(error)))
        self._copier = workspace.workers.add()
        self.lists.chosen.connect(self._choose_list)
        self.grid.rows.typed.connect(self._set_cell)
        self.grid.looked_elsewhere.connect(self._ask_for_figures)
        self.grid.copy_asked.connect(self._copy)
        self.grid.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.grid.customContextMenuRequested.connect(self._show_menu)
        workspace.selection_changed.connect(self._selection_changed)
        workspace.document_changed.connect(self._document_changed)
        self._describe()

    def refresh(self) -> None:
        """Unlike other views, this one has something to show without a fit."""
        workspace, name = self.workspace, self._list
        analysis = workspace.analysis
        if not self.isVisible() or (analysis is None and workspace.problem is None):
            return
        document = analysis.document if analysis else workspace.document
        source = analysis.source if analysis else None
        key = source_key(document), name, analysis is None
        self._sheets.ask(key, lambda: _listed(make_sheet(document, source), name))
        if self._listed is not None and self._analysis() is not None:
            self._show(self._listed)

    def present(self, large: bool) -> None:
        self.grid.fit_columns()

    def _analysis(self) -> Analysis | None:
        """The results, if they are of the rows on screen."""
        analysis, sheet = self.workspace.analysis, self.grid.rows.sheet
        is_same = analysis and sheet and source_key(analysis.document) == source_key(sheet.document)
        return analysis if is_same else None

    def _display(self, listed: Listed) -> None:
        before, self._listed = self._listed, listed
        if before is None or not edits.same_rows(before.sheet.document, listed.sheet.document):
            self.grid.rows.figures = {}
        self._list, counts = listed.name, listed.sheet.counts
        sizes = {n: len(listed.sheet.table) if f is None else counts[f] for n, f in _LISTS.items()}
        self.lists.display({n: f"{n} ({size:,})" for n, size in sizes.items() if size}, listed.name)
        self._show(listed)
        if self._must_reveal:
            self._reveal()
        self._describe()

    def _show(self, listed: Listed) -> None:
        grid, analysis = self.grid, self.workspace.analysis
        current, scrolled = grid.currentIndex(), grid.verticalScrollBar().value()
        headings = cells.figure_headings(analysis) if analysis else []
        if grid.rows.display(listed.sheet, listed.rows, headings) and current.isValid():
            place = min(current.row(), len(listed.rows) - 1)
            grid.setCurrentIndex(grid.rows.index(place, current.column()))
            grid.verticalScrollBar().setValue(scrolled)
        grid.fit_columns()
        for part in (grid, grid.horizontalHeader(), grid.verticalHeader()):
            part.viewport().update()
        self._ask_for_figures()

    def _ask_for_figures(self) -> None:
        analysis, sheet, rows = self._analysis(), self.grid.rows.sheet, self.grid.in_sight()
        if analysis is None or sheet is None or not self.isVisible():
            return

        def compute() -> Iterator[dict[int, list[float]]]:
            found: dict[int, list[float]] = {}
            for some, figures in row_figures(analysis, sheet.table, rows):
                found = found | dict(zip(some.tolist(), figures.tolist(), strict=True))
                yield found

        subject = analysis.results if analysis.repeats else analysis.predictive
        key = subject, analysis.document.question.shares, rows.tolist()
        self._figures.follow(key, compute)

    def _display_figures(self, found: dict[int, list[float]]) -> None:
        known = self.grid.rows.figures
        # Rows in sight keep their old figures for the moment that the new ones take to come.
        kept = {row: known[row] for row in self.grid.in_sight().tolist() if row in known}
        self.grid.rows.display_figures(kept | found)
        self.grid.viewport().update()

    def _document_changed(self) -> None:
        """Show an edited cell at once, while the fit catches up."""
        listed, table = self._listed, self.workspace.document.table
        is_new = listed and table is not listed.sheet.table and self.isVisible()
        if listed and table and is_new and table.lines is listed.sheet.table.lines:
            self._listed = replace(listed, sheet=replace(listed.sheet, table=table))
            self._show(self._listed)
        self._describe()

    def _selection_changed(self) -> None:
        self._must_reveal = True
        if self.isVisible():
            self._reveal()
        self._describe()

    def _reveal(self) -> None:
        sheet, selected = self.grid.rows.sheet, self.workspace.selected
        self._must_reveal = sheet is None or (
            len(selected) > 0 and selected[-1] >= len(sheet.table)
        )
        if not self._must_reveal:
            self.grid.reveal_selection()

    def _describe(self) -> None:
        document, count = self.workspace.document, len(self.workspace.selected)
        self.buttons["Delete"].setEnabled(count > 0)
        self.buttons["Exclude"].setEnabled(count > 0)
        has_excluded = not document.is_generated and bool(document.columns.excluded)
        self.buttons["Restore"].setEnabled(count > 0 and has_excluded)
        hint = "Double-click a cell, or just type, to change it. "
        if document.is_generated:
            hint += "The sample then becomes a table of its own."
        else:
            hint += "Your file is never changed."
        self.message.setText(f"{counted(count, 'row')} selected. " * bool(count) + hint, "muted")

    def _refuse(self, message: str) -> None:
        self.message.setText(message, "bad")

    def _choose_list(self, name: str) -> None:
        self._list = name
        self.refresh()

    def _set_cell(self, row: int, place: int, text: str) -> None:
        document, sheet = self.workspace.document, self.grid.rows.sheet
        if sheet and edits.same_rows(sheet.document, document) and row < edits.row_count(document):
            self._editor.apply(lambda document: edits.set_cell(document, row, place, text))
        else:
            self._refuse("The rows were changing, so the cell was left as it is.")

    def _on_selected(self, edit: Callable[[Document, Ints], Document]) -> Callable[[], None]:
        def run() -> None:
            rows = self.workspace.selected
            self._editor.apply(lambda document: edit(document, rows))

        return run

    def _add(self) -> None:
        self._list = "All rows"
        self.grid.setFocus()
        self._editor.add_row()

    def _copy(self) -> None:
        sheet, analysis, selected = self.grid.rows.sheet, self._analysis(), self.workspace.selected
        if sheet is None:
            return
        rows = selected[selected < len(sheet.table)] if len(selected) else self.grid.rows.listing

        def finish(text: str) -> None:
            QGuiApplication.clipboard().setText(text)
            self.message.setText(f"Copied {counted(len(rows), 'row')}.", "muted")

        def refuse(error: InputError) -> None:
            self._refuse(str(error))

        self.message.setText("Copying…", "muted")
        self._copier.submit(lambda: iter([copied_rows(sheet, analysis, rows)]), finish, refuse)

    def _show_menu(self, at: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for text, each in self.buttons.items():
            menu.addAction(text, each.click).setEnabled(each.isEnabled())
        menu.popup(self.grid.viewport().mapToGlobal(at))


def _listed(sheet: Sheet, name: str) -> Listed:
    """A list that has emptied, as when the last bad cell is mended, gives way to all the rows."""
    rows = sheet.listing(_LISTS[name])
    return (
        Listed(sheet, name, rows) if len(rows) else Listed(sheet, "All rows", sheet.listing(None))
    )
