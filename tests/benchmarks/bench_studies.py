"""The sweeps behind the Complexity view, and the trials behind the Calibration view."""

from collections import deque
from functools import partial

import numpy as np
import statsmodels.api as sm
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import LeaveOneOut, cross_val_predict

from linreg_gui.engine.analysis import Analyser
from linreg_gui.engine.document import Document
from linreg_gui.engine.studies.calibration import calibrate
from linreg_gui.engine.studies.complexity import sweep_errors
from linreg_gui.engine.studies.complexity_tradeoff import sweep_tradeoff
from tests.benchmarks.timing import Row, against, best_time

RUNS, PEER_RUNS = 1000, 100  # A peer's loop is timed on the first runs, and scaled up.


def measure():
    for name, settings in {
        "fixed x": {},
        "x redrawn": {"spacing": "redrawn"},
        "MAP": {"solver": "map"},
        "gradient descent": {"solver": "gd"},
    }.items():
        seconds = best_time(partial(whole_sweep, infer(points=100, **settings)), 5)
        work = f"Degrees 0 to 15, 1,000 runs of 100 points: {name}"
        yield Row(work, f"{seconds * 1e3:,.0f} ms", "500 ms", seconds < 0.5)
    for points in (100, 5000):
        yield cross_validation(points)
    for points in (50, 1000):
        yield coverage(points)


def infer(**settings):
    return Analyser(1).infer(Document().edit(**settings))


def finish(results):
    deque(results, maxlen=1)


def whole_sweep(analysis):
    finish(sweep_errors(analysis.fit, None, "degree"))
    finish(sweep_tradeoff(analysis.fit, analysis.source.experiment, RUNS))


def cross_validation(points):
    fit = infer(points=points).fit
    columns = np.polynomial.chebyshev.chebvander(fit.data.x[:, 0] / 2 - 1, 15)

    def peer():
        folds = LeaveOneOut() if points <= 100 else 10
        for degree in range(16):
            estimator = LinearRegression(fit_intercept=False)
            cross_val_predict(estimator, columns[:, : degree + 1], fit.y, cv=folds)

    return against(
        f"Cross-validating degrees 0 to 15: {points:,} rows",
        best_time(lambda: finish(sweep_errors(fit, None, "degree"))),
        best_time(peer, 2),
        "scikit-learn cross_val_predict",
        2,
    )


def coverage(points):
    columns = sm.add_constant(np.linspace(0, 4, points))
    samples = np.random.default_rng(0).normal(size=(PEER_RUNS, points))
    places = sm.add_constant(np.linspace(0, 4, 25))

    def peer():
        for y in samples:
            sm.OLS(y, columns).fit().get_prediction(places).conf_int(obs=True, alpha=0.2)

    return against(
        f"Coverage of all three intervals, 1,000 samples of {points:,} points",
        best_time(lambda: finish(calibrate(infer(points=points), RUNS))),
        best_time(peer) * RUNS / PEER_RUNS,
        "a statsmodels loop, for the classical one alone",
    )
