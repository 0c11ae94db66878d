"""The weight of a new observation, which nobody states, inferred from its x."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.cancel import checkpoint
from linreg_gui.engine.fitting.chunks import chunks
from linreg_gui.engine.intervals.samples import frame_of, some_rows
from linreg_gui.engine.intervals.spread import count_levels
from linreg_gui.engine.memo import remembered
from linreg_gui.engine.solvers.problem import Design

_MOST_KNOTS = 120
_ROWS_AT_ONCE = 10_000


class _Form(NamedTuple):
    """What a trend may use of each predictor. Text gives indicators, unless `text` is off."""

    log: bool
    pieces: int  # Of a broken line.
    text: bool = True


_FORMS = (
    _Form(False, 0, text=False),
    _Form(False, 0),
    _Form(True, 0),
    _Form(False, 1),
    *(_Form(True, pieces) for pieces in (1, 2, 4, 12)),
)


@dataclass(frozen=True, eq=False)
class _Trend:
    """A regression of log weights on x: exact for powers, exponentials and weights by group."""

    features: Callable[[Floats], Floats]
    slopes: Floats
    bounds: tuple[float, float]
    scatter: float  # Mean variance over the trend's, where weights vary at the same x.


def weight_sd(design: Design, x: Floats) -> Floats:
    """(..., k) -> (...): the noise's SD within the range of x, if weight 1 has SD 1."""
    if design.weights is None:
        return np.ones(x.shape[:-1])
    trend, flat = _trend(design), x.reshape(-1, x.shape[-1])
    logs = np.empty(len(flat))
    for rows in chunks(len(flat), _ROWS_AT_ONCE):
        logs[rows] = trend.slopes @ trend.features(flat[rows])
    sd = np.exp(-np.clip(logs, *trend.bounds) / 2) * np.sqrt(trend.scatter)
    return np.asarray(sd.reshape(x.shape[:-1]))


@remembered
def _trend(design: Design) -> _Trend:
    frame, levels = frame_of(design), count_levels(design.basis)
    x = frame.x.reshape(-1, len(levels))
    logs = np.tile(2 * np.log(frame.root_weights), len(frame.x))
    low, high, bounds = x.min(axis=0), x.max(axis=0), (logs.min(), logs.max())
    rows = some_rows(len(x), _ROWS_AT_ONCE)
    x, logs = x[rows], logs[rows]
    centred = logs - logs.mean()
    trends: list[tuple[float, _Trend]] = []
    for form in _FORMS:
        checkpoint()
        if (form.pieces - 1) * levels.count(0) > _MOST_KNOTS:
            break
        features = partial(_features, levels, low, high, form)
        columns = features(x)
        slopes, _, rank, _ = np.linalg.lstsq(columns @ columns.T, columns @ centred, rcond=1e-13)
        rest = centred - slopes @ columns
        if not trends or rank < len(x) - 1:
            # Schwarz's criterion, sterner for few rows. Below the floor, exact forms tie.
            cost = rank * np.log(len(x)) / max(len(x) - rank - 1, 1)
            slopes[0] += logs.mean()
            trend = _Trend(features, slopes, bounds, np.exp(-rest).mean())
            trends.append((np.log(np.mean(rest**2) + 1e-14) + cost, trend))
    return min(trends, key=lambda scored: scored[0])[1]


def _features(levels: list[int], low: Floats, high: Floats, form: _Form, x: Floats) -> Floats:
    """(m, k) -> (features, m)"""
    columns = [np.ones((1, len(x)))]
    for j, count in enumerate(levels):
        if count and form.text:
            columns.append(x[:, j] == np.arange(1, count)[:, None])
        elif not count and low[j] < high[j]:
            values = np.clip(x[:, j], low[j], high[j])
            knots = np.linspace(0, 1, form.pieces, endpoint=False)[:, None]
            columns.append(np.maximum((values - low[j]) / (high[j] - low[j]) - knots, 0))
            if form.log and low[j] > 0:
                columns.append(np.log(values[None] / low[j]) / np.log(high[j] / low[j]))
    return np.concatenate(columns)
