"""Where solvers, simulation methods, intervals and awkward data meet."""

import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx  # noqa: PT013
from scipy import integrate, stats
from sklearn.linear_model import Ridge

from linreg_gui.cli.printing import simulate_text
from linreg_gui.cli.results import simulate_result
from linreg_gui.engine.analysis import Analyser
from linreg_gui.engine.document import Document
from linreg_gui.engine.figures import chance
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.source import make_source, with_table
from linreg_gui.engine.studies.sheet import row_figures
from linreg_gui.engine.studies.solver.posterior import weigh_beliefs
from linreg_gui.engine.summaries.answer import answer_at
from linreg_gui.engine.summaries.coefficients import coefficient
from linreg_gui.engine.summaries.distribution import case_error, from_draws, from_quantiles
from linreg_gui.engine.summaries.predictions import predict
from linreg_gui.storage.tables import read_pasted
from tests.engine.intervals.cases import fitted

X = np.linspace(1, 10, 30)
NOISE = np.random.default_rng(5).normal(size=30)
RARE = ["a", "b"] * 14 + ["a", "c"]
AROUND_THE_FIT = ["residual", "wild", "parametric"]


def table(x, y, **others):
    columns = {"x": x, **others, "y": y}
    lines = ["\t".join(map(str, row)) for row in zip(*columns.values(), strict=True)]
    pasted = read_pasted("\n".join(["\t".join(columns), *lines]))
    return with_table(Document(), pasted, (["x", *others], "y"))


def analysed(document, **changes):
    return Analyser(1).analyse(document.edit(**changes))


def answer(analysis, *x):
    return answer_at(analysis, np.array(x, dtype=float))


def ols(x, y):
    return sm.OLS(y, sm.add_constant(x)).fit()


@pytest.mark.parametrize("method", AROUND_THE_FIT)
def test_map_runs_are_shrunk_once(method):
    y = 20 + X + 2 * NOISE
    analysis = analysed(table(X, y), solver="map", ridge=20, method=method, runs=4000)
    expected = Ridge(20).fit((X / X.std())[:, None], y).coef_[0] / X.std()
    assert coefficient(analysis, 1).simulated.mean == approx(expected, abs=0.01)


@pytest.mark.parametrize("method", ["residual", "wild"])
@pytest.mark.parametrize("model", [{}, {"solver": "map"}], ids=["qr", "map"])
def test_a_level_with_one_row_is_as_uncertain_as_theory_says(method, model):
    levels = np.array(RARE)
    y = 20 + X + 2 * NOISE + 5 * (levels == "c")
    analysis = analysed(table(X, y, kind=RARE), method=method, runs=4000, **model)
    expected = ols(np.column_stack([X, levels == "b", levels == "c"]), y).bse[3]
    assert coefficient(analysis, 3).simulated.sd == approx(expected, rel=0.15)


@pytest.mark.parametrize("likelihood", ["laplace", "t"])
def test_outliers_do_not_widen_a_robust_parametric_fan(likelihood):
    clean = 20 + X + NOISE
    y = clean + 30 * (np.arange(30) == 4) - 25 * (np.arange(30) == 20)
    analysis = analysed(table(X, y), solver="mle", likelihood=likelihood, method="parametric")
    assert 0.8 < coefficient(analysis, 1).simulated.sd / ols(X, clean).bse[1] < 1.6


@pytest.mark.parametrize("likelihood", ["laplace", "t"])
def test_a_robust_residual_fan_is_centred_without_an_intercept(likelihood):
    document = table(X, 5 + X + NOISE).edit(solver="mle", likelihood=likelihood, intercept=False)
    slope = coefficient(analysed(document, method="residual"), 0)
    assert slope.simulated.cases[1] == approx(slope.estimate, abs=slope.simulated.sd / 3)


@pytest.mark.parametrize("standard_errors", [1, 2])
def test_the_automatic_prior_leaves_room_for_a_weak_trend(standard_errors):
    rng, slope = np.random.default_rng(0), standard_errors / X.std() / np.sqrt(30)
    fits = (fitted(X, slope * X + rng.normal(size=30), solver="map") for _ in range(200))
    low, high = np.transpose([fit.intervals(0.95)[1] for fit in fits])
    assert np.mean((low < slope) & (slope < high)) > 0.9


