"""Shading as outlines, so that a vector file holds no pixels and is sharp at any size."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.cancel import checkpoint
from linreg_gui.ui.plots.marks import Area, Mark, Picture

_LAYERS = 16
_MOST_CROSSINGS = 25_000  # Speckled shading is smoothed until its outlines have no more corners.


def as_vectors(marks: Sequence[Mark]) -> list[Mark]:
    return [part for m in marks for part in (_traced(m) if isinstance(m, Picture) else [m])]


def _traced(picture: Picture) -> Sequence[Mark]:
    """Translucent layers, each within the one before, that add up to the picture's opacity."""
    opacity = picture.shade.opacity.T / 255
    step = opacity.max() / _LAYERS
    levels = (np.arange(_LAYERS if step else 0) + 0.5) * step
    most = max(_MOST_CROSSINGS, 3 * _LAYERS * len(opacity))  # Any band has two edges.
    while np.count_nonzero(np.diff(opacity > levels[:, None, None])) > most:
        checkpoint()
        opacity = _blurred(_blurred(opacity).T).T
    (left, right), (bottom, top) = picture.shade.window
    across, up = (right - left) / opacity.shape[0], (top - bottom) / opacity.shape[1]
    return [
        Area(left + x * across, bottom + y * up, picture.role, min(step / (1 - layer * step), 1))
        for layer, level in enumerate(levels)
        for x, y in _outlines(opacity, level)
    ]


def _blurred(values: Floats) -> Floats:
    padded = np.pad(values, ((1, 1), (0, 0)), "edge")
    return (padded[:-2] + 2 * values + padded[2:]) / 4


def _outlines(values: Floats, level: float) -> Iterator[tuple[Floats, Floats]]:
    """Around where `values` (columns, rows) pass `level`, in cells from the lower left corner."""
    checkpoint()
    padded = np.pad(values, ((0, 0), (1, 1)))
    column, row = np.nonzero(np.diff(padded > level, axis=1))
    below, above = padded[column, row], padded[column, row + 1]
    low, high = (row - 0.5 + (level - below) / (above - below)).reshape(-1, 2).T
    spans = np.column_stack([column[::2] + 0.5, low, high])[np.lexsort((low - high, column[::2]))]
    # A strip follows a span from column to column, for as long as the next one touches it. The
    # longest choose first, or a speck would lead the main body astray.
    strips: list[list[list[float]]] = []
    growing: list[list[list[float]]] = []
    for span in spans.tolist():
        growing = [strip for strip in growing if strip[-1][0] >= span[0] - 1]
        best = max(growing, key=partial(_overlap, span), default=None)
        if best and _overlap(span, best) > -1:
            best.append(span)
        else:
            strips.append([span])
            growing.append(strips[-1])
    for strip in strips:
        x, lows, highs = np.array([strip[0], *strip, strip[-1]]).T
        x[[0, -1]] += -0.5, 0.5
        yield np.concatenate([x, x[::-1]]), np.concatenate([lows, highs[::-1]])


def _overlap(span: list[float], strip: list[list[float]]) -> float:
    """Of a span (x, low, high) with a strip's end, in rows. A strip takes one span a column."""
    last = strip[-1]
    return min(last[2], span[2]) - max(last[1], span[1]) if last[0] < span[0] else -1
