"""A slider over round numbers."""

import math

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QSlider, QStyle

from linreg_gui.engine.figures import round_step

_DECADE = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8)


def even_stops(low: float, high: float, *, whole: bool = False) -> list[float]:
    step = 1.0 if whole else round_step((high - low) / 150)
    first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
    return [float(f"{index * step:.14g}") for index in range(first, last + 1)]


def ratio_stops(low: float, high: float, *, whole: bool = False) -> list[float]:
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    stops = (float(f"{lead}e{power}") for power in powers for lead in _DECADE)
    return [stop for stop in stops if low <= stop <= high and (stop.is_integer() or not whole)]


class Slider(QSlider):
    moved = Signal(float)

    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.stops: list[float] = [0.0]
        self._displaying = False
        self.setRange(0, 0)
        self.valueChanged.connect(self._changed)

    def display(self, stops: list[float], value: float) -> None:
        """Stand at the stop nearest to `value`. Nothing moves under the user's hand."""
        if self.isSliderDown():
            return
        self._displaying, self.stops = True, stops or [value]
        self.setRange(0, len(self.stops) - 1)
        self.setValue(int(np.abs(np.array(self.stops) - value).argmin()))
        self._displaying = False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.setSliderDown(True)
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            knob = 14
            offset, room = round(event.position().x()) - knob // 2, self.width() - knob
            self.setValue(QStyle.sliderValueFromPosition(0, self.maximum(), offset, room))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)

    def hideEvent(self, event: QHideEvent) -> None:
        self.setSliderDown(False)  # No release will come, and the gesture must end.

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # Scrolling the panel must not change what passes under the pointer.

    def _changed(self, index: int) -> None:
        if not self._displaying:
            self.moved.emit(self.stops[index])
