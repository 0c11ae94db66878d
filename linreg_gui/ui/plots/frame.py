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

    def polyline(self, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        """(..., m) pixels along lines. Far points are drawn in along their segments, not bent."""
        across, down = np.broadcast_arrays(self.across(x), self.down(y))
        if not (np.abs(across) >= _FAR).any() and not (np.abs(down) >= _FAR).any():
            return across, down
        ((left, right), (bottom, top)), area = self.window, self.area
        across, down = np.broadcast_arrays(
            _pixels(x, left, right, area.left(), area.width(), 1e100),
            _pixels(y, bottom, top, area.bottom(), -area.height(), 1e100),
        )
        down, across = _drawn_in(down, across)
        return _drawn_in(across, down)

    def data_at(self, across: float, down: float) -> tuple[float, float]:
        ((left, right), (bottom, top)), area = self.window, self.area
        return (
            left + (across - area.left()) / area.width() * (right - left),
            bottom + (area.bottom() - down) / area.height() * (top - bottom),
        )


def _pixels(
    values: Floats | float, low: float, high: float, start: float, length: float, far: float = _FAR
) -> Floats:
    if isinstance(values, int | float):  # Most marks ask for single values, where numpy is slow.
        pixel = (float(values) - float(low)) / float(high - low) * length + start
        return np.array(min(max(pixel, -far), far))
    with np.errstate(all="ignore"):
        pixels = (np.asarray(values, np.float64) - low) / (high - low) * length + start
    return np.asarray(np.minimum(np.maximum(pixels, -far), far))


def _drawn_in(bounded: Floats, other: Floats) -> tuple[Floats, Floats]:
    """Both ends of each segment, moved along it until `bounded` is no longer far."""
    segments = np.arange(bounded.shape[-1] - 1)
    ends = np.column_stack([segments, segments + 1])
    here, there = ends.ravel(), ends[:, ::-1].ravel()
    near = np.clip(bounded[..., here], -_FAR, _FAR)
    with np.errstate(all="ignore"):
        share = (near - bounded[..., there]) / (bounded[..., here] - bounded[..., there])
        moved = other[..., there] + np.clip(share, 0, 1) * (other[..., here] - other[..., there])
    return near, np.where(np.isfinite(moved), moved, other[..., here])
