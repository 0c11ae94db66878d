"""One sample's fit: the batch of one, with inference added."""

import math
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from scipy.special import stdtr, stdtrit

from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.dataset import Dataset
from linreg_gui.engine.figures import counted
from linreg_gui.engine.fitting import notices
from linreg_gui.engine.fitting.basis import Basis, make_basis
from linreg_gui.engine.fitting.refinement import Answer, plain_answer, refine
from linreg_gui.engine.messages import InputError, Notice, Remedy
from linreg_gui.engine.model import Model
from linreg_gui.engine.solvers import SOLVERS, solve
from linreg_gui.engine.solvers.classical import noise_sd, root_mean_square
from linreg_gui.engine.solvers.problem import (
    Design,
    Details,
    Problem,
    Solution,
    Status,
    make_design,
)
from linreg_gui.engine.solvers.qr import by_qr

LARGEST_VALUE = 1e300  # Beyond this, sums of y overflow.


@dataclass(frozen=True, eq=False)
class Fit:
    """Undefined values are NaN, and a notice gives the reason.

    With log y, everything here is on the log scale: `to_units` leads back.
    """

    data: Dataset
    model: Model
    seed: int
    design: Design
    y: Floats  # (n,) on the fitted scale.
    theta: Floats  # (p,) in the working basis.
    root: Floats  # (p, p): theta's covariance, by this estimator's own theory, is root @ root.T.
    residuals: Floats  # (n,) y minus the fit, not weighted; all zero for an exact fit.
    dof: float  # Residual degrees of freedom.
    residual_sd: float  # Of a row with weight 1.
    exact: bool
    coefficients: Floats  # (terms,) in the user's units.
    std_errors: Floats  # (terms,)
    p_values: Floats  # (terms,)
    notices: tuple[Notice, ...]
    status: Status = Status.SOLVED
    details: Details = field(default_factory=Details)

    @property
    def basis(self) -> Basis:
        return self.design.basis

    @cached_property
    def leverage(self) -> Floats:
        """(n,) the diagonal of the least-squares hat matrix."""
        columns, shares = self.design.columns, self.design.shares
        return np.asarray(np.einsum("ij,ij->i", columns, columns) * shares / len(self.data))

    @property
    def problem(self) -> Problem:
        """This sample as a batch of one."""
        return Problem(self.design, self.y[None], seed=self.seed)

    def intervals(self, level: float = 0.95) -> Floats:
        """(terms, 2) each coefficient's confidence interval; for MAP, its credible interval."""
        half = self.std_errors * stdtrit(self.dof, (1 + level) / 2)
        return np.column_stack([self.coefficients - half, self.coefficients + half])

    def curve(self, x: Floats) -> Floats:
        """The fitted curve on the fitted scale: (..., k) -> (...)."""
        return self.basis.design(x) @ self.theta

    def to_units(self, values: Floats) -> Floats:
        """From the fitted scale to y's own units."""
        with np.errstate(over="ignore"):
            return np.exp(values) if self.model.log_y else values


def least_squares_residuals(fit: Fit) -> Floats:
    """(n,) not weighted. A prior or an early stop leaves a trend that is no fault of the model."""
    columns, shares = fit.design.columns, fit.design.shares
    return np.asarray(fit.residuals - columns @ ((fit.residuals * shares / len(fit.y)) @ columns))


def fitted_scale(data: Dataset, model: Model) -> Floats:
    """(n,) y, or its logarithm."""
    if not model.log_y:
        if max(data.y.max(initial=0), -data.y.min(initial=0)) > LARGEST_VALUE:
            raise InputError(f"{data.response} has values beyond ±1e300. Use larger units.")
        return np.asarray(data.y, dtype=np.float64)
    if count := int(np.count_nonzero(data.y <= 0)):
        raise InputError(
            f"{data.response} is zero or negative in {counted(count, 'row')}, and only positive "
            "values have a logarithm.",
            Remedy("Fit y itself", {"log_y": False}),
        )
    return np.log(data.y)


