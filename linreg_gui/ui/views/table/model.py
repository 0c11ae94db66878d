"""A sheet as Qt's table model. Only the cells in sight are ever worded."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, Qt, Signal

from linreg_gui.engine.arrays import Ints
from linreg_gui.engine.studies.scatter import is_among
from linreg_gui.engine.studies.sheet import Fate, Sheet
from linreg_gui.ui.theme import theme
from linreg_gui.ui.views.table import cells
from linreg_gui.ui.widgets.grid import Cell, Index
from linreg_gui.ui.widgets.text import plain_tip
from linreg_gui.workspace.workspace import Workspace

_ROOT = QModelIndex()
_ROLE = Qt.ItemDataRole
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_FIXED = Qt.ItemFlag.ItemIsEnabled
_EDITABLE = _FIXED | Qt.ItemFlag.ItemIsEditable
_MARKS = ("", "◆ ", "× ", "! ")  # By Fate.
_LINE_TIP = "The row's line in its file."
_NOTE = Cell("Note", tip="Why a row is not in the fit.", role="muted")


class SheetModel(QAbstractTableModel):
    """The columns are the table's own, then the fit's figures, then a note."""

    typed = Signal(int, int, str)  # Row of the table, column, text.

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self.sheet: Sheet | None = None
        self.listing: Ints = np.empty(0, np.intp)  # The table's row at each place.
        self.headings: Sequence[Cell] = ()
        self.figures: dict[int, list[float]] = {}  # By row, for those near the ones in sight.
        self._usual_width = 0.0  # Of their ranges.

    @property
    def width(self) -> int:
        """The number of the table's own columns."""
        return len(self.sheet.table.columns) if self.sheet else 0

    def display(self, sheet: Sheet, listing: Ints, figure_headings: Sequence[Cell]) -> bool:
        """Whether the number of rows or columns has changed."""
        own = [cells.data_heading(sheet, column) for column in sheet.table.columns]
        headings = [*own, *figure_headings, _NOTE]
        is_reshaped = (len(headings), len(listing)) != (len(self.headings), len(self.listing))
        if is_reshaped:
            self.beginResetModel()
        self.sheet, self.listing, self.headings = sheet, listing, headings
        if is_reshaped:
            self.endResetModel()
        return is_reshaped

    def display_figures(self, figures: dict[int, list[float]]) -> None:
        widths = sorted(high - low for *_, low, _, high in figures.values() if high > low)
        self.figures, self._usual_width = figures, widths[len(widths) // 2] if widths else 0.0

    def cell(self, place: int, column: int) -> Cell:
        sheet, row = self.sheet, int(self.listing[place])
        assert sheet is not None
        if column < self.width:
            return cells.data_cell(sheet, sheet.table.columns[column], row)
        if column == len(self.headings) - 1:
            return cells.note_cell(sheet, row)
        if (figures := self.figures.get(row)) is None:
            return cells.BLANK
        return cells.figure_cell(figures, column - self.width, self._usual_width)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.listing)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.headings)

    def flags(self, index: Index) -> Qt.ItemFlag:
        is_own = index.isValid() and index.column() < self.width and self.listing[index.row()] >= 0
        return _EDITABLE if is_own else _FIXED

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> Any:
        if role == _ROLE.EditRole and self.sheet and self.flags(index) == _EDITABLE:
            column = self.sheet.table.columns[index.column()]
            return cells.typed(column, int(self.listing[index.row()]))
        if role in (_ROLE.DisplayRole, _ROLE.EditRole):
            return self.cell(index.row(), index.column()).text
        if role == _ROLE.ToolTipRole:
            return plain_tip(self.cell(index.row(), index.column()).tip)
        return None

    def setData(self, index: Index, value: Any, role: int = _ROLE.EditRole) -> bool:
        if value != self.data(index, _ROLE.EditRole):
            self.typed.emit(int(self.listing[index.row()]), index.column(), value)
        return True

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return self._line(section, role)
        if section >= len(self.headings):
            return None
        heading = self.headings[section]
        return {
            _ROLE.DisplayRole: heading.text,
            _ROLE.ToolTipRole: plain_tip(heading.tip),
            _ROLE.ForegroundRole: theme().colour(heading.role),
            _ROLE.TextAlignmentRole: self.alignment(section),
        }.get(_ROLE(role))

    def _line(self, place: int, role: int) -> str | None:
        """Marked as well, since the note may be scrolled out of sight."""
        if self.sheet is None or place >= len(self.listing):
            return None
        row = int(self.listing[place])
        if role == _ROLE.DisplayRole:
            return f"{_MARKS[self.sheet.fate(row)]}{self.sheet.line(row):,}"
        return plain_tip(self.sheet.note(row) or _LINE_TIP) if role == _ROLE.ToolTipRole else None

    def alignment(self, column: int) -> Qt.AlignmentFlag:
        if self.sheet and column < self.width:
            return _LEFT if self.sheet.table.columns[column].kind == "text" else _RIGHT
        return _LEFT if column == len(self.headings) - 1 else _RIGHT

    def is_selected(self, place: int) -> bool:
        return bool(is_among(int(self.listing[place]), self._workspace.selected))

    def is_skipped(self, place: int) -> bool:
        return self.sheet is not None and self.sheet.fate(int(self.listing[place])) == Fate.SKIPPED
