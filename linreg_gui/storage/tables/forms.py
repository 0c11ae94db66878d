"""What a single cell can be, before its column has decided how it is read."""

from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from linreg_gui.engine.arrays import Flags, Floats

Bytes = NDArray[np.uint8]


class Form(IntEnum):
    EMPTY = 0
    GAP = 1  # A word for "no value", such as n/a.
    TEXT = 2
    NUMBER = 3  # The same with either decimal mark.
    POINT = 4  # A number only if the decimal mark is a point.
    COMMA = 5
    POINT_OR_GROUP = 6  # Such as 1.286. Its value is that of the decimal reading.
    COMMA_OR_GROUP = 7
    TIME = 8  # The same in either date order.
    DAY_FIRST = 9
    MONTH_FIRST = 10
    EITHER_FIRST = 11  # Such as 03/04/2024. Its value is that of the day-first reading.


def has_value(forms: Bytes) -> Flags:
    return forms >= Form.NUMBER


class Recipe(NamedTuple):
    """How to read all cells of one shape, a shape being a cell with its digits set to 0."""

    # (n, length) characters -> (n,) values, NaN where impossible, and their forms.
    read: Callable[[Bytes], tuple[Floats, Bytes | Form]]
    unit: str = ""


def whole_numbers(characters: Bytes) -> Floats:
    """(n, d) digits -> (n,) the numbers that they spell, exactly for d up to 15."""
    powers = (10 ** np.arange(characters.shape[1])[::-1]).astype(np.float64)
    return (characters - np.uint8(ord("0"))).astype(np.float64) @ powers
