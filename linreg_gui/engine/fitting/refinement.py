"""The least-squares answer to the last digit, by iterative refinement in doubled precision."""

import math
from dataclasses import dataclass

import numpy as np

from linreg_gui.engine.arrays import EPSILON, Floats
from linreg_gui.engine.fitting import doubled
from linreg_gui.engine.fitting.basis import Basis
from linreg_gui.engine.fitting.chunks import row_chunks
from linreg_gui.engine.fitting.doubled import Pair
from linreg_gui.engine.fitting.terms import raw_column
from linreg_gui.engine.solvers.classical import root_mean_square
from linreg_gui.engine.solvers.problem import Design

_ALWAYS_REFINED = 200_000  # Rows times terms. Larger fits are refined if they would lose digits.
_MOST_PASSES = 8


@dataclass(frozen=True, eq=False)
class Answer:
    theta: Floats  # (p,)
    coefficients: Floats  # (p,) in the user's units; NaN where a float cannot hold one.
    residuals: Floats  # (n,)
    exact: bool = False


def plain_answer(design: Design, y: Floats, theta: Floats) -> Answer:
    basis = design.basis
    coefficients = basis.expansion().apply((basis.rotation @ theta)[None])
    return Answer(theta, coefficients, y - design.columns @ theta)


def refine(design: Design, y: Floats, theta: Floats) -> Answer:
    """From any nearly right `theta`, for the sample that the basis was made for."""
    basis = design.basis
    if design.columns.size > _ALWAYS_REFINED:
        # A step in ordinary precision removes the rounding that long sums gather.
        excess = design.columns @ theta
        excess -= y
        if design.weights is not None:
            excess *= design.shares
        theta = theta - excess @ design.columns / len(y)
        answer = plain_answer(design, y, theta)
        if _keeps_digits(basis, answer):
            return answer
    _, exponent = math.frexp(np.abs(y).max())
    y = np.ldexp(y, -exponent)
    high, low = basis.rotation @ np.ldexp(theta, -exponent), np.zeros(basis.size)
    for _ in range(_MOST_PASSES):
        residuals, gradient = _misfit(design, y, (high, low))
        change = gradient @ basis.rotation / len(y)
        high, low = doubled.subtract((high, low), (-basis.rotation @ change, np.zeros(1)))
        residuals -= design.columns @ change
        if np.abs(change).max() * EPSILON * basis.condition < 1e-29:
            break
    noise, spread = float(root_mean_square(residuals)), float(np.ptp(y))
    exact = len(y) == basis.size or _is_rounding(design, y, high, noise)
    pieces = np.array([high, low])
    if exact:
        floor = 4 * EPSILON * spread + 1e-24
        pieces *= np.abs(high) > 4 * noise * np.linalg.norm(basis.rotation, axis=1) + floor
    coefficients = basis.expansion().apply(np.ldexp(pieces, exponent))
    if exact:
        # A term that is only rounding, and whose loss moves the curve by nothing, is a true zero.
        effects = np.abs(basis.expansion(unit=basis.reach).apply(pieces))
        blur = 8 * noise * np.abs(basis.to_reach).sum(axis=1)
        coefficients[effects <= np.minimum(blur, 1e-9 * spread) + floor] = 0
        residuals = np.zeros_like(y)
    theta = np.ldexp(np.linalg.solve(basis.rotation, pieces[0]), exponent)
    return Answer(theta, coefficients, np.ldexp(residuals, exponent), exact)


def _keeps_digits(basis: Basis, answer: Answer) -> bool:
    """Whether about ten digits are left of each coefficient, or of its SE if that is larger."""
    noise, sizes = float(root_mean_square(answer.residuals)), np.abs(answer.theta)
    slack, mix = 1e10 * EPSILON * basis.condition, np.abs(basis.to_reach)
    errors = mix.max(axis=1) * noise / math.sqrt(len(answer.residuals))
    sound = np.maximum(np.abs(basis.to_reach @ answer.theta), errors) > slack * (mix @ sizes) / 10
    return bool(noise > slack * sizes.max() and sound.all())


def _is_rounding(design: Design, y: Floats, scaled: Floats, noise: float) -> bool:
    """Whether an RMS residual of `noise` is no more than writing x and y as floats leaves."""
    size, basis = float(root_mean_square(y)), design.basis
    if noise <= EPSILON * size / 2:
        return True
    if noise > 1e-6 * np.ptp(y):  # Small beside an offset in y, but real beside its variation.
        return False
    for term, coefficient in zip(basis.kept_terms, scaled, strict=True):
        j = term.numeric
        if j is not None and (design.x[:, j] % 1).any():
            size += abs(coefficient) * term.order * basis.reach[j] / basis.scale[j] / 16
    return noise <= 16 * EPSILON * size


def _misfit(design: Design, y: Floats, scaled: Pair) -> tuple[Floats, Floats]:
    """The residuals (n,), and their weighted products with the scaled columns (p,)."""
    size = design.basis.size
    residuals, gradient = np.empty(len(y)), (np.zeros(size), np.zeros(size))
    for part in row_chunks(len(y), 4 * size):
        columns = _doubled_columns(design.basis, design.x[part])
        fitted = doubled.total(
            doubled.multiply(columns, (scaled[0][:, None], scaled[1][:, None])), 0
        )
        excess = doubled.subtract(fitted, (y[part], np.zeros(1)))
        residuals[part] = -excess[0]
        if design.weights is not None:
            # Scaling by a power of two keeps the weights' ratios exact.
            weights = np.ldexp(design.weights[part], -math.frexp(design.weights[0])[1])
            excess = doubled.multiply(excess, (weights, np.zeros(1)))
        gradient = doubled.subtract(gradient, doubled.total(doubled.multiply(columns, excess), 1))
    if design.weights is not None:
        return residuals, gradient[0] * design.shares[0] / math.frexp(design.weights[0])[0]
    return residuals, gradient[0]


def _doubled_columns(basis: Basis, x: Floats) -> Pair:
    """`scaled_columns`, (p, n), in doubled precision."""
    high, low = np.zeros((2, basis.size, len(x)))
    one: Pair = np.ones(1), np.zeros(1)
    for index, term in enumerate(basis.kept_terms):
        j, last = term.numeric, (high[index - 1], low[index - 1])
        if j is None:
            high[index] = raw_column(term, x)
            continue
        if term.order == 0:
            column = ratio = doubled.divide((x[:, j], np.zeros(1)), basis.reach[j])
            for _ in range(1, term.lowest):
                column = doubled.multiply(column, ratio)
        elif term.order == 1:
            unit = doubled.divide(doubled.exact_sum(x[:, j], -basis.centre[j]), basis.scale[j])
            column, previous = (doubled.multiply(unit, last), last) if term.lowest else (unit, one)
        else:
            column = doubled.subtract(doubled.multiply((2 * unit[0], 2 * unit[1]), last), previous)
            previous = last
        high[index], low[index] = column
    return high, low
