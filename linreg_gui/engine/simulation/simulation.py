"""Computes a sampler's runs in batches, on several cores, and keeps them."""

import itertools
import os
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context

import numpy as np

from linreg_gui.engine.cancel import checkpoint
from linreg_gui.engine.simulation.runs import Runs
from linreg_gui.engine.simulation.samplers import Sampler
from linreg_gui.engine.solvers.problem import Status

MOST_VALUES = 180_000_000  # Runs times (terms + 1): 10 million runs at degree 15 fit, in 1.4 GB.
_ROUND_SECONDS = 0.018


def usable_cores() -> int:
    """More than eight threads only queue for the interpreter's lock."""
    return min(os.cpu_count() or 1, 8)


def most_runs(terms: int) -> int:
    return MOST_VALUES // (terms + 1)


class Simulation:
    """Only coefficients and one noise draw are kept of each run; its sample can be drawn again."""

    def __init__(self, sampler: Sampler) -> None:
        self._sampler = sampler
        self._batches = 0
        self._values = np.empty((sampler.fit.basis.size + 1, 0))
        self._status = np.empty(0, np.int8)
        self._latest: Runs | None = None

    def advance(self, count: int, threads: int) -> Iterator[Runs]:
        """Yield the first runs, more each time, until there are `count`."""
        size = self._sampler.batch
        wanted = -(-count // size)
        self._reserve(wanted * size)
        with ThreadPoolExecutor(max(1, threads - 1), "simulation") as pool:
            while self._batches < wanted:
                self._round(pool, min(threads, wanted - self._batches), wanted)
                if self._batches < wanted:
                    yield self._first(self._batches * size)
        yield self._first(count)

    def _round(self, pool: ThreadPoolExecutor, threads: int, wanted: int) -> None:
        """Each thread takes the next batch until time is up, so no batch is left out."""
        numbers = itertools.count(self._batches)
        deadline = time.perf_counter() + _ROUND_SECONDS

        def work() -> None:
            while (batch := next(numbers)) < wanted:
                checkpoint()
                self._compute(batch)
                if time.perf_counter() > deadline:
                    return

        others = [pool.submit(copy_context().run, work) for _ in range(threads - 1)]
        work()
        for other in others:
            other.result()
        self._batches = min(next(numbers), wanted)

    def _compute(self, batch: int) -> None:
        sampler = self._sampler
        place = slice(batch * sampler.batch, (batch + 1) * sampler.batch)
        solution = sampler.run(batch)
        self._values[:-1, place] = solution.theta.T
        self._values[-1, place] = sampler.shocks(place.start, sampler.batch)
        self._status[place] = solution.status

    def _reserve(self, count: int) -> None:
        if count <= len(self._status):
            return
        # Some room to spare, so that pressing +100 seldom copies everything.
        room, done = count + count // 16, self._batches * self._sampler.batch
        values, status = np.empty((len(self._values), room)), np.empty(room, np.int8)
        values[:, :done], status[:done] = self._values[:, :done], self._status[:done]
        self._values, self._status = values, status

    def _first(self, count: int) -> Runs:
        latest = self._latest
        if latest is not None and len(latest) == count:
            return latest
        start, tally = 0, np.zeros(len(Status), np.intp)
        if latest is not None and len(latest) < count:
            start, tally = len(latest), latest.tally
        added = [np.count_nonzero(self._status[start:count] == int(each)) for each in Status]
        tally = tally + np.array(added, np.intp)
        theta, shocks = self._values[:-1, :count], self._values[-1, :count]
        self._latest = Runs(self._sampler, theta, shocks, self._status[:count], tally)
        return self._latest
