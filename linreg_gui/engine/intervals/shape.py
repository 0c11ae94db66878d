"""The shape of the noise: its quantiles, and how far it is from normal."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from scipy.special import log_ndtr, ndtr, ndtri

from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.intervals.spread import look_up

_STEP = 1 / 16
_SCORES = np.arange(-96, 97) * _STEP  # The normal scores at which quantiles are kept.
_NORMAL_L_KURTOSIS = 30 / np.pi * np.arctan(np.sqrt(2)) - 9


@dataclass(frozen=True, eq=False)
class Shape:
    """Noise with an SD of about 1."""

    table: Floats  # (B, scores)
    mean: Floats  # (B,) not zero where the fit does not pass through the residuals' mean.

    def at_scores(self, scores: Floats) -> Floats:
        """(q,) -> (B, q): the quantiles that match these quantiles of a standard normal."""
        return look_up(self.table, (scores[None] - _SCORES[0]) / _STEP)

    def quantiles(self, shares: Floats) -> Floats:
        return self.at_scores(ndtri(shares))


def learn_shape(ordered: Floats, count: Floats, mean: Floats) -> Shape:
    """From `ordered` (B, n), whose first `count` (B, 1) values are the sorted residuals.

    A new value falls below the residual of rank q(count + 1) with chance q, whatever its
    distribution. Past the last rank each tail is exponential, at the rate of its outer residuals.
    """
    low, middle, high = look_up(ordered, (count - 1) * np.array([0.25, 0.5, 0.75])).T[..., None]
    # Averages are taken on a squashed scale, or one wild outlier would leak into P90.
    unit = 2 * (high - low) + 1e-9
    places = np.clip(ndtr(_SCORES) * (count + 1), 1, count) - 1
    table = _stretch(look_up(_squash((ordered - middle) / unit), places)) * unit
    outer = np.floor(np.sqrt(count))
    ranks = np.arange(int(outer.max()) + 1.0)
    for sign, places in ((-1, ranks[None]), (1, count - 1 - ranks)):
        tail = look_up(ordered, places)
        excess = (tail - look_up(tail, outer)) * (ranks < outer)
        beyond = np.maximum(-np.log(count + 1) - log_ndtr(-sign * _SCORES), 0)
        table += excess.sum(axis=1, keepdims=True) / outer * beyond
    table = _stretch(_squash(table / unit) @ _smoother(ordered.shape[1])) * unit
    # Ranks allow for the error of the residuals' centre, which studentising did once already.
    table = middle + table * np.sqrt(1 - 1 / count)
    return Shape(np.maximum.accumulate(table, axis=1), mean)


def _squash(values: Floats) -> Floats:
    return np.arcsinh(np.arcsinh(values))


def _stretch(values: Floats) -> Floats:
    return np.sinh(np.sinh(values))


@lru_cache(maxsize=4)
def _smoother(rows: int) -> Floats:
    """Smoothing by about a quantile's own standard error steadies it, and its density too."""
    width = max(1.5 / np.sqrt(rows), _STEP / 4)
    kernel = np.exp(-np.minimum(((_SCORES[:, None] - _SCORES) / width) ** 2 / 2, 60))
    return np.asarray(kernel / kernel.sum(axis=0))


def shape_scores(ordered: Floats, count: Floats) -> tuple[Floats, Floats]:
    """L-skewness and L-kurtosis (B,), each as a standard normal score if the noise is normal."""
    rank = np.arange(ordered.shape[1])
    weighted = np.where(rank < count, ordered, 0)
    moments = [weighted.sum(axis=1)]
    for order in range(3):
        weighted *= (rank - order) / (count - 1 - order)
        moments.append(weighted.sum(axis=1))
    b0, b1, b2, b3 = moments
    n, width = count[:, 0], np.maximum(2 * b1 - b0, 1e-9)
    skewness = (6 * b2 - 6 * b1 + b0) / width
    kurtosis = (20 * b3 - 30 * b2 + 12 * b1 - b0) / width - _NORMAL_L_KURTOSIS
    # Their variances under normal noise; a test checks them by simulation.
    return (
        skewness / np.sqrt(0.1866 / n + 0.8 / n**2),
        kurtosis / np.sqrt(0.0883 / n + 0.68 / n**2 + 4.9 / n**3),
    )
