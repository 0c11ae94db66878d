"""A small read-only table whose cells paste into a spreadsheet as numbers and plain text."""

import csv
import io
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QAction, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QHeaderView, QTableView

from linreg_gui.storage.cells import inert
from linreg_gui.ui.theme import Role, theme
from linreg_gui.ui.widgets.text import plain_tip

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_MEASURED_ROWS = 30


@dataclass(frozen=True)
class Cell:
    text: str
    value: float | None = None  # Copied in place of the rounded text.
    tip: str = ""
    role: Role = "ink"
    parts: tuple["Cell", ...] = ()  # Copied in its place, each in a column of its own.

    @property
    def copied(self) -> str:
        if self.value is None:
            return inert(self.text)
        return repr(float(self.value)) if math.isfinite(self.value) else ""


class _Cells(QAbstractTableModel):
    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.headings: Sequence[Cell] = ()
        self.count = 0
        self.cells: Callable[[int], Sequence[Cell]] = lambda _: ()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return self.count

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.headings)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        aspect = _ASPECTS.get(role)
        return aspect and aspect(self.cells(index.row())[index.column()], index.column())

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        aspect = _ASPECTS.get(role)
        is_heading = orientation == Qt.Orientation.Horizontal and section < len(self.headings)
        return aspect(self.headings[section], section) if aspect and is_heading else None


_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_ASPECTS: dict[int, Callable[[Cell, int], object]] = {
    Qt.ItemDataRole.DisplayRole: lambda cell, _: cell.text,
    Qt.ItemDataRole.ToolTipRole: lambda cell, _: plain_tip(cell.tip),
    Qt.ItemDataRole.ForegroundRole: lambda cell, _: theme().colour(cell.role),
    Qt.ItemDataRole.TextAlignmentRole: lambda _, column: _RIGHT if column else _LEFT,
}


class Grid(QTableView):
    def __init__(self, name: str, most_rows: int = 6) -> None:
        """It asks for the height of its rows, up to `most_rows`."""
        super().__init__()
        self._cells, self._most_rows = _Cells(self), most_rows
        self._needs: list[int] = []
        self.setModel(self._cells)
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        copy = QAction("Copy table", self)
        copy.setShortcut(QKeySequence.StandardKey.Copy)
        copy.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        copy.triggered.connect(self.copy)
        self.addAction(copy)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)

    def display(self, headings: Sequence[Cell], rows: Sequence[Sequence[Cell]]) -> None:
        self.display_lazily(headings, len(rows), rows.__getitem__)

    def display_lazily(
        self, headings: Sequence[Cell], count: int, cells: Callable[[int], Sequence[Cell]]
    ) -> None:
        """For many rows: `cells` is asked only for those in sight."""
        model = self._cells
        is_reshaped = (headings, count) != (model.headings, model.count)
        if is_reshaped:
            model.beginResetModel()
        model.headings, model.count, model.cells = headings, count, cells
        if is_reshaped:
            model.endResetModel()
            self._needs = [0] * len(headings)
            self.updateGeometry()
        metrics = self.fontMetrics()
        rows = [headings, *map(cells, range(min(count, _MEASURED_ROWS)))]
        for index, texts in enumerate(zip(*rows, strict=True)):
            longest = max((cell.text for cell in texts), key=len)
            self._needs[index] = max(
                self._needs[index], metrics.horizontalAdvance(longest[:40]) + 16
            )
        self._share_width()
        self.viewport().update()

    def rows(self) -> list[Sequence[Cell]]:
        """The headings, then every row."""
        return [self._cells.headings, *map(self._cells.cells, range(self._cells.count))]

    def copy(self) -> None:
        text = io.StringIO()
        writer = csv.writer(text, delimiter="\t", lineterminator="\n")
        for cells in self.rows():
            writer.writerow(part.copied for cell in cells for part in cell.parts or (cell,))
        QGuiApplication.clipboard().setText(text.getvalue())

    def sizeHint(self) -> QSize:
        rows = min(self._cells.count, self._most_rows)
        return QSize(200, self.horizontalHeader().sizeHint().height() + rows * theme().px(23) + 11)

    def minimumSizeHint(self) -> QSize:
        return QSize(100, theme().px(50))

    def resizeEvent(self, event: Any) -> None:
        super().resizeEvent(event)
        self._share_width()

    def _share_width(self) -> None:
        self.verticalHeader().setDefaultSectionSize(theme().px(23))
        spare = max(0, self.viewport().width() - sum(self._needs)) // max(1, len(self._needs))
        for index, need in enumerate(self._needs):
            self.setColumnWidth(index, need + spare)
