"""Whether the ranges hold: on repeats of a known experiment, or on a table's held-out rows."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

import numpy as np

from linreg_gui.engine.analysis import Analysis
from linreg_gui.engine.arrays import Flags, Floats, Ints
from linreg_gui.engine.dataset import Predictor
from linreg_gui.engine.document import Question
from linreg_gui.engine.figures import counted, figure, percent
from linreg_gui.engine.fitting.fit import Fit
from linreg_gui.engine.generation.experiment import Experiment
from linreg_gui.engine.intervals.batch import Intervals
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.points import describe, sweep
from linreg_gui.engine.studies import calibration_trials as trials
from linreg_gui.engine.studies.calibration_chance import DOUBT, chance_range
from linreg_gui.engine.studies.folds import describe_folds
from linreg_gui.engine.studies.progress import so_far

INTERVALS = ("classical", "adaptive", "auto")
LEVELS = np.array([0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99])
BELOW, ABOVE = 0, 1
_PLACES = 25
_ENOUGH = 20  # Trials, below which a pass says next to nothing.
_CLEAR = 0.005  # A result that chance gives more often than this is not yet called a fault.
_SLIGHT = 0.15  # A miss rate within this share of the right one is only a little off.


@dataclass(frozen=True, eq=False)
class Record:
    """How one kind of interval did."""

    cases: Floats  # (trials, 3) low, base and high, in y's units.
    misses: Flags  # (trials, 2) whether the outcome fell BELOW or ABOVE.
    by_level: Floats  # (levels,) the share inside at each of LEVELS.
    by_place: Ints  # (places, 2) how many fell BELOW and ABOVE.

    @property
    def hits(self) -> Flags:
        return np.asarray(~self.misses.any(axis=1))


@dataclass(frozen=True, eq=False)
class Calibration:
    """Trials are the samples that gave a range, in order, or held-out rows in order of x."""

    question: Question
    predictor: Predictor  # The one that `places` run along.
    numbers: Ints  # (trials,) from 1: each run's number, or each row's rank.
    outcomes: Floats  # (trials,) in y's units.
    truth: float  # At the cursor; NaN for a table.
    of_mean: bool  # The ranges are the mean response's, and each outcome is the truth.
    places: Floats  # (places,)
    place_trials: Ints  # (places,)
    records: dict[str, Record]  # For each of INTERVALS.
    used: str  # What was tested, and how.
    complete: bool

    @property
    def level(self) -> float:
        return self.question.level / 100

    @property
    def tail(self) -> float:
        return self.question.shares[0]

    def verdict(self, interval: str) -> str:
        count, hits = len(self.outcomes), self.records[interval].hits.sum()
        low, high = chance_range(count, self.level)
        expected = f"{low:,}" if low == high else f"{low:,} to {high:,}"
        return f"{hits:,} of {count:,} fell inside; {expected} is to be expected."

    def judgement(self, interval: str) -> tuple[str, bool | None]:
        """What the verdict means, and whether the range holds; None if that is unclear."""
        count, rate = len(self.outcomes), self.records[interval].hits.mean()
        is_odd, is_off = (
            not low <= rate <= high
            for low, high in (chance_range(count, self.level, d) / count for d in (DOUBT, _CLEAR))
        )
        name = f"The {figure(self.question.level)}% range"
        fault = f"too {'narrow' if rate < self.level else 'wide'}"
        if is_off and abs(rate - self.level) > _SLIGHT * (1 - self.level):
            return f"{name} is {fault}.", False
        if worst := self.worst_place(interval):
            place, side = worst
            share = self.records[interval].by_place[place, side] / self.place_trials[place]
            at = f"{self.predictor.name} = {self.predictor.write(self.places[place], 3)}"
            fell = f"{percent(share)} fell {'above' if side == ABOVE else 'below'} it"
            return f"{name} is off near {at}: {fell}, not {figure(100 * self.tail)}%.", False
        if is_off:
            return f"{name} is a little {fault}.", None
        if is_odd:
            return f"{name} is borderline: chance strays this far 1 time in 20.", None
        if count < _ENOUGH:
            return "That is too few to judge by.", None
        return f"{name} holds.", True

    def failing(self, interval: str) -> Flags:
        """(places, 2) tails that are well off, beyond the chance of looking at so many of them."""
        misses, count = self.records[interval].by_place, self.place_trials[:, None]
        low, high = chance_range(count, self.tail, DOUBT / misses.size)
        is_far = np.abs(misses / count - self.tail) > 2 * _SLIGHT * self.tail
        return np.asarray(((misses < low) | (misses > high)) & is_far)

    def worst_place(self, interval: str) -> tuple[int, int] | None:
        """The place and side of the failing tail that is farthest off."""
        shares = self.records[interval].by_place / self.place_trials[:, None]
        gaps = np.abs(shares - self.tail) * self.failing(interval)
        return divmod(int(gaps.argmax()), 2) if gaps.any() else None


@dataclass(frozen=True, eq=False)
class _Judged:
    """Some trials. The first axis of those that have three is INTERVALS."""

    outcomes: Floats  # (t,)
    cases: Floats  # (3, t, 3)
    misses: Flags  # (3, t, 1 + levels, 2): at the question's level, then at LEVELS.


def calibrate(
    analysis: Analysis, runs: int, *, mean_response: bool = False, question: Question | None = None
) -> Iterator[Calibration]:
    """Ever fuller results. `runs` and `mean_response` apply only where the truth is known."""
    question, experiment = question or analysis.document.question, analysis.source.experiment
    if experiment is None:
        return _on_held_out_rows(analysis, question)
    return _on_repeats(analysis, experiment, question, runs, mean_response)


def held_out_verdict(analysis: Analysis) -> str:
    """How the chosen interval did on held-out rows, or why it could not be tested. For reports."""
    document = analysis.document
    try:
        result = deque(_on_held_out_rows(analysis, document.question), maxlen=1)[0]
    except InputError as error:
        return str(error)
    interval = document.uncertainty.interval
    return f"{result.used} {result.verdict(interval)} {result.judgement(interval)[0]}"


def _on_repeats(
    analysis: Analysis, experiment: Experiment, question: Question, runs: int, of_mean: bool
) -> Iterator[Calibration]:
    fit, source, along = analysis.fit, analysis.source, analysis.source.along(question.along)
    cursor, predictor = analysis.locate(question.cursor), source.predictors[along]
    ends = min(source.low[along], cursor[along]), max(source.high[along], cursor[along])
    places = np.linspace(*ends, _PLACES)
    x, count = sweep(cursor, along, places, predictor), min(runs, trials.most_repeats(fit))

    @np.errstate(all="ignore")
    def judge(part: trials.Repeats) -> tuple[_Judged, Flags]:
        shocks = part.shocks[:, None] * (not of_mean)
        here, across = (experiment.truth(v) + experiment.profile(v) * shocks for v in (cursor, x))
        ranges = _ranges(fit, part.intervals, x, np.array(question.shares[::2]), of_mean)
        judged = _judge(fit, part.intervals, cursor[None], here, question, of_mean)
        return judged, _misses(ranges, across)

    for parts, complete in so_far(map(judge, trials.repeats(fit, experiment, count))):
        every = _joined([judged for judged, _ in parts])
        tested = _with_range(every, count, complete)
        if not len(tested):
            continue
        by_place = np.concatenate([misses for _, misses in parts], axis=1)[:, tested].sum(axis=1)
        at = describe(cursor, source.predictors) if len(cursor) < 3 else "the values set"
        against = "the true curve" if of_mean else "a fresh observation"
        used = f"Each sample's own range at {at} was tested on {against}."
        if count < runs:
            used += f" Only the first {count:,} of {runs:,} runs are used."
        if complete and len(tested) < count:
            used += f" {counted(count - len(tested), 'sample')} gave no range."
        yield Calibration(
            question, predictor, tested + 1, every.outcomes[tested],
            float(experiment.truth(cursor)), of_mean, places, np.full(_PLACES, len(tested)),
            _records(every, tested, by_place), used, complete,
        )  # fmt: skip


def _on_held_out_rows(analysis: Analysis, question: Question) -> Iterator[Calibration]:
    fit, source, along = analysis.fit, analysis.source, analysis.source.along(question.along)
    predictor, (count, used_folds) = source.predictors[along], trials.plan_folds(fit)
    # The test set is as large a share of the trials as it is of the rows.
    most = max(1, trials.MOST_TRIALS * len(source.test or ()) // len(fit.data))
    test = [trials.fold_of(fit, source.test, min(most, trials.MOST_TRIALS))] if source.test else []

    @np.errstate(all="ignore")
    def judge(fold: trials.Fold) -> tuple[_Judged, Floats]:
        rows = fold.held_out
        return _judge(fit, fold.intervals, rows.x, rows.y[None], question, False), rows.x[:, along]

    for parts, complete in so_far(map(judge, chain(trials.folds(fit), test))):
        if not parts:
            raise InputError("No row can be predicted from the others, so none can be held out.")
        every, x = _joined([judged for judged, _ in parts]), np.concatenate([x for _, x in parts])
        tested = _with_range(every, len(x), complete)
        if not len(tested):
            continue
        tested = tested[np.argsort(x[tested], kind="stable")]
        starts = _group_starts(x[tested], predictor)
        places = np.array([group[len(group) // 2] for group in np.split(x[tested], starts[1:])])
        by_place = np.add.reduceat(every.misses[:, tested, 0].astype(np.intp), starts, axis=1)
        rows = counted(len(source.data), "row")
        rows = f"{len(tested):,} of {rows}" if len(tested) < len(source.data) else rows
        how = describe_folds(count, len(fit.data)) if used_folds == count else "at random"
        used = f"{rows} were held out {how}, and tested on ranges made without them."
        yield Calibration(
            question, predictor, np.arange(len(tested)) + 1, every.outcomes[tested], np.nan, False,
            places, np.diff(starts, append=len(tested)), _records(every, tested, by_place),
            used, complete,
        )  # fmt: skip


def _group_starts(x: Floats, predictor: Predictor) -> Ints:
    """Where groups of about equal size start in sorted `x`. Equal values stay together."""
    groups = min(max(round(len(x) ** 0.5 / 3), 2), 12)
    firsts = x if predictor.levels else x[np.arange(groups) * len(x) // groups]
    return np.unique(np.searchsorted(x, firsts))


def _ranges(fit: Fit, intervals: Intervals, x: Floats, shares: Floats, of_mean: bool) -> Floats:
    """(3, B, m, q) quantiles for each of INTERVALS, in y's units."""
    quantiles = intervals.mean_response if of_mean else intervals.new_observation
    classical, adaptive = (quantiles(name, x, shares) for name in INTERVALS[:2])
    auto = np.where(intervals.adapts("auto")[:, None, None], adaptive, classical)
    return fit.to_units(np.array([classical, adaptive, auto]))