def fit_model(data: Dataset, model: Model, seed: int = 0) -> Fit:
    y = fitted_scale(data, model)
    basis = make_basis(data, model.degree, model.intercept)
    design = make_design(basis, data.x, data.weights)
    problem, solver = Problem(design, y[None], seed=seed), SOLVERS[model.solver]
    raw = model.raw_columns and "raw_columns" in solver.settings
    solution = solve(problem, model)
    answer, accurate = _answers(problem, model, solution, raw)
    status, least_squares = Status(solution.status[0]), solver.least_squares(model)

    # Least-squares theory measures the noise at the optimum, wherever the solver stopped.
    judged = accurate if least_squares else answer
    weighted = judged.residuals
    if data.weights is not None:
        weighted = weighted * np.sqrt(design.shares)
    inference = solver.infer(problem, model, solution, weighted)
    root, dof = inference.root, inference.dof
    said = [*notices.dropped_terms(data, basis, model), *inference.notices]
    if raw and status == Status.DEGENERATE:
        said.append(notices.raw_failure())
    elif raw and status == Status.SOLVED:
        said.append(notices.raw_accuracy(basis, answer, accurate))
    gap = math.hypot(*(answer.theta - judged.theta))
    if not gap <= root[0, 0] / 2 and answer is not judged:
        if gap > root[0, 0] / 2:
            said.append(notices.stopped_short())
        root = np.full_like(root, np.nan)
    said += notices.lack_of_noise(data, model, answer.exact, dof)

    errors = _std_errors(basis, root) if inference.std_errors is None else inference.std_errors
    errors = np.where(np.isinf(errors), np.nan, errors)
    lost = np.isnan(answer.coefficients) | (np.isnan(errors) & ~np.isnan(root[0, 0]))
    if status < Status.DIVERGED and lost.any():
        said.append(notices.out_of_range([basis.kept_terms[i].name for i in np.flatnonzero(lost)]))
    coefficients, std_errors, p_values = np.full((3, len(basis.terms)), np.nan)
    coefficients[list(basis.kept)], std_errors[list(basis.kept)] = answer.coefficients, errors
    if inference.tests and not judged.exact:
        p_values = 2 * stdtr(dof, -np.abs(coefficients / std_errors))
    residual_sd = noise_sd(weighted, dof) if status < Status.DIVERGED else math.nan
    if data.weights is not None:
        residual_sd *= math.sqrt(data.weights.max() / design.shares.max())
    return Fit(
        data, model, seed, design, y, answer.theta, root, answer.residuals, dof, residual_sd,
        answer.exact, coefficients, std_errors, p_values, tuple(said), status, inference.details,
    )  # fmt: skip


def _answers(
    problem: Problem, model: Model, solution: Solution, raw: bool
) -> tuple[Answer, Answer]:
    """The answer to report, and the accurate least-squares one."""
    design, y, solver = problem.design, problem.y[0], SOLVERS[model.solver]
    theta, solved = solution.theta[0], solution.status[0] == Status.SOLVED
    if solver.least_squares(model) and not (raw or solver.iterates):
        accurate = refine(design, y, theta)
        return accurate, accurate
    accurate = refine(design, y, by_qr(problem)[0])
    answer = plain_answer(design, y, theta)
    if "coefficients" in solution.found and not np.isnan(theta[0]):
        own = solution.found["coefficients"][0]
        held = np.isfinite(own) & ((own != 0) | ~np.isnan(answer.coefficients))
        answer = replace(answer, coefficients=np.where(held, own, np.nan))
    if accurate.exact and solved:
        # Where every row lies on one curve, a solver that reached it has only rounding to add.
        # On raw columns, that rounding is what the coefficients are there to show.
        slack = (1e-6 if solver.iterates else 1e-12) * np.ptp(y) + 1e-13 * np.abs(y).max()
        if np.abs(theta - accurate.theta).max() <= slack:
            answer = replace(accurate, coefficients=answer.coefficients) if raw else accurate
    return answer, accurate


def _std_errors(basis: Basis, root: Floats) -> Floats:
    """(p,) in the user's units; NaN where too small for a float."""
    with np.errstate(over="ignore", invalid="ignore"):
        spreads = root_mean_square(basis.to_reach @ root) * math.sqrt(basis.size)
    errors = basis.times_reach(spreads, -1)
    return np.where((errors < 1e-307) & (spreads > 0), np.nan, errors)
