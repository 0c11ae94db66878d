"""MAP with a normal prior on the standardised coefficients: ridge regression, and its posterior.

In the singular vectors of the standardised columns each direction shrinks by itself, so the
evidence for any λ costs p operations.
"""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from linreg_gui.engine.arrays import EPSILON, Flags, Floats
from linreg_gui.engine.fitting.terms import raw_column
from linreg_gui.engine.messages import Notice, Remedy
from linreg_gui.engine.solvers.classical import noise_sd, root_mean_square
from linreg_gui.engine.solvers.problem import Details, Inference, Problem, Solution, direct_solution
from linreg_gui.engine.solvers.reduction import Reduction, back_substitute, reduce_samples

if TYPE_CHECKING:
    from linreg_gui.engine.model import Model

LARGEST_RIDGE = 1e12
_LEAST_DOF = 0.1  # With less, Student's t puts P90 over a million SDs out, and its draws overflow.
_LOG_GRID = np.linspace(math.log(1e-28), math.log(LARGEST_RIDGE), 81)


@dataclass(frozen=True, eq=False)
class _Spectrum:
    """The reduced problem, turned so that the prior and the data share their axes.

    The first `flat` axes have no prior. Leading dimensions are B, or 1 if shared.
    """

    flat: int
    axes: Floats  # (B, p, p): a reduction's target is `axes @ along`.
    values: Floats  # (B, p - flat) singular values of the standardised columns.
    to_reach: Floats  # (B, p, p): from flat `along`, then the rest divided by `values`.


def solve_map(problem: Problem, model: "Model") -> Solution:
    reduced = reduce_samples(problem)
    if model.ridge == 0:
        return direct_solution(reduced.solve(), ridge=np.zeros(len(problem)))
    spectrum = _spectrum(problem, reduced)
    along, flat = np.vecmat(reduced.target.T, spectrum.axes), spectrum.flat
    if model.ridge is None:
        ridge = _most_evident(problem, reduced, spectrum, along[:, flat:])
    else:
        ridge = np.full(len(problem), model.ridge)
    # An exact fit has λ = 0, and keeps even the directions whose squares vanish.
    ratio = np.sqrt(ridge)[:, None] / spectrum.values
    along[:, flat:] /= 1 + ratio * ratio
    theta = reduced.solve(np.matvec(spectrum.axes, along).T)
    along[:, flat:] /= spectrum.values
    coefficients = problem.design.basis.times_reach(np.matvec(spectrum.to_reach, along), -1)
    return direct_solution(theta, ridge=ridge, coefficients=coefficients)


def column_sds(problem: Problem) -> Floats:
    """(B or 1, p) the population SD of each term's power of x / reach, in each sample."""
    design, basis = problem.design, problem.design.basis
    shares = problem.repeats / problem.repeats.sum(axis=1, keepdims=True)
    sds = []
    for term in basis.kept_terms:
        j = term.numeric
        if j is None:
            column = raw_column(term, design.x)
        else:
            # The power less its value at the centre, built so that an offset cancels nothing.
            x, centre, reach = design.x[..., j], basis.centre[j], basis.reach[j]
            column = offset = (x - centre) / reach
            for power in range(1, term.power):
                column = column * (x / reach) + offset * (centre / reach) ** power
        deviations = column - column[..., :1]
        deviations = deviations - np.vecdot(deviations, shares)[:, None]
        sds.append(np.sqrt(np.vecdot(deviations * deviations, shares)))
    return np.stack(sds, axis=1)


def lacks_prior(sds: Floats) -> Flags:
    """(p,) the columns that do not vary, such as the intercept's."""
    return np.asarray((sds <= EPSILON).all(axis=0))


def _spectrum(problem: Problem, reduced: Reduction) -> _Spectrum:
    sds = column_sds(problem)
    constant = lacks_prior(sds)
    flat, order = int(constant.sum()), np.argsort(~constant, kind="stable")
    # λ is measured against weights that average 1, which in a resample they may not.
    mean_weight = problem.weights.sum(axis=1) / problem.repeats.sum(axis=1)
    sds = np.where(sds > EPSILON, sds, 1.0) * np.sqrt(mean_weight)[:, None]
    standard = reduced.triangles @ problem.design.basis.from_reach / sds[:, None, :]
    axes, upper = np.linalg.qr(standard[..., order])
    left, values, right = np.linalg.svd(upper[:, flat:, flat:])
    axes[..., flat:] = axes[..., flat:] @ left
    back = np.zeros_like(upper)
    back[:, flat:, flat:] = right.mT
    if flat:
        back[:, :flat, :flat] = np.linalg.pinv(upper[:, :flat, :flat])
        back[:, :flat, flat:] = -back[:, :flat, :flat] @ upper[:, :flat, flat:] @ right.mT
    to_reach = back[:, np.argsort(order)] / sds[..., None]
    return _Spectrum(flat, axes, np.maximum(values, 1e-100), to_reach)


