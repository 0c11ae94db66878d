"""A strip of messages, each with its remedy as a button."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtWidgets import QFrame, QWidget

from linreg_gui.ui.widgets.inputs import button
from linreg_gui.ui.widgets.layout import column, row
from linreg_gui.ui.widgets.text import Paragraph, literal

_UNFOLDED = 6
_LONGEST = 600


@dataclass(frozen=True)
class Message:
    text: str
    action: str = ""
    act: Callable[[], object] = lambda: None


class NoticeRow(QFrame):
    def __init__(self, unfold: Callable[[], None]) -> None:
        super().__init__()
        self._message = Message("")
        self.text = Paragraph()
        self.remedy = button("", lambda: self._message.act(), "small")
        self.more = button("", unfold, "small")
        layout = row((self.text, 1), self.remedy, self.more)
        layout.setContentsMargins(12, 4, 6, 4)
        self.setLayout(layout)

    def display(self, message: Message, more: str) -> None:
        self._message = message
        self.text.setText(message.text[:_LONGEST] + "…" * (len(message.text) > _LONGEST))
        for control, label in ((self.remedy, message.action), (self.more, more)):
            control.setText(literal(label))
            control.setVisible(bool(label))


class NoticeBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.messages: Sequence[Message] = ()
        self._folded = self._most = 2
        self._rows = [NoticeRow(self._toggle) for _ in range(_UNFOLDED)]
        self.setLayout(column(*self._rows, gap=3))
        self.hide()

    def display(self, messages: Sequence[Message]) -> None:
        self.messages, shown = messages, messages[: self._most]
        more = f"{len(messages) - self._folded} more" if self._most == self._folded else "Fewer"
        for index, each in enumerate(self._rows):
            if index < len(shown):
                is_last = index == len(shown) - 1 and len(messages) > self._folded
                each.display(shown[index], more if is_last else "")
            each.setVisible(index < len(shown))
        self.setVisible(bool(messages))

    def fold_to(self, rows: int) -> None:
        self._folded = self._most = rows

    def _toggle(self) -> None:
        self._most = _UNFOLDED if self._most == self._folded else self._folded
        self.display(self.messages)
