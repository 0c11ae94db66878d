"""Labels that show any text as it is, where Qt's own would read it as HTML."""

from html import escape

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QEnterEvent, QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from linreg_gui.ui.theme import Role, theme


def plain_tip(text: str) -> str:
    """A tooltip that shows `text` literally, and wraps."""
    return f"<qt>{escape(text)}</qt>" if text else ""


def literal(text: str) -> str:
    """For a button, tab or menu, where & would mark a shortcut."""
    return " ".join(text.split()).replace("&", "&&")


class Paragraph(QLabel):
    """Text that wraps."""

    def __init__(self, text: str = "", role: Role = "ink") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)
        self.setProperty("role", role)
        self.setText(text)


class Line(QWidget):
    """One line, shortened with an ellipsis if need be.

    New text of the same width causes no layout, so it is cheap to change on every frame.
    """

    def __init__(
        self,
        text: str = "",
        role: Role = "ink",
        size: float = 13,
        *,
        bold: bool = False,
        right: bool = False,
        fills: bool = False,
        tip: str = "",
    ) -> None:
        """With `fills` it takes the room that is left, whatever its text."""
        super().__init__()
        self._text, self._role, self._size, self._bold = "", role, size, bold
        self._tip, self._fills = tip, fills
        side = Qt.AlignmentFlag.AlignRight if right else Qt.AlignmentFlag.AlignLeft
        self._alignment = side | Qt.AlignmentFlag.AlignVCenter
        policy = QSizePolicy.Policy
        self.setSizePolicy(policy.Ignored if fills else policy.Preferred, policy.Fixed)
        self.setText(text)

    def text(self) -> str:
        return self._text

    def setText(self, text: str, role: Role | None = None) -> None:
        text = text.replace("\n", " ")
        if (text, role or self._role) != (self._text, self._role):
            self._text, self._role = text, role or self._role
            self.setAccessibleName(text)
            if not self._fills:
                self.updateGeometry()
            self.update()

    def set_tip(self, tip: str) -> None:
        self._tip = tip

    @property
    def is_shortened(self) -> bool:
        return QFontMetrics(self._fitting_font()).horizontalAdvance(self._text) > self.width()

    def sizeHint(self) -> QSize:
        metrics = QFontMetrics(self._font())
        return QSize(metrics.horizontalAdvance(self._text) + 2, metrics.height() + 2)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.sizeHint().height())

    def enterEvent(self, event: QEnterEvent) -> None:
        whole = self._text if self.is_shortened else ""
        self.setToolTip(plain_tip(" — ".join(filter(None, (whole, self._tip)))))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setFont(self._fitting_font())
            painter.setPen(theme().colour(self._role))
            mode = Qt.TextElideMode.ElideRight
            text = painter.fontMetrics().elidedText(self._text, mode, self.width() + 1)
            painter.drawText(self.rect(), self._alignment, text)

    def _fitting_font(self) -> QFont:
        """Somewhat smaller type is better than lost text."""
        needed = QFontMetrics(self._font()).horizontalAdvance(self._text)
        if needed <= self.width():
            return self._font()
        size = max(0.7 * self._size, 11, self._size * self.width() / needed - 0.5)
        return theme().font(min(size, self._size), bold=self._bold)

    def _font(self) -> QFont:
        return theme().font(self._size, bold=self._bold)
