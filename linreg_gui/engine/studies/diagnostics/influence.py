"""Each row's residual on a common scale, and how much the row sways the fit."""

from dataclasses import dataclass

import numpy as np
from scipy.special import stdtr

from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.fitting.fit import Fit, least_squares_residuals
from linreg_gui.engine.intervals.samples import FULL_LEVERAGE
from linreg_gui.engine.memo import remembered
from linreg_gui.engine.studies.diagnostics.verdict import Evidence

_DECIDING_LEVERAGE = 0.96
_HIGH_LEVERAGE = 3  # Times the average.


@dataclass(frozen=True, eq=False)
class Influence:
    """(n,) each. NaN for a row of leverage 1, whose residual is zero whatever its y."""

    standardised: Floats  # The residual over its own standard error.
    cook: Floats  # Cook's distance.


@remembered
def measure_influence(fit: Fit) -> Influence:
    """For a fit that has noise, and rows to spare."""
    weighted = fit.residuals / np.abs(fit.residuals).max() * np.sqrt(fit.design.shares)
    variance = weighted @ weighted / (len(weighted) - fit.basis.size)
    free = np.where(fit.leverage < FULL_LEVERAGE, 1 - fit.leverage, np.nan)
    standardised = weighted / np.sqrt(variance * free)
    return Influence(standardised, standardised**2 * fit.leverage / (fit.basis.size * free))


def cook_contour(distance: float, leverage: Floats, terms: int) -> Floats:
    """The size of standardised residual that gives this Cook's distance at each leverage."""
    return np.asarray(np.sqrt(distance * terms * (1 - leverage) / leverage))


def farthest_row(residuals: Floats, free: Floats, dof: int) -> tuple[int, Evidence]:
    """The Bonferroni test of the largest studentised residual. `free` is 1 minus leverage."""
    informative = free > 1 - FULL_LEVERAGE
    squares = (residuals / np.abs(residuals).max()) ** 2
    shares = np.where(informative, squares / np.where(informative, free, 1), 0) / squares.sum()
    row = int(np.argmax(shares))
    score = np.sqrt((dof - 1) * shares[row] / max(1 - shares[row], 1e-16))
    p_value = 2 * stdtr(dof - 1, -score) * informative.sum()
    return row, Evidence(float(p_value), float(shares[row]))


@remembered
def farthest_of_all(fit: Fit) -> tuple[int, Evidence]:
    weighted = least_squares_residuals(fit) * np.sqrt(fit.design.shares)
    return farthest_row(weighted, 1 - fit.leverage, len(weighted) - fit.basis.size)


def swaying_row(fit: Fit) -> tuple[int, Evidence] | None:
    """An outlier of high leverage, whose Cook's distance is above 1."""
    (row, evidence), count, terms = farthest_of_all(fit), len(fit.data), fit.basis.size
    leverage = fit.leverage[row]
    is_far = leverage > _HIGH_LEVERAGE * terms / count
    sways = evidence.share * (count - terms) * leverage > terms * (1 - leverage)
    return (row, evidence) if evidence.is_real and is_far and sways else None


def deciding_row(fit: Fit) -> int | None:
    """A row so far from the others in x that even a straight line must go where it says."""
    count, row = len(fit.data), int(np.argmax(fit.leverage))
    numeric = [j for j, predictor in enumerate(fit.data.predictors) if not predictor.levels]
    if not (numeric and fit.model.degree and fit.leverage[row] > _DECIDING_LEVERAGE):
        return None
    x = (fit.data.x[:, numeric] - fit.basis.centre[numeric]) / fit.basis.scale[numeric]
    x -= x.mean(axis=0)
    leverage = 1 / count + np.einsum("ij,ij->i", x @ np.linalg.pinv(x.T @ x, hermitian=True), x)
    row = int(np.argmax(leverage))
    high = _HIGH_LEVERAGE * (len(numeric) + 1) / count
    return row if leverage[row] > max(_DECIDING_LEVERAGE, high) else None
