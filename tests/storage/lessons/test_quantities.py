import math

import pytest

from linreg_gui.engine.messages import InputError
from linreg_gui.storage.lessons.quantities import read_claim, read_text

VALUES = {"slope": 3.14159, "before.slope": -2.0, "inside": 0.812, "noise": 0.0, "truth": math.nan}


@pytest.mark.parametrize(
    ("source", "written"),
    [
        ("{slope} {slope:5} {inside:%}", "3.14 3.1416 81%"),
        ("{slope - before.slope}, {slope*-2:1}", "5.14, −6"),
        ("{truth} {slope / noise}", "— —"),
        ("{{slope}} {{{slope}}}", "{slope} {3.14}"),
        ("<b>a</b> %s\n   b", "<b>a</b> %s b"),
        ("{rmse}", "…"),
    ],
)
def test_text_quotes_numbers(source, written):
    assert read_text(source).write(VALUES) == written


@pytest.mark.parametrize(
    "source",
    ["{slope.real}", "{slope!r}", "{slope[0]}", "{}", "{slope:>99999}", "{open('x')}", "a {", "}"],
)
def test_braces_hold_quantities_and_nothing_else(source):
    with pytest.raises(InputError):
        read_text(source)


@pytest.mark.parametrize(
    ("source", "holds"),
    [
        ("3 < slope < 4", True),
        ("3 < slope < 3.1", False),
        ("slope > 0 > before.slope", True),
        ("before.slope > slope", False),
        ("slope = 3 within 0.15", True),
        ("slope = 3.3 within 0.15", False),
        ("slope = 3", False),
        ("noise = 0", True),
        ("slope / before.slope < −1.5", True),
        ("truth < 1", False),
        ("truth = truth within 1e9", False),
    ],
)
def test_claims(source, holds):
    assert read_claim(source).holds(VALUES) is holds


@pytest.mark.parametrize(
    "source", ["1 < slope > 2", "slope < 3 within 1", "slope = 3 within noise", "slope <= 3", "= 3"]
)
def test_an_unclear_claim_is_refused(source):
    with pytest.raises(InputError):
        read_claim(source)
