"""Training, test and cross-validated error, against the degree or against MAP's λ."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.dataset import Dataset
from linreg_gui.engine.document import SETTINGS
from linreg_gui.engine.figures import figure
from linreg_gui.engine.fitting.basis import Basis, make_basis, relative_weights
from linreg_gui.engine.fitting.fit import Fit, fitted_scale
from linreg_gui.engine.fitting.terms import list_terms
from linreg_gui.engine.intervals.samples import some_rows
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.model import Model
from linreg_gui.engine.settings import Number
from linreg_gui.engine.solvers import is_slow, settings_in_use, solve
from linreg_gui.engine.solvers.problem import Problem, make_design
from linreg_gui.engine.studies.folds import NEVER, count_folds, deal_folds, describe_folds
from linreg_gui.engine.studies.progress import so_far

Knob = Literal["degree", "ridge"]

_MOST_ROWS, _MOST_SLOW_ROWS = 20_000, 2000
_MOST_TERMS, _MOST_CELLS = 130, 20_000_000


@dataclass(frozen=True, eq=False)
class ErrorSweep:
    """Errors are (values,), on the fitted scale; NaN where there is no fit, or none yet."""

    knob: Knob
    values: Floats
    measure: str  # "RMSE of y"
    training: Floats
    test: Floats | None
    validated: Floats
    lowest: int | None  # The position of the least cross-validated error,
    best: int | None  # and of the simplest model that is within chance of it.
    used: str  # Which rows, and how they were held out.
    complete: bool

    def name(self, value: float) -> str:
        return f"degree {value:.0f}" if self.knob == "degree" else f"λ = {figure(value, 2)}"

    def advice(self, current: float) -> str:
        """Which value to take, in a sentence."""
        if not self.complete:
            return f"Trying each {'degree' if self.knob == 'degree' else 'λ'}…"
        if self.best is None or self.lowest is None:
            return "No fit could be made with rows held out, so there is nothing to choose by."
        value, error = self.values[self.best], figure(self.validated[self.best], 3)
        start = f"{'Keep' if value == current else 'Take'} {self.name(value)}"
        now = self.validated[self.values == current]
        if np.isfinite(now).any() and (other := figure(now[0], 3)) != error:
            error += f", against {other} at {self.name(current)}"
        if self.best == self.lowest:
            return f"{start}: it has the least error on unseen rows ({error})."
        return (
            f"{start}: it is the simplest whose error on unseen rows ({error}) is within chance "
            "of the least."
        )


@dataclass(frozen=True, eq=False)
class _Losses:
    """Weighted squared or absolute misses, in units of y's range."""

    training: float
    test: float
    held_out: Floats  # (rows that are held out,)


