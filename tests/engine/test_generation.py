from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from linreg_gui.engine.document import Document
from linreg_gui.engine.generation.experiment import Experiment
from linreg_gui.engine.generation.noise import NOISE_SHAPES
from linreg_gui.engine.generation.polynomial import parse_polynomial
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.source import make_source


def experiment(**settings):
    return Experiment(Document().edit(**settings).recipe, seed=1)


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("4 + 3x", {(): 4, (0,): 3}),
        ("y = 2(x − 3)", {(): -6, (0,): 2}),
        ("-x^2", {(0, 0): -1}),
        ("0,5x² + 1e-3*X**3", {(0, 0): 0.5, (0, 0, 0): 0.001}),
        ("(x+1)(x-1)/2", {(): -0.5, (0, 0): 0.5}),
        ("x1 x2 - 2x₂", {(0, 1): 1, (1,): -2}),
        ("x - x", {}),
    ],
)
def test_polynomials(text, terms):
    assert parse_polynomial(text) == terms


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("sin(x)", "“sin”"),
        ("exp(x)", "“exp”"),
        ("4 +", "unfinished"),
        ("(x", "never closed"),
        ("1/x", "divided only"),
        ("x^0.5", "whole number"),
        ("x^20 x", "degree 20"),
        ("2 3", "“3”"),
        ("(9e300)^2", "too large"),
        ("(" * 150 + "x" + ")" * 150, "too many brackets"),
    ],
)
def test_a_bad_curve_gets_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_polynomial(text)


@given(st.text("x012.,e+-*/^()² ", max_size=24) | st.text(max_size=12))
def test_any_text_gives_finite_terms_or_a_message(text):
    with suppress(InputError):
        assert np.isfinite(list(parse_polynomial(text).values())).all()


@given(st.lists(st.integers(-9, 9), min_size=1, max_size=5))
def test_a_product_of_roots_expands_as_numpy_does(roots):
    found = parse_polynomial("".join(f"(x - {root})" for root in roots))
    expected = np.polynomial.polynomial.polyfromroots(roots)
    assert [found.get((0,) * power, 0) for power in range(len(expected))] == expected.tolist()


_LAWS = {
    "normal": stats.norm(0, 3),
    "uniform": stats.uniform(-3 * 3**0.5, 6 * 3**0.5),
    "heavy": stats.t(3, 0, 3**0.5),
    "skewed": stats.expon(-3, 3),
}


@pytest.mark.parametrize("shape", NOISE_SHAPES)
def test_noise_follows_its_law_with_the_set_sd(shape):
    assert (_LAWS[shape].mean(), _LAWS[shape].std()) == pytest.approx((0, 3))
    noise = experiment(noise=3, noise_shape=shape).draw_noise(0, (20_000,))
    assert stats.kstest(noise, _LAWS[shape].cdf).pvalue > 0.001


def test_outliers_come_at_their_rate_and_count_in_the_sd():
    made = experiment(noise=2, outliers=10)
    noise = made.draw_noise(0, (400_000,))
    assert np.mean(noise != experiment(noise=2).draw_noise(0, (400_000,))) == pytest.approx(
        0.1, abs=0.002
    )
    assert noise.std() == pytest.approx(made.noise_sd(np.array([2.0])), rel=0.01)


def test_spread_can_be_proportional_to_x():
    x = np.array([[1.0], [5.5], [10], [12]])
    np.testing.assert_allclose(
        experiment(x_from=1, x_to=10, growth=10, noise=5.5).noise_sd(x), x[:, 0]
    )


def test_more_points_keep_the_earlier_ones():
    few, more = (experiment(points=n, spacing="random").sample() for n in (20, 30))
    assert (more.y[:20] == few.y).all()


def test_a_split_is_seeded_and_shares_out_every_row():
    first, again, other = (make_source(Document().edit(split=True, seed=s)) for s in (1, 1, 2))
    assert sorted([*first.train.rows, *first.test.rows]) == list(range(50))
    assert len(first.test) == 10
    assert first.test.rows.tolist() == again.test.rows.tolist() != other.test.rows.tolist()


def test_a_curve_that_overflows_is_refused():
    with pytest.raises(InputError, match="too large"):
        experiment(truth="x^20", x_to=1e15)
