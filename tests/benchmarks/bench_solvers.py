"""Single fits with their inference, and the iterative solvers on simulated runs."""

import warnings
from functools import partial

import numpy as np
import statsmodels.api as sm
from sklearn.linear_model import BayesianRidge, SGDRegressor
from statsmodels.robust.norms import StudentT

from linreg_gui.engine.fitting.basis import make_basis
from linreg_gui.engine.fitting.fit import fit_model
from linreg_gui.engine.model import Model
from linreg_gui.engine.solvers import solve
from linreg_gui.engine.solvers.problem import Problem, make_design
from tests.benchmarks.timing import Row, against, best_time
from tests.engine.fitting.known import noisy, powers

RUNS, PEER_RUNS = 1000, 40  # A peer's loop is timed on the first runs, and scaled up.


def measure():
    yield single_fit(1_000_000, 1, 3, at_least=2)
    yield single_fit(20_000, 30, 1)
    small = best_time(partial(fit_model, noisy(50), Model()), 20)
    yield Row("One fit with inference: 50 rows", f"{small * 1e3:.2f} ms", "2 ms", small < 2e-3)
    with warnings.catch_warnings(action="ignore"):
        for rows, degree in (100, 1), (400, 3):
            yield from simulated_runs(rows, degree)


def single_fit(rows, predictors, degree, at_least=None):
    data = noisy(rows, predictors)

    def peer():
        result = sm.OLS(data.y, powers(data, degree)).fit()
        return result.bse, result.pvalues

    return against(
        f"One fit with inference: {rows:,} rows, {predictors * degree + 1} terms",
        best_time(lambda: fit_model(data, Model(degree=degree)), 5),
        best_time(peer, 5),
        "statsmodels OLS",
        at_least,
    )


def simulated_runs(rows, degree):
    data = noisy(rows)
    y = data.y + np.random.default_rng(0).normal(size=(RUNS, rows))
    basis = make_basis(data, degree, True)
    # Peers get the same well-conditioned columns, which is the best that they can be given.
    columns = np.ascontiguousarray(basis.design(data.x))

    def ours(settings):
        problem = Problem(make_design(basis, data.x), y)
        return solve(problem, Model(degree=degree, **settings)).theta

    def sgd(epochs, row):
        peer = SGDRegressor(penalty=None, fit_intercept=False, tol=None, random_state=0)
        return peer.set_params(max_iter=epochs).fit(columns, row).coef_

    # Noisy descent ends within a twentieth of a standard error; the peer gets the epochs for that.
    best, (rss,), *_ = np.linalg.lstsq(columns, y[0])
    allowed = 0.05 * np.sqrt(rss) / rows
    epochs = next(2**k for k in range(14) if np.linalg.norm(sgd(2**k, y[0]) - best) < allowed)
    descent = "scikit-learn SGDRegressor", partial(sgd, epochs)
    cases = [
        ("Gradient descent", {"solver": "gd"}, *descent),
        ("Mini-batch descent", {"solver": "gd", "descent": "mini"}, *descent),
        ("Stochastic descent", {"solver": "gd", "descent": "stochastic"}, *descent),
        (
            "Laplace errors",
            {"solver": "mle", "likelihood": "laplace"},
            "statsmodels QuantReg",
            lambda row: sm.QuantReg(row, columns).fit(),
        ),
        (
            "Student-t errors",
            {"solver": "mle", "likelihood": "t"},
            "statsmodels RLM",
            lambda row: sm.RLM(row, columns, StudentT(c=1, df=4)).fit(),
        ),
        (
            "MAP by evidence",
            {"solver": "map"},
            "scikit-learn BayesianRidge",
            lambda row: BayesianRidge().fit(columns[:, 1:], row),
        ),
    ]
    for name, settings, peer_name, peer in cases:
        yield against(
            f"{name}: {RUNS:,} runs, degree {degree}, {rows} rows",
            best_time(partial(ours, settings)),
            best_time(lambda peer=peer: [peer(row) for row in y[:PEER_RUNS]]) * RUNS / PEER_RUNS,
            peer_name,
            10,
        )
