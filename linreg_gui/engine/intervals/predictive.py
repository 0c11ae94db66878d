"""What one sample says about the mean response and a new observation at any x."""

from dataclasses import dataclass

import numpy as np

from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.fitting.fit import Fit
from linreg_gui.engine.intervals.batch import Intervals
from linreg_gui.engine.intervals.reasons import give_reason
from linreg_gui.engine.intervals.samples import samples_of_fits
from linreg_gui.engine.memo import remembered


@dataclass(frozen=True, eq=False)
class Predictive:
    """Every method takes x as (m, k) and answers on the fitted scale; NaN where undefined."""

    fit: Fit
    kind: str  # "classical" or "adaptive": what was taken.
    reason: str  # One plain sentence: why.
    intervals: Intervals  # The batch of one.

    def model_sd(self, x: Floats) -> Floats:
        """(m,) the standard error of the fitted curve."""
        return np.asarray(self.intervals.model_sd(self.kind, x)[0])

    def noise_sd(self, x: Floats) -> Floats:
        """(m,) the SD of the noise that belongs at x."""
        return np.asarray(self.intervals.noise_sd(self.kind, x)[0])

    def noise_mean(self, x: Floats) -> Floats:
        """(m,) how far new observations lie above the curve on average, as above a median fit."""
        if self.kind == "adaptive" and (noise := self.intervals.noise):
            return np.asarray(self.noise_sd(x) * noise.shape.mean[0])
        return np.zeros(len(x))

    def draw_noise(self, rng: np.random.Generator, count: int) -> Floats:
        """(count,) draws of the noise in units of `noise_sd`, in the shape that `kind` takes."""
        if self.kind == "adaptive" and (noise := self.intervals.noise):
            return np.asarray(noise.shape.at_scores(rng.standard_normal(count))[0])
        # Student's t, like the interval: `noise_sd` is only an estimate.
        if 0 < self.fit.dof < np.inf:
            return rng.standard_t(self.fit.dof, count)
        return rng.standard_normal(count)

    def mean_response(self, x: Floats, shares: Floats) -> Floats:
        """(m, q) quantiles."""
        return np.asarray(self.intervals.mean_response(self.kind, x, shares)[0])

    def new_observation(self, x: Floats, shares: Floats) -> Floats:
        """(m, q) quantiles."""
        return np.asarray(self.intervals.new_observation(self.kind, x, shares)[0])


def make_predictive(fit: Fit, interval: str) -> Predictive:
    """`interval` is "auto", "classical" or "adaptive"."""
    intervals = _intervals(fit)
    kind = "adaptive" if intervals.adapts(interval)[0] else "classical"
    return Predictive(fit, kind, give_reason(fit, intervals, interval), intervals)


@remembered
def _intervals(fit: Fit) -> Intervals:
    return Intervals(samples_of_fits([fit]))
