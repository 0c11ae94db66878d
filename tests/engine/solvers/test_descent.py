from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from linreg_gui.engine.figures import figure
from linreg_gui.engine.fitting.fit import fit_model
from linreg_gui.engine.model import Model
from linreg_gui.engine.solvers.descent import descent_path
from linreg_gui.engine.solvers.problem import Status
from tests.engine.fitting.known import codes, dataset, exact_fit, noisy, notice, powers


def houses():
    area = np.linspace(1000, 4000, 45)
    return dataset(area, 60_000 + 150 * area + np.random.default_rng(0).normal(0, 3e4, 45))


@pytest.mark.parametrize("degree", [1, 3, 8])
def test_automatic_descent_arrives_in_a_few_dozen_steps(degree):
    fit = fit_model(houses(), Model(solver="gd", degree=degree))
    coefficients, errors = exact_fit(houses(), degree)
    assert_allclose(fit.coefficients, coefficients, rtol=1e-8)
    assert_allclose(fit.std_errors, errors)
    assert 20 < fit.details.steps < 70
    assert not fit.notices


@pytest.mark.parametrize("momentum", [0, 0.6])
def test_the_path_is_the_textbook_recurrence(momentum):
    data = noisy()
    model = Model(solver="gd", raw_columns=True, rate=0.01, steps=30, momentum=momentum)
    fit, design = fit_model(data, model), powers(data, 1)
    lines, velocity = [np.array([-3.0, 8.0])], 0
    for _ in range(30):
        velocity = momentum * velocity + 0.01 * design.T @ (design @ lines[-1] - data.y) / 40
        lines.append(lines[-1] - velocity)
    path = descent_path(fit.problem, model, fit.basis.from_user(lines[0]))
    assert_array_equal(path.steps, np.arange(31))
    assert_allclose(path.coefficients, lines)
    assert_allclose(path.costs, np.mean((lines @ design.T - data.y) ** 2, axis=1) / 2)


@pytest.mark.parametrize("descent", ["full", "mini", "stochastic"])
def test_a_long_path_is_thinned_and_ends_at_the_fit(descent):
    model = Model(solver="gd", descent=descent, rate=1e-4, steps=3001)
    fit = fit_model(noisy(), model, seed=5)
    path = descent_path(fit.problem, model, most=200)
    assert len(path.steps) <= 220
    assert path.steps[-1] == 3001
    assert_allclose(path.theta[[0, -1]], [[0, 0], fit.theta])


def test_a_flat_cost_is_not_taken_for_convergence():
    model = Model(solver="gd", raw_columns=True, rate=1e-8, steps=300)
    fit = fit_model(houses(), model)
    costs = descent_path(fit.problem, model).costs
    assert costs[-1] == pytest.approx(costs[-20], rel=1e-5)
    assert abs(fit.coefficients[0]) < 1
    assert np.isnan(fit.std_errors).all()
    cured = fit_model(houses(), replace(model, **notice(fit, "not-converged").remedy.changes))
    assert_allclose(cured.coefficients, exact_fit(houses(), 1)[0])


@pytest.mark.parametrize("momentum", [0, 0.5])
def test_divergence_starts_at_the_rate_that_the_notice_gives(momentum):
    design = powers(houses(), 1)
    limit = 2 * (1 + momentum) / np.linalg.eigvalsh(design.T @ design / 45)[-1]
    model = Model(solver="gd", raw_columns=True, momentum=momentum, steps=500, rate=limit * 1.01)
    fit = fit_model(houses(), model)
    assert figure(limit) in notice(fit, "diverged").message
    assert np.isnan([*fit.theta, *fit.coefficients, *fit.std_errors]).all()
    path = descent_path(fit.problem, model)
    assert path.status == Status.DIVERGED
    assert path.costs[-1] > 100 * path.costs[0]
    assert "diverged" not in codes(fit_model(houses(), replace(model, rate=limit * 0.99)))


@pytest.mark.parametrize("descent", ["full", "mini", "stochastic"])
def test_a_wild_rate_diverges_quietly(descent):
    model = Model(solver="gd", descent=descent, rate=1e6, steps=100_000)
    fit = fit_model(noisy(), model)
    assert codes(fit) == ["diverged"]
    assert np.isfinite(descent_path(fit.problem, model).theta).all()
    assert not fit_model(noisy(), replace(model, rate=None, steps=None)).notices


@pytest.mark.parametrize("momentum", [0, 0.9])
@pytest.mark.parametrize("descent", ["mini", "stochastic"])
def test_noisy_descent_ends_well_within_a_standard_error_and_repeats(descent, momentum):
    model = Model(solver="gd", descent=descent, momentum=momentum)
    first, again, other = (fit_model(houses(), model, seed) for seed in (1, 1, 2))
    coefficients, errors = exact_fit(houses(), 1)
    assert (np.abs(first.coefficients - coefficients) <= 0.05 * errors).all()
    assert_array_equal(first.theta, again.theta)
    assert (first.theta != other.theta).all()


def test_an_offset_in_y_does_not_hide_an_unfinished_slope():
    data = noisy()
    fit = fit_model(replace(data, y=data.y + 1e9), Model(solver="gd", descent="stochastic"))
    coefficients, errors = exact_fit(data, 1)
    assert fit.coefficients[1] == pytest.approx(coefficients[1], abs=0.05 * errors[1])
