"""Solving on plain powers of x, as the textbook does, with all the rounding that it costs."""

from collections.abc import Callable

import numpy as np

from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.fitting.basis import Basis
from linreg_gui.engine.solvers.problem import Problem, Solution, direct_solution
from linreg_gui.engine.solvers.reduction import reduce_samples


def raw_system(problem: Problem) -> tuple[Floats, Floats]:
    """Weighted raw columns (B or 1, n, p) and y (B, n). Columns that overflow are all zero."""
    design, root = problem.design, np.sqrt(problem.weights)
    with np.errstate(all="ignore"):
        columns = design.basis.raw_design(design.x) * root[..., None]
        columns[~np.isfinite(np.einsum("bnp,bnp->b", columns, columns))] = 0
    return columns, problem.y * root


def raw_theta(basis: Basis, coefficients: Floats) -> Floats:
    """(B, p); a row is NaN unless all of it is finite."""
    with np.errstate(all="ignore"):
        theta = basis.from_user(coefficients)
    theta[~np.isfinite(theta).all(axis=1)] = np.nan
    return theta


def solve_raw(problem: Problem, method: Callable[[Floats, Floats], Floats]) -> Solution:
    """`method` takes what `raw_system` gives, and returns coefficients (B, p)."""
    degenerate = np.isnan(reduce_samples(problem).target[0])
    if degenerate.all():
        return direct_solution(np.full((len(problem), problem.design.basis.size), np.nan))
    columns, y = raw_system(problem)
    with np.errstate(all="ignore"):
        coefficients = method(columns, y)
    coefficients[degenerate | ~columns.any(axis=(1, 2))] = np.nan
    return direct_solution(raw_theta(problem.design.basis, coefficients), coefficients=coefficients)
