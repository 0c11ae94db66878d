"""The answer at the cursor: its cases, where its variance comes from, and what would help."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.special import ndtri, stdtrit

from linreg_gui.engine.analysis import Analysis
from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.document import Question
from linreg_gui.engine.figures import figure, percent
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
from linreg_gui.engine.summaries.predictions import beyond

_NOISE_DRAWS = 8192  # They give the noise's range to about 1%.


@dataclass(frozen=True)
class Split:
    """Parts of the expected squared miss of a new observation. They add up."""

    model: float
    noise: float
    bias: float = 0.0  # Squared. Known only when the experiment is repeated.
    # Outliers swell the noise's variance far more than its range, which is what narrows.
    bulk: float = math.nan  # The variance of normal noise with the same range, if it differs.
    # One sample's range is also wider for not knowing the noise's SD, by Student's t.
    dof: float = math.inf
    rows: int = 0
    share: float = 0.9  # Below the high case.
    log_reach: float = 0.0  # With log y, half the range on the log scale.

    @property
    def total(self) -> float:
        return self.model + self.noise + self.bias

    def narrowing(self, times: float | Floats) -> Floats:
        """The range's width with so many times the points, as a share of its width now."""
        noise = self.bulk if self.model + self.bulk > 0 else self.noise
        ratio = np.sqrt((self.model / times + noise) / (self.model + noise))
        if self.rows:
            dof = np.maximum(self.dof + (times - 1) * self.rows, min(self.dof, 3))
            ratio = ratio * stdtrit(dof, self.share) / stdtrit(self.dof, self.share)
        if 0 < self.log_reach < 20:
            ratio = np.sinh(ratio * self.log_reach) / math.sinh(self.log_reach)
        return np.asarray(ratio)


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
    if analysis.repeats:
        split = _split_of_runs(analysis, x, by_runs, truth, question.shares[2])
    else:
        split = _split_of_sample(analysis, x, by_formula, question.shares[2])
    split = split if split and math.isfinite(split.total) else None
    return Answer(
        question,
        x,
        describe(x, analysis.source.predictors),
        _basis(analysis),
        "" if analysis.repeats else analysis.predictive.reason,
        beyond(analysis, x[None])[0],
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


def _split_of_sample(analysis: Analysis, x: Floats, by_formula: Outcomes, share: float) -> Split:
    fit, new = analysis.fit, by_formula.new_observation
    model_sd, noise_sd = one_sample_sds(analysis, x)
    reach = 0.0
    if fit.model.log_y and new and new.cases[0] > 0:
        reach = math.log(new.cases[2] / new.cases[0]) / 2
    model, noise, bulk = model_sd * model_sd, noise_sd * noise_sd, math.nan
    if analysis.predictive.kind == "adaptive" and (learnt := analysis.predictive.intervals.noise):
        bulk = noise * _bulk(learnt.shape.quantiles(np.array([1 - share, share]))[0], share)
    return Split(model, noise, 0.0, bulk, fit.dof, len(fit.data), share, reach)


def _split_of_runs(
    analysis: Analysis, x: Floats, by_runs: Outcomes, truth: float, share: float
) -> Split | None:
    experiment, fits = analysis.source.experiment, by_runs.mean_response
    if experiment is None or fits is None or analysis.runs is None:
        return None
    bias, noise_sd, count = fits.mean - truth, float(experiment.noise_sd(x)), analysis.runs.fitted
    # Chance alone leaves the runs' mean a little off the truth; that is not bias. A few wild
    # runs move it too, so its error comes from their whole SD.
    error = 0.0 if fits.is_certain else fits.sd / math.sqrt(count)
    chance = 5 * error + 16 * rounding(analysis.fit, analysis.fit.basis.design(x))
    is_biased = abs(bias) > chance and (count >= 10 or fits.is_certain)
    bulk = math.nan
    if not experiment.is_normal:
        noise = experiment.draw_noise(0, (_NOISE_DRAWS,), fresh=True)
        bulk = _bulk(np.quantile(noise, [1 - share, share]) * experiment.profile(x), share)
    return Split(fits.sd * fits.sd, noise_sd * noise_sd, bias * bias if is_biased else 0.0, bulk)


def _bulk(ends: Floats, share: float) -> float:
    """The variance of a normal with `share` of it below the second end, and above the first."""
    sd = float(ends[1] - ends[0]) / 2 / float(ndtri(share))
    return sd * sd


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
