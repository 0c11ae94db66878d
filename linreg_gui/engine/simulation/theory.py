"""The sampling distribution of the fit, where theory gives it exactly."""

from dataclasses import dataclass

import numpy as np

from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.fitting.fit import Fit
from linreg_gui.engine.generation.experiment import Experiment
from linreg_gui.engine.memo import remembered
from linreg_gui.engine.solvers import is_least_squares


@dataclass(frozen=True, eq=False)
class Theory:
    """The mean and covariance hold for any noise; the normal shape only if `is_normal`."""

    theta: Floats  # (p,)
    root: Floats  # (p, p): the covariance is root @ root.T.
    is_normal: bool

    def of(self, row: Floats) -> tuple[float, float]:
        """The mean and SD of `row @ theta`."""
        return float(row @ self.theta), float(np.hypot.reduce(row @ self.root, initial=0.0))


@remembered
def sampling_theory(fit: Fit, experiment: Experiment | None) -> Theory | None:
    """For least squares on fixed x, whose coefficients are weighted sums of y."""
    if experiment is None or experiment.recipe.spacing == "redrawn":
        return None
    if fit.model.log_y or not is_least_squares(fit.model):
        return None
    x, projector = fit.data.x, fit.design.columns / len(fit.data)
    root = np.transpose(np.linalg.qr(projector * experiment.noise_sd(x)[:, None], mode="r"))
    return Theory(experiment.truth(x) @ projector, root, experiment.is_normal)
