"""The runs of a simulation so far."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from linreg_gui.engine.arrays import Floats, Ints
from linreg_gui.engine.simulation.samplers import Sampler
from linreg_gui.engine.solvers.problem import Status


@dataclass(frozen=True, eq=False)
class Draws:
    """Runs that have a fit."""

    theta: Floats  # (p, count)
    shocks: Floats  # (count,)

    def __len__(self) -> int:
        return len(self.shocks)

    def first(self, most: int) -> "Draws":
        return Draws(self.theta[:, :most], self.shocks[:most])


@dataclass(frozen=True, eq=False)
class Runs:
    """A view of the simulation's store, which is only ever written beyond it."""

    sampler: Sampler
    theta: Floats  # (p, count); NaN for a run without a fit.
    shocks: Floats  # (count,)
    status: NDArray[np.int8]  # (count,)
    tally: Ints  # How many runs have each `Status`.

    def __len__(self) -> int:
        return len(self.shocks)

    @property
    def fitted(self) -> int:
        return int(self.tally[Status.SOLVED] + self.tally[Status.NOT_CONVERGED])

    def draws(self, most: int | None = None) -> Draws:
        """All runs that have a fit, or at most `most` spread evenly through them."""
        step = -(-len(self) // most) if most else 1
        return self._all if step == 1 else self._every(step)

    @cached_property
    def _all(self) -> Draws:
        return self._every(1)

    def _every(self, step: int) -> Draws:
        theta, shocks = self.theta[:, ::step], self.shocks[::step]
        if self.fitted < len(self):
            has_fit = self.status[::step] <= Status.NOT_CONVERGED
            return Draws(theta.compress(has_fit, axis=1), shocks[has_fit])
        return Draws(theta.copy(), shocks.copy()) if step > 1 else Draws(theta, shocks)
