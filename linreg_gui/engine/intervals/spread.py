"""How the size of the noise changes with x.

A fixed family of curves is scored against the residuals' sizes, along each predictor and along
the fitted value, and the curves are averaged by how well they score. Nothing iterates, so nothing
can fail to converge, and the answer is positive and bounded whatever the residuals are.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.special import gammaln

from linreg_gui.engine.arrays import Floats, Ints
from linreg_gui.engine.cancel import checkpoint
from linreg_gui.engine.fitting.basis import Basis

_BINS = 97
_EVEN_ODDS = (
    0.1  # Prior odds of an even spread: low, as a missed trend costs more than a false one.
)
_TYPICAL_LOG_RATIO = 4  # The prior's mean, for the widest spread over the narrowest.
_LEVEL_LIKENESS = 2.0 ** np.arange(-2, 7)[:, None, None]  # Gamma shapes: high means alike.


@dataclass(frozen=True, eq=False)
class Axis:
    """Something that the spread may follow."""

    predictor: int | None  # None for the fitted value.
    levels: int  # Zero unless it is text.
    low: Floats  # (1 or B, 1)
    span: Floats  # (1 or B, 1)

    def place(self, x: Floats, fitted: Floats) -> Floats:
        """(1 or B, m) positions among the bins, which narrow towards the ends for skewed x."""
        values = fitted if self.predictor is None else x[..., self.predictor]
        if self.levels:
            return values
        unit = np.clip((values - self.low) / self.span, 0, 1)
        return np.asarray(np.arccos(1 - 2 * unit) * ((_BINS - 1) / np.pi))


@dataclass(frozen=True, eq=False)
class Spread:
    axes: tuple[Axis, ...]
    tables: tuple[Floats, ...]  # For each axis, (B, bins): its part of the log of the spread.
    evidence: Floats  # (axes, B) the log Bayes factor of each axis against an even spread.

    def at(self, x: Floats, fitted: Floats) -> Floats:
        """(B, m) up to a factor, from x (1 or B, m, k) and the fitted values there (B, m)."""
        total = np.zeros(fitted.shape)
        for axis, table in zip(self.axes, self.tables, strict=True):
            checkpoint()
            total += look_up(table, axis.place(x, fitted))
        return np.exp(total)


def look_up(table: Floats, places: Floats) -> Floats:
    """Each row of `table` (B, g) at fractional `places` (1 or B, m), straight on past its ends."""
    below = np.clip(places, 0, table.shape[1] - 2).astype(np.intp)
    flat = _flat(below, table.shape)
    start = table.take(flat)
    return np.asarray(start + (table.take(flat + 1) - start) * (places - below))


def count_levels(basis: Basis) -> list[int]:
    """For each predictor, how many levels it has; zero for a number."""
    levels = [0] * len(basis.centre)
    for term in basis.terms:
        if term.predictor is not None and term.level is not None:
            levels[term.predictor] = max(term.level + 1, 2)
    return levels


def list_axes(basis: Basis, x: Floats, fitted: Floats) -> tuple[Axis, ...]:
    def axis(predictor: int | None, levels: int, values: Floats) -> Axis:
        span = np.ptp(values, axis=1, keepdims=True)
        return Axis(predictor, levels, values.min(axis=1, keepdims=True), np.where(span, span, 1))

    axes = [axis(j, levels, x[..., j]) for j, levels in enumerate(count_levels(basis))]
    # With one predictor, the fitted value adds nothing unless the curve bends.
    if len(axes) > 1 or (basis.size > 2 and not axes[0].levels):
        axes.append(axis(None, 0, fitted))
    return tuple(axes)


def learn_spread(
    axes: tuple[Axis, ...], bins: list[Ints], sizes: Floats, used: Floats, dispersion: Floats
) -> Spread:
    """From residual `sizes` (B, n), of which those count where `used` (B, n) is 1.

    `bins` has each axis's rounded places. `dispersion` (B, 1) is the sizes' squared coefficient
    of variation: the more they scatter, the less each of them says.
    """
    tables = [np.zeros((len(sizes), axis.levels or _BINS)) for axis in axes]
    flat = [_flat(places, table.shape) for places, table in zip(bins, tables, strict=True)]
    counts = [_add_up(f, used, t.shape) / dispersion for f, t in zip(flat, tables, strict=True)]
    # One round finds one effect. More predictors or more rows can carry more.
    rounds = min(max(len(axes) - 1, 1) + sizes.shape[1] // 300, 2 + sizes.shape[1] // 100, 5)
    evidence = []
    for _ in range(rounds):
        checkpoint()
        sizes = sizes * (used.sum(axis=1) / np.vecdot(sizes, used))[:, None]
        scored = [
            (_score_levels if axis.levels else _score_curves)(
                _add_up(places, sizes * used, count.shape) / dispersion, count
            )
            for axis, places, count in zip(axes, flat, counts, strict=True)
        ]
        evidence.append(np.array([score for score, _ in scored]))
        even = np.full((1, len(sizes)), np.log(_EVEN_ODDS * len(axes)))
        _, beliefs = _weigh(np.concatenate([evidence[-1], even]).T)
        for index, (_, table) in enumerate(scored):
            step = table * beliefs[:, index, None]
            tables[index] += step
            sizes = sizes * np.exp(-step).take(flat[index])
    return Spread(axes, tuple(tables), evidence[0])


def _flat(bins: Ints, shape: tuple[int, ...]) -> Ints:
    return bins + np.arange(shape[0])[:, None] * shape[1]


def _add_up(flat: Ints, values: Floats, shape: tuple[int, ...]) -> Floats:
    sums = np.bincount(flat.ravel(), values.ravel(), shape[0] * shape[1])
    return np.asarray(sums, dtype=float).reshape(shape)


def _weigh(scores: Floats) -> tuple[Floats, Floats]:
    """From log scores (B, c): the log of their sum (B,), and each one's share of it (B, c)."""
    best = scores.max(axis=1, keepdims=True)
    # The floor keeps subnormal numbers, which are slow, out of the products that follow.
    odds = np.exp(np.maximum(scores - best, -60))
    total = odds.sum(axis=1, keepdims=True)
    return (best + np.log(total))[:, 0], odds / total


