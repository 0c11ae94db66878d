"""One uncertain quantity, ready to draw and to quote."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr, ndtri

from linreg_gui.engine.arrays import EPSILON, Floats
from linreg_gui.engine.figures import chance, figure_within

Shares = tuple[float, float, float]

# Close in the tails, so that a cumulative curve or a small chance is smooth and accurate there.
_LADDER = ndtr(np.linspace(-4.5, 4.5, 721))
_SLICES = np.diff((_LADDER[1:] + _LADDER[:-1]) / 2, prepend=0, append=1)
_CURVE_POINTS = 160
_NARROWEST = 1e-290  # The density of anything narrower overflows.


@dataclass(frozen=True, eq=False)
class Distribution:
    mean: float
    sd: float  # NaN for a single run.
    cases: tuple[float, float, float]  # Low, base, high.
    error: float  # How far the cases may be off by chance; it limits the digits shown.
    above: float  # The chance of exceeding the threshold; NaN without one.
    span: tuple[float, float]  # What a plot should show.
    curve: tuple[Floats, Floats] | None  # Value, density. None if there is no width to draw.
    cumulative: tuple[Floats, Floats]  # Value, share below it.
    bars: tuple[Floats, Floats] | None = None  # Edges, densities. For runs only.
    runs: int = 0  # How many it was counted from; 0 for a formula or a certainty.

    @property
    def is_certain(self) -> bool:
        return self.sd == 0

    @property
    def chance(self) -> str:
        """`above` as a percentage, which claims no certainty from runs alone."""
        return chance(self.above, self.runs)

    @property
    def peak(self) -> float:
        return max((float(part[1].max()) for part in (self.curve, self.bars) if part), default=0.0)

    def write(self, value: float) -> str:
        """`value` with the digits that this distribution supports."""
        return figure_within(value, self.error)


def from_draws(
    values: Floats,
    shares: Shares,
    *,
    threshold: float | None = None,
    rounding: float = 0.0,
    expected_sd: float = math.nan,
) -> Distribution | None:
    """Sorts `values` in place. None if they are not all finite.

    A spread within `rounding` is no spread. `expected_sd` sizes the bars of the first few runs.
    """
    values.sort()
    count, rounding = len(values), max(rounding, _NARROWEST)
    if not max(abs(values[0]), abs(values[-1])) < 1e150 or np.isnan(values[-1]):
        return None
    if values[-1] - values[0] <= rounding and (count > 1 or not expected_sd > rounding):
        return certain(float(values[count // 2]), threshold, rounding)
    mean = float(values.mean())
    pieces = (values[start : start + 2**16] - mean for start in range(0, count, 2**16))
    sd = math.sqrt(sum(piece @ piece for piece in pieces) / (count - 1)) if count > 1 else math.nan

    def quantiles(at: Floats) -> Floats:
        rank = at * (count - 1)
        below = rank.astype(np.intp)
        return values[below] + (rank - below) * (
            values[np.minimum(below + 1, count - 1)] - values[below]
        )

    def share_below(at: Floats) -> Floats:
        return np.searchsorted(values, at, side="right") / count

    width, span = _shape(quantiles)
    if count < 50 and expected_sd > 0:
        width = max(expected_sd, (span[1] - span[0]) / 40)
    width = width if width > _NARROWEST else max(sd, float(values[-1] - values[0]) / 40)
    span = min(span[0], mean - 3 * width), max(span[1], mean + 3 * width)
    # Round widths on a fixed grid keep the bars in place as runs are added.
    step = max(width * 2.2 / min(max(count, 200), 10_000) ** (1 / 3), (span[1] - span[0]) / 120)
    step = 2 ** (round(2 * math.log2(step)) / 2)
    edges = step * np.arange(span[0] // step - 1, span[1] // step + 2, dtype=np.float64)
    low, base, high = quantiles(np.array(shares)).tolist()
    ladder = np.linspace(0, 1, count) if 1 < count < 200 else _LADDER[::3]
    return Distribution(
        mean,
        sd,
        (low, base, high),
        case_error(width, count, shares),
        math.nan if threshold is None else 1 - float(share_below(np.array(threshold))),
        span,
        _density(share_below, span, 1.06 * width * count**-0.2) if count >= 20 else None,
        (quantiles(ladder), ladder),
        (edges, np.diff(share_below(edges)) / step),
        count,
    )


def case_error(sd: float, runs: int, shares: Shares) -> float:
    """The Monte Carlo error of a median, and more for cases further out than P10 and P90."""
    tails = np.array([min(shares[0], 0.1), 0.1])
    errors = np.sqrt(tails * (1 - tails)) * np.exp(ndtri(tails) ** 2 / 2)
    return 1.25 * sd / math.sqrt(runs) * float(errors[0] / errors[1])


def from_quantiles(
    quantiles: Callable[[Floats], Floats],
    shares: Shares,
    *,
    threshold: float | None = None,
    moments: tuple[float, float] | None = None,
    smoothing: float = 0.0,
) -> Distribution | None:
    """From a formula; None where it is undefined.

    `moments` are the mean and SD, if known. `smoothing` blurs the density curve by so many SDs,
    for quantiles that come from a handful of residuals.
    """
    found = quantiles(np.concatenate([shares, _LADDER]))
    (low, base, high), values = found[:3].tolist(), np.clip(found[3:], -1e150, 1e150)
    if not np.all(np.abs(found[:3]) < 1e150):
        return None
    width, span = _shape(lambda at: np.interp(at, _LADDER, values))
    if width <= max(EPSILON * abs(base), _NARROWEST):
        return certain(base, threshold)

    def share_below(at: Floats) -> Floats:
        return np.asarray(ndtr(np.interp(at, values, np.linspace(-4.5, 4.5, len(values)))))

    if moments is None:
        mean = float(_SLICES @ values)
        moments = mean, math.sqrt(_SLICES @ (values - mean) ** 2)
    return Distribution(
        *moments,
        (low, base, high),
        width / 30,
        math.nan if threshold is None else 1 - float(share_below(np.array(threshold))),
        span,
        _density(share_below, span, smoothing * width),
        (values[::3], _LADDER[::3]),
    )


def normal(mean: float, sd: float, shares: Shares) -> Distribution | None:
    return from_quantiles(lambda at: mean + sd * ndtri(at), shares, moments=(mean, sd))


def certain(value: float, threshold: float | None = None, rounding: float = 0.0) -> Distribution:
    value = value if abs(value) > rounding else 0.0
    margin = abs(value) / 10 or 1.0
    return Distribution(
        value,
        0.0,
        (value, value, value),
        0.0,
        math.nan if threshold is None else float(value > threshold + rounding),
        (value - margin, value + margin),
        None,
        (np.full(2, value), np.array([0.0, 1.0])),
    )


def _shape(quantiles: Callable[[Floats], Floats]) -> tuple[float, tuple[float, float]]:
    """An SD that a few wild values cannot inflate, and the range that holds all but those."""
    first, low, high, last = quantiles(np.array([0.0005, 0.1, 0.9, 0.9995])).tolist()
    width = (high - low) / 2.563
    return width, (max(first, low - 4 * width), min(last, high + 4 * width))


def _density(
    share_below: Callable[[Floats], Floats], span: tuple[float, float], blur: float
) -> tuple[Floats, Floats]:
    step = (span[1] - span[0]) / _CURVE_POINTS
    reach = math.ceil(3 * blur / step)
    edges = span[0] + step * np.arange(-reach, _CURVE_POINTS + reach + 1)
    kernel = np.exp(-0.5 * np.linspace(-3, 3, 2 * reach + 1) ** 2)
    density = np.convolve(np.diff(share_below(edges)) / step, kernel / kernel.sum(), "valid")
    return span[0] + step * (np.arange(_CURVE_POINTS) + 0.5), density
