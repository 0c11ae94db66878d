"""Gradient descent as a solver, and its path for one sample."""

import math
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from linreg_gui.engine.arrays import Floats, Ints
from linreg_gui.engine.figures import counted, figure
from linreg_gui.engine.messages import Notice, Remedy
from linreg_gui.engine.solvers.classical import infer_least_squares, root_mean_square
from linreg_gui.engine.solvers.problem import Details, Inference, Problem, Solution, Status
from linreg_gui.engine.solvers.raw import raw_system, raw_theta
from linreg_gui.engine.solvers.reduction import Reduction, reduce_samples
from linreg_gui.engine.solvers.stepping import Terrain, descend, rows_per_step
from linreg_gui.engine.streams import Purpose, stream

if TYPE_CHECKING:
    from linreg_gui.engine.model import Model


@dataclass(frozen=True, eq=False)
class Path:
    """One sample's descent, from step 0. A long one is thinned, least at its start."""

    steps: Ints  # (m,)
    theta: Floats  # (m, p)
    coefficients: Floats  # (m, p) of the kept terms, in the user's units.
    costs: Floats  # (m,) J = RSS / 2n.
    best_cost: float
    status: Status
    rate: float
    stable_rate: float


def solve_descent(problem: Problem, model: "Model") -> Solution:
    reduced = reduce_samples(problem)
    terrain = _terrain(problem, model, reduced)
    rng = stream(problem.seed, Purpose.SOLVER, problem.block)
    arrival = descend(terrain, model, np.zeros_like(terrain.best), rng)
    status = arrival.status
    status[np.isnan(terrain.best[0])] = Status.DEGENERATE
    position = np.where(status >= Status.DIVERGED, np.nan, arrival.position)
    found = {"steps": arrival.steps, "rate": arrival.rate, "stable_rate": arrival.stable_rate}
    found["distance"] = terrain.distance(position) * terrain.spread
    if model.raw_columns:
        found["coefficients"] = position.T
    return Solution(_theta(problem, model, reduced, position), status, found)


def descent_path(
    problem: Problem, model: "Model", start: Floats | None = None, most: int = 2_000
) -> Path:
    """The path for a batch of one, from the theta `start` (p,) or zero, in about `most` points."""
    basis, reduced = problem.design.basis, reduce_samples(problem)
    terrain = _terrain(problem, model, reduced)
    position = np.zeros_like(terrain.best)
    if start is not None:
        scaled = reduced.triangles[0] / math.sqrt(problem.y.shape[1])
        position[:, 0] = (basis.to_user if model.raw_columns else scaled) @ start
    seen = {0: position[:, 0]}
    due = 1.0

    def watch(step: int, now: Floats) -> None:
        nonlocal due
        if step >= due:
            seen[step] = now[:, 0].copy()
            due = max(step + 1, math.floor(step * (1 + 10 / most)))

    rng = stream(problem.seed, Purpose.SOLVER, problem.block)
    arrival = descend(terrain, model, position, rng, watch)
    seen[int(arrival.steps[0])] = arrival.position[:, 0]
    positions = np.array(list(seen.values())).T
    with np.errstate(all="ignore"):
        best_cost = float(terrain.noise[0] ** 2 / 2)
        costs = best_cost + (terrain.distance(positions) * terrain.spread) ** 2 / 2
    finite = np.isfinite(costs)
    theta = _theta(problem, model, reduced, positions[:, finite])
    coefficients = positions.T[finite] if model.raw_columns else theta @ basis.to_user.T
    return Path(
        np.array(list(seen))[finite], theta, coefficients, costs[finite], best_cost,
        Status(arrival.status[0]), float(arrival.rate[0]), float(arrival.stable_rate[0]),
    )  # fmt: skip


def _terrain(problem: Problem, model: "Model", reduced: Reduction) -> Terrain:
    """Each sample is scaled by its own columns, as it would be if it were fitted alone."""
    design, rows = problem.design, problem.y.shape[1]
    best, root = reduced.target / math.sqrt(rows), np.sqrt(problem.weights)
    noise = root_mean_square((problem.y - design.fitted(reduced.solve())) * root)
    slopes = best[int(design.basis.has_intercept) :]
    spread = np.hypot.reduce(np.vstack([slopes, noise]), axis=0)
    spread = np.maximum(spread, 1e-6 * np.abs(best[0]))
    spread[spread == 0] = 1
    terrain = Terrain(None, best, None, best, noise, spread, None)
    noisy = rows_per_step(model, rows) < rows
    if model.raw_columns:
        columns, y = raw_system(problem)
        hessian = (columns.mT @ columns / rows).transpose(1, 2, 0)
        with np.errstate(all="ignore"):
            mix = design.basis.times_reach(reduced.triangles @ design.basis.from_reach, 1)
            pull = np.vecmat(y, columns).T / rows
        to_scaled = mix.transpose(1, 2, 0) / math.sqrt(rows)
        best = np.where(columns.any(axis=(1, 2)), best, np.nan)
        terrain = replace(terrain, hessian=hessian, pull=pull, to_scaled=to_scaled, best=best)
    elif noisy:
        scaling = np.linalg.inv(reduced.triangles) * math.sqrt(rows)
        columns, y = design.columns @ scaling * root[..., None], problem.y * root
    if noisy:
        by_row = np.ascontiguousarray(columns.transpose(1, 2, 0)), np.ascontiguousarray(y.T)
        terrain = replace(terrain, rows=by_row)
    return terrain


def _theta(problem: Problem, model: "Model", reduced: Reduction, position: Floats) -> Floats:
    if model.raw_columns:
        return raw_theta(problem.design.basis, position.T)
    return reduced.solve(position * math.sqrt(problem.y.shape[1]))


def infer_descent(
    problem: Problem, model: "Model", solution: Solution, residuals: Floats
) -> Inference:
    found = {name: float(values.flat[0]) for name, values in solution.found.items()}
    details = Details(steps=found["steps"], rate=found["rate"], stable_rate=found["stable_rate"])
    notices = []
    if solution.status[0] == Status.DIVERGED:
        limit = "The largest stable rate is"
        if rows_per_step(model, len(residuals)) < len(residuals):
            limit = "With steps this noisy, the largest rate that is safely stable is about"
        message = (
            f"Gradient descent diverged: at a rate of {figure(details.rate)}, each step "
            f"overshoots further. {limit} {figure(details.stable_rate)}."
        )
        notices.append(
            Notice("diverged", message, Remedy("Use the automatic rate", {"rate": None}))
        )
    elif solution.status[0] == Status.NOT_CONVERGED:
        advice, remedy = _cure(model)
        message = (
            f"Gradient descent has not converged after {counted(int(details.steps), 'step')}: "
            f"its curve is typically {figure(found['distance'], 2)} from the best one. {advice}"
        )
        notices.append(Notice("not-converged", message, remedy))
    inference = infer_least_squares(problem, model, solution, residuals)
    return replace(inference, details=details, notices=tuple(notices))


def _cure(model: "Model") -> tuple[str, Remedy]:
    automatic = {"rate": None, "steps": None}
    if model.raw_columns:
        return (
            "On raw columns the cost can look flat long before the coefficients arrive.",
            Remedy("Scale the columns", {"raw_columns": False, **automatic}),
        )
    if model.rate is not None or model.steps is not None:
        return "It needs more steps, or another rate.", Remedy("Run to convergence", automatic)
    return (
        "Steps on a few rows at a time keep jittering around it.",
        Remedy("Use all rows", {"descent": "full"}),
    )
