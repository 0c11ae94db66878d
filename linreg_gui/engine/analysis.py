"""From a document to its results: rows, fit, interval, runs. Only stale stages are redone."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import numpy as np

from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.cancel import checkpoint
from linreg_gui.engine.document import Document
from linreg_gui.engine.fitting.fit import Fit, fit_model, fitted_scale
from linreg_gui.engine.intervals.predictive import Predictive, make_predictive
from linreg_gui.engine.messages import Notice, Remedy
from linreg_gui.engine.model import Model
from linreg_gui.engine.points import Point, locate
from linreg_gui.engine.simulation.runs import Draws, Runs
from linreg_gui.engine.simulation.samplers import ONE_SAMPLE, Repeat
from linreg_gui.engine.simulation.simulation import Simulation, most_runs, usable_cores
from linreg_gui.engine.source import Source, make_source, source_key

Stage = TypeVar("Stage")

# While runs stream in, pictures are made from this many of them, so that their cost is level.
_GLIMPSE = 2**15
_QUICK_CELLS = 20_000  # Rows times terms, below which the first runs come as soon as the fit.


@dataclass(frozen=True, eq=False)
class Analysis:
    document: Document
    source: Source
    fit: Fit
    predictive: Predictive
    runs: Runs | None = None  # None before the first runs, and if there can be none.
    complete: bool = True  # No more runs are coming.
    obstacle: Notice | None = None  # Why there are no runs, or fewer than asked for.
    pinned: "Analysis | None" = None
    picked: int | None = None  # A run whose sample is on screen in place of the document's own.

    @property
    def repeats(self) -> bool:
        """Whether the question is repeating the experiment, rather than one-sample inference."""
        return self.document.method == "repeat"

    @property
    def along(self) -> int:
        return self.source.along(self.document.question.along)

    @property
    def cursor(self) -> Floats:
        return self.locate(self.document.question.cursor)

    @property
    def comparable(self) -> "Analysis | None":
        """The pinned run, if it has the same predictors and so can share this one's plots."""
        if self.pinned is None or self.pinned.source.predictors != self.source.predictors:
            return None
        return replace(self.pinned, complete=self.complete)

    @property
    def shown_fit(self) -> Fit:
        """The fit on screen. For a picked run, only its curve and coefficients are its own."""
        if self.runs is None or self.picked is None:
            return self.fit
        basis, theta = self.fit.basis, self.runs.theta[:, self.picked]
        coefficients = np.full(len(basis.terms), np.nan)
        coefficients[list(basis.kept)] = basis.to_user @ theta
        return replace(self.fit, theta=theta, coefficients=coefficients)

    @property
    def results(self) -> object:
        """Equal for two analyses that differ at most in the question asked of them."""
        return self.predictive, self.runs, self.complete, self.pinned, self.picked

    @property
    def is_large(self) -> bool:
        """Whether a summary of all the runs takes long enough to want a glimpse first."""
        count = max(len(each.runs or ()) for each in (self, self.pinned or self))
        return self.complete and count > 4 * _GLIMPSE

    def picking(self, run: int | None) -> "Analysis":
        """With `run` picked, if there is such a run yet."""
        return replace(self, picked=run) if run is not None and run < len(self.runs or ()) else self

    def locate(self, point: Point) -> Floats:
        return locate(point, self.source.predictors, self.source.typical)

    def draws(self) -> Draws | None:
        """The runs to summarise; None if no run has a fit."""
        draws = self.runs and self.runs.draws(None if self.complete else _GLIMPSE)
        return draws or None


class Analyser:
    """Keeps the latest result of each stage. Use it from one thread at a time."""

    def __init__(self, threads: int | None = None) -> None:
        self._threads = threads or usable_cores()
        self._stages: dict[str, tuple[object, Any]] = {}

    def infer(self, document: Document) -> Analysis:
        """The fit and its intervals, without runs. Raises `InputError`."""
        model, seed = document.model, document.sampling.seed
        interval = document.uncertainty.interval
        source = self._stage("source", source_key(document), lambda: make_source(document))
        fit = self._stage("fit", (source, model), lambda: _fit(source, model, seed))
        predictive = self._stage(
            "interval", (fit, interval), lambda: make_predictive(fit, interval)
        )
        return Analysis(document, source, fit, predictive)

    def stream(self, document: Document, count: int | None = None) -> Iterator[Analysis]:
        """Results with ever more runs, up to `count` or else the document's number."""
        pinned = self._pinned(document)
        inferred = self.infer(document)
        count = count or document.uncertainty.runs
        allowed, obstacle = _allowance(inferred, count)
        start = replace(inferred, obstacle=obstacle, pinned=pinned)
        if not allowed:
            yield start
            return
        fit, method = start.fit, document.method
        key = (fit if start.repeats else start.predictive, method)
        if self._stages.get("runs", (None,))[0] != key and fit.design.columns.size > _QUICK_CELLS:
            yield replace(start, complete=False)
        simulation = self._stage("runs", key, lambda: _simulation(start))
        for runs in simulation.advance(allowed, self._threads):
            yield replace(start, runs=runs, complete=len(runs) == allowed)

    def analyse(self, document: Document, count: int | None = None) -> Analysis:
        """The last result of `stream`."""
        return deque(self.stream(document, count), maxlen=1)[0]

    def _pinned(self, document: Document) -> Analysis | None:
        def analyse() -> Analysis | None:
            # What is pinned was on screen a moment ago, so its stages are usually still here.
            twin = Analyser(self._threads)
            twin._stages = dict(self._stages)
            return twin.analyse(document.pinned) if document.pinned else None

        return self._stage("pin", document.pinned, analyse)

    def _stage(self, name: str, key: object, make: Callable[[], Stage]) -> Stage:
        if name not in self._stages or self._stages[name][0] != key:
            checkpoint()
            self._stages.pop(name, None)  # Free the old result before making the new one.
            self._stages[name] = key, make()
        result: Stage = self._stages[name][1]
        return result


def _fit(source: Source, model: Model, seed: int) -> Fit:
    if source.test is not None:
        fitted_scale(source.data, model)  # Held-out rows need a logarithm too.
    return fit_model(source.train, model, seed)


def _simulation(analysis: Analysis) -> Simulation:
    if analysis.repeats and analysis.source.experiment:
        return Simulation(Repeat(analysis.fit, analysis.source.experiment))
    return Simulation(ONE_SAMPLE[analysis.document.method](analysis.predictive))


def _allowance(analysis: Analysis, count: int) -> tuple[int, Notice | None]:
    """How many of `count` runs can be made, and why not more."""
    fit = analysis.fit
    if not np.isfinite(fit.theta).all():
        return 0, Notice("no-runs", "Without a fit there is nothing to simulate.")
    if not analysis.repeats and not np.isfinite(fit.root).all():
        return 0, Notice("no-runs", analysis.predictive.reason)
    most = most_runs(fit.basis.size)
    if count > most:
        message = f"With {fit.basis.size} terms, memory allows {most:,} runs at most."
        return most, Notice("runs-limited", message, Remedy("Use that many", {"runs": most}))
    return count, None
