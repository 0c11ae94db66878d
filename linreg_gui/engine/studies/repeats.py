"""The simulation's own samples, a few at a time, for studies that fit them in other ways."""

from collections.abc import Iterator
from dataclasses import dataclass

from linreg_gui.engine.arrays import Flags, Floats
from linreg_gui.engine.cancel import checkpoint
from linreg_gui.engine.simulation.samplers import Repeat
from linreg_gui.engine.solvers.problem import Problem


@dataclass(frozen=True, eq=False)
class Piece:
    problem: Problem  # Of B samples.
    lost: Flags  # (B,) samples with a y that has no logarithm. Their y is a stand-in.
    shocks: Floats  # (B,) the noise of each sample's new observation.


def pieces(sampler: Repeat, start: int, stop: int, size: int) -> Iterator[Piece]:
    """Runs `start` up to `stop`, at most `size` in a piece."""
    for block in range(start // sampler.size, -(-stop // sampler.size)):
        problem, offset = sampler.draw(block), block * sampler.size
        lost, shocks = sampler.mend(problem), sampler.shocks(offset, sampler.size)
        end = min(stop - offset, sampler.size)
        for first in range(max(start - offset, 0), end, size):
            checkpoint()
            part = slice(first, min(first + size, end))
            yield Piece(problem.take(part), lost[part], shocks[part])
