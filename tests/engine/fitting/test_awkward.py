from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from linreg_gui.engine.dataset import Predictor
from linreg_gui.engine.fitting.equation import exact_equation, short_equation
from linreg_gui.engine.fitting.fit import fit_model
from linreg_gui.engine.fitting.metrics import measure
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.model import Model
from tests.engine.fitting.known import (
    NOISY_SETTINGS,
    SOLVER_SETTINGS,
    codes,
    dataset,
    exact_fit,
    noisy,
    notice,
)

THROUGH_EXACT_DATA = ["qr", "svd", "normal", "gd", "mle", "laplace", "t", "map"]


@pytest.mark.parametrize("offset", [273.15, 1.7e9])
def test_a_predictor_in_other_units_is_dropped_and_named(offset):
    data = noisy(predictors=2)
    x = np.column_stack([data.x[:, 0], data.x[:, 0] + offset, data.x[:, 1]])
    fit = fit_model(dataset(x, data.y), Model())
    assert notice(fit, "redundant-term").message == "z is dropped: it repeats x."
    assert_allclose(fit.coefficients, np.insert(exact_fit(data, 1)[0], 2, np.nan))


def test_a_sum_of_predictors_names_its_parts():
    data = noisy(predictors=3)
    fit = fit_model(dataset(np.column_stack([data.x, data.x @ [1, 0, 2]]), data.y), Model())
    assert "combination of x and u" in notice(fit, "redundant-term").message


def test_the_square_of_a_dropped_column_is_still_fitted():
    data = noisy()
    fit = fit_model(dataset(np.column_stack([data.x, data.x**2]), data.y), Model(degree=2))
    design = data.x ** [0, 1, 2, 4]
    assert_allclose(fit.coefficients, np.insert(np.linalg.lstsq(design, data.y)[0], 3, np.nan))


@pytest.mark.parametrize("x", [[0.1] * 4, [0.0] * 4, [0.3, 0.1 + 0.2] * 2, [1e-300] * 4])
def test_constant_x_has_no_slope(x):
    fit = fit_model(dataset(x, [1, 2, 4, 5]), Model(degree=3))
    assert_array_equal(fit.coefficients, [3, np.nan, np.nan, np.nan])
    assert "x does not vary" in notice(fit, "redundant-term").message


def test_too_few_distinct_values_offers_the_degree_that_fits():
    data = dataset([1, 2, 7] * 4, np.arange(12) ** 1.5)
    found = notice(fit_model(data, Model(degree=15)), "redundant-term")
    assert "only 3 distinct values" in found.message
    assert found.remedy.changes == {"degree": 2}


def test_timestamps_beside_indicators_are_not_mistaken_for_a_constant():
    x = np.column_stack([np.arange(12) % 2, 1.7e9 + np.arange(12)])
    predictors = [Predictor("kind", ("a", "b")), Predictor("t")]
    data = dataset(x, np.arange(12) ** 1.5, predictors=predictors)
    slope = exact_fit(data, 1)[0][2]
    assert fit_model(data, Model(intercept=False)).coefficients[2] == pytest.approx(slope, 1e-13)


@pytest.mark.parametrize("name", THROUGH_EXACT_DATA)
def test_an_exact_fit_reports_true_zeros(name):
    x = np.array([1.2, 2.5, 3.1, 4.8, 6.3, 7.7, 9.4])
    fit = fit_model(dataset(x, 1.7 * x**2), Model(degree=4, **SOLVER_SETTINGS[name]))
    assert codes(fit) == ["exact-fit"]
    assert_allclose(fit.coefficients, [0, 0, 1.7, 0, 0], rtol=1e-14)
    assert not fit.residuals.any()
    assert not fit.std_errors.any()
    assert np.isnan(fit.p_values).all()


def test_an_exact_fit_is_still_exact_on_raw_columns():
    x = np.linspace(0, 4, 50)
    fit = fit_model(dataset(x, 4 + 3 * x), Model(solver="normal", raw_columns=True))
    assert codes(fit) == ["raw-columns", "exact-fit"]
    assert not fit.std_errors.any()


def test_a_small_real_coefficient_of_an_exact_fit_is_kept():
    x = 1.7e9 + np.arange(10)
    assert_allclose(fit_model(dataset(x, x + 1), Model()).coefficients, [1, 1], rtol=1e-12)


