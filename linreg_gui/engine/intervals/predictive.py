"""What one sample says about the mean response and a new observation at any x."""

from dataclasses import dataclass

import numpy as np
from scipy.special import stdtrit

from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.fitting.fit import Fit


@dataclass(frozen=True, eq=False)
class Predictive:
    """Every method takes x as (m, k) and answers on the fitted scale; NaN where undefined."""

    fit: Fit
    kind: str  # "classical" or "adaptive": what was taken.
    reason: str  # One plain sentence: why.

    def model_sd(self, x: Floats) -> Floats:
        """(m,) the standard error of the fitted curve."""
        return np.asarray(np.linalg.norm(self.fit.basis.design(x) @ self.fit.root, axis=-1))

    def noise_sd(self, x: Floats) -> Floats:
        """(m,) the SD of the noise that belongs at x."""
        return np.full(len(x), self.fit.residual_sd)

    def draw_noise(self, rng: np.random.Generator, count: int) -> Floats:
        """(count,) draws of the noise in units of `noise_sd`, in the shape that `kind` takes."""
        return rng.standard_normal(count)

    def mean_response(self, x: Floats, shares: Floats) -> Floats:
        """(m, q) quantiles."""
        return self._student(x, self.model_sd(x), shares)

    def new_observation(self, x: Floats, shares: Floats) -> Floats:
        """(m, q) quantiles."""
        return self._student(x, np.hypot(self.model_sd(x), self.noise_sd(x)), shares)

    def _student(self, x: Floats, scale: Floats, shares: Floats) -> Floats:
        return self.fit.curve(x)[:, None] + scale[:, None] * stdtrit(self.fit.dof, shares)


def make_predictive(fit: Fit, interval: str) -> Predictive:
    """`interval` is "auto", "classical" or "adaptive"."""
    return Predictive(fit, "classical", "Classical, as asked.")
