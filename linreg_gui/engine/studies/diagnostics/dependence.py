"""Independent errors: the Durbin-Watson test."""

import numpy as np
from scipy.special import betainc

from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.figures import figure
from linreg_gui.engine.fitting.fit import Fit
from linreg_gui.engine.studies.diagnostics.residuals import Residuals, time_predictor
from linreg_gui.engine.studies.diagnostics.verdict import Evidence, Verdict, verdict


def durbin_watson(residuals: Residuals) -> tuple[float, Evidence]:
    """The correlation of neighbours, beyond what fitting causes, and its two-sided test.

    The statistic is referred to a beta distribution with its exact mean and variance.
    """
    values, dof, count = residuals.values, residuals.dof, len(residuals.values)
    statistic = np.sum(np.diff(values) ** 2) / (values @ values)
    steps = np.diff(residuals.columns, axis=0)
    inner, bends = steps.T @ steps, np.diff(steps, axis=0, prepend=0, append=0)
    mean = (2 * (count - 1) - np.trace(inner)) / dof
    squares = 2 * (3 * count - 4) - 2 * np.sum(bends**2) + np.sum(inner**2)
    variance = 2 * (squares - dof * mean**2) / (dof * (dof + 2))
    size = mean * (4 - mean) / max(variance, 1e-12) - 1
    low, high = size * mean / 4, size * (1 - mean / 4)
    tail = min(betainc(low, high, statistic / 4), betainc(high, low, 1 - statistic / 4))
    correlation = float(np.clip((mean - statistic) / 2, -0.99, 0.99))
    return correlation, Evidence(float(2 * tail), correlation**2)


def judge_independence(fit: Fit, residuals: Residuals, bent: bool) -> Verdict:
    """`bent` says that the model misses a bend, which `residuals` allow for as best they can."""
    if not follows_x(residuals) and _is_sorted(fit.y[residuals.rows]):
        sentence = f"The rows are sorted by {fit.data.response}, so their order says nothing."
        return verdict("independence", "untested", sentence)
    correlation, evidence = durbin_watson(residuals)
    rows = "Neighbouring rows" if time_predictor(fit) is None else "Successive times"
    if not evidence.is_real:
        sentence = f"{rows} show no link between their errors."
        return verdict("independence", "fine", sentence, evidence)
    if not evidence.matters:
        sentence = f"{rows} have errors that are linked too weakly to matter."
        return verdict("independence", "fine", sentence, evidence)
    if bent and correlation > 0:
        sentence = "Mend the curve first: a missed bend looks just like linked errors."
        return verdict("independence", "untested", sentence)
    size = f"(correlation {figure(correlation, 2)})"
    if correlation < 0:
        sentence = f"{rows} err in opposite ways {size}, so the fit's range may be too wide."
    elif follows_x(residuals):
        sentence = f"{rows} err alike {size}, as in a cycle, so the fit is less sure than it looks."
    else:
        sentence = f"{rows} err alike {size}, which matters if their order is of time or place."
    return verdict("independence", "doubtful", sentence, evidence)


def follows_x(residuals: Residuals) -> bool:
    """Whether the rows are in the order of some predictor."""
    return any(map(_is_sorted, residuals.x.T))


def _is_sorted(values: Floats) -> bool:
    rises, falls = (values[1:] > values[:-1]).any(), (values[1:] < values[:-1]).any()
    return bool(rises != falls)
