"""A lesson's live numbers: quantities, the text that quotes them, and claims about them."""

import math
import operator
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import pairwise

from linreg_gui.engine.figures import figure, percent
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.studies.facts import FACTS

Values = Mapping[str, float]

BEFORE = "before."  # Put ahead of a fact's name, it means that fact in the question's scene.
_WAITING = "…"
_OPERAND = r"\s*(-?\d+\.?\d*(?:e-?\d+)?|[A-Za-z_][\w.]*)\s*"
_QUANTITY = re.compile(rf"{_OPERAND}(?:([-+*/]){_OPERAND})?", re.ASCII)
_OPERATIONS: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda above, below: above / below if below else math.nan,
}


@dataclass(frozen=True)
class Quantity:
    """A number, a fact, or one arithmetical operation on two of these."""

    first: float | str
    operation: str = "+"
    second: float | str = 0.0

    @property
    def names(self) -> set[str]:
        return {each for each in (self.first, self.second) if isinstance(each, str)}

    def value(self, values: Values) -> float:
        first, second = (
            values[each] if isinstance(each, str) else each for each in (self.first, self.second)
        )
        return _OPERATIONS[self.operation](first, second)


@dataclass(frozen=True)
class Quote:
    """A quantity in a sentence or a formula."""

    quantity: Quantity
    digits: int | None  # None for a percentage.

    def write(self, values: Values) -> str:
        if not self.quantity.names <= values.keys():
            return _WAITING
        value = self.quantity.value(values)
        if self.digits is None:
            return percent(value).replace("-", "−")
        return figure(value, self.digits)


@dataclass(frozen=True)
class Text:
    parts: tuple[str | Quote, ...]

    @property
    def names(self) -> set[str]:
        return names_in(part.quantity for part in self.parts if isinstance(part, Quote))

    def write(self, values: Values) -> str:
        return "".join(part if isinstance(part, str) else part.write(values) for part in self.parts)


@dataclass(frozen=True)
class Claim:
    """Quantities in rising order or, if there is a `tolerance`, equal to within it."""

    source: str
    quantities: tuple[Quantity, ...]
    tolerance: float | None

    @property
    def names(self) -> set[str]:
        return names_in(self.quantities)

    def holds(self, values: Values) -> bool:
        pairs = pairwise(each.value(values) for each in self.quantities)
        if self.tolerance is None:
            return all(low < high for low, high in pairs)
        return all(abs(one - other) <= self.tolerance for one, other in pairs)


def names_in(parts: Iterable[Quantity | Text | Claim]) -> set[str]:
    return {name for part in parts for name in part.names}


def read_quote(source: str) -> Quote:
    """`slope`, `slope:5` for five digits, or `model_share:%`."""
    quantity, colon, style = source.partition(":")
    style = style.strip() if colon else "3"
    if not re.fullmatch("[1-9%]", style):
        raise InputError(f"After the colon in “{source}”, put % or a number of digits from 1 to 9.")
    return Quote(_read_quantity(quantity), None if style == "%" else int(style))


def read_text(source: str) -> Text:
    """Quotes stand in braces; a doubled brace is a plain one."""
    parts: list[str | Quote] = []
    for piece in re.split(r"(\{\{|\}\}|\{[^{}]*\}|[{}])", " ".join(source.split())):
        if piece in ("{", "}"):
            raise InputError(f"A “{piece}” has no partner. For a plain one, type {piece * 2}.")
        if piece in ("{{", "}}"):
            parts.append(piece[0])
        else:
            parts.append(read_quote(piece[1:-1]) if piece.startswith("{") else piece)
    return Text(tuple(parts))


def read_claim(source: str) -> Claim:
    """`a < b < c`, `a > b`, `a = b` or `a = b within 0.1`."""
    comparison, within, margin = source.partition(" within ")
    signs = set(re.findall("[<>=]", comparison))
    if len(signs) != 1 or (within and signs != {"="}):
        raise InputError(
            f"“{source}” is not a claim such as “2 < slope < 4” or “slope = 3 within 0.1”."
        )
    (sign,) = signs
    quantities = tuple(_read_quantity(part) for part in comparison.split(sign))
    if sign != "=":
        return Claim(source, quantities if sign == "<" else quantities[::-1], None)
    tolerance = _read_quantity(margin if within else "0")
    if tolerance.names:
        raise InputError(f"In “{source}”, a plain number must follow “within”.")
    return Claim(source, quantities, tolerance.value({}))


def _read_quantity(source: str) -> Quantity:
    match = _QUANTITY.fullmatch(source.replace("−", "-"))
    if match is None:
        raise InputError(
            f"“{source.strip()}” is not a number, a fact, or two of them joined by +, -, * or /."
        )
    first, operation, second = match.groups()
    if operation is None:
        return Quantity(_read_operand(first))
    return Quantity(_read_operand(first), operation, _read_operand(second))


def _read_operand(word: str) -> float | str:
    if word[0] in "-0123456789":
        return float(word)
    check_known(word.removeprefix(BEFORE), FACTS, "fact")
    return word


def check_known(word: str, known: Iterable[str], kind: str) -> None:
    known = list(known)
    if word not in known:
        close = get_close_matches(word[:40], known, 1)
        listed = f" The choices are: {', '.join(known)}." if len(known) < 13 else ""
        hint = f" Did you mean “{close[0]}”?" if close else listed
        raise InputError(f"There is no {kind} “{word[:40]}”.{hint}")
