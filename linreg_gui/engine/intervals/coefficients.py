"""Standard errors and intervals for coefficients that lean on fewer assumptions."""

import numpy as np
from scipy.special import ndtr, ndtri

from linreg_gui.engine.arrays import Flags, Floats
from linreg_gui.engine.fitting.fit import Fit
from linreg_gui.engine.intervals.samples import FULL_LEVERAGE, frame_of, some_rows
from linreg_gui.engine.memo import remembered
from linreg_gui.engine.solvers import is_least_squares, solve
from linreg_gui.engine.solvers.classical import root_mean_square
from linreg_gui.engine.solvers.problem import Problem, make_design

_MOST_REFITS = 100
_MOST_REFITTED_ROWS = 2000


def hc3_errors(fit: Fit) -> Floats:
    """(terms,) like `fit.std_errors`, but valid whatever the spread of the noise.

    NaN unless the fit is least squares, and for a coefficient that rests on a row of leverage 1.
    """
    errors = np.full(len(fit.basis.terms), np.nan)
    if is_least_squares(fit.model) and fit.dof > 0:
        shifts, unknown = _leave_one_out(fit)
        hc3 = fit.basis.times_reach(root_mean_square(shifts) * np.sqrt(len(fit.data)), -1)
        errors[list(fit.basis.kept)] = np.where(unknown & (not fit.exact), np.nan, hc3)
    return errors


def bootstrap_intervals(fit: Fit, draws: Floats, level: float) -> tuple[Floats, Floats]:
    """Percentile and BCa intervals, each (p, 2), that hold a share `level` such as 0.8.

    `draws` (p, runs) has the kept terms' coefficients in the user's units, sorted along runs and
    without degenerate resamples. BCa is NaN where every draw lies to one side of the estimate.
    """
    size, runs = draws.shape
    if not runs:
        return np.full((size, 2), np.nan), np.full((size, 2), np.nan)
    tails = np.array([1 - level, 1 + level]) / 2
    percentile = _quantiles(draws, np.tile(tails, (size, 1)))
    if fit.exact:
        return percentile, percentile
    estimates = fit.coefficients[list(fit.basis.kept)]
    ranks = [
        row.searchsorted(estimate, "left") + row.searchsorted(estimate, "right")
        for row, estimate in zip(draws, estimates, strict=True)
    ]
    below = np.array(ranks)[:, None] / (2 * runs)
    defined = (below > 0) & (below < 1)
    bias = ndtri(np.where(defined, below, 0.5))
    scores = bias + ndtri(tails)
    # Past the formula's pole, the limit is the most extreme draw.
    shares = ndtr(bias + scores / np.maximum(1 - _acceleration(fit)[:, None] * scores, 1e-9))
    return percentile, np.where(defined, _quantiles(draws, shares), np.nan)


def _quantiles(ordered: Floats, shares: Floats) -> Floats:
    places = shares * (ordered.shape[1] - 1)
    below, above = (
        np.take_along_axis(ordered, whole(places).astype(np.intp), axis=1)
        for whole in (np.floor, np.ceil)
    )
    return np.asarray(below + (above - below) * (places % 1))


def _leave_one_out(fit: Fit) -> tuple[Floats, Flags]:
    """(p, n) how least-squares coefficients move without each row; (p,) which cannot do without.

    They are in the units of `Basis.to_reach`. A row of leverage 1 counts as moving nothing.
    """
    frame = frame_of(fit.design)
    pulls = fit.basis.to_reach @ frame.inverse[0] @ frame.columns[0].T
    pinned = frame.leverage[0] >= FULL_LEVERAGE
    unknown = np.abs(pulls[:, pinned]).max(axis=1, initial=0) > 1e-7 * np.abs(pulls).max(axis=1)
    pulls *= fit.residuals * frame.root_weights / np.where(pinned, np.inf, frame.leverage[0] - 1)
    return pulls, unknown


@remembered
def _acceleration(fit: Fit) -> Floats:
    """(p,) a sixth of the skewness of the jackknife's influence values, over √n."""
    share = 1.0
    if is_least_squares(fit.model):
        jackknife = _leave_one_out(fit)[0]
    else:
        jackknife, share = _refit_without_groups(fit)
    centre = jackknife.sum(axis=1, keepdims=True) / max(jackknife.shape[1], 1)
    size = np.abs(centre - jackknife).max(axis=1, keepdims=True, initial=0)
    unit = (centre - jackknife) / np.where(size > 0, size, 1)
    squares = unit * unit
    skewness = np.vecdot(squares, unit) / np.maximum(squares.sum(axis=1), 1) ** 1.5
    return np.asarray(np.nan_to_num(skewness / 6 * np.sqrt(share)))


def _refit_without_groups(fit: Fit) -> tuple[Floats, float]:
    """(p, groups) coefficients without each group of rows, and the share of rows that took part.

    The groups are single rows in a small sample.
    """
    rows = some_rows(len(fit.data), _MOST_REFITTED_ROWS)
    data, y = fit.data.take(np.arange(len(fit.data))[rows]), fit.y[rows]
    design = make_design(fit.basis, data.x, data.weights)
    groups = min(len(y), _MOST_REFITS)
    counts = 1.0 * (np.arange(len(y)) % groups != np.arange(groups)[:, None])
    theta = solve(Problem(design, y[None], counts, fit.seed), fit.model).theta
    return fit.basis.to_reach @ theta[np.isfinite(theta).all(axis=1)].T, len(y) / len(fit.data)