def test_the_automatic_posterior_is_the_integral_over_the_prior_width():
    x = np.random.default_rng(1).normal(size=(30, 3)) * [1, 5, 0.1]
    y = 0.4 * x[:, 0] + NOISE
    fit, columns = fitted(x, y, solver="map"), stats.zscore(x)
    variance, peak = fit.details.sigma**2, fit.coefficients[1:] * x.std(axis=0)

    def weighed(tau):
        marginal = variance * np.eye(30) + tau**2 * columns @ columns.T
        weight = stats.multivariate_normal(cov=marginal).pdf(y - y.mean()) * 1e18
        covariance = np.linalg.inv(columns.T @ columns / variance + np.eye(3) / tau**2)
        mean = covariance @ columns.T @ y / variance
        return weight * np.array([1, *(covariance.diagonal() + (mean - peak) ** 2)])

    total, *squares = integrate.quad_vec(weighed, 1e-6, 200, epsrel=1e-5)[0]
    expected = np.sqrt(np.array(squares) / total) / x.std(axis=0)
    assert fit.std_errors[1:] == approx(expected, rel=1e-3)
    assert np.linalg.norm(fit.basis.to_user @ fit.root, axis=1) == approx(fit.std_errors)


def test_the_pictured_posterior_belongs_to_the_pictured_prior():
    beliefs = weigh_beliefs(analysed(table(X, 0.2 * X + NOISE), solver="map", runs=1))
    precision = beliefs.prior.sds[1] ** -2 + beliefs.likelihood.sds[1] ** -2
    assert beliefs.posterior.sds[1] ** -2 == approx(precision)


def test_a_test_set_leaves_every_level_a_row():
    document = table(X, X + NOISE, kind=RARE).edit(split=True)
    for seed in range(30):
        source = make_source(document.edit(seed=seed))
        assert (len(source.test), set(source.train.x[:, 1])) == (6, {0, 1, 2})
    with pytest.raises(InputError, match="none can be held out"):
        make_source(table(X[:3], NOISE[:3], kind=["a", "b", "c"]).edit(split=True))


def test_noise_beside_a_huge_offset_is_not_rounding():
    small = 1e-3 * (X + NOISE)
    analysis = analysed(table(X, 1e11 + small), method="parametric", runs=4000)
    expected, found = ols(X, small), answer(analysis, 5)
    error = expected.get_prediction([1, 5]).se_mean[0]
    assert found.quoted.mean_response.sd == approx(error, rel=0.02)
    assert found.simulated.mean_response.sd == approx(error, rel=0.1)
    assert coefficient(analysis, 1).simulated.sd == approx(expected.bse[1], rel=0.1)


def test_bias_beside_a_huge_offset_is_not_rounding():
    analysis = analysed(Document(), truth="1000000000 + 0.0001*x^2", noise=1e-4)
    x = np.linspace(0, 4, 50)
    bias = 1e-4 * (np.polyval(np.polyfit(x, x * x, 1), 4) - 16)
    assert answer(analysis, 4).split.bias == approx(bias**2, rel=0.05)


def test_a_held_out_miss_beside_a_huge_offset_is_not_rounding():
    x = np.arange(10.0)
    document = table(x, 1e9 + x + 0.25 * (x == 3)).edit(excluded=[3])
    ((_, figures),) = row_figures(Analyser().infer(document), document.table, np.arange(10))
    assert figures[:, 1] == approx(0.25 * (x == 3), abs=1e-6)


@pytest.mark.parametrize("solver", ["qr", "gd"])
def test_runs_of_an_exact_fit_on_years_keep_its_digits(solver):
    years = 1990 + np.arange(30)
    analysis = analysed(table(years, (years - 2000) ** 2 + 3), degree=6, solver=solver, runs=200)
    runs = [coefficient(analysis, index).simulated for index in range(7)]
    assert [each.mean for each in runs] == approx([4_000_003, -4000, 1, 0, 0, 0, 0], rel=1e-12)
    assert all(each.is_certain for each in runs)


@pytest.mark.parametrize("rows", [3, 6, 30])
def test_log_y_has_the_lognormal_mean_and_sd(rows):
    x, logs = X[:rows], 2 + 0.1 * X[:rows] + 0.4 * NOISE[:rows]
    analysis = analysed(table(x, np.exp(logs)), log_y=True, interval="classical", runs=1)
    expected, found = ols(x, logs).get_prediction([1, 1.5]), answer(analysis, 1.5).quoted
    for ours, sd in (
        (found.mean_response, expected.se_mean),
        (found.new_observation, expected.se_obs),
    ):
        law = stats.lognorm(sd[0], scale=np.exp(expected.predicted_mean[0]))
        assert (ours.mean, ours.sd) == approx((law.mean(), law.std()))


