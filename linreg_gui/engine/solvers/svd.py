"""Least squares by the singular value decomposition."""

from typing import TYPE_CHECKING

import numpy as np

from linreg_gui.engine.solvers.problem import Problem, Solution, direct_solution

if TYPE_CHECKING:
    from linreg_gui.engine.model import Model


def solve_svd(problem: Problem, model: "Model") -> Solution:
    design = problem.design
    weights = np.ones(1) if design.weights is None else design.weights
    root = np.sqrt(weights if problem.counts is None else weights * problem.counts)
    columns, y = design.columns * root[..., None], (problem.y * root)[..., None]
    theta = (np.linalg.pinv(columns) @ y)[..., 0]
    theta[np.linalg.matrix_rank(columns) < design.basis.size] = np.nan
    return direct_solution(theta)
