"""Least-squares theory, on which the other estimators' theories build."""

import math
from typing import TYPE_CHECKING

import numpy as np

from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.solvers.problem import Inference, Problem, Solution

if TYPE_CHECKING:
    from linreg_gui.engine.model import Model


def root_mean_square(values: Floats) -> Floats:
    """Along the last axis, even where the squares would overflow or vanish."""
    with np.errstate(over="ignore"):
        plain = np.sqrt(np.vecdot(values, values) / values.shape[-1])
    if ((plain > 1e-140) & (plain < 1e140)).all():
        return np.asarray(plain)
    _, exponent = np.frexp(np.abs(values).max(axis=-1))
    scaled = np.ldexp(values, -exponent[..., None])
    return np.asarray(np.ldexp(np.sqrt(np.mean(scaled * scaled, axis=-1)), exponent))


def noise_sd(residuals: Floats, dof: float) -> float:
    """NaN without degrees of freedom."""
    if dof <= 0:
        return math.nan
    return float(root_mean_square(residuals)) * math.sqrt(len(residuals) / dof)


def spherical(problem: Problem, sd: float) -> Inference:
    """For a covariance of sd² (XᵀWX)⁻¹, which the working columns make a multiple of I."""
    rows, size = problem.design.columns.shape
    return Inference(np.eye(size) * (sd / math.sqrt(rows)), rows - size)


def infer_least_squares(
    problem: Problem, model: "Model", solution: Solution, residuals: Floats
) -> Inference:
    return spherical(problem, noise_sd(residuals, len(residuals) - problem.design.basis.size))
