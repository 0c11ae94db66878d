"""The steps of gradient descent on J = RSS / 2n. The batch is the last axis."""

import itertools
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from linreg_gui.engine.arrays import EPSILON, Floats, Ints
from linreg_gui.engine.cancel import checkpoint
from linreg_gui.engine.solvers.problem import Status

if TYPE_CHECKING:
    from linreg_gui.engine.model import Model

_MOST_AUTOMATIC_STEPS = 20_000
_BLOWN = 1e6  # Times the distance at the start.


@dataclass(frozen=True, eq=False)
class Terrain:
    """Each sample's cost, in the coefficients that take the steps. B is 1 for what is shared."""

    hessian: Floats | None  # (p, p, B); None for the identity, which scaled columns give.
    pull: Floats  # (p, B) the gradient is hessian @ position - pull.
    to_scaled: Floats | None  # (p, p, B) to the scaled columns' coefficients; None if it is those.
    best: Floats  # (p, B) the optimum on scaled columns. Distances there are RMS gaps in the curve.
    noise: Floats  # (B,) the RMS residual at the optimum.
    spread: Floats  # (B,) y's SD, or its RMS without an intercept.
    rows: tuple[Floats, Floats] | None  # Weighted (n, p, B) and (n, B), unless a step uses all.

    def distance(self, position: Floats) -> Floats:
        """(B,) from the optimum, as a share of `spread`."""
        scaled = position if self.to_scaled is None else _times(self.to_scaled, position)
        gap = (scaled - self.best) / self.spread
        return np.asarray(np.sqrt(np.einsum("pb,pb->b", gap, gap)))


@dataclass(frozen=True, eq=False)
class Arrival:
    position: Floats  # (p, B)
    status: NDArray[np.int8]  # (B,), as are the rest.
    steps: Floats
    rate: Floats  # At the start.
    stable_rate: Floats


def rows_per_step(model: "Model", rows: int) -> int:
    return min(rows, {"full": rows, "mini": model.batch_size, "stochastic": 1}[model.descent])


def descend(
    terrain: Terrain,
    model: "Model",
    start: Floats,
    rng: np.random.Generator,
    watch: Callable[[int, Floats], None] | None = None,
) -> Arrival:
    """Step from `start` (p, B). `watch` sees each step's number and position."""
    with np.errstate(all="ignore"):  # Divergence overflows, and is reported as what it is.
        return _descend(terrain, model, start.copy(), rng, watch)


