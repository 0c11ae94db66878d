"""The likelihood of any curve, given a fit's rows."""

import math

import numpy as np

from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.fitting.chunks import chunks
from linreg_gui.engine.fitting.fit import Fit
from linreg_gui.engine.solvers import settings_in_use
from linreg_gui.engine.solvers.classical import root_mean_square
from linreg_gui.engine.solvers.mle import ERRORS


def log_likelihood(fit: Fit, theta: Floats, sigma: float | None = None) -> Floats:
    """(..., p) -> (...), on the fitted scale, with the errors that the fit assumes.

    Their scale is held at `sigma`, by default the fit's own. NaN where that is zero.
    """
    roots = np.sqrt(fit.design.shares)
    if sigma is None:
        sigma = fit.details.sigma
        if math.isnan(sigma):
            sigma = float(root_mean_square(fit.residuals * roots))
    if not sigma > 0:
        return np.full(theta.shape[:-1], np.nan)
    model = fit.model
    errors = ERRORS[model.likelihood if "likelihood" in settings_in_use(model) else "normal"]
    moves = (theta - fit.theta).reshape(-1, fit.basis.size)
    sums = np.empty(len(moves))
    for part in chunks(len(moves), 2**16 // len(roots)):
        scaled = (fit.residuals - fit.design.fitted(moves[part])) / sigma * roots
        with np.errstate(over="ignore"):
            sums[part] = errors.log_density(scaled, model.t_dof).sum(axis=1)
    constant = np.log(roots).sum() - len(roots) * math.log(sigma)
    return np.asarray(sums + constant).reshape(theta.shape[:-1])
