"""Bias², variance and noise against the degree, from repeated fits to a known truth."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.fitting.basis import Basis
from linreg_gui.engine.fitting.fit import Fit
from linreg_gui.engine.generation.experiment import Experiment
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.simulation.samplers import Repeat
from linreg_gui.engine.solvers import is_slow, solve
from linreg_gui.engine.solvers.problem import make_design
from linreg_gui.engine.studies.complexity import degree_bases
from linreg_gui.engine.studies.progress import so_far
from linreg_gui.engine.studies.repeats import pieces

PLACES = 201  # New x values, evenly spread over the range.
_LEAST_RUNS = 5
_RUNS_AT_ONCE = 256


@dataclass(frozen=True, eq=False)
class Tradeoff:
    """Parts of a new observation's expected squared miss, in y's units, averaged over x.

    Arrays are (degrees,); NaN where fewer than two runs have a fit, or none is made yet.
    """

    degrees: Floats
    bias: Floats  # Squared.
    variance: Floats
    noise: float
    runs: int
    complete: bool

    @property
    def total(self) -> Floats:
        return self.bias + self.variance + self.noise

    @property
    def best(self) -> int | None:
        """The position of the least total."""
        known = self.complete and np.isfinite(self.total).any()
        return int(np.nanargmin(self.total)) if known else None


def affordable_runs(fit: Fit, runs: int) -> int:
    """How many of `runs` are refitted at each degree."""
    most, cells = (200, 20_000) if is_slow(fit.model) else (5000, 1_000_000)
    return min(runs, most, max(cells // fit.data.x.size, _LEAST_RUNS))


def sweep_tradeoff(fit: Fit, experiment: Experiment, runs: int) -> Iterator[Tradeoff]:
    """Ever more degrees, each fitted to the simulation's first `runs` samples."""
    if runs < 2:
        raise InputError("Telling bias from variance takes at least two runs.")
    sampler = Repeat(fit, experiment)
    x = Experiment(replace(experiment.recipe, spacing="even"), experiment.seed).draw_x(0, (PLACES,))
    noise = float(np.mean(experiment.noise_sd(x) ** 2))
    degrees, bases = degree_bases(fit.data, fit.model.intercept)
    for done, complete in so_far(_split(sampler, basis, x, runs) for basis in bases):
        parts = np.full((len(degrees), 2), np.nan)
        parts[: len(done)] = done
        yield Tradeoff(degrees, parts[:, 0], parts[:, 1], noise, runs, complete)


@np.errstate(all="ignore")
def _split(sampler: Repeat, basis: Basis, x: Floats, runs: int) -> tuple[float, float]:
    """Bias² and variance, averaged over x (m, k)."""
    fit, truth, columns = sampler.fit, sampler.experiment.truth(x), basis.design(x)
    design, count, sums, squares = None, 0, np.zeros(len(x)), np.zeros(len(x))
    for piece in pieces(sampler, 0, runs, _RUNS_AT_ONCE):
        if design is None or not design.shared:
            design = make_design(basis, piece.problem.design.x)
        theta = solve(replace(piece.problem, design=design), fit.model).theta
        theta = theta[~piece.lost & np.isfinite(theta).all(axis=1)]
        misses = fit.to_units(theta @ columns.T) - truth
        count += len(misses)
        sums += misses.sum(axis=0)
        squares += np.einsum("bm,bm->m", misses, misses)
    if count < 2:
        return np.nan, np.nan
    offset = np.mean((sums / count) ** 2)
    variance = (squares.mean() / count - offset) * count / (count - 1)
    # The runs' mean is itself uncertain, and that would pass for bias.
    bias = offset - variance / count
    rounding = 1e-18 * np.var(truth) + 1e-26 * np.mean(truth**2) + 1e-14 * offset
    return (0.0 if bias <= rounding else bias), (0.0 if variance <= rounding else variance)
