"""A widget that shows a formula."""

import math

from PySide6.QtCore import QEvent, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from linreg_gui.storage.lessons.formula import Row
from linreg_gui.storage.lessons.quantities import Values
from linreg_gui.ui.teaching.typesetting import EM, Box, set_formula
from linreg_gui.ui.theme import theme

_TYPE_SIZE = 16
_ROOM = 250, 76  # A larger formula is scaled down to this.


class FormulaLabel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.box = Box()
        self.setAccessibleName("Formula")
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Minimum)

    def display(self, lines: tuple[Row, ...], values: Values) -> None:
        self.box = set_formula(lines, values)
        self.setVisible(bool(lines))
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        size = self.box.outline.boundingRect().size() * self._scale()
        return QSize(math.ceil(size.width()) + 2, math.ceil(size.height()) + 2)

    def changeEvent(self, event: QEvent) -> None:
        self.updateGeometry()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(self.width() / 2, self.height() / 2)
            painter.scale(self._scale(), self._scale())
            painter.translate(-self.box.outline.boundingRect().center())
            painter.fillPath(self.box.outline, theme().colour("ink"))

    def _scale(self) -> float:
        size = self.box.outline.boundingRect().size()
        fitting = min(_ROOM[0] / max(size.width(), 1), _ROOM[1] / max(size.height(), 1))
        return theme().scale * min(_TYPE_SIZE / EM, fitting)
