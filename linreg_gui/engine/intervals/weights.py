"""The weight of a new observation, which nobody states, inferred from its x."""

from dataclasses import dataclass

import numpy as np

from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.intervals.samples import frame_of, some_rows
from linreg_gui.engine.intervals.spread import count_levels
from linreg_gui.engine.memo import remembered
from linreg_gui.engine.solvers.problem import Design

# Which powers of each number a trend may use; 0 stands for its logarithm.
_FORMS = ((), (0,), (1,), (0, 1), (1, 2), (0, 1, 2, 3), (0, 1, 2, 3, 4, 5))


@dataclass(frozen=True, eq=False)
class WeightTrend:
    """A regression of log weights on x: exact for powers, exponentials and weights by group."""

    levels: list[int]
    low: Floats  # (k,)
    high: Floats  # (k,)
    powers: tuple[int, ...] | None  # None for a constant.
    slopes: Floats
    bounds: tuple[float, float]
    scatter: float  # Mean variance over the trend's, where weights vary at the same x.

    def sd(self, x: Floats) -> Floats:
        """(..., k) -> (...): the noise's SD within the range of x, if weight 1 has SD 1."""
        trend = _features(self.levels, self.low, self.high, self.powers, x) @ self.slopes
        return np.asarray(np.exp(-np.clip(trend, *self.bounds) / 2) * np.sqrt(self.scatter))


def weight_sd(design: Design, x: Floats) -> Floats:
    return np.ones(x.shape[:-1]) if design.weights is None else _trend(design).sd(x)


@remembered
def _trend(design: Design) -> WeightTrend:
    frame, levels = frame_of(design), count_levels(design.basis)
    x = frame.x.reshape(-1, len(levels))
    logs = np.tile(2 * np.log(frame.root_weights), len(frame.x))
    low, high, bounds = x.min(axis=0), x.max(axis=0), (logs.min(), logs.max())
    rows = some_rows(len(x))
    x, logs = x[rows], logs[rows]
    centred = logs - logs.mean()
    trends = []
    for powers in (None, *_FORMS):
        features = _features(levels, low, high, powers, x)
        slopes, _, rank, _ = np.linalg.lstsq(features, centred, rcond=1e-10)
        rest = centred - features @ slopes
        if powers is None or rank < len(x) - 1:
            # Schwarz's criterion, sterner for few rows. Below the floor, exact forms tie.
            cost = rank * np.log(len(x)) / max(len(x) - rank - 1, 1)
            slopes[0] += logs.mean()
            trend = WeightTrend(levels, low, high, powers, slopes, bounds, np.exp(-rest).mean())
            trends.append((np.log(np.mean(rest**2) + 1e-16) + cost, trend))
    return min(trends, key=lambda scored: scored[0])[1]


def _features(
    levels: list[int], low: Floats, high: Floats, powers: tuple[int, ...] | None, x: Floats
) -> Floats:
    columns = [np.ones(x.shape[:-1])]
    for j, count in enumerate(levels):
        if powers is None or low[j] == high[j]:
            continue
        if count:
            columns += [1.0 * (x[..., j] == level) for level in range(1, count)]
            continue
        values = np.clip(x[..., j], low[j], high[j])
        unit = 2 * (values - low[j]) / (high[j] - low[j]) - 1
        columns += [unit**power for power in powers if power]
        if 0 in powers and low[j] > 0:
            columns.append(np.log(values / low[j]) / np.log(high[j] / low[j]))
    return np.stack(columns, axis=-1)
