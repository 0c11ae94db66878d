"""The answer at the cursor: its cases, where its variance comes from, and what would help."""

import math
from dataclasses import dataclass

import numpy as np

from linreg_gui.engine.analysis import Analysis
from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.document import Question
from linreg_gui.engine.figures import figure, percent
from linreg_gui.engine.intervals.extrapolation import extrapolation
from linreg_gui.engine.points import describe
from linreg_gui.engine.summaries.distribution import Distribution
from linreg_gui.engine.summaries.outcomes import (
    Outcomes,
    inferred,
    one_sample_sds,
    rounding,
    simulated,
    theoretical,
)


@dataclass(frozen=True)
class Split:
    """Parts of the expected squared miss of a new observation. They add up."""

    model: float
    noise: float
    bias: float = 0.0  # Squared. Known only when the experiment is repeated.

    @property
    def total(self) -> float:
        return self.model + self.noise + self.bias

    def narrowing(self, times: float | Floats) -> Floats:
        """The range's width with so many times the points, as a share of its width now."""
        return np.asarray(np.sqrt((self.model / times + self.noise) / (self.model + self.noise)))


@dataclass(frozen=True, eq=False)
class Answer:
    question: Question
    x: Floats  # (k,)
    place: str  # "x = 5"
    basis: str  # Which of the two questions is answered: "over 1,000 repeated experiments".
    method: str  # For one sample: which interval was taken, and why.
    beyond: str  # Why this is extrapolation; "" if it is not.
    quoted: Outcomes  # The answer itself: `simulated` when repeating, else `inferred`.
    simulated: Outcomes
    inferred: Outcomes
    theory: Outcomes
    truth: float  # NaN if unknown.
    split: Split | None
    advice: str
    pinned: "Answer | None"

    def widths(self, times: Floats) -> Floats | None:
        """A new observation's range, high minus low, with so many times the points."""
        width, split = _width(self.quoted.new_observation), self.split
        return width * split.narrowing(times) if split and width > 0 else None

    @property
    def comparison(self) -> str:
        """How the ranges differ from the pinned ones."""
        if self.pinned is None:
            return ""
        now, then = self.quoted, self.pinned.quoted
        changes = [
            f"{name} {_change(_width(new), _width(old))}"
            for name, new, old in (
                ("new observation", now.new_observation, then.new_observation),
                ("mean response", now.mean_response, then.mean_response),
            )
            if _width(old) > 0 and new is not None
        ]
        return f"Range against the pinned one: {', '.join(changes)}." if changes else ""


def _width(of: Distribution | None) -> float:
    return of.cases[2] - of.cases[0] if of else math.nan


def _change(new: float, old: float) -> str:
    if abs(new - old) < 0.005 * old:
        return "the same"
    if new > 2 * old:
        return f"{figure(new / old, 2)} times as wide"
    return f"{percent(abs(new / old - 1))} {'wider' if new > old else 'narrower'}"


def answer_at(analysis: Analysis, x: Floats, question: Question | None = None) -> Answer:
    question = question or analysis.document.question
    experiment = analysis.source.experiment
    by_runs = simulated(analysis, x, question.shares, question.threshold)
    by_formula = Outcomes()
    if not analysis.repeats or question.overlay:
        by_formula = inferred(analysis, x, question.shares, question.threshold)
    truth = float(experiment.truth(x)) if experiment else math.nan
    split = _split(analysis, x, by_runs, truth)
    return Answer(
        question,
        x,
        describe(x, analysis.source.predictors),
        _basis(analysis),
        "" if analysis.repeats else analysis.predictive.reason,
        _beyond(analysis, x),
        by_runs if analysis.repeats else by_formula,
        by_runs,
        by_formula,
        theoretical(analysis, x, question.shares),
        truth,
        split,
        _advice(split, by_runs, truth),
        answer_at(pinned, x, question) if (pinned := analysis.comparable) else None,
    )


def _basis(analysis: Analysis) -> str:
    if not analysis.repeats:
        return f"from this one sample of {len(analysis.fit.data):,}"
    count = analysis.runs.fitted if analysis.runs else 0
    return f"over {count:,} repeated experiment{'' if count == 1 else 's'}"


def _beyond(analysis: Analysis, x: Floats) -> str:
    source = analysis.source
    # Repeated samples cover the whole range, wherever this one's points happen to end.
    if analysis.repeats and len(x) == 1 and source.low[0] <= x[0] <= source.high[0]:
        return ""
    return extrapolation(analysis.fit, x[None])[0]


def _split(analysis: Analysis, x: Floats, by_runs: Outcomes, truth: float) -> Split | None:
    experiment, fits = analysis.source.experiment, by_runs.mean_response
    if not analysis.repeats or experiment is None:
        model_sd, noise_sd = one_sample_sds(analysis, x)
        split = Split(model_sd * model_sd, noise_sd * noise_sd)
    elif fits is None or analysis.runs is None:
        return None
    else:
        bias, noise_sd = fits.mean - truth, float(experiment.noise_sd(x))
        # Chance alone leaves the runs' mean a little off the truth; that is not bias.
        chance = 4 * fits.error + 16 * rounding(analysis.fit, analysis.fit.basis.design(x))
        is_biased = abs(bias) > chance and (analysis.runs.fitted >= 10 or fits.is_certain)
        split = Split(fits.sd * fits.sd, noise_sd * noise_sd, bias * bias if is_biased else 0.0)
    return split if math.isfinite(split.total) else None


def _advice(split: Split | None, by_runs: Outcomes, truth: float) -> str:
    if split is None:
        return ""
    if split.total == 0:
        return "There is no noise, so there is no doubt."
    fits = by_runs.mean_response
    if fits and split.bias > split.model and split.bias > 0.05 * split.total:
        return (
            f"Tight but wrong: the fits average {fits.write(fits.mean)} here, and the truth is "
            f"{figure(truth)}. More points will not help."
        )
    gain = 1 - float(split.narrowing(4))
    if gain < 0.005:
        return "More points would hardly narrow the range: it is nearly all noise."
    return f"Four times the points would narrow the range by {percent(gain)}."
