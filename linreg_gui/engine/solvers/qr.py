"""Least squares by QR factorisation."""

from typing import TYPE_CHECKING

import numpy as np

from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.memo import remembered
from linreg_gui.engine.solvers.problem import Design, Problem, Solution, direct_solution
from linreg_gui.engine.solvers.raw import solve_raw
from linreg_gui.engine.solvers.reduction import (
    back_substitute,
    has_one_matrix,
    reduce_samples,
    shared_factors,
)

if TYPE_CHECKING:
    from linreg_gui.engine.model import Model


def solve_qr(problem: Problem, model: "Model") -> Solution:
    return solve_raw(problem, _textbook) if model.raw_columns else direct_solution(by_qr(problem))


def by_qr(problem: Problem) -> Floats:
    """(B, p) least-squares theta; NaN where degenerate."""
    if has_one_matrix(problem):
        left, right = _projector(problem.design)
        return np.asarray(problem.y @ left @ right)
    return reduce_samples(problem).solve()


@remembered
def _projector(design: Design) -> tuple[Floats, Floats]:
    """(n, p) and (p, p): what turns a row of y into its coefficients."""
    factors = shared_factors(design)
    return factors.left, factors.mix @ np.linalg.inv(factors.upper).T


def _textbook(columns: Floats, y: Floats) -> Floats:
    q, upper = np.linalg.qr(columns)
    return back_substitute(upper.transpose(1, 2, 0), np.vecmat(y, q).T).T
