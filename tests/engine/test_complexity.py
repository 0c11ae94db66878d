"""Error sweeps against scikit-learn's cross-validation, and the trade-off against theory."""

import itertools

import numpy as np
import pytest
from numpy.polynomial import Polynomial
from numpy.testing import assert_allclose
from sklearn.linear_model import LinearRegression, QuantileRegressor, Ridge
from sklearn.model_selection import LeaveOneOut, PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from linreg_gui.engine.analysis import Analyser
from linreg_gui.engine.dataset import Dataset, Predictor
from linreg_gui.engine.document import Document
from linreg_gui.engine.fitting.fit import fit_model
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.model import Model
from linreg_gui.engine.studies import progress
from linreg_gui.engine.studies.complexity import sweep_errors
from linreg_gui.engine.studies.complexity_tradeoff import PLACES, affordable_runs, sweep_tradeoff
from linreg_gui.engine.studies.folds import NEVER, deal_folds


def infer(**settings):
    return Analyser(1).infer(Document().edit(**settings))


def errors(knob="degree", **settings):
    analysis = infer(**settings)
    return analysis, list(sweep_errors(analysis.fit, analysis.source.test, knob))[-1]


def errors_of(data, **model):
    return list(sweep_errors(fit_model(data, Model(**model)), None, "degree"))[-1]


def tradeoff(runs, **settings):
    analysis = infer(**settings)
    return list(sweep_tradeoff(analysis.fit, analysis.source.experiment, runs))[-1]


def rms(values):
    return np.sqrt(np.mean(values**2))


def polynomial(degree, estimator):
    return make_pipeline(
        PolynomialFeatures(degree, include_bias=False), StandardScaler(), estimator
    )


def dataset(predictors, columns, y, weights=None):
    return Dataset(predictors, "y", np.column_stack(columns), y, np.arange(len(y)), weights)


@pytest.mark.parametrize("solver", ["qr", "normal", "gd"])
def test_all_three_errors_match_scikit_learn(solver):
    analysis, sweep = errors(truth="sine", points=30, split=True, solver=solver)
    train, test = analysis.source.train, analysis.source.test
    for degree in (1, 4):
        peer = polynomial(degree, LinearRegression()).fit(train.x, train.y)
        held_out = cross_val_predict(peer, train.x, train.y, cv=LeaveOneOut())
        assert sweep.training[degree] == pytest.approx(rms(peer.predict(train.x) - train.y))
        assert sweep.test[degree] == pytest.approx(rms(peer.predict(test.x) - test.y))
        assert sweep.validated[degree] == pytest.approx(rms(held_out - train.y))
    assert sweep.used == "24 training rows, held out one row at a time"


def test_each_fold_standardises_its_own_columns_for_the_prior():
    analysis, sweep = errors("ridge", truth="sine", points=150, degree=4, solver="map")
    data = analysis.fit.data
    folds = PredefinedSplit(deal_folds(data, 10, analysis.fit.seed))
    for ridge in (0.001, 3, 1000):
        held_out = cross_val_predict(polynomial(4, Ridge(ridge)), data.x, data.y, cv=folds)
        assert sweep.validated[sweep.values == ridge] == pytest.approx(rms(held_out - data.y))


def test_a_robust_fit_is_judged_by_absolute_error():
    analysis, sweep = errors(points=15, spacing="random", solver="mle", likelihood="laplace")
    data = analysis.fit.data
    held_out = cross_val_predict(QuantileRegressor(alpha=0), data.x, data.y, cv=LeaveOneOut())
    assert sweep.measure == "MAE of y"
    assert sweep.validated[1] == pytest.approx(np.abs(held_out - data.y).mean(), rel=1e-5)


def test_weights_and_log_y_follow_the_press_formula():
    rng = np.random.default_rng(0)
    x, weights, y = np.arange(25.0), rng.uniform(1, 9, 25), rng.lognormal(size=25)
    sweep = errors_of(dataset((Predictor("x"),), [x], y, weights), log_y=True)
    root = np.sqrt(weights / weights.mean())
    q = np.linalg.qr(np.vander(x, 3) * root[:, None])[0]
    residuals = np.log(y) * root - q @ (q.T @ (np.log(y) * root))
    assert sweep.validated[2] == pytest.approx(rms(residuals / (1 - (q * q).sum(axis=1))))


def test_the_true_degree_is_usually_advised():
    advised = [errors(truth="x^3 - 6x^2 + 8x", noise=1, seed=seed)[1].best for seed in range(20)]
    assert min(advised) == 3
    assert advised.count(3) >= 16


