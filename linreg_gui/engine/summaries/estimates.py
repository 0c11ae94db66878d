"""The coefficient table: each term by formula, by simulation and by theory."""

from dataclasses import dataclass

import numpy as np

from linreg_gui.engine.analysis import Analysis
from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.cancel import checkpoint
from linreg_gui.engine.fitting.fit import Fit
from linreg_gui.engine.fitting.metrics import Metric, measure
from linreg_gui.engine.intervals.coefficients import bootstrap_intervals, hc3_errors
from linreg_gui.engine.memo import remembered
from linreg_gui.engine.summaries.coefficients import Coefficient, coefficient

LEVEL = 0.95
_MOST_VALUES = 2**22  # Of the bootstrap intervals' draws; beyond this they no longer change.


@dataclass(frozen=True, eq=False)
class Estimates:
    """Arrays have a row for each term, dropped ones too. Intervals hold `LEVEL`."""

    fit: Fit
    terms: list[Coefficient]
    intervals: Floats  # (terms, 2) by the estimator's own standard errors.
    hc3: Floats  # (terms,)
    percentile: Floats | None  # (terms, 2) when the runs come from the one sample.
    bca: Floats | None  # (terms, 2) for the pairs bootstrap, whose jackknife it uses.
    metrics: tuple[Metric, ...]
    pinned_metrics: tuple[Metric, ...]


_hc3, _measure = remembered(hc3_errors), remembered(measure)


def estimates(analysis: Analysis) -> Estimates:
    fit, draws, pinned = analysis.fit, analysis.draws(), analysis.pinned
    basis = fit.basis
    percentile = bca = None
    if draws and not analysis.repeats:
        values = basis.to_user @ draws.first(_MOST_VALUES // basis.size).theta
        for term_values in values:
            checkpoint()
            term_values.sort()
        percentile, bca = np.full((2, len(basis.terms), 2), np.nan)
        percentile[list(basis.kept)], bca[list(basis.kept)] = bootstrap_intervals(
            fit, values, LEVEL
        )
    return Estimates(
        fit,
        [coefficient(analysis, index) for index in range(len(basis.terms))],
        fit.intervals(LEVEL),
        _hc3(fit),
        percentile,
        bca if analysis.document.method == "pairs" else None,
        _measure(fit, analysis.source.test),
        _measure(pinned.fit, pinned.source.test) if pinned else (),
    )
