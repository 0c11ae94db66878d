"""Reads a typed polynomial, such as `1.3(x − 3)` or `4 + 3x1 − 2x2²`. Nothing is run as code."""

import math
import re

from linreg_gui.engine.messages import InputError
from linreg_gui.engine.typed import parse_number

# A monomial lists its predictors' positions, once for each power: x1²·x2 is (0, 0, 1).
Polynomial = dict[tuple[int, ...], float]

MOST_PREDICTORS = 20
_MOST_CHARACTERS = 400
_MOST_DEGREE = 20
_MOST_TERMS = 200
_MOST_NESTING = 20
_SPELLINGS = str.maketrans("−–×·[]₀₁₂₃₄₅₆₇₈₉⁰¹²³⁴⁵⁶⁷⁸⁹", "--**()01234567890123456789")
_TOKEN = re.compile(r"[\d.,]+(?:e[+-]?\d+)?|x\d*(?![a-wyz])|[a-z]+|\S", re.ASCII)
_EXAMPLE = "Type a polynomial such as 4 + 3x − 0.5x^2, or pick a shape."


def parse_polynomial(text: str) -> Polynomial:
    if len(text) > _MOST_CHARACTERS:
        raise InputError(f"The curve is longer than {_MOST_CHARACTERS} characters.")
    text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹]+", r"^\g<0> ", " ".join(text.lower().split()))
    text = re.sub(r"^(y|f\(x\)) ?=", "", text.translate(_SPELLINGS).replace("**", "^"))
    if text.count("(") > _MOST_NESTING * 2:
        raise InputError("The curve has too many brackets.")
    tokens = _TOKEN.findall(text)[::-1]
    polynomial = _sum(tokens)
    if tokens:
        raise _unexpected(tokens)
    if not all(math.isfinite(value) for value in polynomial.values()):
        raise InputError("The curve's numbers are too large.")
    return {monomial: value for monomial, value in polynomial.items() if value}


def _next(tokens: list[str]) -> str:
    return tokens[-1] if tokens else ""


def _unexpected(tokens: list[str]) -> InputError:
    cause = f"“{tokens[-1]}” does not belong here." if tokens else "The curve is unfinished."
    return InputError(f"{cause} {_EXAMPLE}")


def _sum(tokens: list[str]) -> Polynomial:
    total = _product(tokens)
    while _next(tokens) in ("+", "-"):
        for monomial, value in _product(tokens).items():
            total[monomial] = total.get(monomial, 0.0) + value
    return total


def _product(tokens: list[str]) -> Polynomial:
    product = _signed(tokens)
    while True:
        token = _next(tokens)
        if token == "/":
            tokens.pop()
            divisor = _signed(tokens)
            if set(divisor) != {()} or not divisor[()]:
                raise InputError("A polynomial can be divided only by a number other than zero.")
            product = {monomial: value / divisor[()] for monomial, value in product.items()}
        elif token == "*":
            tokens.pop()
            product = _multiply(product, _signed(tokens))
        elif token[:1] in ("x", "("):
            product = _multiply(product, _power(tokens))
        else:
            return product


def _signed(tokens: list[str]) -> Polynomial:
    sign = 1.0
    while _next(tokens) in ("+", "-"):
        sign *= -1 if tokens.pop() == "-" else 1
    return _multiply({(): sign}, _power(tokens))


def _power(tokens: list[str]) -> Polynomial:
    base = _atom(tokens)
    if _next(tokens) != "^":
        return base
    tokens.pop()
    if not re.fullmatch("[0-9]+", _next(tokens)) or int(tokens[-1]) > _MOST_DEGREE:
        raise InputError(f"A power must be a whole number from 0 to {_MOST_DEGREE}.")
    result: Polynomial = {(): 1.0}
    for _ in range(int(tokens.pop())):
        result = _multiply(result, base)
    return result


def _atom(tokens: list[str]) -> Polynomial:
    token = _next(tokens)
    if token == "(":
        tokens.pop()
        inner = _sum(tokens)
        if _next(tokens) != ")":
            raise _unexpected(tokens) if tokens else InputError("A bracket is never closed.")
        tokens.pop()
        return inner
    if re.fullmatch("x[0-9]*", token):
        number = int(tokens.pop()[1:] or 1)
        if not 1 <= number <= MOST_PREDICTORS:
            raise InputError(f"Predictors run from x1 to x{MOST_PREDICTORS}.")
        return {(number - 1,): 1.0}
    if re.match("[0-9.,]", token):
        return {(): parse_number(tokens.pop())}
    raise _unexpected(tokens)


def _multiply(left: Polynomial, right: Polynomial) -> Polynomial:
    product: Polynomial = {}
    for first, a in left.items():
        for second, b in right.items():
            monomial = tuple(sorted(first + second))
            product[monomial] = product.get(monomial, 0.0) + a * b
    if len(product) > _MOST_TERMS or max(map(len, product)) > _MOST_DEGREE:
        raise InputError(
            f"The curve may have degree {_MOST_DEGREE} and {_MOST_TERMS} terms at most."
        )
    return product
