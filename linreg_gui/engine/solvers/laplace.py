"""Least absolute deviations, exactly: maximum likelihood with Laplace errors.

Some best curve passes through p rows. The simplex method walks between such curves: it lets go of
one row, and moves along the edge that the others leave free to the weighted median of where the
remaining rows are crossed.
"""

import math

import numpy as np

from linreg_gui.engine.arrays import EPSILON, Flags, Floats, Ints
from linreg_gui.engine.cancel import checkpoint
from linreg_gui.engine.solvers.problem import Design, Problem, Solution, Status, direct_solution
from linreg_gui.engine.solvers.reduction import reduce_samples
from linreg_gui.engine.streams import Purpose, stream

# Ties can make the simplex method circle for ever. A nudge of this share of a typical residual
# breaks them while the rows are chosen; the answer passes through those rows as they are.
_NUDGE = 1e-10


def solve_laplace(problem: Problem) -> Solution:
    reduced = reduce_samples(problem)
    solution = direct_solution(reduced.solve())
    theta, size = solution.theta, problem.design.basis.size
    edges = np.broadcast_to(np.linalg.inv(reduced.triangles), (len(problem), size, size))
    nudges = stream(0, Purpose.SOLVER).uniform(-_NUDGE, _NUDGE, problem.y.shape[1])
    active = np.flatnonzero(solution.status == Status.SOLVED)
    # A wild outlier inflates the first residuals, and the nudge with them: then go round again.
    while len(active):
        part = problem.take(active)
        residuals = part.y - part.design.fitted(theta[active])
        typical = _typical(residuals)
        costs = np.broadcast_to(part.repeats * np.sqrt(part.design.shares), residuals.shape)
        start = residuals / np.where(typical > 0, typical, 1)[:, None] + nudges
        rows, inverse, done = _walk(part.design, start, costs, edges[active])
        for _ in range(2):  # The second pass removes rounding that the pivots gathered.
            theta[active] += np.matvec(inverse, np.take_along_axis(residuals, rows, axis=1))
            residuals = part.y - part.design.fitted(theta[active])
        solution.status[active] = np.where(done, Status.SOLVED, Status.NOT_CONVERGED)
        rounding = 16 * EPSILON * np.abs(theta[active]).max(axis=1)
        now = _typical(residuals)
        active = active[(now < 1e-3 * typical) & (now > rounding)]
    return solution


def _typical(residuals: Floats) -> Floats:
    """(B,) the size that three in four residuals stay within, or failing that the largest."""
    rank = residuals.shape[1] * 3 // 4
    sizes = np.partition(np.abs(residuals), rank)
    return np.where(sizes[:, rank] > 0, sizes[:, rank], sizes[:, rank:].max(axis=1))


def _walk(
    design: Design, residuals: Floats, costs: Floats, edges: Floats
) -> tuple[Ints, Floats, Flags]:
    """The rows passed through (B, p), their matrix's inverse (B, p, p), and who arrived (B,).

    Column j of `edges` moves the curve by 1 at held row j, and not at the other held rows.
    """
    batch, size = edges.shape[:2]
    all_rows, all_edges = np.zeros((batch, size), np.intp), edges.copy()
    rows, active, each = all_rows.copy(), np.arange(batch), np.arange(batch)
    for step in range(200 + 60 * size):
        checkpoint()
        pulls = np.vecmat(design.project(costs * np.sign(residuals)), edges)
        if step < size:  # The first p steps each take hold of a row.
            free = np.full(batch, step)
        else:
            gains = np.abs(pulls) - np.take_along_axis(costs, rows, axis=1) * (1 + 1e-9)
            free = (gains / np.linalg.norm(edges, axis=1)).argmax(axis=1)
            going = gains[each, free] > 0
            all_rows[active], all_edges[active] = rows, edges
            if not going.all():
                active, design, each = active[going], design.take(going), each[: going.sum()]
                residuals, costs, edges = residuals[going], costs[going], edges[going]
                rows, free, pulls = rows[going], free[going], pulls[going]
            if not len(active):
                break
        edge = edges[each, :, free] * np.where(pulls[each, free] < 0, -1, 1)[:, None]
        moves = design.fitted(edge)
        held = rows[:, : min(step, size)]
        released = moves[each, rows[each, free]]
        np.put_along_axis(moves, held, 0.0, axis=1)
        if step >= size:
            moves[each, rows[each, free]] = released
        entering, distance = _weighted_median(residuals, moves, costs)
        residuals = residuals - distance[:, None] * moves
        residuals[each, entering], rows[each, free] = 0, entering
        row = design.columns[entering] if design.shared else design.columns[each, entering]
        edge /= np.vecdot(row, edge)[:, None]
        edges = edges - edge[:, :, None] * np.vecmat(row, edges)[:, None, :]
        edges[each, :, free] = edge
    return all_rows, all_edges, ~np.isin(np.arange(batch), active)


def _weighted_median(residuals: Floats, moves: Floats, costs: Floats) -> tuple[Ints, Floats]:
    """The row (B,) at which the cost is least along `moves`, and how far away it is (B,)."""
    with np.errstate(over="ignore"):
        crossings = np.divide(residuals, moves, out=np.zeros_like(moves), where=moves != 0)
    order, each = crossings.argsort(axis=1), np.arange(len(moves))
    passed = (costs * np.abs(moves)).take(order + each[:, None] * moves.shape[1]).cumsum(axis=1)
    row = order[each, (passed >= passed[:, -1:] * (0.5 - 1e-12)).argmax(axis=1)]
    return row, crossings[each, row]


def median_sd(residuals: Floats, size: int) -> float:
    """1 / (2 f(0)) for errors of any density f: it takes the place of σ in the covariance.

    It is read from how far apart the residuals lie around their median, without the p zeros.
    """
    free = residuals[np.argsort(np.abs(residuals))[size:]]
    if not len(free):
        return math.nan
    width = min(0.98 / math.sqrt(len(free)), 0.5)  # The ranks of a median's 95% interval.
    low, high = np.quantile(free, [0.5 - width, 0.5 + width])
    mean_size = float(np.abs(free).mean())
    # Where rounded values tie at the median, only the Laplace scale itself is left to go by.
    return float(high - low) / (4 * width) if high - low > 1e-9 * mean_size else mean_size