def _most_evident(
    problem: Problem, reduced: Reduction, spectrum: _Spectrum, along: Floats
) -> Floats:
    """(B,) the λ of greatest marginal likelihood, with σ at its best for each λ."""
    if not along.size:
        return np.zeros(len(problem))
    theta = reduced.solve()
    residuals = (problem.y - problem.design.fitted(theta)) * np.sqrt(problem.weights)
    noise = root_mean_square(residuals)
    rows = problem.repeats.sum(axis=1)
    exact = (noise <= 8 * EPSILON * np.abs(theta).max(axis=1)) & (rows > theta.shape[1])
    unit = np.maximum(np.abs(along).max(axis=1), noise)
    unit[unit == 0] = 1
    rss = np.maximum((noise / unit) ** 2 * residuals.shape[1], 1e-200)
    signal, squares = ((along / unit[:, None]) ** 2).T, spectrum.values.T**2
    count = rows - spectrum.flat

    # The evidence can have several peaks: a grid finds the highest, and Newton's method its top.
    grid = np.exp(_LOG_GRID)[:, None]
    total, volume = np.zeros((len(grid), len(problem))) + rss, np.zeros((1, 1))
    for power, square in zip(signal, squares, strict=True):
        lost = grid / (grid + square)
        total += lost * power
        volume = volume - np.log(lost)
    best = len(grid) - 1 - (count * np.log(total) + volume)[::-1].argmin(axis=0)
    place = _LOG_GRID[best]
    low, high = _LOG_GRID[np.maximum(best - 1, 0)], _LOG_GRID[np.minimum(best + 1, len(grid) - 1)]
    for _ in range(8):
        ridge = np.exp(place)
        lost, left = ridge / (ridge + squares), squares / (ridge + squares)
        flows = signal * lost * left / (rss + (signal * lost).sum(axis=0))
        flow = flows.sum(axis=0)
        slope = count * flow - left.sum(axis=0)
        bend = count * ((flows * (left - lost)).sum(axis=0) - flow**2) + (lost * left).sum(axis=0)
        low, high = np.where(slope < 0, place, low), np.where(slope > 0, place, high)
        place = place - slope / np.maximum(bend, 1e-100)
        place = np.where((low <= place) & (place <= high), place, (low + high) / 2)
    # Far out the evidence is level to rounding; if it still rises there, it rises to the end.
    endless = np.exp(place) > 1e6 * squares.max(axis=0)
    return np.where(exact, 0.0, np.where(endless, LARGEST_RIDGE, np.exp(place)))


def _over_every_ridge(values: Floats, signal: Floats, ridge: float) -> Floats:
    """(m, m) a root of the mean square about the fit at `ridge`, over the posterior of λ too.

    `signal` (m,) is the least-squares answer along each axis, and the unit is σ. A weak trend
    says little about λ, and the posterior at the one best λ would rule that trend out. The prior
    on τ is flat; with one slope, that leaves all of the weight at λ = 0.
    """
    ridges, weights = np.zeros((1, 1)), np.ones(1)
    if len(values) > 1:
        ridges = np.exp(np.linspace(_LOG_GRID[0], _LOG_GRID[-1], 600))[:, None]
        lost = ridges / (ridges + values**2)
        logs = (np.log(lost).sum(axis=1) - lost @ signal**2 - np.log(ridges[:, 0])) / 2
        weights = np.exp(logs - logs.max())
        weights /= weights.sum()
    kept = values**2 / (ridges + values**2)
    gaps = signal * (ridge / (ridge + values**2) - ridges / (ridges + values**2))
    rows = np.vstack([np.diag(np.sqrt(weights @ kept)), gaps * np.sqrt(weights)[:, None]])
    return np.transpose(np.linalg.qr(rows, mode="r"))


def infer_map(problem: Problem, model: "Model", solution: Solution, residuals: Floats) -> Inference:
    """The posterior, with σ from the degrees of freedom that the fit leaves."""
    ridge, basis = float(solution.found["ridge"][0]), problem.design.basis
    reduced = reduce_samples(problem)
    spectrum = _spectrum(problem, reduced)
    widths = np.ones(basis.size)
    widths[spectrum.flat :] = spectrum.values[0] / np.hypot(spectrum.values[0], math.sqrt(ridge))
    dof = len(residuals) - float(widths @ widths)
    dof = dof if dof > _LEAST_DOF else 0
    sigma = noise_sd(residuals, dof)
    mix, flat = np.diag(widths), spectrum.flat
    if model.ridge is None and ridge and sigma > 0:
        signal = (reduced.target[:, 0] @ spectrum.axes[0])[flat:] / sigma
        mix[flat:, flat:] = _over_every_ridge(spectrum.values[0], signal, ridge)
    root = sigma * back_substitute(reduced.upper, spectrum.axes[0] @ mix)
    details = Details(sigma, ridge, sigma / math.sqrt(ridge) if ridge else math.inf)
    if not ridge:
        return Inference(root, dof, details, tests=False)
    mix[flat:] /= spectrum.values[0][:, None]
    spreads = root_mean_square(spectrum.to_reach[0] @ mix) * math.sqrt(basis.size)
    notices = []
    if model.ridge is None and ridge == LARGEST_RIDGE:
        message = (
            "These rows show no more of a trend than noise would, so the evidence favours a prior "
            "that holds every slope at zero. The ranges still leave room for one."
        )
        notices.append(Notice("prior-dominates", message, Remedy("Set λ to 1", {"ridge": 1.0})))
    errors = basis.times_reach(sigma * spreads, -1)
    return Inference(root, dof, details, tuple(notices), errors, tests=False)
