"""Ways to draw the samples of a simulation, a block of runs at a time."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from linreg_gui.engine.arrays import Flags, Floats
from linreg_gui.engine.dataset import Dataset, Predictor
from linreg_gui.engine.fitting.chunks import chunks
from linreg_gui.engine.fitting.fit import Fit, fit_model, least_squares_residuals
from linreg_gui.engine.generation.experiment import Experiment
from linreg_gui.engine.intervals.predictive import Predictive
from linreg_gui.engine.intervals.samples import FULL_LEVERAGE
from linreg_gui.engine.solvers import SOLVERS, is_least_squares, is_slow, solve
from linreg_gui.engine.solvers.problem import Problem, Solution, Status, make_design
from linreg_gui.engine.streams import Purpose, block_size, power_of_two_within, stream

_SHOCKS = 1024

# From curves (m, runs) on the fitted scale and shocks (runs,) to observations in y's units.
Observer = Callable[[Floats, Floats], Floats]


class Sampler:
    """Every method's result depends on the block's number alone."""

    enlargement = 1  # Of its blocks.

    def __init__(self, fit: Fit) -> None:
        self.fit = fit
        self.size = block_size(len(fit.data) / self.enlargement)
        self.shape = (self.size, len(fit.data))
        # Runs fitted together: a whole block, unless that would keep the first result waiting.
        effort = len(fit.data) * fit.basis.size**2 * (30 if is_slow(fit.model) else 1)
        is_direct = is_least_squares(fit.model) and not SOLVERS[fit.model.solver].iterates
        most = self.size if is_direct and fit.basis.size <= 8 else block_size(len(fit.data))
        self.batch = min(most, power_of_two_within(2e9 / effort))

    def draw(self, block: int) -> Problem:
        raise NotImplementedError

    def shocks(self, start: int, count: int) -> Floats:
        """(count,) each run's draw of noise for a new observation, before it is scaled to an x.

        They come in blocks of their own, so that a run keeps its shock whatever the points.
        """
        first, skipped = divmod(start, _SHOCKS)
        blocks = range(first, -(-(start + count) // _SHOCKS))
        return np.concatenate([self._draw_shocks(b) for b in blocks])[skipped : skipped + count]

    def _draw_shocks(self, block: int) -> Floats:
        raise NotImplementedError

    def observer(self, x: Floats) -> Observer:
        """For new observations at x (m, k)."""
        raise NotImplementedError

    def run(self, batch: int) -> Solution:
        return solve(self._draw_batch(batch), self.fit.model)

    def _draw_batch(self, batch: int) -> Problem:
        block, start = divmod(batch * self.batch, self.size)
        problem = self.draw(block)
        return (
            problem if self.batch == self.size else problem.take(slice(start, start + self.batch))
        )

    def sample(self, run: int) -> Dataset | None:
        """The sample behind one run, drawn again; None if the method has no samples."""
        problem, row = self.draw(run // self.size), run % self.size
        if problem.counts is not None:
            return self.fit.data.take(
                np.repeat(np.arange(self.shape[1]), problem.counts[row].astype(int))
            )
        x = problem.design.x
        y = self.fit.to_units(problem.y[row].copy())
        return replace(self.fit.data, x=x if x.ndim == 2 else x[row].copy(), y=y)


class Repeat(Sampler):
    """A fresh sample from the truth."""

    def __init__(self, fit: Fit, experiment: Experiment) -> None:
        super().__init__(fit)
        self.experiment = experiment
        self._truth = experiment.truth(fit.data.x)

    def draw(self, block: int) -> Problem:
        experiment, design, truth = self.experiment, self.fit.design, self._truth
        if experiment.recipe.spacing == "redrawn":
            design = make_design(design.basis, experiment.draw_x(block, self.shape))
            truth = experiment.truth(design.x)
        y = experiment.draw_noise(block, self.shape)
        if experiment.recipe.growth != 1:
            y *= experiment.profile(design.x)
        y += truth
        if self.fit.model.log_y:
            y = np.log(y, out=np.full_like(y, np.nan), where=y > 0)
        return Problem(design, y, seed=self.fit.seed, block=block)

    def mend(self, problem: Problem) -> Flags:
        """Which samples have a y with no logarithm, and so no fit. They get a stand-in y."""
        lost = np.asarray(np.isnan(problem.y).any(axis=1))
        problem.y[lost] = self.fit.y
        return lost

    def run(self, batch: int) -> Solution:
        if not self.fit.model.log_y:
            return super().run(batch)
        problem = self._draw_batch(batch)
        lost = self.mend(problem)
        solution = solve(problem, self.fit.model)
        solution.theta[lost], solution.status[lost] = np.nan, Status.DEGENERATE
        return solution

    def _draw_shocks(self, block: int) -> Floats:
        return self.experiment.draw_noise(block, (_SHOCKS,), fresh=True)

    def observer(self, x: Floats) -> Observer:
        scale = self.experiment.profile(x)[:, None]
        return lambda curves, shocks: scale * shocks + self.fit.to_units(curves)


class OneSample(Sampler):
    """Methods that know only the sample in hand."""

    def __init__(self, predictive: Predictive) -> None:
        super().__init__(predictive.fit)
        self.predictive = predictive
        weights = self.fit.data.weights
        self._root_weights = np.ones(1) if weights is None else np.sqrt(weights)

    def _draw_shocks(self, block: int) -> Floats:
        rng = stream(self.fit.seed, Purpose.FRESH_NOISE, block)
        return self.predictive.draw_noise(rng, _SHOCKS)

    def observer(self, x: Floats) -> Observer:
        scale = self.predictive.noise_sd(x)[:, None]
        return lambda curves, shocks: self.fit.to_units(scale * shocks + curves)

    def _rng(self, block: int) -> np.random.Generator:
        return stream(self.fit.seed, Purpose.RESAMPLE, block)

    def _pick_rows(self, block: int) -> NDArray[np.uint16 | np.uint32]:
        """(size, n) with replacement. Short integers are quicker to draw, while few are redrawn."""
        rows, rng = self.shape[1], self._rng(block)
        if rows <= 1024:
            return rng.integers(rows, size=self.shape, dtype=np.uint16)
        return rng.integers(rows, size=self.shape, dtype=np.uint32)

    def _around_fit(self, errors: Floats, block: int) -> Problem:
        errors += self.fit.y - self._residuals
        return Problem(self.fit.design, errors, seed=self.fit.seed, block=block)

    @cached_property
    def _residuals(self) -> Floats:
        """(n,) about the curve that new samples are built on.

        For MAP that is the least-squares one. Each run shrinks it, and so lands around the fit;
        built on the fit itself, runs would be shrunk twice.
        """
        fit = self.fit
        return least_squares_residuals(fit) if fit.model.solver == "map" else fit.residuals

    @property
    def _is_robust(self) -> bool:
        return self.fit.model.solver == "mle" and self.fit.model.likelihood != "normal"

    def _full_size_residuals(self) -> Floats:
        """A fit leans towards each row, which makes residuals smaller than the errors.

        A row of leverage 1 has no residual whatever its error, and is given one of typical size.
        """
        fit = self.fit
        free = fit.leverage < FULL_LEVERAGE
        typical = fit.residual_sd / self._root_weights * (-1.0) ** np.cumsum(~free)
        own = self._residuals / np.sqrt(np.where(free, 1 - fit.leverage, 1))
        return np.where(free, own, typical)


class Pairs(OneSample):
    """Rows drawn with replacement."""

    # Its runs are so cheap that in smaller blocks threads would mostly wait for the interpreter.
    enlargement = 4

    def draw(self, block: int) -> Problem:
        size, rows = self.shape
        picks, counts = self._pick_rows(block), np.zeros(self.shape)
        step = min(size, power_of_two_within(2**16 / rows))  # Counted in the cache.
        starts = np.arange(0, step * rows, rows)[:, None]
        for part in chunks(size, step):
            np.add.at(counts[part].ravel(), (picks[part] + starts).ravel(), 1.0)
        return Problem(self.fit.design, self.fit.y[None], counts, self.fit.seed, block)


class Residual(OneSample):
    """The fit, plus residuals drawn with replacement."""

    def __init__(self, predictive: Predictive) -> None:
        super().__init__(predictive)
        pool = self._full_size_residuals() * self._root_weights
        self._pool = pool - self._centre(pool)

    def _centre(self, pool: Floats) -> float:
        """The level that this solver would fit to `pool`, and so add to every run."""
        if not self._is_robust:
            return float(pool.mean())
        data = Dataset((Predictor(""),), "", np.zeros((len(pool), 1)), pool, self.fit.data.rows)
        model = replace(self.fit.model, degree=0, intercept=True, log_y=False)
        return float(fit_model(data, model).coefficients[0])

    def draw(self, block: int) -> Problem:
        errors = self._pool.take(self._pick_rows(block))
        errors /= self._root_weights
        return self._around_fit(errors, block)


class Wild(OneSample):
    """The fit, plus each row's own residual with a random sign, which keeps uneven spread."""

    def __init__(self, predictive: Predictive) -> None:
        super().__init__(predictive)
        self._errors = self._full_size_residuals()

    def draw(self, block: int) -> Problem:
        signs = self._rng(block).integers(2, size=self.shape, dtype=np.int8) * 2 - 1
        return self._around_fit(signs * self._errors, block)


