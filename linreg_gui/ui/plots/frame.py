"""The place of a plot's data on the screen or page."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF

from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.summaries.cloud import Window

_FAR = 20_000.0  # Pixels. Qt stalls on coordinates that are much larger.


@dataclass(frozen=True)
class Frame:
    """Mapping is done here, in doubles: Qt's transforms and SVG keep too few digits."""

    area: QRectF
    window: Window

    def across(self, x: Floats | float) -> Floats:
        (low, high), area = self.window[0], self.area
        return _pixels(x, low, high, area.left(), area.width())

    def down(self, y: Floats | float) -> Floats:
        (low, high), area = self.window[1], self.area
        return _pixels(y, low, high, area.bottom(), -area.height())

    def data_at(self, across: float, down: float) -> tuple[float, float]:
        ((left, right), (bottom, top)), area = self.window, self.area
        return (
            left + (across - area.left()) / area.width() * (right - left),
            bottom + (area.bottom() - down) / area.height() * (top - bottom),
        )


def _pixels(values: Floats | float, low: float, high: float, start: float, length: float) -> Floats:
    if isinstance(values, int | float):  # Most marks ask for single values, where numpy is slow.
        pixel = (float(values) - float(low)) / float(high - low) * length + start
        return np.array(min(max(pixel, -_FAR), _FAR))
    with np.errstate(all="ignore"):
        pixels = (np.asarray(values, np.float64) - low) / (high - low) * length + start
    return np.asarray(np.minimum(np.maximum(pixels, -_FAR), _FAR))
