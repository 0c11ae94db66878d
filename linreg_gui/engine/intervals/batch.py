"""Each of B samples' own intervals. `Predictive` is the batch of one."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np
from scipy.special import stdtrit

from linreg_gui.engine.arrays import Flags, Floats, Ints
from linreg_gui.engine.intervals.adaptive import Noise, can_adapt, learn_noise
from linreg_gui.engine.intervals.samples import Samples, frame_of
from linreg_gui.engine.intervals.spread import count_levels
from linreg_gui.engine.intervals.weights import weight_sd

# `auto` leaves the textbook on modest evidence: `adaptive` costs little when it was not needed.
_SHAPE_SCORE = 2.05


class Finding(IntEnum):
    """How the residuals contradict the classical interval."""

    NONE = 0
    UNEVEN = 1
    SKEWED = 2
    HEAVY_TAILS = 3
    SHORT_TAILS = 4


@dataclass(frozen=True, eq=False)
class Intervals:
    """`interval` is "classical", "adaptive" or "auto"; the three share their work.

    x is (m, k), or (B, m, k) to give each sample its own. Answers are on the fitted scale, and
    NaN for a failed fit, one with no residual degrees of freedom, or an x so far out that they
    overflow.
    """

    samples: Samples

    @cached_property
    def noise(self) -> Noise | None:
        """None if no sample has residuals enough to learn from."""
        known = can_adapt(self.samples)
        return learn_noise(self.samples, known) if known.any() else None

    @cached_property
    def findings(self) -> Ints:
        """(B,) of Finding."""
        if (noise := self.noise) is None:
            return np.full(len(self.samples.theta), Finding.NONE)
        rows, axes = self.samples.residuals.shape[1], len(noise.spread.axes)
        evidence = np.logaddexp.reduce(noise.spread.evidence) - np.log(axes)
        # About one sample in ten of even, normal noise reaches this Bayes factor.
        enough = np.sqrt(20 / rows) * (1 + 10 / rows) * axes**0.3
        skew, tails = np.abs(noise.skewness), np.abs(noise.kurtosis)
        odd = np.maximum(skew, tails) > _SHAPE_SCORE
        # Uneven spread also makes tails heavy, and an odd shape can pass for a slight unevenness.
        uneven = evidence > np.log(np.where(odd, max(enough, 10), enough))
        skewed = skew > np.maximum(_SHAPE_SCORE, tails * 0.75)
        return np.select(
            [~noise.known, uneven, ~odd, skewed, noise.kurtosis > 0],
            [Finding.NONE, Finding.UNEVEN, Finding.NONE, Finding.SKEWED, Finding.HEAVY_TAILS],
            Finding.SHORT_TAILS,
        )

    def adapts(self, interval: str) -> Flags:
        """(B,) which samples take the adaptive interval."""
        if interval == "classical" or self.noise is None:
            return np.zeros(len(self.samples.theta), dtype=bool)
        return self.noise.known if interval == "adaptive" else self.findings != Finding.NONE

    @np.errstate(over="ignore", invalid="ignore")
    def model_sd(self, interval: str, x: Floats) -> Floats:
        """(B, m) the standard error of the fitted curve."""
        root = self.samples.root
        if noise := self._learnt(interval):
            root = np.where(self.adapts(interval)[:, None, None], noise.root, root)
        return np.asarray(
            np.hypot.reduce(self.samples.design.basis.design(x) @ root, -1, initial=0)
        )

    @np.errstate(over="ignore", invalid="ignore")
    def noise_sd(self, interval: str, x: Floats) -> Floats:
        """(B, m). Past the data, a spread that was growing goes straight on; any other is held."""
        x = x if x.ndim == 3 else x[None]
        low, high, numeric = self._box
        edge = np.where(numeric, np.clip(x, low, high), x)
        at_edge = self._noise_within(interval, edge)
        past = (x - edge) / np.where(high > low, high - low, np.inf)
        distance = np.abs(past).max(axis=-1, keepdims=True)
        if not distance.any():
            return at_edge
        midway = edge - past / np.where(distance, distance, 1) * (high - low) / 2
        growth = np.maximum(at_edge - self._noise_within(interval, midway), 0)
        return np.asarray(at_edge + growth * 2 * distance[..., 0])

    @np.errstate(over="ignore", invalid="ignore")
    def mean_response(self, interval: str, x: Floats, shares: Floats) -> Floats:
        """(B, m, q) quantiles."""
        # Learning the spread costs degrees of freedom too.
        dof = self.samples.dof * np.where(self.adapts(interval), 0.5, 1)
        errors = self.model_sd(interval, x)[..., None] * _student(dof, shares)
        return self.samples.curve(x)[..., None] + errors

    @np.errstate(over="ignore", invalid="ignore")
    def new_observation(self, interval: str, x: Floats, shares: Floats) -> Floats:
        """(B, m, q) quantiles."""
        model_sd = self.model_sd(interval, x)[..., None]
        noise_sd = self.noise_sd(interval, x)[..., None]
        student = _student(self.samples.dof, shares)
        errors = np.hypot(model_sd, noise_sd) * student
        if noise := self._learnt(interval):
            adapts = self.adapts(interval)[:, None, None]
            blur = (model_sd / np.where(adapts, noise_sd, np.inf)) ** 2
            # The residuals' ranks already allow for the error of their centre.
            widening = np.sqrt(1 + np.maximum(blur - 1 / self.samples.residuals.shape[1], 0))
            # What the fit's error adds to the noise is bell-shaped, whatever the noise's shape.
            adapted = noise_sd * (noise.shape.quantiles(shares)[:, None] + (widening - 1) * student)
            errors = np.where(adapts, adapted, errors)
        return np.asarray(self.samples.curve(x)[..., None] + errors)

    def _learnt(self, interval: str) -> Noise | None:
        return self.noise if self.adapts(interval).any() else None

    @cached_property
    def _box(self) -> tuple[Floats, Floats, Flags]:
        x = frame_of(self.samples.design).x
        numeric = np.equal(count_levels(self.samples.design.basis), 0)
        return x.min(axis=1, keepdims=True), x.max(axis=1, keepdims=True), numeric

    def _noise_within(self, interval: str, x: Floats) -> Floats:
        level = self.samples.residual_sd[:, None]
        if noise := self._learnt(interval):
            spread = noise.spread.at(x, np.nan_to_num(self.samples.curve(x)))
            level = np.where(self.adapts(interval)[:, None], noise.level[:, None] * spread, level)
        return level * weight_sd(self.samples.design, x)


def _student(dof: Floats, shares: Floats) -> Floats:
    """(B, 1, q) quantiles of Student's t."""
    distinct, which = np.unique(dof, return_inverse=True)
    return np.asarray(stdtrit(distinct[:, None], np.maximum(shares, 1e-30))[which, None])
