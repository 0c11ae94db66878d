from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from linreg_gui.engine.dataset import Predictor
from linreg_gui.engine.fitting.fit import fit_model
from linreg_gui.engine.model import Model
from tests.engine.fitting.known import dataset, exact_fit, noisy, powers


def assert_exact(data, degree, intercept=True, **settings):
    fit = fit_model(data, Model(degree=degree, intercept=intercept, **settings))
    coefficients, errors = exact_fit(data, degree, intercept)
    assert_allclose(fit.coefficients, coefficients, rtol=1e-14)
    assert_allclose(fit.std_errors, errors, rtol=1e-13)
    assert not fit.notices


@given(
    seed=st.integers(0, 10**6),
    degree=st.integers(1, 5),
    offset=st.sampled_from([0, -7, 2010, 1.7e9]),
    unit=st.sampled_from([1, 1e-30, 1e30]),
    y_offset=st.sampled_from([0, 1e9]),
    intercept=st.booleans(),
    weighted=st.booleans(),
)
def test_every_digit_is_right(seed, degree, offset, unit, y_offset, intercept, weighted):
    data = noisy(16, seed=seed, weighted=weighted)
    assert_exact(replace(data, x=(data.x + offset) * unit, y=data.y + y_offset), degree, intercept)


@pytest.mark.parametrize("solver", ["qr", "svd", "normal", "mle"])
def test_high_degree_far_from_zero(solver):
    rng = np.random.default_rng(1)
    x = rng.integers(300, 900, 60) / -128
    assert_exact(dataset(x, np.sin(x) + rng.normal(0, 1e-3, 60)), 10, solver=solver)


def test_huge_residuals_leave_small_coefficients_intact():
    x = np.arange(21.0)
    wiggle = np.convolve(np.random.default_rng(2).integers(-9, 9, 15), [1, -6, 15, -20, 15, -6, 1])
    fit = fit_model(dataset(x, np.polyval(np.ones(6), x) + 1e6 * wiggle), Model(degree=5))
    assert_allclose(fit.coefficients, 1, rtol=1e-15)  # Sixth differences are orthogonal to it.


def test_correlated_predictors():
    data = noisy(20, 4)
    assert_exact(replace(data, x=1950 + data.x[:, :1] + data.x / 20), 1)


@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_units_of_y_whose_squares_overflow(unit):
    data = noisy()
    assert_exact(replace(data, y=data.y * unit), 2)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("offset", [0, 1e4, 1e12])
def test_many_rows_give_the_answer_of_the_few_that_they_repeat(offset, weighted):
    data = noisy(20, weighted=weighted)
    data = replace(data, y=data.y + offset)
    fit = fit_model(data.take(np.arange(80_000) % 20), Model(degree=3))
    assert_allclose(fit.coefficients, exact_fit(data, 3)[0], rtol=1e-11)


def test_row_order_and_a_shift_of_x_change_nothing():
    data = noisy()
    data = replace(data, x=np.round(data.x * 64) / 64)
    order = np.random.default_rng(0).permutation(len(data))
    moved = replace(data, x=data.x + 1.7e9).take(order)
    first, second = (fit_model(d, Model(degree=4)) for d in (data, moved))
    assert_allclose(second.residuals, first.residuals[order], atol=1e-13)
    assert_allclose(second.curve(moved.x), first.curve(data.x)[order], rtol=1e-13)
    assert second.p_values[-1] == pytest.approx(first.p_values[-1], rel=1e-12)


def test_inference_with_weights_text_and_log_y_matches_statsmodels():
    data, kind = noisy(weighted=True), np.arange(40) % 3
    predictors = [Predictor("x"), Predictor("kind", ("a", "b", "c"))]
    mixed = dataset(np.column_stack([data.x, kind]), data.y, data.weights, predictors)
    fit = fit_model(mixed, Model(degree=2, log_y=True))
    design = np.column_stack([powers(data, 2), kind == 1, kind == 2])
    peer = sm.WLS(np.log(data.y), design, data.weights).fit()
    assert [term.name for term in fit.basis.terms] == ["Intercept", "x", "x²", "kind[b]", "kind[c]"]
    assert_allclose(fit.p_values, peer.pvalues, rtol=1e-8)
    assert_allclose(fit.intervals(0.8), peer.conf_int(0.2), rtol=1e-9)
    assert fit.residual_sd == pytest.approx(np.sqrt(peer.scale))
    root = fit.basis.to_user @ fit.root
    assert_allclose(root @ root.T, peer.cov_params(), rtol=1e-8)


@pytest.mark.parametrize("intercept", [True, False])
def test_user_coefficients_lead_back_to_theta(intercept):
    data = noisy(predictors=2)
    fit = fit_model(data, Model(degree=3, intercept=intercept))
    theta = fit.basis.from_user(np.arange(1.0, fit.basis.size + 1))
    expected = powers(data, 3, intercept) @ np.arange(1.0, fit.basis.size + 1)
    assert_allclose(fit.design.columns @ theta, expected, rtol=1e-11)
