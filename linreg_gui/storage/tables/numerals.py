"""Numbers as files spell them: either decimal mark, thousands marks, signs and units."""

import re

import numpy as np

from linreg_gui.engine.arrays import Floats
from linreg_gui.storage.tables.forms import Bytes, Form, Recipe, whole_numbers
from linreg_gui.storage.tables.units import CURRENCY, UNIT

_NUMBER = re.compile(
    rf"""\s*'?(?P<before>[-+(]?\ *(?:(?P<currency>{CURRENCY})\ *[-+(]?\ *)?)
    (?P<digits>[.,]?0(?:[0.,'_]|\ (?=0))*)(?P<exponent>[eE][-+]?0+)?
    (?P<after>[-)]?\ *(?P<unit>{UNIT.replace(" ", "[ ]")})?[-)]?)\s*""",
    re.VERBOSE,
)
_UNGROUPED = re.compile(r"0*(?:(?P<mark>[.,])0*)?")
# Pairs before the last group are the Indian style: 12,34,567.
_GROUPED = re.compile(
    r"0{1,3}(?P<group>[., '_])(?:(?:000(?P=group))*|(?:00,)*)000(?:(?!(?P=group))(?P<mark>[.,])0*)?"
)
_TWO_WAYS = re.compile(r"0{1,3}[.,]000")
_SIGNS = {"": 1.0, "+": 1.0, "-": -1.0, "()": -1.0}
_EXACT_DIGITS = 15


def number_recipe(shape: str) -> Recipe | None:
    """How to read the cells of this shape, if they are numbers."""
    cell = _NUMBER.fullmatch(shape)
    if not cell:
        return None
    sign = _SIGNS.get(re.sub(r"[^-+()]", "", cell["before"] + cell["after"]))
    body = _UNGROUPED.fullmatch(cell["digits"]) or _GROUPED.fullmatch(cell["digits"])
    if sign is None or not body:
        return None
    start, end = cell.span("digits")
    mark = start + body.start("mark") if body["mark"] else end
    digits = [place for place in range(start, end) if shape[place] == "0"]
    decimals = sum(place > mark for place in digits)
    exponent = list(range(*cell.span("exponent")))
    two_ways = bool(_TWO_WAYS.fullmatch(cell["digits"])) and not exponent
    form = _form(body["mark"] if decimals else None, body.groupdict().get("group"))

    def read(characters: Bytes) -> tuple[Floats, Bytes | Form]:
        if exponent or len(digits) > _EXACT_DIGITS:
            values = _rounded(characters[:, digits + exponent], len(digits) - decimals)
        else:
            # Both are exact doubles, so their quotient is correctly rounded.
            values = whole_numbers(characters[:, digits]) / float(10**decimals)
        if not two_ways:
            return sign * values, form
        open_form = Form.POINT_OR_GROUP if form == Form.POINT else Form.COMMA_OR_GROUP
        leading_zero = characters[:, start] == ord("0")
        return sign * values, np.where(leading_zero, form, open_form).astype(np.uint8)

    return Recipe(read, " ".join(filter(None, (cell["currency"], cell["unit"]))))


def _form(mark: str | None, group: str | None) -> Form:
    if mark == "." or group == ",":
        return Form.POINT
    return Form.COMMA if mark == "," or group == "." else Form.NUMBER


def _rounded(characters: Bytes, point: int) -> Floats:
    """(n, length) digits and exponents, with the decimal point to go before place `point`."""
    spelled = np.ascontiguousarray(np.insert(characters, point, ord("."), axis=1))
    texts = spelled.view(f"S{spelled.shape[1]}").ravel().tolist()
    return np.fromiter(map(float, texts), np.float64, len(texts))
