"""Cards, rows and columns."""

from PySide6.QtWidgets import QBoxLayout, QFrame, QHBoxLayout, QLayout, QVBoxLayout, QWidget

GAP = 8

# A widget or layout, alone or with its stretch; or a bare number, for stretchy space.
Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | int


def row(*parts: Part, gap: int = GAP) -> QHBoxLayout:
    layout = QHBoxLayout()
    _fill(layout, parts, gap)
    return layout


def column(*parts: Part, gap: int = GAP) -> QVBoxLayout:
    layout = QVBoxLayout()
    _fill(layout, parts, gap)
    return layout


def boxed(layout: QLayout) -> QWidget:
    """The layout as a widget, which can be hidden as a whole."""
    widget = QWidget()
    widget.setLayout(layout)
    return widget


class Card(QFrame):
    """A column of parts on a raised ground."""

    def __init__(self, *parts: Part, gap: int = 4) -> None:
        super().__init__()
        self.body = column(*parts, gap=gap)
        self.body.setContentsMargins(12, 8, 12, 8)
        self.setLayout(self.body)


def _fill(layout: QBoxLayout, parts: tuple[Part, ...], gap: int) -> None:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(gap)
    for part in parts:
        if isinstance(part, int):
            layout.addStretch(part)
            continue
        item, stretch = part if isinstance(part, tuple) else (part, 0)
        if isinstance(item, QWidget):
            layout.addWidget(item, stretch)
        else:
            layout.addLayout(item, stretch)