def _score_curves(sums: Floats, counts: Floats) -> tuple[Floats, Floats]:
    """The evidence (B,) and the average curve (B, bins), under a gamma likelihood for sizes."""
    curves, reciprocals, prior = _curves()
    total = counts.sum(axis=1, keepdims=True)
    scores = prior - total * np.log(sums @ reciprocals / total) - counts @ curves.T
    evidence, beliefs = _weigh(scores)
    return evidence, beliefs @ curves


def _score_levels(sums: Floats, counts: Floats) -> tuple[Floats, Floats]:
    """The same for a text predictor, whose levels' spreads are pulled towards each other."""
    alike = _LEVEL_LIKENESS
    by_level = alike * np.log(alike) - gammaln(alike) + gammaln(alike + counts) + sums
    by_level -= (alike + counts) * np.log(alike + sums)
    evidence, beliefs = _weigh(by_level.sum(axis=2).T - np.log(len(alike)))
    return evidence, np.einsum("ba,abl->bl", beliefs, np.log((alike + sums) / (alike + counts)))


@cache
def _curves() -> tuple[Floats, Floats, Floats]:
    """Log spreads (c, bins), the spreads' reciprocals (bins, c), and log prior chances (c,)."""
    unit = (1 - np.cos(np.linspace(0, np.pi, _BINS))) / 2
    # Logs of the widest spread over the narrowest.
    fine = np.concatenate([np.arange(0.1, 3, 0.2), np.arange(3.2, 7, 0.4)])[:, None]
    coarse = np.arange(0.4, 4, 0.5)[:, None]
    # Exponential growth, and powers of a straight line.
    rising = [(0.08, fine * unit)]
    for chance, power in ((0.06, -1), (0.05, 0.5), (0.16, 1), (0.05, 2)):
        rising.append((chance, power * np.log1p(np.expm1(fine / power) * unit)))
    families = [(chance, fine, way) for chance, up in rising for way in (up, up[:, ::-1])]
    for middle in (0.2, 0.35, 0.5, 0.65, 0.8):
        distance = np.abs(unit - middle) / max(middle, 1 - middle)
        step = coarse * np.tanh((unit - middle) * 12) / 2
        families += [
            (0.025, coarse, np.log1p(np.expm1(coarse) * distance)),  # A bow-tie, with a sharp waist
            (0.01, coarse, np.log1p(np.expm1(2 * coarse) * distance**2) / 2),  # or a round one.
            (0.01, coarse, -coarse * distance**2),
            (0.004, coarse, step),
            (0.004, coarse, -step),
        ]
    priors = []
    for chance, ratios, _ in families:
        mass = np.gradient(ratios[:, 0]) * np.exp(-ratios[:, 0] / _TYPICAL_LOG_RATIO)
        priors.append(np.log(chance * mass / mass.sum()))
    curves = np.concatenate([family for _, _, family in families])
    return curves, np.exp(-curves.T), np.concatenate(priors)
