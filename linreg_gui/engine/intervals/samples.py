"""What intervals need to know of B fitted samples."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from linreg_gui.engine.arrays import EPSILON, Floats, Ints
from linreg_gui.engine.cancel import checkpoint
from linreg_gui.engine.fitting.fit import Fit
from linreg_gui.engine.memo import remembered
from linreg_gui.engine.solvers import is_least_squares
from linreg_gui.engine.solvers.classical import root_mean_square
from linreg_gui.engine.solvers.problem import Design, Problem, Solution

FULL_LEVERAGE = 1 - 1e-8


@dataclass(frozen=True, eq=False)
class Samples:
    """The fields of `Fit` with the same names, for a batch. A failed fit has NaN theta."""

    design: Design
    theta: Floats  # (B, p)
    residuals: Floats  # (B, n)
    root: Floats  # (B, p, p)
    dof: Floats  # (B,)
    residual_sd: Floats  # (B,)
    least_squares: bool

    def curve(self, x: Floats) -> Floats:
        """x is (m, k), or (1 or B, m, k). -> (B, m)"""
        return np.asarray(np.matvec(self.design.basis.design(x), self.theta))


@dataclass(frozen=True, eq=False)
class Frame:
    """A design with orthonormal weighted columns. D is 1 if the samples share it, else B."""

    x: Floats  # (D, n, k)
    root_weights: Floats  # (n,)
    columns: Floats  # (D, n, p)
    factor: Floats  # (D, p, p): the weighted working columns are `columns @ factor`.
    inverse: Floats  # (D, p, p), of `factor`.
    leverage: Floats  # (D, n)


@remembered
def frame_of(design: Design) -> Frame:
    rows, size = design.columns.shape[-2:]
    root_weights = np.ones(rows) if design.weights is None else np.sqrt(design.weights)
    weighted = design.columns.reshape(-1, rows, size) * root_weights[:, None]
    columns, factor, inverse = orthonormalise(weighted)
    leverage = np.einsum("dnp,dnp->dn", columns, columns)
    x = design.x.reshape(-1, *design.x.shape[-2:])
    return Frame(x, root_weights, columns, factor, inverse, leverage)


def orthonormalise(columns: Floats) -> tuple[Floats, Floats, Floats]:
    """(D, n, p) -> `Frame`'s columns, factor and inverse. A singular sample raises nothing."""
    # Working columns are close to orthogonal, so squaring them loses little.
    squares, directions = np.linalg.eigh(columns.mT @ columns)
    lengths = np.sqrt(np.maximum(squares, EPSILON * squares[:, -1:]) + np.finfo(float).tiny)
    inverse = directions / lengths[:, None]
    checkpoint()
    return columns @ inverse, (directions * lengths[:, None]).mT, inverse


def some_rows(count: int, most: int = 20_000) -> slice | Ints:
    """At most so many of `count` rows, spread evenly but in no rhythm that rows could share."""
    if count <= most:
        return slice(None)
    golden = np.arange(most) * ((5**0.5 - 1) / 2) % 1
    return np.asarray((np.arange(most) + golden) * (count / most)).astype(np.intp)


def samples_of_fits(fits: Sequence[Fit]) -> Samples:
    """Fits by any solver, of the same x and weights."""
    names = ("theta", "residuals", "root", "dof", "residual_sd")
    theta, residuals, root, dof, sd = (
        np.array([getattr(fit, name) for fit in fits], dtype=float) for name in names
    )
    return Samples(fits[0].design, theta, residuals, root, dof, sd, is_least_squares(fits[0].model))


def least_squares_samples(problem: Problem, solution: Solution) -> Samples:
    """For a model that `is_least_squares`, on a shared or stacked design, without counts."""
    design, frame = problem.design, frame_of(problem.design)
    residuals = problem.y - design.fitted(solution.theta)
    exact = np.abs(residuals).max(axis=1) <= 32 * EPSILON * np.abs(problem.y).max(axis=1)
    residuals[exact] = 0
    rows = residuals.shape[1]
    dof = rows - design.basis.size
    residual_sd = root_mean_square(residuals * frame.root_weights) * np.sqrt(rows / (dof or np.nan))
    root = frame.inverse * residual_sd[:, None, None]
    return Samples(
        design, solution.theta, residuals, root, np.full(len(root), dof), residual_sd, True
    )
