import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from linreg_gui.engine.dataset import Predictor
from linreg_gui.engine.intervals.extrapolation import extrapolation
from tests.engine.intervals.cases import GROUP, column, fitted, funnel


def test_the_predictor_that_is_out_of_range_is_named():
    reasons = extrapolation(fitted(*funnel()), column(0.9, 1, 10, 11))
    beyond = "This lies beyond the data, where x runs from 1 to 10."
    assert reasons == [beyond, "", "", beyond]


def test_timestamps_keep_enough_digits():
    x, y = funnel()
    assert "1,700,000,010" in extrapolation(fitted(x + 1.7e9, y), column(0))[0]


def test_a_combination_that_the_data_lacks_is_marked():
    x, y = funnel()
    fit = fitted(np.column_stack([x, x + np.sin(7 * x)]), y)
    along, across, beyond = extrapolation(fit, np.array([[8, 8.2], [2, 9], [5, 40]]))
    assert not along
    assert "combination" in across
    assert "where z runs" in beyond


def test_a_repeated_predictor_must_agree_with_the_one_that_it_repeats():
    x, y = funnel()
    fit = fitted(np.column_stack([x, x + 273.15]), y)
    same, different = extrapolation(fit, np.array([[5, 278.15], [5, 279]]))
    assert not same
    assert "combination" in different


def test_levels_have_their_own_ranges_and_partners():
    x, y = funnel()
    predictors = Predictor("x"), GROUP, Predictor("site", ("north", "south"))
    site = (x > 5) & (np.arange(100) % 2 == 0)
    fit = fitted(np.column_stack([x, x > 4, site]), y, None, predictors)
    at = np.array([[7, 1, 1], [7, 0, 0], [7, 2, 0]])
    inside, wrong_range, absent = extrapolation(fit, at)
    assert not inside
    assert "group “a”, where x runs from 1 to 4" in wrong_range
    assert absent == "No fitted row has group “c”."
    pairs = fitted([[0, 0], [1, 0], [1, 1]] * 2, y[:6], None, predictors[1:])
    assert "both group “a” and site “south”" in extrapolation(pairs, np.array([[0, 1.0]]))[0]


@given(st.integers(0, 10**6), st.integers(2, 40), st.sampled_from([0, 1e9]))
def test_no_row_of_the_data_is_marked(seed, rows, offset):
    rng = np.random.default_rng(seed)
    first = offset + rng.lognormal(size=rows)
    others = [first * 1.8 + 32, np.full(rows, 0.1), rng.normal(size=rows), rng.choice(3, rows)]
    x = np.column_stack([first, *others])
    fit = fitted(x, rng.normal(size=rows), None, [*map(Predictor, "xzuv"), GROUP])
    assert not any(extrapolation(fit, x))
    assert not any(extrapolation(fit, row[None])[0] for row in x)
