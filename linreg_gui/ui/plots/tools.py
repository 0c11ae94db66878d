"""What the pointer can do on a plot, besides panning and zooming."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import Qt

from linreg_gui.ui.plots.frame import Frame

REACH = 8  # Pixels within which the pointer touches something.


@dataclass(frozen=True)
class Pointer:
    x: float  # In data coordinates.
    y: float
    frame: Frame
    modifiers: Qt.KeyboardModifier

    def rounded(self) -> tuple[float, float]:
        """The position, with no more digits than a pixel can tell."""
        area, window = self.frame.area, self.frame.window
        x, y = (
            round(value, -int(np.floor(np.log10(2 * (high - low) / pixels))))
            for value, (low, high), pixels in zip(
                (self.x, self.y), window, (area.width(), area.height()), strict=True
            )
        )
        return x, y


class Tool:
    """A plot asks its tools in order; the first that answers gets the event."""

    def offer(self, pointer: Pointer) -> Qt.CursorShape | None:
        """A cursor, if a drag from here would be this tool's."""
        return None

    def begin(self, pointer: Pointer) -> None:
        """The drag has started; `pointer` is where the button went down."""

    def drag(self, pointer: Pointer) -> None:
        """The pointer is held inside the plot."""

    def end(self) -> None:
        """The drag is over."""

    def click(self, pointer: Pointer) -> bool:
        return False

    def double_click(self, pointer: Pointer) -> bool:
        return False


class RuleDrag(Tool):
    """Drags an upright rule, or a level one."""

    def __init__(
        self, where: Callable[[], float | None], move: Callable[[float], None], upright: bool = True
    ) -> None:
        self._where, self._move, self._upright = where, move, upright

    def offer(self, pointer: Pointer) -> Qt.CursorShape | None:
        at, frame = self._where(), pointer.frame
        if at is None:
            return None
        if self._upright:
            return (
                Qt.CursorShape.SplitHCursor
                if abs(frame.across(at) - frame.across(pointer.x)) <= REACH
                else None
            )
        return (
            Qt.CursorShape.SplitVCursor
            if abs(frame.down(at) - frame.down(pointer.y)) <= REACH
            else None
        )

    def drag(self, pointer: Pointer) -> None:
        self._move(pointer.rounded()[not self._upright])


class Click(Tool):
    def __init__(self, clicked: Callable[[Pointer], None]) -> None:
        self._clicked = clicked

    def click(self, pointer: Pointer) -> bool:
        self._clicked(pointer)
        return True