def test_rounding_does_not_choose_among_exact_fits():
    sweep = errors(truth="1 + x^2", noise=0)[1]
    assert sweep.advice(2).startswith("Keep degree 2")
    assert sweep.advice(9).startswith("Take degree 2")


@pytest.mark.parametrize("levels", [(), ("usual", "rare")])
def test_a_term_that_rests_on_one_row_rules_out_no_degree(levels):
    x = np.linspace(-1, 1, 40)
    y = 9 * x**2 + np.random.default_rng(1).normal(0, 0.1, 40)
    sweep = errors_of(dataset((Predictor("x"), Predictor("z", levels)), [x, x == 1], y))
    assert sweep.values[sweep.best] == 2
    assert sweep.used.endswith("1 unscored")


def test_no_fold_takes_the_last_of_a_text_value():
    for seed in range(20):
        level = np.random.default_rng(seed).integers(60, size=120).astype(float)
        data = dataset((Predictor("g", tuple(map(str, range(60)))),), [level], level)
        folds = deal_folds(data, 10, seed)
        assert all(set(level[folds != fold]) == set(level) for fold in range(10))
        assert 0 < np.mean(folds == NEVER) < 0.3


def test_only_degrees_that_the_rows_can_carry_are_tried():
    assert errors(points=5)[1].values.tolist() == [0, 1, 2, 3, 4]
    assert errors(intercept=False)[1].values.tolist() == list(range(1, 16))
    text = dataset((Predictor("g", ("a", "b")),), [np.arange(8.0) % 2], np.arange(8.0))
    with pytest.raises(InputError, match="text"):
        errors_of(text)


def test_large_data_is_thinned_and_says_so():
    analysis, sweep = errors(points=50_000)
    assert sweep.used == "20,000 of 50,000 rows, held out in 10 folds"
    assert sweep.validated[1] == pytest.approx(20, rel=0.02)
    assert affordable_runs(analysis.fit, 1000) == 20


def test_a_diverged_solver_gets_no_advice():
    sweep = errors(solver="gd", rate=50)[1]
    assert sweep.best is None
    assert sweep.advice(1).startswith("No fit")


def test_slow_work_streams_and_advises_only_at_the_end(monkeypatch):
    monkeypatch.setattr(progress, "_PATIENCE_SECONDS", -1)
    *partial, last = sweep_errors(infer(noise=5).fit, None, "degree")
    assert [np.isfinite(each.validated).sum() for each in partial] == list(range(1, 17))
    assert {each.best for each in partial} == {None}
    assert last.best == 1


def test_bias_and_variance_match_theory():
    parts = tradeoff(4000, truth="sine", noise=10, growth=3)
    x, places = np.linspace(0, 4, 50), np.linspace(0, 4, PLACES)
    sd = Polynomial([5, 2.5])
    for degree in (0, 1, 3, 8):
        smoother = np.vander(places - 2, degree + 1) @ np.linalg.pinv(np.vander(x - 2, degree + 1))
        bias = 50 * (smoother @ np.sin(np.pi * x / 2) - np.sin(np.pi * places / 2))
        assert parts.bias[degree] == pytest.approx(np.mean(bias**2), rel=0.01, abs=0.02)
        assert parts.variance[degree] == pytest.approx(np.mean(smoother**2 @ sd(x) ** 2), rel=0.07)
    assert parts.noise == pytest.approx(np.mean(sd(places) ** 2))
    assert parts.best == 5


@pytest.mark.parametrize(
    "settings",
    [
        {"spacing": "redrawn"},
        {"solver": "map", "ridge": 30},
        {"log_y": True, "truth": "55 + 3x"},
        {"points": 2000},
    ],
)
def test_the_fits_are_the_simulations_own(settings):
    parts = tradeoff(300, **settings)
    simulation = Analyser(1).analyse(Document().edit(degree=3, runs=300, **settings))
    fit, places = simulation.fit, np.linspace(0, 4, PLACES)[:, None]
    curves = fit.to_units(fit.basis.design(places) @ simulation.draws().theta)
    assert parts.variance[3] == pytest.approx(curves.var(axis=1, ddof=1).mean())


def test_few_runs_do_not_pass_variance_off_as_bias():
    parts = [tradeoff(4, points=12, seed=seed) for seed in range(25)]
    # The plain estimate of bias² would average a quarter of the variance.
    assert np.mean([each.bias[8] / each.variance[8] for each in parts]) < 0.12


def test_without_noise_there_is_only_bias():
    parts = tradeoff(10, truth="x^2", noise=0)
    assert_allclose(parts.variance, 0)
    assert [bias > 0 for bias in parts.bias[:4]] == [True, True, False, False]
    assert all(a >= b for a, b in itertools.pairwise(parts.total))
    assert parts.best == 2
