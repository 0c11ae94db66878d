"""Least squares by the normal equation, XᵀX β = Xᵀy."""

from typing import TYPE_CHECKING

import numpy as np

from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.memo import remembered
from linreg_gui.engine.solvers.problem import Design, Problem, Solution, direct_solution
from linreg_gui.engine.solvers.qr import by_qr
from linreg_gui.engine.solvers.raw import solve_raw
from linreg_gui.engine.solvers.reduction import (
    has_one_matrix,
    shared_factors,
)

if TYPE_CHECKING:
    from linreg_gui.engine.model import Model


def solve_normal(problem: Problem, model: "Model") -> Solution:
    if model.raw_columns:
        return solve_raw(problem, _textbook)
    if has_one_matrix(problem) and (projector := _projector(problem.design)):
        return direct_solution(problem.y @ projector[0] @ projector[1])
    # This solves each sample's normal equation by Cholesky, unless that would lose digits.
    return direct_solution(by_qr(problem))


@remembered
def _projector(design: Design) -> tuple[Floats, Floats] | None:
    """WX and (XᵀWX)⁻¹, unless that is ill-conditioned."""
    factors = shared_factors(design)
    if factors.gram is None:
        return None
    return factors.left, np.asarray(np.linalg.inv(factors.gram))


def _textbook(columns: Floats, y: Floats) -> Floats:
    gram = columns.mT @ columns
    singular = np.linalg.slogdet(gram).sign == 0  # One of these would fail the whole batch.
    gram[singular] = np.eye(gram.shape[-1])
    answer = np.linalg.solve(gram, np.vecmat(y, columns)[..., None])[..., 0]
    return np.where(singular[:, None], np.nan, answer)
