from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy import stats

from linreg_gui.engine.fitting.fit import fit_model
from linreg_gui.engine.fitting.likelihood import log_likelihood
from linreg_gui.engine.fitting.metrics import measure
from linreg_gui.engine.model import Model
from tests.engine.fitting.known import dataset, noisy, powers


def by_key(fit, test=None):
    return {metric.key: metric for metric in measure(fit, test)}


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("intercept", [True, False])
def test_metrics_match_statsmodels(intercept, weighted):
    data = noisy(weighted=weighted)
    found = by_key(fit_model(data, Model(degree=2, intercept=intercept)))
    weights = data.weights if weighted else np.ones(40)
    peer = sm.WLS(data.y, powers(data, 2, intercept), weights).fit()
    expected = {
        "r_squared": peer.rsquared,
        "adjusted_r_squared": peer.rsquared_adj,
        "mse": peer.ssr / weights.sum(),
        "rmse": np.sqrt(peer.ssr / weights.sum()),
        "mae": np.average(np.abs(peer.resid), weights=np.sqrt(weights)),
        "log_likelihood": peer.llf,
        "aic": peer.info_criteria("aic", dk_params=1),
        "bic": peer.info_criteria("bic", dk_params=1),
    }
    assert {key: metric.value for key, metric in found.items()} == pytest.approx(expected)
    assert ("uncentred" in found["r_squared"].label) != intercept


def test_test_errors_come_from_the_test_rows_on_the_fitted_scale():
    train, test = noisy(), noisy(9, seed=1)
    misses = np.log(test.y) - np.polyval(
        np.polyfit(train.x[:, 0], np.log(train.y), 1), test.x[:, 0]
    )
    found = by_key(fit_model(train, Model(log_y=True)), test)
    assert found["test_mse"].value == pytest.approx(np.mean(misses**2))
    assert found["test_rmse"].value == pytest.approx(np.mean(misses**2) ** 0.5)
    assert found["test_mae"].value == pytest.approx(np.abs(misses).mean())


def test_undefined_metrics_say_why():
    flat = by_key(fit_model(dataset([1, 2, 3], [5, 5, 5]), Model()))
    assert "does not vary" in flat["r_squared"].reason
    assert "no noise" in flat["aic"].reason
    assert flat["mse"].value == 0
    two = by_key(fit_model(dataset([1, 2], [5, 7]), Model()))
    assert two["r_squared"].value == 1
    assert np.isnan(two["adjusted_r_squared"].value)
    assert by_key(fit_model(noisy(), Model(degree=0)))["r_squared"].value == 0


def test_an_offset_in_y_leaves_r_squared_alone():
    data = noisy()
    data = replace(data, y=np.round(data.y * 8) / 8)
    moved = by_key(fit_model(replace(data, y=data.y + 1e14), Model()))
    expected = np.corrcoef(data.x[:, 0], data.y)[0, 1] ** 2
    assert moved["r_squared"].value == pytest.approx(expected, rel=1e-13)


@pytest.mark.parametrize(
    ("likelihood", "law"),
    [("normal", stats.norm()), ("laplace", stats.laplace()), ("t", stats.t(4))],
)
def test_log_likelihood_of_a_grid_of_curves(likelihood, law):
    data = noisy(weighted=True)
    fit = fit_model(data, Model(solver="mle", likelihood=likelihood))
    lines = np.random.default_rng(0).normal(3, 1, (4, 5, 2))
    scales = fit.details.sigma / np.sqrt(data.weights / data.weights.mean())
    expected = law.logpdf((data.y - lines @ powers(data, 1).T) / scales) - np.log(scales)
    assert_allclose(log_likelihood(fit, fit.basis.from_user(lines)), expected.sum(axis=-1))
    nearby = [log_likelihood(fit, fit.theta, fit.details.sigma * k) for k in (0.999, 1, 1.001)]
    assert np.argmax(nearby) == 1


def test_prior_and_likelihood_add_up_to_the_posterior():
    data = noisy()
    fit = fit_model(data, Model(solver="map", degree=2, ridge=5.0))
    theta = fit.theta + np.random.default_rng(0).normal(size=(6, 3))
    standardised = (theta @ fit.basis.to_user.T * powers(data, 2).std(axis=0))[:, 1:]
    prior = stats.norm(0, fit.details.tau).logpdf(standardised).sum(axis=1)
    posterior = stats.multivariate_normal(fit.theta, fit.root @ fit.root.T).logpdf(theta)
    assert np.ptp(log_likelihood(fit, theta) + prior - posterior) < 1e-9