def _misses(ranges: Floats, outcomes: Floats) -> Flags:
    """(..., 2) from the ends (..., 2) of ranges. Rounding is no miss."""
    slack = 1e-14 * np.abs(outcomes)
    return np.stack([outcomes + slack < ranges[..., 0], outcomes - slack > ranges[..., 1]], axis=-1)


def _judge(
    fit: Fit, intervals: Intervals, x: Floats, outcomes: Floats, question: Question, of_mean: bool
) -> _Judged:
    """One trial for each of the outcomes (B, m) at x (m, k)."""
    levels = np.append(question.level / 100, LEVELS)
    shares = np.append(0.5, np.column_stack([1 - levels, 1 + levels]) / 2)
    ranges = _ranges(fit, intervals, x, shares, of_mean).reshape(3, outcomes.size, -1)
    ends = ranges[..., 1:].reshape(3, outcomes.size, -1, 2)
    return _Judged(outcomes.ravel(), ranges[..., [1, 0, 2]], _misses(ends, outcomes.reshape(-1, 1)))


def _joined(parts: list[_Judged]) -> _Judged:
    return _Judged(
        np.concatenate([part.outcomes for part in parts]),
        np.concatenate([part.cases for part in parts], axis=1),
        np.concatenate([part.misses for part in parts], axis=1),
    )


def _with_range(every: _Judged, count: int, complete: bool) -> Ints:
    """Which of the first `count` trials have a range. In the end, some must, with some width."""
    tested = np.flatnonzero(np.isfinite(every.cases[:, :count]).all(axis=(0, 2)))
    low, _, high = every.cases[0, tested].T
    if (high > low).any():
        return tested
    if complete and len(tested):
        raise InputError("The fits are exact, so their ranges have no width to test.")
    if complete:
        raise InputError("There is no range to test: that takes a fit, and more rows than terms.")
    return tested[:0]


def _records(every: _Judged, tested: Ints, by_place: Ints) -> dict[str, Record]:
    cases, misses = every.cases[:, tested], every.misses[:, tested]
    by_level = 1 - misses[:, :, 1:].any(axis=-1).mean(axis=1)
    return {
        name: Record(cases[i], misses[i, :, 0], by_level[i], by_place[i])
        for i, name in enumerate(INTERVALS)
    }
