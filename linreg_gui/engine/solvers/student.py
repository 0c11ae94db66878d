"""Maximum likelihood with Student-t errors, by iteratively reweighted least squares."""

import math

import numpy as np

from linreg_gui.engine.arrays import EPSILON, Floats
from linreg_gui.engine.cancel import checkpoint
from linreg_gui.engine.solvers.classical import root_mean_square
from linreg_gui.engine.solvers.problem import Problem, Solution, Status, direct_solution
from linreg_gui.engine.solvers.qr import by_qr

_MOST_STEPS = 2_000
_TOLERANCE = 1e-9  # Of the errors' scale.


def solve_student(problem: Problem, dof: float) -> Solution:
    theta, sigma = by_qr(problem), np.full(len(problem), np.nan)
    solution = direct_solution(theta, sigma=sigma)
    active = np.flatnonzero(solution.status == Status.SOLVED)
    part = problem.take(active)
    design, repeats = part.design, part.repeats
    # Residuals are updated, not recomputed, so that an offset in y adds no rounding at each step.
    residuals = part.y - design.fitted(theta[active])
    scale = root_mean_square(residuals * np.sqrt(part.weights))
    for _ in range(_MOST_STEPS):
        checkpoint()
        # Where most rows lie on one curve the scale falls to zero, and that curve is the answer.
        collapsed = scale <= 4 * EPSILON * np.abs(theta[active]).max(axis=1)
        safe = np.where(collapsed, np.inf, scale)
        with np.errstate(over="ignore"):
            squares = np.minimum(np.square(residuals / safe[:, None]) * design.shares, 1e300)
        trust = repeats / (dof + squares)
        # Dividing by the total trust, not by n, has the same fixed point and gets there sooner.
        growth = np.sqrt(np.vecdot(trust, squares) / trust.sum(axis=1))
        change = by_qr(Problem(design, residuals, trust * dof))
        change[collapsed | np.isnan(change[:, 0])] = 0
        theta[active] += change
        residuals -= design.fitted(change)
        sigma[active] = scale = np.where(collapsed, 0.0, scale * growth)
        moved = np.maximum(np.abs(change).max(axis=1) / safe, np.abs(growth - 1))
        going = ~collapsed & (moved > _TOLERANCE)
        if not going.any():
            return solution
        if not going.all():
            repeats = repeats if part.counts is None else repeats[going]
            active, design = active[going], design.take(going)
            residuals, scale = residuals[going], scale[going]
    solution.status[active] = Status.NOT_CONVERGED
    return solution


def sandwich_sd(residuals: Floats, size: int, sigma: float, dof: float) -> float:
    """Huber's stand-in for σ in the covariance, which holds whether or not the errors are t."""
    rows = len(residuals)
    if rows <= size or not sigma:
        return math.nan
    distances = np.hypot(residuals / sigma, math.sqrt(dof))
    pulls = residuals / sigma / distances / distances
    slopes = (1 / distances) ** 2 - 2 * pulls**2
    correction = 1 + size / rows * slopes.var() / slopes.mean() ** 2
    return float(sigma * correction * math.sqrt(pulls @ pulls / (rows - size)) / slopes.mean())
