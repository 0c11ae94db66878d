"""The tables that can be exported, in full precision and a block of rows at a time."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime

import numpy as np

from linreg_gui import __version__
from linreg_gui.engine.analysis import Analysis
from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.cancel import checkpoint
from linreg_gui.engine.dataset import Predictor
from linreg_gui.engine.fitting.equation import exact_equation
from linreg_gui.engine.fitting.metrics import measure
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.points import describe
from linreg_gui.engine.solvers.problem import Status
from linreg_gui.engine.summaries.estimates import LEVEL, estimates
from linreg_gui.engine.summaries.notices import all_notices
from linreg_gui.engine.summaries.outcomes import inferred, simulated
from linreg_gui.engine.summaries.predictions import predict
from linreg_gui.storage.exports.method import method_facts, places

Value = float | str | datetime  # NaN is an empty cell.
Column = Floats | Sequence[Value]
_STATUS_NAMES = np.array([status.name.lower().replace("_", " ") for status in Status])


@dataclass(frozen=True)
class Sheet:
    name: str
    headings: list[str]
    count: int  # Of rows under the headings.
    columns: Callable[[slice], Sequence[Column]]


def coefficient_sheet(analysis: Analysis) -> Sheet:
    found, fit, level = estimates(analysis), analysis.fit, f"{LEVEL:.0%}"
    terms = found.terms
    columns: dict[str, Column] = {
        "Term": [term.name for term in terms],
        "Estimate": fit.coefficients,
        "Std error": fit.std_errors,
        f"{level} low": found.intervals[:, 0],
        f"{level} high": found.intervals[:, 1],
        "p-value": fit.p_values,
        "HC3 error": found.hc3,
    }
    if analysis.document.is_generated:
        columns["Truth"] = [term.truth for term in terms]
    if analysis.runs:
        columns["Runs"] = [analysis.runs.fitted] * len(terms)
        columns["Runs' mean"] = [getattr(term.simulated, "mean", math.nan) for term in terms]
        columns["Runs' SD"] = [getattr(term.simulated, "sd", math.nan) for term in terms]
    for name, bounds in (("Percentile", found.percentile), ("BCa", found.bca)):
        if bounds is not None:
            columns[f"{name} {level} low"], columns[f"{name} {level} high"] = bounds.T
    return Sheet(
        "Coefficients", list(columns), len(terms), lambda rows: [c[rows] for c in columns.values()]
    )


def prediction_sheet(analysis: Analysis) -> Sheet:
    question, predictors = analysis.document.question, analysis.source.predictors
    x, cases = places(analysis), question.headings
    headings = [*(predictor.label for predictor in predictors), "Fit"]
    headings += [
        f"{kind} {case}" for kind in ("New observation", "Mean response") for case in cases
    ]
    if question.threshold is not None:
        headings.append(f"Chance of a new observation above {question.threshold:.15g}")
    basis = f"{analysis.predictive.kind} interval"
    if analysis.repeats:
        basis = f"{analysis.runs.fitted if analysis.runs else 0} repeated experiments"

    def columns(rows: slice) -> list[Column]:
        found = predict(analysis, x[rows])
        chances = [] if question.threshold is None else [[_chance(analysis, at) for at in found.x]]
        return [
            *map(_as_given, predictors, found.x.T),
            found.fit,
            *found.new_observation.T,
            *found.mean_response.T,
            *chances,
            [basis] * len(found.x),
            found.beyond,
        ]

    return Sheet("Predictions", [*headings, "From", "Extrapolation"], len(x), columns)


def run_sheet(analysis: Analysis) -> Sheet:
    """Each run's coefficients, and what it predicts at the cursor."""
    runs, fit, cursor = analysis.runs, analysis.fit, analysis.cursor
    if runs is None:
        reason = analysis.obstacle.message if analysis.obstacle else "None has finished yet."
        raise InputError(f"There are no runs to export. {reason}")
    place, row = describe(cursor, analysis.source.predictors), fit.basis.design(cursor)
    observe = runs.sampler.observer(cursor[None])

    def columns(rows: slice) -> list[Column]:
        theta = runs.theta[:, rows]
        curves = row @ theta
        return [
            range(1, len(runs) + 1)[rows],
            *(fit.basis.to_user @ theta),
            fit.to_units(curves),
            observe(curves[None], runs.shocks[rows])[0],
            _STATUS_NAMES[runs.status[rows]].tolist(),
        ]

    headings = ["Run", *(term.name for term in fit.basis.kept_terms)]
    headings += [f"Mean response at {place}", f"New observation at {place}", "Status"]
    return Sheet("Runs", headings, len(runs), columns)


def about_sheet(analysis: Analysis) -> Sheet:
    fit = analysis.fit
    facts: list[tuple[str, Value]] = [("Equation", exact_equation(fit)), *method_facts(analysis)]
    facts += [("Note", notice.message) for notice in all_notices(analysis)]
    facts.append(("Residual SD", fit.residual_sd))
    facts += [(metric.label, metric.value) for metric in measure(fit, analysis.source.test)]
    headings = ["Made by", f"Regression Lab {__version__}"]
    return Sheet("About", headings, len(facts), lambda rows: list(zip(*facts[rows], strict=True)))


SHEETS = {"coefficients": coefficient_sheet, "predictions": prediction_sheet, "runs": run_sheet}


def _chance(analysis: Analysis, x: Floats) -> float:
    checkpoint()
    question, outcomes = analysis.document.question, simulated if analysis.repeats else inferred
    found = outcomes(analysis, x, question.shares, question.threshold).new_observation
    return found.above if found else math.nan


def _as_given(predictor: Predictor, values: Floats) -> Column:
    if predictor.clock and predictor.clock.dated:
        return [predictor.clock.moment(value) for value in values]
    return list(map(predictor.write, values)) if predictor.levels or predictor.clock else values
