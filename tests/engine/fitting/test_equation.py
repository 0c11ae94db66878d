import re
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from linreg_gui.engine.dataset import Clock, Predictor
from linreg_gui.engine.fitting.equation import exact_equation, short_equation
from linreg_gui.engine.fitting.fit import fit_model
from linreg_gui.engine.model import Model
from tests.engine.fitting.known import dataset, noisy

awkward_models = given(
    degree=st.sampled_from([1, 2, 3, 7, 15]),
    offset=st.sampled_from([0, -5, -300, 2010, 1.7e9]),
    unit=st.sampled_from([1, 1e-40, 1e40]),
    intercept=st.booleans(),
    solver=st.sampled_from(["qr", "map"]),
)


def awkward_fit(degree, offset, unit, intercept, solver):
    data = noisy(120, 2)
    data = replace(data, x=(data.x + offset) * unit)
    return fit_model(data, Model(degree=degree, intercept=intercept or degree > 1, solver=solver))


def evaluate(text, **names):
    return eval(text.partition(" = ")[2].replace("^", "**"), {"exp": np.exp, **names})


@awkward_models
def test_the_exact_equation_reproduces_the_fit(degree, offset, unit, intercept, solver):
    fit = awkward_fit(degree, offset, unit, intercept, solver)
    x, z = fit.data.x.T
    assert_allclose(evaluate(exact_equation(fit), x=x, z=z), fit.y - fit.residuals, atol=1e-5)


@awkward_models
def test_the_short_equation_stays_close(degree, offset, unit, intercept, solver):
    fit = awkward_fit(degree, offset, unit, intercept, solver)
    text = short_equation(fit).replace("−", "-").replace(",", "")
    text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹]+", r"^\g<0>", text).translate(
        str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
    )
    x, z = fit.data.x.T
    curve = evaluate(re.sub(r"(?<=[\d)xz]) (?=[(xz])", "*", text), x=x, z=z)
    assert_allclose(curve, fit.y - fit.residuals, atol=0.02 * np.ptp(fit.y))


@pytest.mark.parametrize("degree", [1, 3])
def test_timestamps_through_the_origin(degree):
    data = noisy()
    fit = fit_model(replace(data, x=data.x + 1.7e9), Model(degree=degree, intercept=False))
    assert_allclose(evaluate(exact_equation(fit), x=fit.data.x[:, 0]), fit.y - fit.residuals)


def test_plain_cases_read_plainly():
    x = np.arange(5.0)
    fit = fit_model(dataset(x, -5.72 + 4.93 * x - 0.5 * x**2), Model(degree=2))
    assert short_equation(fit) == "ŷ = −5.72 + 4.93 x − 0.5 x²"
    assert exact_equation(fit_model(dataset(x, 4 - 3 * x), Model())) == "y = 4 - 3*x"
    years = fit_model(dataset(2018 + x, 7 + (x - 2) ** 2), Model(degree=2))
    assert short_equation(years) == "ŷ = 7 + 1 (x − 2020)²"


def test_log_y():
    data = noisy()
    fit = fit_model(data, Model(log_y=True))
    assert short_equation(fit).startswith("ln ŷ = ")
    expected = np.exp(np.polyval(np.polyfit(data.x[:, 0], np.log(data.y), 1), data.x[:, 0]))
    assert_allclose(evaluate(exact_equation(fit), x=data.x[:, 0]), expected)


def test_names_levels_and_dates_are_spelled_out():
    day = Predictor("start date", clock=Clock(86400, "days", 86400))
    x = np.column_stack([np.arange(6), np.arange(6) % 2])
    data = dataset(x, 1 + x @ [2, 5], predictors=[day, Predictor("kind", ("a", "b"))])
    assert exact_equation(fit_model(data, Model())) == (
        "y = 1 + 2*`start date` + 5*kind[b]  # start date in days since 1970-01-02"
    )
