"""Every solver on the same rows."""

import math
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from linreg_gui.engine.analysis import Analysis
from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.fitting.fit import Fit, fit_model
from linreg_gui.engine.model import Model
from linreg_gui.engine.solvers import SOLVERS, solve
from linreg_gui.engine.solvers.problem import Status
from linreg_gui.engine.studies.solver.backdrop import Backdrop, accurate_fit, make_backdrop
from linreg_gui.engine.studies.solver.by_hand import mean_errors

_QUICK = 0.01  # Seconds. A quicker solve is timed again, as one timing would be mostly chance.

# Each label, and the settings that choose it. The slowest come last.
CONTENDERS: dict[str, Mapping[str, str]] = {
    "Normal equation": {"solver": "normal"},
    "QR": {"solver": "qr"},
    "SVD": {"solver": "svd"},
    "MAP (ridge)": {"solver": "map"},
    "MLE, normal": {"solver": "mle", "likelihood": "normal"},
    "MLE, Laplace": {"solver": "mle", "likelihood": "laplace"},
    "MLE, Student-t": {"solver": "mle", "likelihood": "t"},
    "Descent, all rows": {"solver": "gd", "descent": "full"},
    "Descent, mini-batch": {"solver": "gd", "descent": "mini"},
    "Descent, one row": {"solver": "gd", "descent": "stochastic"},
}


@dataclass(frozen=True, eq=False)
class Entry:
    coefficients: Floats  # (p,) of the kept terms.
    errors: dict[str, float]  # "mse" and "mae".
    seconds: float
    distance: float  # The RMS gap between its curve and the accurate least-squares one.
    status: Status
    least_squares: bool  # Whether that is its aim.
    curve: Floats  # (m,)


@dataclass(frozen=True, eq=False)
class Comparison:
    backdrop: Backdrop  # Its fit is the accurate one.
    entries: dict[str, Entry]  # Those of CONTENDERS that have finished.


def contender_of(model: Model) -> str:
    return next(
        label
        for label, settings in CONTENDERS.items()
        if all(getattr(model, name) == value for name, value in settings.items())
    )


def shared_settings(model: Model) -> Model:
    """The same for two models that differ only in which contender they choose."""
    return replace(model, solver="qr", likelihood="normal", descent="full")


def compare_solvers(analysis: Analysis) -> Iterator[Comparison]:
    """Each keeps the document's other settings, such as the rate, λ and raw columns."""
    best = accurate_fit(analysis.fit)
    comparison = Comparison(make_backdrop(analysis, best), {})
    yield comparison
    for label, settings in CONTENDERS.items():
        model = replace(analysis.document, model=analysis.fit.model).edit(**settings).model
        fit = fit_model(best.data, model, best.seed)
        entry = Entry(
            fit.coefficients[list(fit.basis.kept)],
            mean_errors(fit),
            _seconds(fit),
            float(np.hypot.reduce(np.abs(fit.theta - best.theta))),
            fit.status,
            SOLVERS[model.solver].least_squares(model),
            comparison.backdrop.curves(fit.theta),
        )
        comparison = replace(comparison, entries=comparison.entries | {label: entry})
        yield comparison


def _seconds(fit: Fit) -> float:
    """For the solver alone: preparing the columns and the standard errors is common to all."""
    least = math.inf
    for _ in range(3):
        # A copy of the design, so that no factorisation is remembered from an earlier solve.
        problem, began = replace(fit.problem, design=replace(fit.design)), time.perf_counter()
        solve(problem, fit.model)
        least = min(least, time.perf_counter() - began)
        if least > _QUICK:
            break
    return least
