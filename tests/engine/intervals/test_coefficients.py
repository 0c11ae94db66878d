import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats

from linreg_gui.engine.intervals.coefficients import bootstrap_intervals, hc3_errors
from tests.engine.intervals.cases import GROUP, MODELS, PINNED, fitted, funnel


@pytest.mark.parametrize("weighted", [False, True])
def test_hc3_equals_statsmodels(weighted):
    x, y = funnel(30)
    weights = 1 / x if weighted else None
    peer = sm.WLS(y, np.vander(x, 4, increasing=True), 1 / x if weighted else 1).fit()
    assert hc3_errors(fitted(x, y, weights, degree=3)) == pytest.approx(peer.HC3_se, rel=1e-8)


def test_hc3_is_undefined_where_it_does_not_apply():
    x, y = funnel(30)
    assert np.isnan(hc3_errors(fitted(x, y, **MODELS["laplace"]))).all()
    assert np.isnan(hc3_errors(fitted([1, 2], [3, 7]))).all()
    assert np.isnan(hc3_errors(fitted(np.column_stack([x, 2 * x]), y))).tolist() == [0, 0, 1]
    lone_level = fitted([0] * 15 + [1] * 14 + [2], y, None, [GROUP])
    assert np.isnan(hc3_errors(lone_level)).tolist() == [0, 0, 1]
    assert hc3_errors(fitted(x, 2 * x + 1)).tolist() == [0, 0]


@pytest.mark.parametrize("model", [{}, {"solver": "map", "ridge": 5.0}], ids=["qr", "map"])
def test_bootstrap_intervals_equal_scipy(model):
    rng = np.random.default_rng(0)
    x = rng.lognormal(size=25)
    y = x + rng.exponential(size=25) * x

    def line(x, y, axis):
        centred = x - x.mean(axis=axis, keepdims=True)
        slope = np.vecdot(centred, y) / np.vecdot(centred, centred)
        slope /= 1 + model.get("ridge", 0) / x.shape[axis]
        return np.stack([y.mean(axis=axis) - slope * x.mean(axis=axis), slope])

    options = {"paired": True, "confidence_level": 0.8, "rng": rng}
    bca = stats.bootstrap((x, y), line, n_resamples=2000, **options)
    plain = stats.bootstrap(
        (x, y), line, n_resamples=0, bootstrap_result=bca, method="percentile", **options
    )
    ours = bootstrap_intervals(fitted(x, y, **model), np.sort(bca.bootstrap_distribution), 0.8)
    assert ours[0] == pytest.approx(np.transpose(plain.confidence_interval))
    assert ours[1] == pytest.approx(np.transpose(bca.confidence_interval), rel=1e-4)


def test_a_large_samples_shortened_jackknife_is_close_to_the_full_one():
    rng = np.random.default_rng(0)
    x, y = rng.uniform(size=5000), rng.exponential(size=5000)
    full, shortened = fitted(x, y), fitted(x, y, solver="map", ridge=1e-9)
    draws = np.sort(full.coefficients[:, None] + rng.normal(size=(2, 5000)))
    expected = bootstrap_intervals(full, draws, 0.8)[1]
    assert bootstrap_intervals(shortened, draws, 0.8)[1] == pytest.approx(expected, abs=0.02)


def test_awkward_draws():
    fit = fitted(*PINNED)
    assert np.isnan(bootstrap_intervals(fit, np.empty((2, 0)), 0.8)).all()
    percentile, bca = bootstrap_intervals(fit, np.array([[50.0], [60.0]]), 0.8)
    assert percentile.tolist() == [[50, 50], [60, 60]]
    assert np.isnan(bca).all()
    exact = fitted([1, 2, 3, 4], [3, 5, 7, 9])
    assert bootstrap_intervals(exact, np.array([[1.0] * 9, [2] * 9]), 0.8)[1].tolist() == [
        [1, 1],
        [2, 2],
    ]
