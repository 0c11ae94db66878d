"""Every place that a document asks about, answered."""

from dataclasses import dataclass

import numpy as np

from linreg_gui.engine.analysis import Analysis
from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.intervals.extrapolation import extrapolation
from linreg_gui.engine.summaries.outcomes import simulated


@dataclass(frozen=True, eq=False)
class Predictions:
    """The same answer as at the cursor, in y's units; NaN where undefined."""

    x: Floats  # (m, k)
    fit: Floats  # (m,)
    mean_response: Floats  # (m, 3) low, base, high.
    new_observation: Floats  # (m, 3)
    beyond: list[str]  # Why each is extrapolation; "" if it is not.


def asked_places(analysis: Analysis, *, with_cursor: bool = True) -> Floats:
    """(m, k): the cursor if it has been set, the listed places, and rows that have x but no y."""
    question, selection = analysis.document.question, analysis.source.selection
    points = (
        (question.cursor, *question.listed) if question.cursor and with_cursor else question.listed
    )
    x = np.array([analysis.locate(point) for point in points]).reshape(-1, len(analysis.cursor))
    return x if selection is None else np.concatenate([x, selection.open_x])


def beyond(analysis: Analysis, x: Floats) -> list[str]:
    """Why each of x (m, k) is extrapolation; "" if it is not."""
    reasons, source = extrapolation(analysis.fit, x), analysis.source
    if not analysis.repeats or x.shape[1] > 1:
        return reasons
    # Repeated samples cover the whole range, wherever this one's points happen to end.
    inside = (source.low[0] <= x[:, 0]) & (x[:, 0] <= source.high[0])
    return ["" if is_inside else reason for is_inside, reason in zip(inside, reasons, strict=True)]


def predict(analysis: Analysis, x: Floats) -> Predictions:
    fit, predictive = analysis.fit, analysis.predictive
    shares = analysis.document.question.shares
    if analysis.repeats:
        means, observations = np.full((2, len(x), 3), np.nan)
        for row, place in enumerate(x):
            outcomes = simulated(analysis, place, shares)
            if outcomes.mean_response and outcomes.new_observation:
                means[row] = outcomes.mean_response.cases
                observations[row] = outcomes.new_observation.cases
    else:
        means = fit.to_units(predictive.mean_response(x, np.array(shares)))
        observations = fit.to_units(predictive.new_observation(x, np.array(shares)))
    return Predictions(x, fit.to_units(fit.curve(x)), means, observations, beyond(analysis, x))
