"""Any number of points as a bounded number of dots, with the crowded parts as an image."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from linreg_gui.engine.arrays import Floats, Ints

Span = tuple[float, float]
Window = tuple[Span, Span]  # Of x, and of y.

_COLUMNS, _ROWS = 300, 160


@dataclass(frozen=True, eq=False)
class Shade:
    """An image of opacities from 0 to 255; row 0 is at the bottom of the window."""

    opacity: NDArray[np.uint8]
    window: Window


@dataclass(frozen=True, eq=False)
class Cloud:
    x: Floats
    y: Floats
    index: Ints  # Each dot's position among the points given.
    shade: Shade | None = None


def padded(span: Span, share: float = 0.05) -> Span:
    low, high = span
    margin = max((high - low) * share, abs(high) * 1e-13) if high > low else abs(high) / 10 or 1.0
    return low - margin, high + margin


def span_of(*parts: Floats | Span) -> Span:
    """The range of all finite values; (0, 0) if there are none."""
    finite = [part[np.isfinite(part)] for part in map(np.asarray, parts)]
    ends = [float(end) for part in finite if part.size for end in (part.min(), part.max())]
    return min(ends, default=0.0), max(ends, default=0.0)


def cells(values: Floats, span: Span, count: int) -> Ints:
    """Each value's cell, from 1 to `count`; 0 below the span or if NaN, `count` + 1 above it."""
    position: Floats = values - span[0]
    position *= count / (span[1] - span[0])
    position += 1
    np.fmin(np.fmax(position, 0, out=position), count + 1, out=position)
    return position.astype(np.intp)


def make_cloud(x: Floats, y: Floats, window: Window, most_dots: int = 3000) -> Cloud:
    """The loneliest points in the window stay dots, so that an outlier is never lost."""
    if len(x) <= most_dots:
        return Cloud(x, y, np.arange(len(x)))
    cell = cells(y, window[1], _ROWS)
    cell *= _COLUMNS + 2
    cell += cells(x, window[0], _COLUMNS)
    grid = np.bincount(cell, minlength=(_ROWS + 2) * (_COLUMNS + 2)).reshape(_ROWS + 2, -1)
    grid[[0, -1]] = grid[:, [0, -1]] = 0
    if grid.sum() <= most_dots:
        index = np.flatnonzero((grid > 0).ravel()[cell])
        return Cloud(x[index], y[index], index)
    crowd = _neighbourhood(grid)
    order = np.argsort(crowd[grid > 0])
    passes = np.searchsorted(np.cumsum(grid[grid > 0][order]), most_dots // 4, side="right")
    is_lonely = (grid > 0) & (crowd < crowd[grid > 0][order[passes]])
    index = np.flatnonzero(is_lonely.ravel()[cell])
    # Every occupied cell shows, however light it is beside the densest.
    opacity = np.where(grid > 0, 70, 0) + 185 * np.sqrt(crowd / crowd.max())
    return Cloud(x[index], y[index], index, Shade(opacity[1:-1, 1:-1].astype(np.uint8), window))


def _neighbourhood(grid: Ints) -> Ints:
    """The count in each cell and the eight around it."""
    rows = grid + np.roll(grid, 1, axis=0) + np.roll(grid, -1, axis=0)
    total: Ints = rows + np.roll(rows, 1, axis=1) + np.roll(rows, -1, axis=1)
    return total