def test_noise_under_a_huge_offset_is_not_called_exact():
    data = noisy()
    assert not fit_model(replace(data, y=data.y + 1e15), Model()).exact


@pytest.mark.parametrize("value", [0.0, 4.2, -1e200])
@pytest.mark.parametrize("name", [*THROUGH_EXACT_DATA, "ridge"])
def test_constant_response(name, value):
    fit = fit_model(dataset(noisy().x, [value] * 40), Model(degree=2, **SOLVER_SETTINGS[name]))
    assert_array_equal(fit.coefficients, [value, 0, 0])
    assert "constant-response" in codes(fit)


@pytest.mark.parametrize("degree", [1, 4])
def test_no_more_rows_than_terms(degree):
    fit = fit_model(dataset([50, 200], [12, 45]), Model(degree=degree))
    assert_allclose(fit.coefficients[:2], [1, 0.22], rtol=1e-15)
    assert np.isnan([*fit.std_errors, *fit.p_values, *fit.intervals().flat]).all()
    assert codes(fit) == ["redundant-term"] * (degree > 1) + ["no-residual-df"]


@pytest.mark.parametrize("unit", [1e-40, 1e40])
def test_coefficients_that_no_float_holds_are_undefined_and_the_curve_stands(unit):
    data = noisy()
    fit = fit_model(replace(data, x=data.x * unit), Model(degree=10))
    plain = fit_model(data, Model(degree=10))
    assert "x¹⁰" in notice(fit, "out-of-range").message
    assert np.isnan(fit.coefficients[-1])
    assert fit.coefficients[1] * unit == pytest.approx(plain.coefficients[1])
    assert_allclose(fit.curve(data.x * unit), plain.curve(data.x))


def test_log_y_names_how_many_rows_are_not_positive():
    with pytest.raises(InputError, match="2 rows") as caught:
        fit_model(dataset([1, 2, 3], [0, -1, 5]), Model(log_y=True))
    assert caught.value.remedy.changes == {"log_y": False}


@pytest.mark.parametrize("solver", ["qr", "svd", "normal"])
def test_raw_columns_say_how_many_digits_they_lose(solver):
    data = noisy()
    data = replace(data, x=data.x + 2010)
    fit = fit_model(data, Model(degree=3, solver=solver, raw_columns=True))
    error = np.abs(fit.coefficients / exact_fit(data, 3)[0] - 1).max()
    assert error > 1e-12
    found = notice(fit, "raw-columns")
    assert (f"to {int(-np.log10(error))} digit" if error < 0.1 else "first digit") in found.message
    assert found.remedy.changes == {"raw_columns": False}


@settings(max_examples=300)
@given(
    name=st.sampled_from([*SOLVER_SETTINGS, "raw gd", *NOISY_SETTINGS]),
    rows=st.sampled_from([1, 2, 3, 5, 20]),
    predictors=st.integers(1, 2),
    degree=st.sampled_from([0, 1, 2, 15]),
    intercept=st.booleans(),
    x_form=st.sampled_from([(1, 0), (0, 3), (1, 1.7e9), (1e-150, 0), (1e150, 0)]),
    y_form=st.sampled_from([(1, 0), (0, 0), (0, 3), (1, 1e14), (1e-200, 0), (1e200, 0)]),
    rounded=st.booleans(),
    weighted=st.booleans(),
)
def test_whatever_is_undefined_has_a_reason(
    name, rows, predictors, degree, intercept, x_form, y_form, rounded, weighted
):
    data = noisy(rows, predictors, weighted=weighted)
    x, y = (np.ceil(data.x / 3), np.ceil(data.y / 9)) if rounded else (data.x, data.y)
    data = replace(data, x=x * x_form[0] + x_form[1], y=y * y_form[0] + y_form[1])
    chosen = {**SOLVER_SETTINGS, **NOISY_SETTINGS}.get(name, {"solver": "gd", "raw_columns": True})
    model = Model(degree=degree, intercept=intercept or not degree, steps=60, **chosen)
    fit = fit_model(data, model)
    figures = np.concatenate([fit.coefficients, fit.std_errors])
    assert not np.isinf(figures).any()
    assert fit.notices or not np.isnan(figures).any()
    assert all(np.isfinite(metric.value) != bool(metric.reason) for metric in measure(fit))
    texts = [short_equation(fit), exact_equation(fit), *(n.message for n in fit.notices)]
    assert not any(word in ("nan", "inf") for t in texts for word in t.replace("*", " ").split())
