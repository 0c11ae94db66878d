import numpy as np
import pytest

from linreg_gui.engine.intervals.batch import Intervals
from linreg_gui.engine.intervals.predictive import make_predictive
from linreg_gui.engine.intervals.samples import least_squares_samples
from linreg_gui.engine.intervals.shape import shape_scores
from linreg_gui.engine.model import Model
from linreg_gui.engine.solvers import solve
from linreg_gui.engine.solvers.problem import Problem, make_design
from tests.benchmarks.coverage import CORE, TARGETS, Case, simulate, tails
from tests.engine.intervals.cases import INTERVALS, SHARES, column, fitted, funnel


def batch(x, y, weights=None):
    problem = Problem(make_design(fitted(*funnel()).basis, x[..., None], weights), y)
    return Intervals(least_squares_samples(problem, solve(problem, Model())))


@pytest.mark.parametrize("case", [*map(Case, TARGETS), Case("normal", rows=10)], ids=str)
def test_auto_leaves_8_to_12_percent_in_each_tail(case):
    rng = np.random.default_rng(5)
    assert tails(case, simulate(case, 4000, rng), "auto", rng) == pytest.approx(10, abs=2)


def test_the_mean_response_survives_uneven_spread():
    rng, case = np.random.default_rng(5), Case(CORE[3])
    intervals = simulate(case, 4000, rng)
    assert tails(case, intervals, "auto", rng, mean=True) == pytest.approx(10, abs=2)
    assert tails(case, intervals, "classical", rng, mean=True)[0].max() < 5


@pytest.mark.parametrize("case", [Case("normal", 40), Case("normal", predictors=4)], ids=str)
def test_auto_mostly_stays_classical_when_the_textbook_is_right(case):
    assert simulate(case, 1000, np.random.default_rng(5)).adapts("auto").mean() < 0.22


@pytest.mark.parametrize("rows", [10, 200])
def test_shape_scores_are_standard_under_normal_noise(rows):
    ordered = np.sort(np.random.default_rng(0).normal(size=(5000, rows)))
    for scores in shape_scores(ordered, np.full((5000, 1), rows)):
        assert (scores.mean(), scores.std()) == pytest.approx((0, 1), abs=0.07)


@pytest.mark.parametrize("stacked", [False, True])
@pytest.mark.parametrize("interval", INTERVALS)
def test_each_sample_gets_the_interval_that_it_would_get_alone(stacked, interval):
    rng = np.random.default_rng(0)
    x = rng.uniform(1, 10, (8, 40) if stacked else 40)
    y = 2 * x + rng.normal(size=(8, 40)) * x ** np.linspace(0, 1, 8)[:, None]
    y[3] = 5.0
    at = rng.uniform(-2, 13, (8, 3, 1))
    intervals = batch(x, y)
    for index in range(8):
        alone = make_predictive(fitted(x[index] if stacked else x, y[index]), interval)
        for answer in ("mean_response", "new_observation"):
            together = getattr(intervals, answer)(interval, at, SHARES)[index]
            assert together == pytest.approx(getattr(alone, answer)(at[index], SHARES))
    assert set(intervals.adapts("auto")) == {False, True}


def test_a_degenerate_sample_is_nan_and_spoils_no_other():
    x, y = funnel(30)
    intervals = batch(np.stack([x, np.full(30, 4.0)]), np.stack([y, y]))
    good, bad = intervals.new_observation("adaptive", column(3), SHARES)
    alone = make_predictive(fitted(x, y), "adaptive")
    assert good == pytest.approx(alone.new_observation(column(3), SHARES))
    assert np.isnan(bad).all()