def degree_bases(data: Dataset, intercept: bool) -> tuple[Floats, Iterator[Basis]]:
    """The degrees that are worth trying, and the basis of each as it is asked for."""
    setting = SETTINGS["degree"]
    assert isinstance(setting, Number)
    numeric = [x for p, x in zip(data.predictors, data.x.T, strict=True) if not p.levels]
    if not numeric:
        raise InputError("Every predictor is text, so the degree changes nothing.")
    distinct = max(len(np.unique(x[some_rows(len(x))])) for x in numeric)
    linear = len(list_terms(data, 1, intercept))
    most_terms = min(_MOST_TERMS, len(data), _MOST_CELLS // len(data))
    top = min(setting.high, distinct - intercept, 1 + (most_terms - linear) // len(numeric))
    degrees = range(0 if intercept else 1, max(int(top), 1) + 1)
    return np.array(degrees, float), (make_basis(data, degree, intercept) for degree in degrees)


def sweep_errors(fit: Fit, test: Dataset | None, knob: Knob) -> Iterator[ErrorSweep]:
    """Ever fuller sweeps, with the solver of `fit` on its rows."""
    model = fit.model
    data = _at_most(fit.data, _MOST_SLOW_ROWS if is_slow(model) else _MOST_ROWS)
    test = test and _at_most(test, _MOST_ROWS)
    values, candidates = _candidates(data, model, knob)
    count = count_folds(len(data), model)
    scorer = _Scorer(data, test, model, count, fit.seed)
    rows = f"{len(data):,}" + (f" of {len(fit.data):,}" if len(data) < len(fit.data) else "")
    used = f"{rows} {'training ' if test else ''}rows, held out {describe_folds(count, len(data))}"
    response = f"ln {data.response}" if model.log_y else data.response
    measure = f"{'RMSE' if scorer.power == 2 else 'MAE'} of {response}"
    for done, complete in so_far(scorer.score(*each) for each in candidates):
        held_out = _on_common_rows(np.array([each.held_out for each in done]))
        unscored = len(data) - held_out.shape[1]
        means = np.full((3, len(values)), np.nan)
        means[:2, : len(done)] = np.transpose([(each.training, each.test) for each in done])
        if held_out.size:
            means[2, : len(done)] = held_out.mean(axis=1)
        training, tested, validated = means ** (1 / scorer.power) * scorer.unit
        lowest, best = _choose(held_out, knob) if complete else (None, None)
        yield ErrorSweep(
            knob, values, measure, training, tested if test else None, validated,
            lowest, best, f"{used}; {unscored:,} unscored" if unscored else used, complete,
        )  # fmt: skip


def _on_common_rows(losses: Floats) -> Floats:
    """(values, rows) without rows that a term rests on, which would rule out every such model."""
    known = ~np.isnan(losses)
    is_viable = known.sum(axis=1) > known.shape[1] / 2
    return losses[:, known[is_viable].all(axis=0)]


def _at_most(data: Dataset, most: int) -> Dataset:
    return data.take(np.arange(len(data))[some_rows(len(data), most)])


def _candidates(
    data: Dataset, model: Model, knob: Knob
) -> tuple[Floats, Iterator[tuple[Basis, Model]]]:
    if knob == "degree":
        degrees, bases = degree_bases(data, model.intercept)
        return degrees, ((basis, model) for basis in bases)
    basis = make_basis(data, model.degree, model.intercept)
    if basis.size == basis.has_intercept:
        raise InputError("There is no slope for λ to shrink.")
    # A standardised column's sum of squares is n, so 100 n leaves next to nothing of a slope.
    powers = range(-6 if model.degree > 2 else -2, math.ceil(math.log10(len(data))) + 2)
    ridges = [float(f"{lead}e{power}") for power in powers for lead in (1, 3)]
    return np.array(ridges), ((basis, replace(model, ridge=ridge)) for ridge in ridges)


class _Scorer:
    """Fits all the rows and every fold as one batch, in which a held-out row counts zero times."""

    def __init__(
        self, data: Dataset, test: Dataset | None, model: Model, count: int, seed: int
    ) -> None:
        self._data, self._test, self._seed = data, test, seed
        self._y = y = fitted_scale(data, model)
        self._folds = deal_folds(data, count, seed)
        self._counts = np.vstack([np.ones(len(y)), self._folds != np.arange(count)[:, None]])
        self._rounding = 1e-9 * np.ptp(y) + 1e-14 * np.abs(y).max()
        self.unit = float(np.ptp(y) or abs(y[0]) or 1)
        # Squares would let the very outliers that a robust fit ignores choose its degree.
        is_robust = "likelihood" in settings_in_use(model) and model.likelihood != "normal"
        self.power = 1 if is_robust else 2

    @np.errstate(all="ignore")
    def score(self, basis: Basis, model: Model) -> _Losses:
        data, test, y, folds = self._data, self._test, self._y, self._folds
        design = make_design(basis, data.x, data.weights)
        theta = solve(Problem(design, y[None], self._counts, self._seed), model).theta
        tested = math.nan
        if test is not None:
            misses = fitted_scale(test, model) - basis.design(test.x) @ theta[0]
            tested = self._losses(misses, test).mean()
        training = self._losses(y - design.columns @ theta[0], data).mean()
        held_out = self._losses(y - np.vecdot(design.columns, theta[folds + 1]), data)
        return _Losses(training, tested, held_out[folds != NEVER])

    def _losses(self, misses: Floats, data: Dataset) -> Floats:
        sizes = np.where(np.abs(misses) <= self._rounding, 0, np.abs(misses)) / self.unit
        if data.weights is None:
            return sizes**self.power
        shares = relative_weights(data.weights) ** (self.power / 2)
        return np.asarray(sizes**self.power * shares / shares.mean())


@np.errstate(all="ignore")
def _choose(losses: Floats, knob: Knob) -> tuple[int | None, int | None]:
    """From (values, rows): the lowest, and the simplest within a standard error of it."""
    simplest_first = np.flatnonzero(np.isfinite(losses).all(axis=1))
    if not losses.size or not len(simplest_first):
        return None, None
    if knob == "ridge":
        simplest_first = simplest_first[::-1]
    losses = losses[simplest_first]
    lowest = losses.mean(axis=1).argmin()
    # Compared row by row, since a row that is hard for one model is hard for all.
    excess = losses - losses[lowest]
    # One wild miss is always within a standard error of nothing, so the lowest's own sets a limit.
    chance = np.minimum(excess.std(axis=1), losses[lowest].std()) / math.sqrt(losses.shape[1])
    best = np.argmax(excess.mean(axis=1) <= chance)
    return int(simplest_first[lowest]), int(simplest_first[best])
