"""Ranges that are put to the test: each from one sample, on an outcome that it has not seen."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.cancel import checkpoint
from linreg_gui.engine.dataset import Dataset
from linreg_gui.engine.fitting.fit import Fit, fit_model
from linreg_gui.engine.generation.experiment import Experiment
from linreg_gui.engine.intervals.batch import Intervals
from linreg_gui.engine.intervals.samples import (
    Samples,
    least_squares_samples,
    samples_of_fits,
    some_rows,
)
from linreg_gui.engine.memo import remembered
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.simulation.samplers import Repeat
from linreg_gui.engine.solvers import is_least_squares, is_slow, solve
from linreg_gui.engine.studies.folds import FOLDS, count_folds, deal_folds
from linreg_gui.engine.studies.repeats import Piece, pieces

MOST_TRIALS = 5000
_MOST_KEPT_CELLS = 20_000_000


@dataclass(frozen=True, eq=False)
class Repeats:
    """B repeats of the experiment."""

    intervals: Intervals
    shocks: Floats  # (B,) the noise of each one's new observation.


@dataclass(frozen=True, eq=False)
class Fold:
    """A batch of one, and the rows that it has not seen."""

    intervals: Intervals
    held_out: Dataset


def most_repeats(fit: Fit) -> int:
    cells = fit.design.columns.size
    if is_least_squares(fit.model):
        most = min(MOST_TRIALS, 4_000_000 // cells)
    else:
        most = min(200 if is_slow(fit.model) else 1000, 400_000 // cells)
    return max(most, min(20, _MOST_KEPT_CELLS // cells), 1)


def repeats(fit: Fit, experiment: Experiment, count: int) -> Iterator[Repeats]:
    """The simulation's runs until there are `count`, which is at most `most_repeats`, or more."""
    # Kept, so that moving the cursor or adding a run refits nothing.
    kept, done = _kept_repeats(fit), 0
    for each in kept.copy():
        yield each
        if (done := done + len(each.shocks)) >= count:
            return
    size = 500 if is_least_squares(fit.model) else 10 if is_slow(fit.model) else 50
    size = min(size, max(1, 2**17 // fit.design.columns.size))
    for piece in pieces(Repeat(fit, experiment), done, most_repeats(fit), size):
        kept.append(Repeats(Intervals(_samples(fit, piece)), piece.shocks))
        yield kept[-1]
        if (done := done + len(piece.shocks)) >= count:
            return


@remembered
def _kept_repeats(fit: Fit) -> list[Repeats]:
    return []


@np.errstate(all="ignore")
def _samples(fit: Fit, piece: Piece) -> Samples:
    problem = piece.problem
    if is_least_squares(fit.model):
        samples = least_squares_samples(problem, solve(problem, fit.model))
    else:
        fits = [_refit(fit, piece, run) for run in range(len(problem))]
        samples = replace(samples_of_fits(fits), design=problem.design)
    return replace(samples, theta=np.where(piece.lost[:, None], np.nan, samples.theta))


def _refit(fit: Fit, piece: Piece, run: int) -> Fit:
    """One run by the solver's own theory, with theta and its root in the basis of `fit`."""
    checkpoint()
    design = piece.problem.design
    x = design.x if design.shared else design.x[run]
    data = replace(fit.data, x=x, y=piece.problem.y[run])
    own = fit_model(data, replace(fit.model, log_y=False), fit.seed)
    if own.basis.size != fit.basis.size:
        return replace(fit, theta=fit.theta * np.nan)
    if design.shared:
        return own
    mix = np.linalg.lstsq(design.columns[run], own.design.columns)[0]
    return replace(own, theta=mix @ own.theta, root=mix @ own.root)


def plan_folds(fit: Fit) -> tuple[int, int]:
    """Into how many folds the rows are dealt, and how many of those are held out in turn."""
    rows = len(fit.data)
    count = count_folds(rows, fit.model)
    if count == rows:
        return count, count
    enough = -(-MOST_TRIALS * FOLDS // rows)
    return count, max(1, min(count, enough, _MOST_KEPT_CELLS // 4 // fit.design.columns.size))


def folds(fit: Fit) -> Iterator[Fold]:
    """Everything is learnt afresh without the fold: the basis, the fit, the spread, the choice."""
    data, (count, used), kept = fit.data, plan_folds(fit), _kept_folds(fit)
    dealt = deal_folds(data, count, fit.seed)
    for number in range(used):
        if number not in kept:
            kept[number] = _fold(fit, data.take(dealt != number), data.take(dealt == number), used)
        if fold := kept[number]:
            yield fold


@remembered
def _kept_folds(fit: Fit) -> dict[int, Fold | None]:
    return {}


def _fold(fit: Fit, rest: Dataset, held_out: Dataset, used: int) -> Fold | None:
    if not len(held_out):
        return None
    try:
        own = fit_model(rest, fit.model, fit.seed)
    except InputError:  # What is left has nothing to fit, so these rows get no range.
        return None
    return fold_of(own, held_out, MOST_TRIALS // used)


def fold_of(fit: Fit, held_out: Dataset, most: int) -> Fold:
    some = np.arange(len(held_out))[some_rows(len(held_out), most)]
    return Fold(Intervals(samples_of_fits([fit])), held_out.take(some))