class Parametric(OneSample):
    """The fit, plus normal noise with the residual SD."""

    def __init__(self, predictive: Predictive) -> None:
        super().__init__(predictive)
        fit = self.fit
        self._sds = fit.residual_sd / self._root_weights
        if self._is_robust:
            # Outliers inflate the residual SD, though not this fit's error, so the noise takes
            # the SD that gives that error. A median has π/2 times the variance of a mean.
            efficiency = 2 / np.pi if fit.model.likelihood == "laplace" else 1.0
            self._sds = fit.root[0, 0] * np.sqrt(efficiency * len(fit.data) / fit.design.shares)

    def draw(self, block: int) -> Problem:
        errors = self._rng(block).standard_normal(self.shape)
        errors *= self._sds
        return self._around_fit(errors, block)


class Posterior(OneSample):
    """Coefficients from their Student-t posterior. No sample lies behind a draw."""

    def __init__(self, predictive: Predictive) -> None:
        super().__init__(predictive)
        self.size = self.batch = _SHOCKS

    def run(self, batch: int) -> Solution:
        fit, rng = self.fit, self._rng(batch)
        noise_ratio = self._noise_ratio(rng)
        steps = rng.standard_normal((self.size, fit.basis.size)) @ fit.root.T
        return Solution(fit.theta + steps * noise_ratio[:, None], np.zeros(self.size, np.int8))

    def _draw_shocks(self, block: int) -> Floats:
        if self.predictive.kind != "classical":
            return super()._draw_shocks(block)
        noise = stream(self.fit.seed, Purpose.FRESH_NOISE, block).standard_normal(self.size)
        return noise * self._noise_ratio(self._rng(block))

    def sample(self, run: int) -> None:
        return None

    def _noise_ratio(self, rng: np.random.Generator) -> Floats:
        """Each draw's σ over the fitted one: its coefficients and its noise share it."""
        return np.sqrt(self.fit.dof / np.maximum(rng.chisquare(self.fit.dof, self.size), 1e-100))


ONE_SAMPLE: dict[str, type[OneSample]] = {
    "pairs": Pairs,
    "residual": Residual,
    "wild": Wild,
    "parametric": Parametric,
    "posterior": Posterior,
}
