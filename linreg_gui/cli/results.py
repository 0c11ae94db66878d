"""What `fit` and `simulate` found, as the JSON that scripts rely on."""

import json
import math
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import Any

from linreg_gui.engine.analysis import Analysis
from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.fitting.equation import exact_equation
from linreg_gui.engine.fitting.metrics import measure
from linreg_gui.engine.intervals.extrapolation import extrapolation
from linreg_gui.engine.messages import Notice
from linreg_gui.engine.points import describe, stored_value
from linreg_gui.engine.solvers.problem import Status
from linreg_gui.engine.summaries.coefficients import coefficient
from linreg_gui.engine.summaries.distribution import Distribution
from linreg_gui.engine.summaries.notices import all_notices
from linreg_gui.engine.summaries.outcomes import DECILES, inferred, simulated
from linreg_gui.engine.summaries.predictions import asked_places, beyond

Result = dict[str, Any]

_FEW_DOF_FOR_LOG = 5  # The exponential of such a t is ruled by its one largest run.


def fit_result(analysis: Analysis) -> Result:
    fit, source, predictive = analysis.fit, analysis.source, analysis.predictive
    skipped = source.selection.skipped if source.selection else ()
    places = asked_places(analysis)
    return {
        **_common(analysis, places),
        "rows_used": len(fit.data),
        "rows_held_out": len(source.test or ()),
        "rows_skipped": [{"line": int(line), "reason": reason} for line, reason in skipped],
        "coefficients": fit.coefficients.tolist(),
        "std_errors": fit.std_errors.tolist(),
        "p_values": fit.p_values.tolist(),
        "residual_sd": fit.residual_sd,
        **{metric.key: metric.value for metric in measure(fit, source.test)},
        "equation": exact_equation(fit),
        "interval_reason": predictive.reason,
        "predictions": [
            {
                **_prediction(analysis, x),
                "fit": float(fit.to_units(fit.curve(x))),
                "interval": predictive.kind,
            }
            for x in places
        ],
    }


def simulate_result(analysis: Analysis) -> Result:
    runs, places = analysis.runs, asked_places(analysis)
    assert runs is not None

    def spreads() -> list[Result]:
        indices = range(len(analysis.fit.basis.terms))
        return [_spread(coefficient(analysis, index).simulated) for index in indices]

    # Sorting millions of runs is worth a second core.
    with ThreadPoolExecutor(1) as pool:
        coefficients = pool.submit(copy_context().run, spreads)
        predictions = [_prediction(analysis, x) for x in places]
    common = _common(analysis, places)
    if unsettled := _unsettled(analysis, coefficients.result(), predictions):
        for spread in unsettled:
            spread.update(mean=math.nan, sd=math.nan)
        message = (
            "With so few rows to spare the tails are so long that a mean or SD of the runs would "
            "never settle, so some are left out. The percentiles hold."
        )
        common["notices"].append({"code": "no-moments", "message": message})
    return {
        **common,
        "method": analysis.document.method,
        "runs": len(runs),
        "runs_degenerate": int(runs.tally[Status.DEGENERATE]),
        "runs_diverged": int(runs.tally[Status.DIVERGED]),
        "coefficients": coefficients.result(),
        "predictions": predictions,
    }


def _unsettled(analysis: Analysis, terms: list[Result], predictions: list[Result]) -> list[Result]:
    """The spreads that are drawn from a Student's t with too few degrees of freedom for an SD."""
    fit = analysis.fit
    if analysis.repeats or fit.exact or fit.dof > (_FEW_DOF_FOR_LOG if fit.model.log_y else 2):
        return []
    spreads = [prediction["new_observation"] for prediction in predictions]
    if analysis.document.method == "posterior":
        spreads += [prediction["mean_response"] for prediction in predictions]
        spreads += terms if fit.dof <= 2 else []
    return spreads


def to_json(result: Result) -> str:
    return json.dumps(_defined(result), indent=2, allow_nan=False)


def _common(analysis: Analysis, places: Floats) -> Result:
    notices = all_notices(analysis)
    reasons = beyond(analysis, places) if analysis.runs else extrapolation(analysis.fit, places)
    for x, reason in zip(places, reasons, strict=True):
        if reason:
            place = describe(x, analysis.source.predictors)
            notices.append(Notice("extrapolation", f"At {place}: {reason}"))
    return {
        "terms": [term.name for term in analysis.fit.basis.terms],
        "seed": analysis.document.sampling.seed,
        "notices": [{"code": notice.code, "message": notice.message} for notice in notices],
    }


def _prediction(analysis: Analysis, x: Floats) -> Result:
    question, predictors = analysis.document.question, analysis.source.predictors
    outcomes = simulated if analysis.runs else inferred
    deciles = outcomes(analysis, x, DECILES, question.threshold)
    asked = deciles if question.shares == DECILES else outcomes(analysis, x, question.shares)
    return {
        "at": {p.name: stored_value(p, float(v)) for p, v in zip(predictors, x, strict=True)},
        "mean_response": _spread(deciles.mean_response, asked.mean_response),
        "new_observation": _spread(deciles.new_observation, asked.new_observation),
    }


def _spread(deciles: Distribution | None, asked: Distribution | None = None) -> Result:
    if deciles is None:
        return dict.fromkeys(("mean", "sd", "p10", "p50", "p90"), math.nan)
    spread = {"mean": deciles.mean, "sd": deciles.sd}
    spread |= dict(zip(("p10", "p50", "p90"), deciles.cases, strict=True))
    if asked is not None and asked is not deciles:
        spread |= {"low": asked.cases[0], "high": asked.cases[2]}
    if not math.isnan(deciles.above):
        spread["chance_above"] = deciles.above
    return spread


def _defined(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _defined(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_defined(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
