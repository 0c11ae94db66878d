"""The grid of rows. Its selection is the workspace's: Qt's own crawls over a million rows."""

import numpy as np
from PySide6.QtCore import QEvent, QModelIndex, Qt, Signal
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
from linreg_gui.engine.studies.scatter import is_among
from linreg_gui.ui.theme import theme
from linreg_gui.ui.views.row_selector import toggled
from linreg_gui.ui.views.table.model import SheetModel
from linreg_gui.ui.widgets.grid import Index
from linreg_gui.workspace.workspace import Workspace

_MEASURED_ROWS = 12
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
        cell, inner = rows.cell(place, column), box.adjusted(7, 0, -7, 0)
        if cell.text:
            painter.setPen(look.colour(cell.role))
            text = " ".join(cell.text[:300].split())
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
        self._measured: object = None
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
        """Scroll to the first selected row, unless some selected row is in sight."""
        selected, listing = self._workspace.selected, self.rows.listing
        if len(selected) and len(places := np.flatnonzero(listing == selected[0])):
            is_in_sight = is_among(self.in_sight()[:-2], selected).any()
            if not (is_in_sight and self.rows.is_selected(max(self.currentIndex().row(), 0))):
                self._anchor = int(places[0])
                self.setCurrentIndex(self.rows.index(self._anchor, 0))

    def fit_columns(self) -> None:
        """Widths suit the first rows, and then stay as they are until the columns change."""
        rows, look, metrics = self.rows, theme(), self.fontMetrics()
        self.verticalHeader().setDefaultSectionSize(look.px(24))
        last_line = rows.sheet.line(len(rows.sheet.table) - 1) if rows.sheet else 0
        self.verticalHeader().setFixedWidth(metrics.horizontalAdvance(f"◆ {last_line:,}") + 16)
        if (measured := ([heading.text for heading in rows.headings], look)) == self._measured:
            return
        self._measured, count = measured, min(rows.rowCount(), _MEASURED_ROWS)
        for column, heading in enumerate(rows.headings):
            texts = [heading.text, *(rows.cell(place, column).text for place in range(count))]
            need = metrics.horizontalAdvance(max(texts, key=len)[:28]) + 22
            is_note = column == len(rows.headings) - 1
            self.setColumnWidth(column, max(need, look.px(200 if is_note else 84)))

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
        self.looked_elsewhere.emit()

    def _line_pressed(self, place: int) -> None:
        self.setFocus()
        self.setCurrentIndex(self.rows.index(place, 0))
        self._choose(self.currentIndex(), QGuiApplication.keyboardModifiers())

    def _choose(self, index: QModelIndex, keys: Qt.KeyboardModifier) -> None:
        place = index.row()
        if not keys & _KEYS.ShiftModifier:
            self._anchor = place
        if keys & _KEYS.ControlModifier and (row := int(self.rows.listing[place])) >= 0:
            self._workspace.select(toggled(self._workspace.selected, row))
        else:
            self._select_between(self._anchor, place)

    def _select_between(self, one: int, other: int) -> None:
        rows = self.rows.listing[min(one, other) : max(one, other) + 1]
        self._workspace.select(rows[rows >= 0])
