"""Whether a prediction lies beyond what the data covers."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, product

import numpy as np

from linreg_gui.engine.arrays import Flags, Floats
from linreg_gui.engine.cancel import checkpoint
from linreg_gui.engine.dataset import Dataset, Predictor
from linreg_gui.engine.fitting.fit import Fit
from linreg_gui.engine.memo import remembered


@dataclass(frozen=True, eq=False)
class _Cloud:
    """The ellipsoid, shaped by the numeric predictors' covariance, that just holds every row."""

    centre: Floats  # (numbers,)
    sphering: Floats  # (numbers, numbers)
    radius: float


def extrapolation(fit: Fit, x: Floats) -> list[str]:
    """For each row of x (m, k): "" inside the data, else one plain sentence that says why not."""
    reasons = [""] * len(x)
    for row, reason in _objections(fit.data, x):
        reasons[row] = reasons[row] or reason
    return reasons


def _objections(data: Dataset, x: Floats) -> Iterator[tuple[int, str]]:
    """Rows of x with what is wrong with them, the plainest kind of fault first."""
    named, (numbers, texts) = data.predictors, _kinds(data)
    low, high = _ranges(data)
    for j in numbers:
        span = _span(named[j], low[j], high[j])
        for row in _where((x[:, j] < low[j]) | (x[:, j] > high[j])):
            yield row, f"This lies beyond the data, where {named[j].name} {span}."
    level = {j: x[:, j].astype(np.intp) for j in texts}

    def having(j: int, row: int) -> str:
        return f"{named[j].name} “{named[j].write(x[row, j])}”"

    for j, (lows, highs) in _ranges_by_level(data).items():
        for row in _where(np.isinf(lows[level[j], j])):
            yield row, f"No fitted row has {having(j, row)}."
        for i in numbers:
            least, most = lows[level[j], i], highs[level[j], i]
            for row in _where(np.isfinite(least) & ((x[:, i] < least) | (x[:, i] > most))):
                span = f"{named[i].name} {_span(named[i], least[row], most[row])}"
                yield row, f"This lies beyond the data for {having(j, row)}, where {span}."
    for (i, j), seen in _level_pairs(data).items():
        for row in _where(~seen[level[i], level[j]]):
            yield row, f"No fitted row has both {having(i, row)} and {having(j, row)}."
    if len(numbers) > 1:
        cloud = _cloud(data)
        within = np.clip(x, low, high)[:, numbers]
        distance = np.linalg.norm((within - cloud.centre) @ cloud.sphering, axis=1)
        for row in _where(distance > cloud.radius):
            yield row, "Each value is within its range, but the data has no such combination."


def _where(flags: Flags) -> list[int]:
    return [int(row) for row in np.flatnonzero(flags)]


def _span(predictor: Predictor, low: float, high: float) -> str:
    if low == high:
        return f"is always {predictor.write(low)}"
    # Enough digits to tell the ends apart, as with timestamps.
    digits = 4 + int(np.log10(max(abs(low), abs(high), high - low) / (high - low)))
    return f"runs from {predictor.write(low, digits)} to {predictor.write(high, digits)}"


def _kinds(data: Dataset) -> tuple[list[int], list[int]]:
    """The positions of the numeric predictors, and of the text ones."""
    texts = [j for j, predictor in enumerate(data.predictors) if predictor.levels]
    return [j for j in range(len(data.predictors)) if j not in texts], texts


@remembered
def _ranges(data: Dataset) -> tuple[Floats, Floats]:
    return data.x.min(axis=0), data.x.max(axis=0)


@remembered
def _ranges_by_level(data: Dataset) -> dict[int, tuple[Floats, Floats]]:
    """For each text predictor, (levels, k) lows and highs; infinite for a level with no rows."""
    ranges = {}
    for j in _kinds(data)[1]:
        level, shape = data.x[:, j].astype(np.intp), (len(data.predictors[j].levels), len(data.x.T))
        ranges[j] = np.full(shape, np.inf), np.full(shape, -np.inf)
        for (extreme, table), i in product(
            zip((np.minimum, np.maximum), ranges[j], strict=True), range(shape[1])
        ):
            checkpoint()
            extreme.at(table[:, i], level, data.x[:, i])
    return ranges


@remembered
def _level_pairs(data: Dataset) -> dict[tuple[int, int], Flags]:
    """For each two text predictors, which of their levels occur together."""
    pairs = {}
    for i, j in combinations(_kinds(data)[1], 2):
        checkpoint()
        seen = np.zeros((len(data.predictors[i].levels), len(data.predictors[j].levels)), bool)
        seen[data.x[:, i].astype(np.intp), data.x[:, j].astype(np.intp)] = True
        pairs[i, j] = seen
    return pairs


@remembered
def _cloud(data: Dataset) -> _Cloud:
    numbers, (low, high) = _kinds(data)[0], _ranges(data)
    span = np.where(high > low, high - low, 1)[numbers]
    centre = data.x.mean(axis=0)[numbers]
    unit = (data.x[:, numbers] - centre) / span
    variances, directions = np.linalg.eigh(unit.T @ unit / len(unit))
    # Predictors that repeat each other leave a direction of no width. The floor gives it enough
    # for values typed to four digits.
    directions /= np.sqrt(np.maximum(variances, 1e-7))
    radius = float(np.linalg.norm(unit @ directions, axis=1).max())
    return _Cloud(centre, directions / span[:, None], radius * (1 + 1e-6))
