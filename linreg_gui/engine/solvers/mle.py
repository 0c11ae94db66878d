"""Maximum likelihood, for each shape of error."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.messages import Notice, Remedy
from linreg_gui.engine.solvers.classical import noise_sd, root_mean_square, spherical
from linreg_gui.engine.solvers.laplace import median_sd, solve_laplace
from linreg_gui.engine.solvers.problem import (
    Details,
    Inference,
    Problem,
    Solution,
    Status,
    direct_solution,
)
from linreg_gui.engine.solvers.qr import by_qr
from linreg_gui.engine.solvers.student import sandwich_sd, solve_student

if TYPE_CHECKING:
    from linreg_gui.engine.model import Model


@dataclass(frozen=True)
class Errors:
    """A shape of error. Residuals are weighted, and the last float is Student's `t_dof`."""

    solve: Callable[[Problem, float], Solution]
    scale: Callable[[Floats, Solution], float]  # The most likely one.
    sd: Callable[[Floats, int, float, float], float]  # For `spherical`, given p and the scale.
    log_density: Callable[[Floats, float], Floats]  # At scale 1.


def _log_student(z: Floats, dof: float) -> Floats:
    peak = math.lgamma((dof + 1) / 2) - math.lgamma(dof / 2) - math.log(dof * math.pi) / 2
    return np.asarray(peak - (dof + 1) * np.log(np.hypot(1, z / math.sqrt(dof))))


ERRORS = {
    "normal": Errors(
        lambda problem, dof: direct_solution(by_qr(problem)),
        lambda residuals, solution: float(root_mean_square(residuals)),
        lambda residuals, size, scale, dof: noise_sd(residuals, len(residuals) - size),
        lambda z, dof: -0.5 * (z * z + math.log(2 * math.pi)),
    ),
    "laplace": Errors(
        lambda problem, dof: solve_laplace(problem),
        lambda residuals, solution: float(np.abs(residuals).mean()),
        lambda residuals, size, scale, dof: median_sd(residuals, size),
        lambda z, dof: -np.abs(z) - math.log(2),
    ),
    "t": Errors(
        solve_student,
        lambda residuals, solution: float(solution.found["sigma"][0]),
        sandwich_sd,
        _log_student,
    ),
}


def solve_mle(problem: Problem, model: "Model") -> Solution:
    return ERRORS[model.likelihood].solve(problem, model.t_dof)


def infer_mle(problem: Problem, model: "Model", solution: Solution, residuals: Floats) -> Inference:
    errors, size = ERRORS[model.likelihood], problem.design.basis.size
    details = Details(t_dof=model.t_dof if "sigma" in solution.found else math.nan)
    if not residuals.any():
        exact = spherical(problem, noise_sd(residuals, len(residuals) - size))
        return replace(exact, details=replace(details, sigma=0.0))
    scale = errors.scale(residuals, solution)
    inference = spherical(problem, errors.sd(residuals, size, scale, model.t_dof))
    normal = Remedy("Use normal errors", {"likelihood": "normal"})
    notices = []
    if solution.status[0] == Status.NOT_CONVERGED:
        message = "The search for the most likely fit stopped before it had converged."
        notices.append(Notice("not-converged", message, normal))
    if scale == 0:
        message = (
            "Most rows lie exactly on this curve, so the most likely scale of the errors is zero "
            "and there are no standard errors."
        )
        notices.append(Notice("zero-scale", message, normal))
    return replace(inference, details=replace(details, sigma=scale), notices=tuple(notices))
