"""Least squares by QR factorisation."""

from typing import TYPE_CHECKING

import numpy as np

from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.memo import remembered
from linreg_gui.engine.solvers.problem import Design, Problem, Solution, direct_solution

if TYPE_CHECKING:
    from linreg_gui.engine.model import Model


def solve_qr(problem: Problem, model: "Model") -> Solution:
    design = problem.design
    if design.columns.ndim == 2 and problem.counts is None:
        return direct_solution(problem.y @ _projector(design))
    weights = np.ones(1) if design.weights is None else design.weights
    root = np.sqrt(weights if problem.counts is None else weights * problem.counts)
    q, r = np.linalg.qr(design.columns * root[..., None])
    pivots = np.abs(np.diagonal(r, axis1=1, axis2=2))
    degenerate = pivots.min(axis=1) <= 1e-11 * pivots.max(axis=1)
    r[degenerate] = np.eye(design.basis.size)
    theta = np.linalg.solve(r, q.mT @ (problem.y * root)[..., None])[..., 0]
    theta[degenerate] = np.nan
    return direct_solution(theta)


@remembered
def _projector(design: Design) -> Floats:
    """(n, p): what turns a row of y into its coefficients."""
    root = np.ones((1, 1)) if design.weights is None else np.sqrt(design.weights)[:, None]
    q, r = np.linalg.qr(design.columns * root)
    return np.ascontiguousarray(np.linalg.solve(r, (q * root).T).T, dtype=np.float64)
