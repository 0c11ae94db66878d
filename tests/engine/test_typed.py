import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from linreg_gui.engine.document import SETTINGS, Document
from linreg_gui.engine.figures import figure, figure_within, percent, round_step
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.typed import parse_number


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1e-3", 0.001),
        ("0,5", 0.5),
        ("0,435", 0.435),
        (" −2 ", -2),
        ("1.500", 1.5),
        ("1,000,000", 1e6),
        ("1.234,5", 1234.5),
        ("1,234.5", 1234.5),
        ("12 000", 12000),
        (".5", 0.5),
    ],
)
def test_numbers_as_people_type_them(text, value):
    assert parse_number(text) == value


def test_a_count_has_no_decimals_to_mistake_thousands_for():
    assert parse_number("1,000", whole=True) == parse_number("1.000", whole=True) == 1000


@pytest.mark.parametrize("text", ["", "nan", "inf", "1e999", "1,286", "1,2,3", "0x10", "5 kg"])
def test_what_is_no_one_number_is_refused(text):
    with pytest.raises(InputError):
        parse_number(text)


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_any_float_reads_back(value):
    assert parse_number(repr(value)) == value


_JUNK = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text("0123456789.,e-x^( ", max_size=9),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner, max_size=2)
    ),
    max_leaves=5,
)


@given(_JUNK)
def test_every_setting_keeps_a_value_that_it_accepts_again_or_says_why_not(value):
    for name in SETTINGS:
        try:
            document = Document().edit(**{name: value})
        except InputError:
            continue
        assert document.edit(**{name: document.get(name)}) == document


@pytest.mark.parametrize(
    ("written", "text"),
    [
        (figure(1234567.89), "1,234,568"),
        (figure(-0.000123456), "−0.0001235"),
        (figure(2.5e-9), "2.5e−9"),
        (figure(6.02214e23), "6.022e23"),
        (figure(math.nan), "—"),
        (figure_within(19.2871, 0.3), "19.3"),
        (figure_within(450_312.0, 1600), "450,000"),
        (figure_within(-0.004, 0.3), "0.0"),
        (figure_within(1_718_000_000.26, 0.1), "1,718,000,000.3"),
        (percent(0.9999), "over 99.9%"),
        (percent(0.004), "0.4%"),
    ],
)
def test_figures(written, text):
    assert written == text


@given(st.floats(-1e300, 1e300).filter(lambda value: abs(value) > 1e-300))
def test_a_figure_keeps_four_digits(value):
    assert float(figure(value).replace("−", "-").replace(",", "")) == pytest.approx(
        value, rel=6e-4, abs=0
    )


@given(st.floats(1e-200, 1e200))
def test_a_round_step_is_never_far_above(least):
    assert least <= round_step(least) <= 2.5 * least