def _descend(
    terrain: Terrain,
    model: "Model",
    position: Floats,
    rng: np.random.Generator,
    watch: Callable[[int, Floats], None] | None,
) -> Arrival:
    batch, momentum = position.shape[1], model.momentum
    automatic, stable, gentlest = _rates(terrain, model)
    first_rate = np.broadcast_to(automatic if model.rate is None else model.rate, batch)
    size = np.linalg.norm(terrain.best / terrain.spread, axis=0)
    rounding, noise = 64 * EPSILON * size, terrain.noise / terrain.spread
    batches: Iterator[Ints]
    if terrain.rows is None:
        goal, enough = np.maximum(1e-10, rounding), np.maximum(1e-6, rounding)
        every, batches = 1, itertools.repeat(np.empty(0, np.intp))
    else:
        # Noisy steps never settle to the last digit: a twentieth of a standard error will do.
        rows = len(terrain.rows[0])
        goal = enough = np.maximum(0.05 * noise / math.sqrt(rows), np.maximum(1e-8, rounding))
        count = rows_per_step(model, rows)
        every, batches = min(-(-rows // count), 100), _shuffled(rng, rows, count)
    decays = terrain.rows is not None and model.rate is None
    distance = terrain.distance(position)
    far = np.maximum(distance, size) + 1
    going = np.isfinite(distance)
    rate, velocity = first_rate * going, np.zeros_like(position)
    steps, settling = np.zeros(batch), np.zeros(batch)
    last = model.steps or _MOST_AUTOMATIC_STEPS + int(60 * momentum / (1 - momentum))
    # With momentum the path swings through the optimum, which is not yet to have arrived.
    swings = momentum > 0 and terrain.rows is None
    checked = 0
    for step, chosen in zip(range(1, last + 1), batches, strict=False):
        change = _gradient(terrain, model, position, chosen)
        change *= rate
        if momentum:
            velocity *= momentum
            velocity += change
            change = velocity
        position -= change
        if watch:
            watch(step, position)
        if step - checked < max(every, step // 50 // every * every) and step < last:
            continue
        checkpoint()
        steps += going * (step - checked)
        distance = terrain.distance(position)
        going &= distance < _BLOWN * far
        if model.steps is None:
            behind = terrain.distance(position + velocity) if swings else 0.0
            going &= np.maximum(distance, behind) > goal
        if not going.any():
            break
        if decays:
            # Once only the jitter is left, a rate that falls as 1 / t averages it away.
            settling += ((settling > 0) | (distance < noise)) * (step - checked)
        rate = going * first_rate / (1 + first_rate * gentlest * settling / (2 * (1 - momentum)))
        velocity *= going
        checked = step
    unstable = first_rate > stable
    if terrain.rows is not None:  # The limit is a cautious one, so only the path itself can tell.
        unstable &= distance > 10 * far
    status = np.where(distance <= enough, Status.SOLVED, Status.NOT_CONVERGED).astype(np.int8)
    status[unstable | ~(distance < _BLOWN * far)] = Status.DIVERGED
    return Arrival(position, status, steps, first_rate, np.broadcast_to(stable, batch))


def _rates(terrain: Terrain, model: "Model") -> tuple[Floats, Floats, Floats]:
    """(B or 1,) each: the automatic rate, the largest stable one, and the least curvature."""
    gentlest: Floats = np.ones(1)
    steepest = gentlest
    if terrain.hessian is not None:
        curvatures = np.asarray(np.linalg.eigvalsh(terrain.hessian.transpose(2, 0, 1)))
        gentlest, steepest = np.maximum(curvatures[:, 0], 0), curvatures[:, -1]
    if terrain.rows is None:
        # On a round bowl each step goes 40% of the way: slow enough to watch.
        return 1 / (steepest + 1.5 * gentlest), 2 * (1 + model.momentum) / steepest, gentlest
    columns = terrain.rows[0]
    count = rows_per_step(model, len(columns))
    sharpest = np.einsum("npb,npb->nb", columns, columns).max(axis=0)
    stable = 2 * (1 - model.momentum) / (steepest + (sharpest - steepest) / count)
    return stable / 5, stable, gentlest


def _gradient(terrain: Terrain, model: "Model", position: Floats, chosen: Ints) -> Floats:
    if terrain.rows is None:
        curved = position if terrain.hessian is None else _times(terrain.hessian, position)
        return curved - terrain.pull
    columns, y = terrain.rows[0][chosen], terrain.rows[1][chosen]
    # A short last batch is divided by the full size, so that every row counts the same.
    count = rows_per_step(model, len(terrain.rows[1]))
    if columns.shape[-1] == 1:
        shared = columns[..., 0]
        return np.asarray(np.dot(shared.T / count, shared @ position - y))
    errors = np.einsum("npb,pb->nb", columns, position) - y
    return np.asarray(np.einsum("npb,nb->pb", columns, errors) / count)


def _shuffled(rng: np.random.Generator, rows: int, count: int) -> Iterator[Ints]:
    while True:
        order = rng.permutation(rows)
        for start in range(0, rows, count):
            yield order[start : start + count]


def _times(matrices: Floats, vectors: Floats) -> Floats:
    """(p, p, B or 1) and (p, B) -> (p, B)."""
    if matrices.shape[-1] == 1:
        return matrices[..., 0] @ vectors
    return np.asarray(np.einsum("ijb,jb->ib", matrices, vectors))
