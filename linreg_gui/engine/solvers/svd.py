"""Least squares by the singular value decomposition."""

from typing import TYPE_CHECKING

import numpy as np

from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.memo import remembered
from linreg_gui.engine.solvers.problem import Design, Problem, Solution, direct_solution
from linreg_gui.engine.solvers.raw import solve_raw
from linreg_gui.engine.solvers.reduction import (
    has_one_matrix,
    reduce_samples,
    shared_factors,
)

if TYPE_CHECKING:
    from linreg_gui.engine.model import Model


def solve_svd(problem: Problem, model: "Model") -> Solution:
    if model.raw_columns:
        return solve_raw(problem, _textbook)
    if has_one_matrix(problem):
        left, right = _projector(problem.design)
        return direct_solution(problem.y @ left @ right)
    # A tall matrix has the singular values and right vectors of its triangle.
    reduced = reduce_samples(problem)
    return direct_solution(np.matvec(np.linalg.pinv(reduced.triangles, rtol=0), reduced.target.T))


@remembered
def _projector(design: Design) -> tuple[Floats, Floats]:
    factors = shared_factors(design)
    return factors.left, factors.mix @ np.linalg.pinv(factors.upper, rtol=0).T


def _textbook(columns: Floats, y: Floats) -> Floats:
    """With the usual cut-off, which takes small singular values for zero."""
    return np.asarray(np.matvec(np.linalg.pinv(columns), y))
