from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import optimize, stats

from linreg_gui.engine.fitting.fit import fit_model
from linreg_gui.engine.model import Model
from tests.engine.fitting.known import codes, dataset, exact_fit, noisy, notice, powers

LAPLACE = Model(solver="mle", likelihood="laplace")
STUDENT = Model(solver="mle", likelihood="t")


def test_normal_errors_divide_by_n():
    data = noisy()
    rss = np.linalg.lstsq(powers(data, 1), data.y)[1][0]
    assert fit_model(data, Model(solver="mle")).details.sigma ** 2 == pytest.approx(rss / 40)


@given(
    seed=st.integers(0, 10**6),
    rows=st.sampled_from([7, 30, 150]),
    predictors=st.integers(1, 3),
    degree=st.integers(0, 3),
    tied=st.booleans(),
    weighted=st.booleans(),
)
def test_laplace_reaches_the_linear_programmes_optimum(
    seed, rows, predictors, degree, tied, weighted
):
    data = noisy(rows, predictors, seed, weighted)
    if tied:
        data = replace(data, x=np.round(data.x / 2), y=np.round(data.y / 6))
    fit = fit_model(data, replace(LAPLACE, degree=degree))
    costs = np.sqrt(data.weights) if weighted else np.ones(rows)
    design = powers(data, degree)
    bounds = np.column_stack([-costs, costs])
    dual = optimize.linprog(-data.y, A_eq=design.T, b_eq=np.zeros(design.shape[1]), bounds=bounds)
    assert costs @ np.abs(fit.residuals) == pytest.approx(-dual.fun, rel=1e-9, abs=1e-9)
    assert "not-converged" not in codes(fit)


def test_laplace_ignores_how_wild_an_outlier_is():
    data = noisy(41)
    mild, wild = (replace(data, y=data.y + size * (data.rows == 5)) for size in (1e2, 1e13))
    assert_allclose(fit_model(wild, LAPLACE).coefficients, fit_model(mild, LAPLACE).coefficients)


@pytest.mark.parametrize("dof", [1, 4, 30])
def test_student_matches_a_general_optimiser(dof):
    data = noisy()
    design = powers(data, 1)

    def cost(point):
        return -stats.t.logpdf(data.y, dof, design @ point[:2], np.exp(point[2])).sum()

    best = optimize.minimize(cost, [8, 1, 0], jac="3-point", tol=1e-9).x
    fit = fit_model(data, replace(STUDENT, t_dof=dof))
    assert_allclose([*fit.coefficients, np.log(fit.details.sigma)], best, atol=1e-6)
    assert fit.details.t_dof == dof


@pytest.mark.parametrize("model", [LAPLACE, STUDENT])
def test_one_stray_row_leaves_an_otherwise_exact_line_alone(model):
    x = np.arange(20.0)
    fit = fit_model(dataset(x, 4 + 3 * x + 100 * (x == 7)), model)
    assert_allclose(fit.coefficients, [4, 3], rtol=1e-12)
    assert "not-converged" not in codes(fit)


@pytest.mark.parametrize("draw", ["normal", "laplace"])
@pytest.mark.parametrize("model", [LAPLACE, STUDENT])
def test_robust_standard_errors_match_the_spread_of_repeated_fits(model, draw):
    x, rng = np.linspace(0, 4, 80), np.random.default_rng(1)
    fits = [fit_model(dataset(x, x + getattr(rng, draw)(size=80)), model) for _ in range(250)]
    spread = np.std([fit.coefficients[1] for fit in fits])
    assert np.mean([fit.std_errors[1] for fit in fits]) == pytest.approx(spread, rel=0.15)


@pytest.mark.parametrize("ridge", [1e-3, 5.0, 1e6])
@pytest.mark.parametrize("offset", [0, 2010, 1.7e9])
@pytest.mark.parametrize(("intercept", "weighted"), [(True, False), (True, True), (False, False)])
def test_map_minimises_the_penalised_sum(ridge, offset, intercept, weighted):
    data = noisy(20, 1 + intercept, weighted=weighted)
    data = replace(data, x=data.x + offset)
    fit = fit_model(data, Model(solver="map", degree=3, ridge=ridge, intercept=intercept))
    expected = exact_fit(data, 3, intercept, ridge)[0]
    assert_allclose(fit.coefficients, expected, rtol=1e-10 if intercept else 1e-4)
    assert np.isnan(fit.p_values).all()


def test_the_posterior_is_the_textbook_one():
    data = noisy()
    fit, design = fit_model(data, Model(solver="map", degree=2, ridge=5.0)), powers(data, 2)
    inverse = np.linalg.inv(design.T @ design + 5 * np.diag(design.var(axis=0)))
    dof = 40 - np.trace(inverse @ design.T @ design)
    variance = np.sum((data.y - design @ inverse @ design.T @ data.y) ** 2) / dof
    root = fit.basis.to_user @ fit.root
    assert fit.dof == pytest.approx(dof)
    assert_allclose(root @ root.T, variance * inverse)
    assert_allclose(fit.std_errors**2, variance * inverse.diagonal())
    assert fit.details.tau**2 == pytest.approx(variance / 5)


@pytest.mark.parametrize("ridge", [0.0, 1e-12])
def test_a_flat_prior_gives_the_classical_answer(ridge):
    fit = fit_model(noisy(), Model(solver="map", degree=2, ridge=ridge))
    assert_allclose([fit.coefficients, fit.std_errors], exact_fit(noisy(), 2))


@pytest.mark.parametrize(("predictors", "degree"), [(1, 1), (1, 5), (3, 2)])
def test_the_automatic_prior_has_the_greatest_evidence(predictors, degree):
    data = noisy(25, predictors)
    columns = stats.zscore(powers(data, degree, False))
    y = data.y - data.y.mean()

    def cost(log_ridge):
        covariance = np.eye(25) + columns @ columns.T / np.exp(log_ridge)
        return 24 * np.log(y @ np.linalg.solve(covariance, y)) + np.linalg.slogdet(covariance)[1]

    (best,) = optimize.brute(lambda point: cost(point[0]), [(-12, 12)], Ns=200)
    fit = fit_model(data, Model(solver="map", degree=degree))
    assert np.log(fit.details.ridge) == pytest.approx(best, abs=1e-3)


def test_a_prior_that_takes_over_says_so():
    fit = fit_model(dataset([1, 2, 3, 4, 5], [1, 5, 2, 5, 1.5]), Model(solver="map"))
    assert fit.coefficients == pytest.approx([2.9, 0], abs=1e-9)
    assert notice(fit, "prior-dominates").remedy.changes == {"ridge": 1.0}
