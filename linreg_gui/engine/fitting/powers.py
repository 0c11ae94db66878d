"""Between scaled columns and plain powers of x.

For years or timestamps the change to powers cancels most digits and can leave the range of a
float, so it is made in long decimals and rounded once.
"""

from collections.abc import Iterator
from decimal import Context, Decimal, localcontext

import numpy as np

from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.fitting.terms import Term

_LONG = Context(prec=60, traps=[])


class Expansion:
    """The change from scaled columns to (x / unit) ** lowest * ((x - origin) / unit) ** order.

    `centre`, `scale`, `origin` and `unit` are (k,).
    """

    def __init__(
        self, terms: list[Term], centre: Floats, scale: Floats, origin: Floats, unit: Floats
    ) -> None:
        self._size = len(terms)
        self._entries: list[tuple[int, int, Decimal]] = []
        with localcontext(_LONG):
            for column, term in enumerate(terms):
                j = term.numeric
                if j is None:
                    self._entries.append((column, column, Decimal(1)))
                    continue
                if term.power == max(term.lowest, 1):
                    width, step = Decimal(scale[j]), Decimal(unit[j])
                    shift = (Decimal(origin[j]) - Decimal(centre[j])) / width
                    first = (step / Decimal(abs(centre[j]) + scale[j])) ** term.lowest
                    polynomials = _chebyshev(first, shift, step / width)
                    if not term.lowest:
                        next(polynomials)
                for order, value in enumerate(next(polynomials)):
                    row = column - term.order + order if order + term.lowest else 0
                    self._entries.append((row, column, value))

    def matrix(self) -> Floats:
        """(p, p), upper triangular."""
        matrix = np.zeros((self._size, self._size))
        for row, column, value in self._entries:
            matrix[row, column] = float(value)
        return matrix

    def apply(self, pieces: Floats) -> Floats:
        """(p,) from scaled coefficients that are each the sum of `pieces` (m, p).

        NaN where a float cannot hold the result.
        """
        with localcontext(_LONG):
            given = [sum(map(Decimal, column), Decimal(0)) for column in pieces.T.tolist()]
            sums = [Decimal(0)] * self._size
            for row, column, value in self._entries:
                sums[row] += value * given[column]
            held = [total == 0 or -308 < total.adjusted() < 308 for total in sums]
        return np.where(held, [float(total) for total in sums], np.nan)


def _chebyshev(first: Decimal, shift: Decimal, slope: Decimal) -> Iterator[list[Decimal]]:
    """The coefficients in t of `first` times T0, T1, T2 and so on at shift + slope * t."""
    zero = [Decimal(0)]
    before, now = [first], [first * shift, first * slope]
    yield before
    while True:
        yield now
        aligned = zip(now + zero, zero + now, before + zero + zero, strict=True)
        before, now = (
            now,
            [2 * (shift * same + slope * lower) - old for same, lower, old in aligned],
        )


def powers_in_scaled(terms: list[Term], centre: Floats, scale: Floats) -> Floats:
    """(p, p): each (x / reach) ** power as a mix of scaled columns. Nothing cancels this way."""
    matrix = np.eye(len(terms))
    for column, term in enumerate(terms):
        j = term.numeric
        if j is None or term.order == 0:
            continue
        if term.order == 1:
            series = np.ones(1)
        line = np.array([centre[j], scale[j]]) / (abs(centre[j]) + scale[j])
        raised = np.append(0.0, series / 2)  # u T(m) = (T(m + 1) + T(|m - 1|)) / 2
        raised[1] += series[0] / 2
        raised[:-2] += series[1:] / 2
        series = line[0] * np.append(series, 0.0) + line[1] * raised
        rows = [
            column - term.order if term.lowest else 0,
            *range(column - term.order + 1, column + 1),
        ]
        matrix[rows, column] = series
    return matrix
