import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy import stats

from linreg_gui.engine.dataset import Predictor
from linreg_gui.engine.intervals.predictive import make_predictive
from tests.engine.intervals.cases import (
    GROUP,
    INTERVALS,
    MODELS,
    SHARES,
    column,
    fitted,
    funnel,
)

EXTREMES = np.concatenate([[1e-300, 1e-12], np.linspace(0.001, 0.999, 199), [1 - 1e-16]])
X = np.linspace(1, 10, 100)


def ideal(shape, rows=100):
    """Noise with exactly this shape, and no trend in its size."""
    return shape.ppf((np.arange(rows) * 61 % rows + 0.5) / rows)


@pytest.mark.parametrize("power", [0, 1, 2])
def test_classical_equals_statsmodels(power):
    rng = np.random.default_rng(power)
    x, at = rng.uniform(1, 10, (30, 2)), rng.uniform(3, 8, (5, 2))
    y, weights = rng.normal(x @ [1, 2]), x[:, 0] ** -power
    peer = sm.WLS(y, sm.add_constant(x), weights).fit()
    expected = peer.get_prediction(sm.add_constant(at), weights=at[:, 0] ** -power)
    ours = make_predictive(fitted(x, y, weights if power else None), "classical")
    assert ours.mean_response(at, SHARES[::2]) == pytest.approx(expected.conf_int(alpha=0.2))
    assert ours.new_observation(at, SHARES[::2]) == pytest.approx(expected.conf_int(True, 0.2))


@pytest.mark.parametrize(
    ("noise", "kind", "words"),
    [
        (ideal(stats.norm), "classical", "look normal"),
        (ideal(stats.norm) * X, "adaptive", "grows with x"),
        (ideal(stats.norm) / X, "adaptive", "shrinks with x"),
        (ideal(stats.norm) * (0.5 + abs(X - 5.5)), "adaptive", "varies with x"),
        (ideal(stats.expon), "adaptive", "skewed to the high side"),
        (-ideal(stats.expon), "adaptive", "skewed to the low side"),
        (ideal(stats.t(2.5)), "adaptive", "heavy tails"),
        (ideal(stats.uniform), "adaptive", "short tails"),
    ],
)
def test_auto_says_what_it_took_and_why(noise, kind, words):
    fit = fitted(X, X + noise)
    auto = make_predictive(fit, "auto")
    assert auto.kind == kind
    assert words in auto.reason
    assert len(auto.reason) < 90
    asked = make_predictive(fit, kind).new_observation(column(2, 12), SHARES)
    assert np.array_equal(auto.new_observation(column(2, 12), SHARES), asked)


def test_the_spread_is_found_along_the_right_predictor_and_level():
    rng = np.random.default_rng(0)
    x = np.column_stack([rng.uniform(1, 10, (1500, 2)), np.arange(1500) % 3])

    def sd(x):
        return x[:, 1] * np.where(x[:, 2] == 1, 8, 1)

    predictors = Predictor("x"), Predictor("z"), GROUP
    ours = make_predictive(fitted(x, rng.normal(x[:, 0], sd(x)), None, predictors), "auto")
    at = np.array([[5, 2, 0], [2, 9, 0], [9, 2, 1], [5, 9, 1], [5, 5, 2.0]])
    assert ours.noise_sd(at) == pytest.approx(sd(at), rel=0.15)
    assert "differs by group" in ours.reason


@pytest.mark.parametrize("model", MODELS.values(), ids=MODELS)
@pytest.mark.parametrize("interval", INTERVALS)
def test_scaling_the_weights_changes_nothing(model, interval):
    x, y = funnel(40)
    weights = np.random.default_rng(1).uniform(1, 3, 40) / x
    first, second = (
        make_predictive(fitted(x, y, weights * factor, **model), interval) for factor in (1, 1e9)
    )
    at = column(0, 2, 9, 15)
    for answer in ("mean_response", "new_observation"):
        expected = getattr(first, answer)(at, SHARES)
        assert getattr(second, answer)(at, SHARES) == pytest.approx(expected, rel=1e-4)


def test_weights_by_group_carry_over_to_a_new_observation():
    x = np.arange(30) % 3
    weights = np.array([1, 4, 100.0])[x]
    fit = fitted(x, ideal(stats.norm, 30) / np.sqrt(weights), weights, [GROUP])
    sd = make_predictive(fit, "classical").noise_sd(column(0, 1, 2))
    assert sd == pytest.approx(fit.residual_sd / np.array([1, 2, 10]))


@pytest.mark.parametrize("interval", ["classical", "adaptive"])
def test_weights_unrelated_to_x_give_the_average_variance(interval):
    rng = np.random.default_rng(0)
    x, weights = np.linspace(1, 10, 4000), rng.choice([1, 1 / 9], 4000)
    ours = make_predictive(fitted(x, rng.normal(x, weights**-0.5), weights), interval)
    assert ours.noise_sd(column(2, 9)) == pytest.approx([5**0.5] * 2, rel=0.08)


@pytest.mark.parametrize("unit", [1e-120, 1e120])
def test_units_of_x_and_y_do_not_matter(unit):
    x, y = funnel()
    expected = make_predictive(fitted(x, y), "auto").new_observation(column(2, 9, 20), SHARES)
    moved = make_predictive(fitted(1.7e9 + 3600 * x, y * unit), "auto")
    assert moved.new_observation(1.7e9 + 3600 * column(2, 9, 20), SHARES) / unit == pytest.approx(
        expected
    )


def test_log_y_answers_on_the_log_scale():
    x, y = funnel()
    plain, logged = fitted(x, y), fitted(x, np.exp(y), log_y=True)
    expected = make_predictive(plain, "auto").new_observation(column(3), SHARES)
    assert make_predictive(logged, "auto").new_observation(column(3), SHARES) == pytest.approx(
        expected
    )


