"""Arithmetic on pairs of floats, whose sum carries about 32 digits on every platform."""

import numpy as np

from linreg_gui.engine.arrays import Floats

Pair = tuple[Floats, Floats]  # The rounded value, and what rounding left out.


def exact_sum(a: Floats, b: Floats) -> Pair:
    total = a + b
    from_b = total - a
    return total, (a - (total - from_b)) + (b - from_b)


def exact_product(a: Floats, b: Floats) -> Pair:
    product = a * b
    (a_high, a_low), (b_high, b_low) = _halves(a), _halves(b)
    return product, (a_high * b_high - product + a_high * b_low + a_low * b_high) + a_low * b_low


def multiply(a: Pair, b: Pair) -> Pair:
    product, error = exact_product(a[0], b[0])
    return product, error + (a[0] * b[1] + a[1] * b[0])


def subtract(a: Pair, b: Pair) -> Pair:
    difference, error = exact_sum(a[0], -b[0])
    return exact_sum(difference, error + (a[1] - b[1]))


def divide(a: Pair, divisor: float) -> Pair:
    fraction, exponent = np.frexp(divisor)  # So that no unit overflows `_halves`.
    high, low = np.ldexp(a[0], -exponent), np.ldexp(a[1], -exponent)
    quotient = high / fraction
    product, error = exact_product(quotient, fraction)
    return quotient, (high - product - error + low) / fraction


def total(a: Pair, axis: int) -> Pair:
    # Adding and removing a large number rounds the values to a grid on which they add exactly.
    large = np.abs(a[0]).max(axis, keepdims=True) * (4.0 * a[0].shape[axis])
    coarse = (a[0] + large) - large
    return exact_sum(coarse.sum(axis), (a[0] - coarse + a[1]).sum(axis))


def _halves(a: Floats) -> Pair:
    """Two numbers of 26 bits, whose products are exact."""
    stretched = a * (2.0**27 + 1)
    high = stretched - (stretched - a)
    return high, a - high
