"""Buttons, fields and lists.

A click gives them no keyboard focus unless they take text, so Space stays the window's.
"""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import (
    QComboBox,
    QLineEdit,
    QMenu,
    QPushButton,
    QSizePolicy,
    QStyledItemDelegate,
)

from linreg_gui.ui.widgets.text import literal, plain_tip

# With Ctrl, X11 gives these to a text field for Emacs-style editing. The window needs them.
_WINDOW_KEYS = (Qt.Key.Key_D, Qt.Key.Key_E, Qt.Key.Key_K)


def button(text: str, pressed: Callable[[], object], kind: str = "", tip: str = "") -> QPushButton:
    """`kind` is "primary", "small" or "quiet"."""
    made = QPushButton(literal(text))
    made.setProperty("kind", kind)
    made.setToolTip(plain_tip(tip))
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.clicked.connect(lambda: pressed())
    return made


def refill_on_show(menu: QMenu, fill: Callable[[QMenu], None]) -> None:
    def refill() -> None:
        for submenu in menu.findChildren(QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly):
            submenu.deleteLater()
        menu.clear()
        fill(menu)

    menu.setToolTipsVisible(True)
    menu.aboutToShow.connect(refill)


class Field(QLineEdit):
    """Hands over its whole text on Enter or on leaving. Spin boxes would alter it while typed."""

    committed = Signal(str)
    stepped = Signal(int)  # By the up and down keys.
    abandoned = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._room_for = ""
        self._just_entered = False
        self.editingFinished.connect(self._finish)

    def display(self, text: str) -> None:
        """Show `text`, unless the user is in the middle of typing."""
        if not self.isModified() and text != self.text():
            self.setText(text)
            self.setCursorPosition(0)
            if self.hasFocus():
                self.selectAll()

    def make_room(self, *texts: str) -> None:
        """Be wide enough for these: a clipped number reads as another number."""
        if (longest := max(texts, key=len)[:18]) != self._room_for:
            self._room_for = longest
            self.updateGeometry()

    def mark(self, *, wrong: bool) -> None:
        if bool(self.property("wrong")) != wrong:
            self.setProperty("wrong", wrong)
            self.style().polish(self)

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        width = max(metrics.horizontalAdvance(text) for text in ("0,000", self._room_for))
        return QSize(width + metrics.height() + 2, super().sizeHint().height())

    def event(self, event: QEvent) -> bool:
        is_claim = event.type() == QEvent.Type.ShortcutOverride
        if (
            is_claim
            and isinstance(event, QKeyEvent)
            and event.key() in _WINDOW_KEYS
            and event.modifiers() & Qt.KeyboardModifier.ControlModifier
        ):
            return False
        return super().event(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._just_entered = event.reason() == Qt.FocusReason.MouseFocusReason
        super().focusInEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """Typing after the first click replaces the value, rather than landing inside it."""
        super().mouseReleaseEvent(event)
        if self._just_entered and not self.hasSelectedText():
            self.selectAll()
        self._just_entered = False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        is_number = bool(self.alignment() & Qt.AlignmentFlag.AlignRight)
        if key == Qt.Key.Key_Space and is_number and not self.isModified():
            event.ignore()
        elif key in (Qt.Key.Key_Up, Qt.Key.Key_Down) and is_number:
            self._finish()
            self.stepped.emit(1 if key == Qt.Key.Key_Up else -1)
        elif key == Qt.Key.Key_Escape:
            self.setModified(False)
            self.abandoned.emit()
            self.clearFocus()
        else:
            super().keyPressEvent(event)

    def _finish(self) -> None:
        if self.isModified():
            # Setting the text also clears the field's own undo, which would shadow the window's.
            self.setText(self.text())
            self.committed.emit(self.text())
            if self.hasFocus():
                self.selectAll()


class Dropdown(QComboBox):
    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._choices: list[tuple[object, str]] = []
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(6)
        self.setMaxVisibleItems(20)
        # Qt would make a new delegate at each change of style, and never free the old one.
        self.setItemDelegate(QStyledItemDelegate(self))
        self.activated.connect(lambda index: self.chosen.emit(self._choices[index][0]))

    def display(
        self, choices: Mapping[str, str] | Mapping[str | None, str], current: object
    ) -> None:
        """`choices` maps each value to its label."""
        if list(choices.items()) != self._choices:
            self._choices = list(choices.items())
            self.clear()
            self.addItems([" ".join(label.split()) for label in choices.values()])
        values = [value for value, _ in self._choices]
        self.setCurrentIndex(values.index(current) if current in values else -1)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 30, 600))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # Scrolling the panel must not change what passes under the pointer.


class MenuButton(QPushButton):
    """Looks like a list, and opens a menu that `fill` writes each time."""

    def __init__(self, fill: Callable[[QMenu], None]) -> None:
        super().__init__()
        self._text = ""
        menu = QMenu(self)
        refill_on_show(menu, fill)
        # The open menu takes the pointer's leaving, and the button would keep its hover look.
        menu.aboutToHide.connect(lambda: self.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False))
        self.setMenu(menu)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def display(self, text: str) -> None:
        self._text = text
        room = self.width() - round(2.4 * self.fontMetrics().height())
        shortened = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room)
        self.setText(f"  {literal(shortened)}")  # With a menu, Qt ignores the style's padding.

    def resizeEvent(self, event: object) -> None:
        self.display(self._text)