def test_past_the_data_a_growing_spread_goes_on_and_a_shrinking_one_is_held():
    sd = make_predictive(fitted(*funnel(5000)), "auto").noise_sd(column(-1e6, 1, 20, 1e6))
    assert sd == pytest.approx([1, 1, 20, 1e6], rel=0.2)
    assert sd[0] == sd[1]


@pytest.mark.parametrize("interval", ["classical", "adaptive"])
def test_drawn_noise_agrees_with_the_quantiles(interval):
    rng = np.random.default_rng(0)
    x = np.linspace(1, 10, 200)
    ours, at = make_predictive(fitted(x, x * rng.exponential(size=200)), interval), column(7)
    noise = ours.noise_sd(at) * ours.draw_noise(rng, 200_000)
    drawn = rng.normal(ours.fit.curve(at), ours.model_sd(at), 200_000) + noise
    below = (drawn[:, None] < ours.new_observation(at, SHARES)).mean(axis=0)
    assert below == pytest.approx(SHARES, abs=0.01)
    assert noise.std() == pytest.approx(ours.noise_sd(at)[0], rel=0.1)


def test_skewed_noise_lies_above_a_median_fit_on_average():
    x = np.linspace(1, 10, 1000)
    fit = fitted(x, x + ideal(stats.expon, 1000), **MODELS["laplace"])
    mean = make_predictive(fit, "auto").noise_mean(column(5))
    assert mean == pytest.approx([1 - np.log(2)], abs=0.03)


@pytest.mark.parametrize("model", ["laplace", "t"])
def test_one_wild_value_leaves_a_robust_fits_range_alone(model):
    x = np.linspace(1, 10, 40)
    y = x + np.random.default_rng(0).permutation(ideal(stats.norm, 40))
    y[30] = 1e4
    ours, at = make_predictive(fitted(x, y, **MODELS[model]), "auto"), column(2, 5, 8)
    assert ours.new_observation(at, SHARES) - at == pytest.approx(
        np.tile(stats.norm.ppf(SHARES), (3, 1)), abs=1
    )


def test_tails_go_on_past_the_most_extreme_residuals():
    ours = make_predictive(fitted(X, X + ideal(stats.expon)), "adaptive")
    low, high = ours.new_observation(column(5.5), np.array([1e-4, 1 - 1e-4]))[0] - 5.5
    assert -0.5 < low < 0
    assert high == pytest.approx(stats.expon.isf(1e-4), rel=0.15)


@pytest.mark.parametrize("interval", INTERVALS)
def test_an_exact_fit_has_no_width_and_two_points_have_no_range(interval):
    exact = make_predictive(fitted(X, 1 + 2 * X), interval)
    assert exact.new_observation(column(20), EXTREMES) == pytest.approx(41)
    assert "exact" in exact.reason
    bare = make_predictive(fitted([1, 2], [3, 7]), interval)
    assert np.isnan(bare.new_observation(column(3), SHARES)).all()
    assert np.isnan(bare.mean_response(column(3), SHARES)).all()
    assert "no rows to spare" in bare.reason


@pytest.mark.parametrize("interval", INTERVALS)
def test_a_diverged_fit_has_no_range(interval):
    ours = make_predictive(fitted(*funnel(), solver="gd", rate=1e3), interval)
    assert np.isnan(ours.new_observation(column(3, 30), SHARES)).all()
    assert "failed" in ours.reason


def test_too_few_rows_fall_back_and_say_so():
    ours = make_predictive(fitted(*funnel(9)), "adaptive")
    assert ours.kind == "classical"
    assert "too few rows" in ours.reason


def test_a_row_of_leverage_one_is_left_out_and_keeps_its_uncertainty():
    noise = ideal(stats.norm, 40)
    ours = make_predictive(fitted([1] * 40 + [4], [*noise, 50]), "adaptive")
    assert "1 row of leverage 1" in ours.reason
    assert len(ours.reason) < 90
    assert ours.model_sd(column(1, 4)) == pytest.approx([40**-0.5, 1], rel=0.15)


@given(
    seed=st.integers(0, 10**6),
    rows=st.integers(8, 60),
    degree=st.integers(0, 3),
    intercept=st.booleans(),
    weighted=st.booleans(),
    model=st.sampled_from(list(MODELS)),
)
def test_quantiles_are_finite_and_rise(seed, rows, degree, intercept, weighted, model):
    rng = np.random.default_rng(seed)
    x = np.column_stack([np.ceil(rng.lognormal(0, 2, rows)), rng.choice(3, rows, p=[0.9, 0.1, 0])])
    y = np.round(rng.standard_cauchy(rows) * rng.choice([0.1, 10]))
    weights = rng.lognormal(0, 2, rows) if weighted else None
    predictors = Predictor("x"), GROUP
    fit = fitted(x, y, weights, predictors, degree=degree, intercept=intercept, **MODELS[model])
    assume(np.isfinite(fit.root).all())
    at = np.array([[1, 0], [2.5, 1], [-1e6, 2], [1e6, 0]])
    for interval in INTERVALS:
        ours = make_predictive(fit, interval)
        for answer in (ours.mean_response(at, EXTREMES), ours.new_observation(at, EXTREMES)):
            assert np.isfinite(answer).all()
            assert (np.diff(answer) >= -1e-12 * np.abs(answer[:, 1:])).all()


def test_a_descent_that_stopped_short_has_no_range_and_says_why():
    ours = make_predictive(fitted(*funnel(), solver="gd", rate=1e-3, steps=2), "auto")
    assert np.isnan(ours.new_observation(column(3), SHARES)).all()
    assert "no standard errors" in ours.reason
