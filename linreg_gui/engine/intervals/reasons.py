"""Which interval a sample took and why, in one sentence that fits the answer card."""

import numpy as np

from linreg_gui.engine.figures import counted
from linreg_gui.engine.fitting.fit import Fit
from linreg_gui.engine.intervals.adaptive import Noise
from linreg_gui.engine.intervals.batch import Finding, Intervals

_LONGEST_NAME = 20
_ROWS_TO_JUDGE = 20


def give_reason(fit: Fit, intervals: Intervals, interval: str) -> str:
    """`intervals` is the batch that holds `fit` alone."""
    if np.isnan(fit.theta).any():
        return "No range, because the fit failed."
    if not fit.dof > 0 or np.isnan(fit.residual_sd):
        return "No range, because there are no rows to spare for measuring the noise."
    if np.isnan(fit.root).any():
        return "No range, because this fit has no standard errors."
    if fit.exact:
        return "The range has no width, because the fit is exact."
    if interval == "classical":
        return "Classical, as asked: it assumes normal noise of even spread."
    if (noise := intervals.noise) is None:
        return "Classical, because there are too few rows to learn the shape of the noise."
    finding = intervals.findings[0]
    if interval == "adaptive":
        reason = "Adaptive, as asked: it follows the residuals"
    elif finding != Finding.NONE:
        reason = f"Adaptive, because {_describe(fit, noise, finding)}"
    elif len(fit.data) < _ROWS_TO_JUDGE:
        return "Classical, because these few rows show nothing against normal, even noise."
    else:
        return "Classical, because the residuals look normal and evenly spread."
    if left_out := int(noise.left_out[0]):
        return f"{reason} ({counted(left_out, 'row')} of leverage 1 unused)."
    return f"{reason}."


def _describe(fit: Fit, noise: Noise, finding: int) -> str:
    if finding == Finding.SKEWED:
        return f"the residuals look skewed to the {'high' if noise.skewness[0] > 0 else 'low'} side"
    if finding != Finding.UNEVEN:
        return f"the residuals have {'heavy' if finding == Finding.HEAVY_TAILS else 'short'} tails"
    strongest = int(np.argmax(noise.spread.evidence[:, 0]))
    axis, table = noise.spread.axes[strongest], noise.spread.tables[strongest]
    name = "the fitted value"
    if axis.predictor is not None:
        name = fit.data.predictors[axis.predictor].name
    if len(name) > _LONGEST_NAME:
        name = name[: _LONGEST_NAME - 1] + "…"
    if axis.levels:
        return f"the spread differs by {name}"
    start, end = table[0, [0, -1]]
    if abs(end - start) < 0.7 * np.ptp(table):
        return f"the spread varies with {name}"
    return f"the spread {'grows' if end > start else 'shrinks'} with {name}"
