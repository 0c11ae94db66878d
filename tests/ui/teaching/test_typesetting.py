import math
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linreg_gui.engine.messages import InputError
from linreg_gui.storage.lessons.formula import read_formula
from linreg_gui.ui.teaching.typesetting import set_formula

pytestmark = pytest.mark.usefixtures("qapp")


def box(source):
    return set_formula(read_formula(source), {"slope": 2.5})


def test_parts_stand_where_a_reader_expects_them():
    x = box("x")
    assert box("x^2").top < x.top - 20
    assert box("x_2").bottom > x.bottom + 10
    assert box("x_2^2").width == pytest.approx(box("x^2").width)
    assert box(r"\hat{x}").top < box(r"\bar{x}").top < x.top - 10
    fraction = box(r"\frac{xx}{x}")
    assert fraction.top < x.top - 30
    assert fraction.bottom > 30
    assert fraction.width < box("xxx").width
    for around in (r"(\frac{xx}{x})", r"\sqrt{\frac{xx}{x}}"):
        assert box(around).top < fraction.top
        assert box(around).bottom > fraction.bottom
    assert box(r"\sum_i^n").width == box(r"\sum").width
    assert box(r"x \\ x").bottom > 60


def test_variables_slant_and_signs_are_spaced_by_their_use():
    upright, italic = (box(each).outline.boundingRect() for each in (r"\text{l}", "l"))
    assert italic.width() > upright.width() + 10
    assert box("x - x").width > box("-xx").width + 30


def test_a_live_number_is_set_like_a_typed_one():
    assert box(r"\value{slope * 2}").outline == box("5").outline


@pytest.mark.parametrize("source", ["(x", "x)", "^2", "x^", "x^2^3", r"\frac{1}", r"\text", "\\"])
def test_a_broken_formula_is_refused(source):
    with pytest.raises(InputError):
        read_formula(source)


PIECES = [*"{}{}()[]|^_x2=-, \\", "{}", r"\\", r"\frac", r"\sqrt", r"\hat", r"\sum", r"\text"]
PIECES += [r"\value", "{slope}", r"\left", r"\quad", r"\}"]


@settings(max_examples=600)
@given(st.lists(st.sampled_from(PIECES), max_size=9))
def test_any_formula_is_set_or_refused(pieces):
    with suppress(InputError):
        made = box("".join(pieces))
        assert math.isfinite(made.width + made.top + made.bottom)
