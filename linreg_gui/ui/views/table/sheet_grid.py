"""The grid of rows. Its selection is the workspace's: Qt's own crawls over a million rows."""

import numpy as np
from PySide6.QtCore import QEvent, QModelIndex, Qt, QTimer, Signal
from PySide6.QtGui import (
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QResizeEvent,
)
from PySide6.QtWidgets import (
    QHeaderView,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from linreg_gui.engine.arrays import Ints
from linreg_gui.ui.theme import theme
from linreg_gui.ui.views.row_selector import toggled
from linreg_gui.ui.views.table.model import SheetModel
from linreg_gui.ui.widgets.grid import Index
from linreg_gui.workspace.workspace import Workspace

_MARGIN = 7
_WIDEST = 400
_KEYS = Qt.KeyboardModifier


class _CellPainter(QStyledItemDelegate):
    """Asks the model once for a cell, where Qt's own delegate would ask seven times."""

    def __init__(self, grid: "SheetGrid") -> None:
        super().__init__(grid)
        self._grid = grid

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        look, rows, box = theme(), self._grid.rows, option.rect
        place, column = index.row(), index.column()
        if rows.is_selected(place):
            painter.fillRect(box, look.colour("accent", 0.2))
        elif rows.is_skipped(place):
            painter.fillRect(box, look.colour("warning"))
        if index == self._grid.currentIndex() and self._grid.hasFocus():
            painter.setPen(look.colour("model"))
            painter.drawRect(box.adjusted(0, 0, -1, -1))
        cell, inner = rows.cell(place, column), box.adjusted(_MARGIN, 0, -_MARGIN, 0)
        if cell.text:
            painter.setPen(look.colour(cell.role))
            text = " ".join(cell.text[:300].split())
            need = min(option.fontMetrics.horizontalAdvance(text) + 2 * _MARGIN + 3, _WIDEST)
            if need > box.width():
                self._grid.make_room(column, need)
            text = option.fontMetrics.elidedText(text, Qt.TextElideMode.ElideRight, inner.width())
            painter.drawText(inner, rows.alignment(column), text)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = QLineEdit(parent)
        editor.setAccessibleName(self._grid.rows.headings[index.column()].text)
        return editor


class SheetGrid(QTableView):
    looked_elsewhere = Signal()  # Other rows are in sight.
    copy_asked = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._anchor = workspace, 0
        self._is_selecting = False
        self._measured: object = None
        self._needs: dict[int, int] = {}
        self.rows = SheetModel(workspace, self)
        self.setModel(self.rows)
        self.setItemDelegate(_CellPainter(self))
        self.setAccessibleName("Rows")
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.horizontalHeader().setStretchLastSection(True)
        lines = self.verticalHeader()
        lines.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        lines.setDefaultAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        for header in (lines, self.horizontalHeader()):
            header.setHighlightSections(False)
        lines.sectionPressed.connect(self._line_pressed)
        self.verticalScrollBar().valueChanged.connect(self.looked_elsewhere)
        workspace.selection_changed.connect(self.viewport().update)

    def in_sight(self) -> Ints:
        """The table's rows on screen."""
        first = max(self.rowAt(0), 0)
        count = self.viewport().height() // self.verticalHeader().defaultSectionSize() + 2
        rows = self.rows.listing[first : first + count]
        return rows[rows >= 0]

    def reveal_selection(self) -> None:
        """Go to the first selected row, unless the selection was made here."""
        selected, listing = self._workspace.selected, self.rows.listing
        if self._is_selecting or not len(selected):
            return
        if len(places := np.flatnonzero(listing == selected[0])):
            self._anchor = int(places[0])
            self.setCurrentIndex(self.rows.index(self._anchor, 0))

    def fit_columns(self) -> None:
        """New columns start as wide as their headings, and grow as their cells come into sight."""
        rows, look, metrics = self.rows, theme(), self.fontMetrics()
        self.verticalHeader().setDefaultSectionSize(look.px(24))
        last_line = rows.sheet.line(len(rows.sheet.table) - 1) if rows.sheet else 0
        self.verticalHeader().setFixedWidth(metrics.horizontalAdvance(f"◆ {last_line:,}") + 16)
        if (measured := ([heading.text for heading in rows.headings], look)) != self._measured:
            self._measured, self._needs = measured, {}
            for column, heading in enumerate(rows.headings):
                need = metrics.horizontalAdvance(heading.text[:28]) + 2 * _MARGIN
                self.setColumnWidth(column, max(need, look.px(68)))

    def make_room(self, column: int, width: int) -> None:
        """Once painting is over. Asked only once for a width, so a narrowed column stays so."""
        if width > self._needs.get(column, 0):
            self._needs[column] = width
            QTimer.singleShot(0, self, lambda: self._widen(column, width))

    def selectAll(self) -> None:
        self._select_between(0, self.rows.rowCount() - 1)

    def event(self, event: QEvent) -> bool:
        # Ahead of any command of the window's that has the same keys.
        is_offer = event.type() == QEvent.Type.ShortcutOverride
        if (
            is_offer
            and isinstance(event, QKeyEvent)
            and event.matches(QKeySequence.StandardKey.Copy)
        ):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.currentIndex()
        is_editing = self.state() == QTableView.State.EditingState
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy_asked.emit()
        elif event.matches(QKeySequence.StandardKey.SelectAll):
            self.selectAll()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not is_editing:
            self.edit(before, QTableView.EditTrigger.EditKeyPressed, event)
        else:
            super().keyPressEvent(event)
            if self.currentIndex().row() != before.row():
                self._choose(self.currentIndex(), event.modifiers() & _KEYS.ShiftModifier)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        index = self.indexAt(event.position().toPoint())
        is_for_menu = event.button() == Qt.MouseButton.RightButton
        if not index.isValid():
            self._workspace.select([])
        elif not (is_for_menu and self.rows.is_selected(index.row())):
            self._choose(index, event.modifiers())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        place = self.rowAt(round(event.position().y()))
        is_sweep = event.buttons() & Qt.MouseButton.LeftButton and not event.modifiers()
        if is_sweep and place >= 0:
            self._select_between(self._anchor, place)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        # A notice that opens above the table must not push the row in hand out of sight.
        if 0 <= self.visualRect(self.currentIndex()).top() < event.oldSize().height():
            self.scrollTo(self.currentIndex())
        self.looked_elsewhere.emit()

    def _widen(self, column: int, width: int) -> None:
        self.setColumnWidth(column, max(width, self.columnWidth(column)))

    def _select(self, rows: Ints) -> None:
        self._is_selecting = True
        self._workspace.select(rows)
        self._is_selecting = False

    def _line_pressed(self, place: int) -> None:
        self.setFocus()
        self.setCurrentIndex(self.rows.index(place, 0))
        self._choose(self.currentIndex(), QGuiApplication.keyboardModifiers())

    def _choose(self, index: QModelIndex, keys: Qt.KeyboardModifier) -> None:
        place = index.row()
        if not keys & _KEYS.ShiftModifier:
            self._anchor = place
        if keys & _KEYS.ControlModifier and (row := int(self.rows.listing[place])) >= 0:
            self._select(toggled(self._workspace.selected, row))
        else:
            self._select_between(self._anchor, place)

    def _select_between(self, one: int, other: int) -> None:
        rows = self.rows.listing[min(one, other) : max(one, other) + 1]
        self._select(rows[rows >= 0])
