import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import stats

from linreg_gui.engine.dataset import Clock, Predictor
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.points import read_point, read_points
from linreg_gui.engine.summaries.cloud import make_cloud
from linreg_gui.engine.summaries.distribution import from_draws, from_quantiles

DECILES = (0.1, 0.5, 0.9)


@given(arrays(float, st.integers(2, 300), elements=st.floats(-1e9, 1e9).map(lambda v: round(v, 6))))
def test_draws_are_summarised_as_numpy_would(values):
    found = from_draws(values.copy(), DECILES, threshold=0.0)
    assert found.cases == pytest.approx(np.quantile(values, DECILES), abs=1e-6)
    assert (found.mean, found.sd) == pytest.approx((values.mean(), values.std(ddof=1)), abs=1e-5)
    assert found.above == pytest.approx(np.mean(values > 0))
    assert found.span[0] < found.span[1]
    assert found.is_certain or len(found.bars[1]) < 200


def test_bars_and_curve_are_densities():
    found = from_draws(np.random.default_rng(0).normal(1e6, 3, 200_000), DECILES)
    edges, heights = found.bars
    assert heights @ np.diff(edges) == pytest.approx(1, abs=0.002)
    assert found.curve[1] == pytest.approx(stats.norm(1e6, 3).pdf(found.curve[0]), abs=0.003)


def test_wild_draws_do_not_squash_the_histogram():
    found = from_draws(stats.cauchy.rvs(size=100_000, random_state=0), DECILES)
    assert np.ptp(found.span) < 30


def test_a_formula_gives_its_own_curve_and_chance():
    law = stats.gamma(4)
    found = from_quantiles(law.ppf, DECILES, threshold=9)
    assert (found.mean, found.sd, found.above) == pytest.approx((4, 2, law.sf(9)), rel=1e-3)
    assert found.curve[1] == pytest.approx(law.pdf(found.curve[0]), abs=0.003)


def test_what_is_undefined_is_none():
    assert from_draws(np.array([1, np.nan]), DECILES) is None
    assert from_quantiles(lambda shares: shares * np.nan, DECILES) is None


def test_a_large_cloud_has_few_dots_but_keeps_its_outliers():
    x, y = np.random.default_rng(0).normal(size=(2, 500_000))
    x[123], y[123] = 9, -9
    cloud = make_cloud(x, y, ((-10, 10), (-10, 10)))
    assert len(cloud.index) <= 3000
    assert 123 in cloud.index
    zoomed = make_cloud(x, y, ((0, 0.1), (0, 0.1)))
    assert zoomed.shade is None
    assert (
        zoomed.index.tolist()
        == np.flatnonzero((x >= 0) & (x < 0.1) & (y >= 0) & (y < 0.1)).tolist()
    )


ONE = (Predictor("depth"),)
SEVERAL = (
    Predictor("a, b"),
    Predictor("kind", ("p", "q, r")),
    Predictor("day", clock=Clock(0, "days", 86400)),
)


@pytest.mark.parametrize(
    "text", ["1; 2,5;4", "1, 2.5, 4", "Depth\r\n1\r\n2.5\r\n4\r\n", "1\t2.5\t4"]
)
def test_lists_of_places(text):
    assert read_points(text, ONE) == tuple((("depth", value),) for value in (1, 2.5, 4))


def test_a_place_may_hold_commas_levels_and_dates():
    expected = (("a, b", 0.5), ("kind", "q, r"), ("day", "1970-02-01"))
    assert read_point("A, B=0,5, kind=Q, R,day=1970-02-01", SEVERAL) == expected
    assert read_points("0.5\tq, r\t1970-02-01", SEVERAL) == (expected,)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("5", "which predictor"), ("kind=p,z=1", "not a predictor"), ("kind=z", "no value")],
)
def test_a_bad_place_gets_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_point(text, SEVERAL)