def test_an_adaptive_log_y_has_about_the_smearing_mean():
    logs = 0.1 * X + 0.3 * NOISE + 4 * (np.arange(30) == 12)
    analysis = analysed(table(X, np.exp(logs)), log_y=True, interval="adaptive", runs=1)
    line = ols(X, logs)
    smeared = np.exp(line.predict([1, 5.5])[0] + line.resid).mean()
    assert answer(analysis, 5.5).quoted.new_observation.mean == approx(smeared, rel=0.4)


@pytest.mark.parametrize(("rows", "settles"), [(3, False), (4, False), (5, True)])
def test_runs_have_no_sd_where_students_t_has_none(rows, settles):
    result = simulate_result(analysed(table(X[:rows], NOISE[:rows]), method="posterior", cursor=1))
    spreads = [*result["coefficients"], result["predictions"][0]["new_observation"]]
    assert np.isfinite(stats.t(rows - 2).std()) == settles
    assert [np.isfinite(spread["sd"]) for spread in spreads] == [settles] * 3
    assert np.isfinite([spread["p90"] for spread in spreads]).all()
    assert ("no-moments" in [notice["code"] for notice in result["notices"]]) != settles


@pytest.mark.parametrize("log_y", [False, True])
def test_more_points_also_pin_down_the_noise(log_y):
    x, y, back = X[::6], 3 + NOISE[::6], np.exp if log_y else np.asarray
    found = answer(analysed(table(x, back(y)), log_y=log_y, runs=1), 8)
    # The same rows four times over, with the noise SD that was estimated.
    line = ols(x, y)
    more = ols(np.tile(x, 4), np.tile(line.fittedvalues + line.resid * np.sqrt(18 / 12), 4))
    assert more.scale == approx(line.scale)
    expected = np.ptp(back(more.get_prediction([1, 8]).conf_int(obs=True, alpha=0.2)))
    assert found.widths(np.array([4.0]))[0] == approx(expected)


@pytest.mark.parametrize("noise", [0, 20])
def test_the_gain_from_more_points_holds_with_outliers(noise):
    few, many = (
        answer(analysed(Document(), noise=noise, outliers=5, points=points, runs=20_000), 5)
        for points in (50, 200)
    )
    width = np.ptp(many.quoted.new_observation.cases)
    assert few.widths(np.array([4.0]))[0] == approx(width, rel=0.04)


def test_what_no_run_did_is_not_called_impossible():
    assert stats.binomtest(0, 1000, alternative="less").proportion_ci().high == approx(0.003, 0.01)
    assert [chance(0, 1000), chance(1, 1000), chance(0)] == ["under 0.3%", "over 99.7%", "0%"]
    analysis = analysed(Document(), threshold=500, cursor=5, runs=1000)
    assert answer(analysis, 5).quoted.new_observation.chance == "under 0.3%"
    assert simulate_text(analysis, simulate_result(analysis)).count("under 0.3%") == 2
    certain = analysed(Document(), threshold=500, noise=0)
    assert answer(certain, 5).quoted.new_observation.chance == "0%"


def test_card_list_and_command_agree_on_what_repeated_samples_cover():
    analysis = analysed(Document(), spacing="redrawn", cursor=0, listed=[5], runs=50)
    assert analysis.fit.data.x.min() > 0
    assert answer(analysis, 0).beyond == ""
    assert [*map(bool, predict(analysis, np.array([[0.0], [5.0]])).beyond)] == [False, True]
    assert [notice["message"][:8] for notice in simulate_result(analysis)["notices"]] == [
        "At x = 5"
    ]


def test_a_prior_too_weak_to_spare_a_row_gives_no_range():
    analysis = analysed(table(X[:3], NOISE[:3]), solver="map", degree=2, ridge=1e-7)
    assert (analysis.runs, answer(analysis, 1).quoted.new_observation) == (None, None)
    assert "no-residual-df" in [notice.code for notice in analysis.fit.notices]


def test_a_log_y_that_has_all_but_vanished_has_no_density():
    shares = 0.1, 0.5, 0.9
    assert from_draws(np.exp(NOISE - 720), shares).curve is None
    assert from_quantiles(lambda at: np.exp(stats.norm.ppf(at) - 720), shares).curve is None


def test_far_tails_get_fewer_digits():
    draws = np.random.default_rng(0).normal(size=(400, 5000))
    far, near = np.quantile(draws, [0.005, 0.1], axis=1).std(axis=1)
    errors = [case_error(1, 5000, (low, 0.5, 1 - low)) for low in (0.005, 0.1)]
    assert errors[0] / errors[1] == approx(far / near, rel=0.15)
