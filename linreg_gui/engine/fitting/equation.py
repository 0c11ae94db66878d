"""The fitted equation: one structured form, and the ways to write it."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.dataset import Predictor
from linreg_gui.engine.figures import DASH, figure, superscript
from linreg_gui.engine.fitting.fit import Fit
from linreg_gui.engine.fitting.terms import Term


@dataclass(frozen=True)
class Factor:
    """((x - origin) / unit) ** power, or with a `level` the indicator of that level."""

    predictor: int
    power: int = 1
    origin: float = 0.0
    unit: float = 1.0
    level: int | None = None


@dataclass(frozen=True)
class Part:
    coefficient: float
    factors: tuple[Factor, ...]  # Multiplied together; none for the constant.
    size: float  # The most that this part adds to the curve over the data's range.


@dataclass(frozen=True)
class Equation:
    """The sum of `parts` is y, or with `log` its natural logarithm."""

    predictors: tuple[Predictor, ...]
    parts: tuple[Part, ...]  # Without those that are zero.
    log: bool


def make_equation(fit: Fit, most_cancelling: float = 1e4) -> Equation | None:
    """None if the solver found no fit.

    It has plain powers, with the fit's own coefficients, unless they would add up to more than
    `most_cancelling` times what the centred form does. Then predictors far from zero are centred,
    and those whose powers would overflow are scaled.
    """
    if not np.isfinite(fit.theta).all():
        return None
    basis = fit.basis
    zeros, ones = np.zeros_like(basis.scale), np.ones_like(basis.scale)
    parts = _parts(fit, fit.coefficients[list(basis.kept)], zeros, ones)
    tame = np.abs(np.log10([basis.reach, basis.scale])).max(axis=0) * fit.model.degree < 100
    total = sum(part.size for part in parts)
    if not (tame.all() and total <= most_cancelling * (float(np.abs(fit.theta).sum()))):
        decade = np.array([float(f"1e{math.floor(math.log10(scale))}") for scale in basis.scale])
        origin = np.array(
            [_round_origin(*pair) for pair in zip(basis.centre, basis.scale, strict=True)]
        )
        unit = np.where(tame, 1.0, decade)
        coefficients = basis.expansion(origin, unit).apply((basis.rotation @ fit.theta)[None])
        centred = _parts(fit, coefficients, origin, unit)
        if not (tame.all() and total <= 2 * sum(part.size for part in centred)):
            floor = 1e-15 * max((part.size for part in centred), default=0) * fit.exact
            parts = [part for part in centred if not part.size <= floor]
    return Equation(fit.data.predictors, tuple(parts), fit.model.log_y)


def _round_origin(centre: float, scale: float) -> float:
    """The roundest number in the middle half of the data's range."""
    for place in range(math.floor(math.log10(abs(centre) + scale)) + 1, -330, -1):
        origin = round(float(centre), -place) if place < 308 else 0.0
        if abs(origin - centre) <= scale / 2:
            return origin + 0.0
    return centre


def _parts(fit: Fit, coefficients: Floats, origin: Floats, unit: Floats) -> list[Part]:
    basis, parts = fit.basis, []
    for term, coefficient in zip(basis.kept_terms, coefficients, strict=True):
        factors, size = _factors(term, origin, unit), abs(coefficient)
        for factor in factors if term.level is None else ():
            j = factor.predictor
            extent = (abs(basis.centre[j] - factor.origin) + basis.scale[j]) / factor.unit
            with np.errstate(all="ignore"):
                size *= extent**factor.power
        if coefficient != 0:
            parts.append(Part(float(coefficient), factors, float(size)))
    return parts


def _factors(term: Term, origin: Floats, unit: Floats) -> tuple[Factor, ...]:
    j = term.predictor
    if j is None:
        return ()
    if term.level is not None:
        return (Factor(j, level=term.level),)
    if origin[j] == 0:
        return (Factor(j, term.power, 0.0, float(unit[j])),)
    plain = Factor(j, term.lowest, 0.0, float(unit[j]))
    centred = Factor(j, term.order, float(origin[j]), float(unit[j]))
    return tuple(factor for factor in (plain, centred) if factor.power)


def short_equation(fit: Fit) -> str:
    """Rounded, for reading: `ŷ = −5.72 + 4.93 x`. Rounding moves the curve by under about 1%."""
    equation, left = make_equation(fit, 30), "ln ŷ" if fit.model.log_y else "ŷ"
    if equation is None:
        return f"{left} = {DASH}"
    spread = float(np.ptp(fit.y)) or abs(float(fit.y[0])) or 1.0

    def write(part: Part) -> str:
        needed = math.ceil(math.log10(min(max(part.size / spread, 1), 1e13) / 2) + 2.5)
        factors = [_factor(equation, f, str, _readable, superscript) for f in part.factors]
        return " ".join([figure(part.coefficient, max(3, needed)), *factors])

    right = " + ".join(map(write, equation.parts)).replace(" + −", " − ") or "0"
    clocks = _clocks(equation)
    return f"{left} = {right}" + (f"  ({clocks})" if clocks else "")


def exact_equation(fit: Fit) -> str:
    """Plain text that, evaluated as written, reproduces the fit: `y = 1.5 + 2.25*x - 0.5*x^2`.

    `name[level]` is 1 in rows of that level and 0 in others. Backticks enclose a name that is not
    one word, and a comment after # says how dates are counted.
    """
    equation, left = make_equation(fit), _quoted(fit.data.response)
    if equation is None:
        return f"{left} = {DASH}"
    right = ""
    for part in equation.parts:
        factors = [_factor(equation, f, _quoted, _exact, "^{}".format) for f in part.factors]
        sign = (" - ", " + ") if right else ("-", "")
        right += sign[part.coefficient > 0] + "*".join([_exact(abs(part.coefficient)), *factors])
    right, clocks = right or "0", _clocks(equation)
    return f"{left} = {f'exp({right})' if equation.log else right}" + (
        f"  # {clocks}" if clocks else ""
    )


def _factor(
    equation: Equation,
    factor: Factor,
    name: Callable[[str], str],
    number: Callable[[float], str],
    raised: Callable[[int], str],
) -> str:
    predictor = equation.predictors[factor.predictor]
    text = name(predictor.name)
    if factor.level is not None:
        return f"{text}[{predictor.levels[factor.level]}]"
    if factor.origin:
        minus = number(-1)[0]
        text = f"({text} {minus if factor.origin > 0 else '+'} {number(abs(factor.origin))})"
    if factor.unit != 1:
        text = f"({text}/{number(factor.unit)})"
    return text + (raised(factor.power) if factor.power > 1 else "")


def _exact(value: float) -> str:
    return repr(value).removesuffix(".0")


def _readable(value: float) -> str:
    """An origin or a unit, which must not be rounded."""
    return _exact(value).replace("-", "−").replace("e+", "e")


def _quoted(name: str) -> str:
    return name if name.isidentifier() else "`" + name.replace("`", "\\`") + "`"


def _clocks(equation: Equation) -> str:
    return "; ".join(
        f"{predictor.name} in {predictor.clock.unit} since {predictor.clock.write(0)}"
        for predictor in equation.predictors
        if predictor.clock
    )
