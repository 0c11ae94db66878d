"""Well-conditioned columns that span the same curves as the model's terms.

Solvers and simulations work with `theta`, the coefficients of the *working* columns, which are
orthogonal with unit mean square on the data that the basis was made for. Raw powers of years or
timestamps are too nearly parallel to compute with, so they appear only in what is reported.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from linreg_gui.engine.arrays import EPSILON, Floats
from linreg_gui.engine.dataset import Dataset
from linreg_gui.engine.fitting.chunks import row_chunks
from linreg_gui.engine.fitting.powers import Expansion, powers_in_scaled
from linreg_gui.engine.fitting.redundancy import find_repeats
from linreg_gui.engine.fitting.terms import (
    ADD_INTERCEPT,
    Term,
    list_terms,
    raw_column,
    scaled_columns,
)
from linreg_gui.engine.messages import InputError

__all__ = ["Basis", "Term", "make_basis", "relative_weights"]


@dataclass(frozen=True, eq=False)
class Basis:
    terms: tuple[Term, ...]  # All of them, dropped ones too.
    kept: tuple[int, ...]  # The p positions in `terms` that are fitted.
    centre: Floats  # (k,)
    scale: Floats  # (k,)
    rotation: Floats  # (p, p), upper triangular: working columns = scaled columns @ rotation.
    # For each dropped position, the kept ones that it is made of.
    repeats: Mapping[int, tuple[int, ...]] = field(default_factory=dict)

    @property
    def size(self) -> int:
        return len(self.kept)

    @property
    def kept_terms(self) -> list[Term]:
        return [self.terms[index] for index in self.kept]

    @property
    def has_intercept(self) -> bool:
        return self.terms[0].predictor is None

    @property
    def reach(self) -> Floats:
        """(k,) the largest size of each predictor."""
        return np.abs(self.centre) + self.scale

    @cached_property
    def condition(self) -> float:
        """About how many times the working columns magnify rounding in the scaled ones."""
        return float(np.linalg.norm(self.rotation))

    def design(self, x: Floats) -> Floats:
        """The working columns: (..., k) -> (..., p). Each column is contiguous."""
        rows, terms = x.reshape(np.prod(x.shape[:-1], dtype=int), x.shape[-1]), self.kept_terms
        columns = np.empty((self.size, len(rows)))
        for part in row_chunks(len(rows), self.size):
            scaled = scaled_columns(terms, self.centre, self.scale, rows[part])
            np.matmul(self.rotation.T, scaled, out=columns[:, part])
        return columns.T.reshape(*x.shape[:-1], self.size)

    def raw_design(self, x: Floats) -> Floats:
        """The textbook's columns, plain powers of x: (..., k) -> (..., p)."""
        with np.errstate(over="ignore"):
            return np.stack([raw_column(term, x) for term in self.kept_terms], axis=-1)

    def expansion(self, origin: Floats | float = 0.0, unit: Floats | float = 1.0) -> Expansion:
        """From the scaled columns' coefficients to those of powers of (x - origin) / unit."""
        zeros = np.zeros_like(self.centre)
        return Expansion(self.kept_terms, self.centre, self.scale, zeros + origin, zeros + unit)

    @cached_property
    def to_reach(self) -> Floats:
        """(p, p): like `to_user`, for powers of x / reach, which no choice of units overflows."""
        return self.expansion(unit=self.reach).matrix() @ self.rotation

    @cached_property
    def from_reach(self) -> Floats:
        """(p, p): the inverse of `to_reach`."""
        mix = powers_in_scaled(self.kept_terms, self.centre, self.scale)
        return np.triu(np.linalg.solve(self.rotation, mix)).astype(np.float64)

    def times_reach(self, values: Floats, sign: int) -> Floats:
        """(..., p) times each term's reach ** (sign * power): -1 leads to the user's units."""
        fractions, exponents = np.frexp(self._term_reach)
        powers = sign * np.array([term.power for term in self.kept_terms])
        with np.errstate(over="ignore"):
            return np.asarray(np.ldexp(values * fractions**powers, exponents * powers))

    @cached_property
    def _term_reach(self) -> Floats:
        reach = self.reach
        return np.array([1.0 if t.numeric is None else reach[t.numeric] for t in self.kept_terms])

    @cached_property
    def to_user(self) -> Floats:
        """(p, p): the kept terms' coefficients in the user's units are `to_user @ theta`."""
        return self.times_reach(self.to_reach.T, -1).T

    def from_user(self, coefficients: Floats) -> Floats:
        """Theta for the kept terms' coefficients: (..., p) -> (..., p)."""
        return self.times_reach(coefficients, 1) @ self.from_reach.T


def relative_weights(weights: Floats) -> Floats:
    """With a mean of 1, whatever their units."""
    shares = weights / weights.max()
    return np.asarray(shares / shares.mean())


def make_basis(data: Dataset, degree: int, intercept: bool) -> Basis:
    """The basis for `data`, without any term that repeats earlier ones."""
    if not len(data):
        raise InputError("There are no rows to fit.")
    terms = list_terms(data, degree, intercept)
    low, high = np.array([(v.min(), v.max()) for v in data.x.T], float).reshape(-1, 2).T
    centre, scale = low / 2 + high / 2, high / 2 - low / 2
    varies = scale > 2 * EPSILON * np.abs(centre)  # 0.1 + 0.2 and 0.3 are one value.
    scale = np.where(varies, scale, np.where(centre == 0, 1.0, np.abs(centre)))
    root_weights = None if data.weights is None else np.sqrt(relative_weights(data.weights))

    def triangle(chosen: list[Term]) -> Floats:
        upper = np.empty((0, len(chosen)))
        for part in row_chunks(len(data), len(chosen)):
            columns = scaled_columns(chosen, centre, scale, data.x[part])
            if root_weights is not None:
                columns *= root_weights[part]
            upper = np.asarray(np.linalg.qr(np.hstack([upper.T, columns]).T, mode="r"))
        return upper

    upper, blur = triangle(terms), np.zeros(len(terms))
    for index, term in enumerate(terms):
        if term.numeric is not None and term.order:
            upper[:, index] *= varies[term.numeric]
            blur[index] = 8 * EPSILON * abs(centre[term.numeric]) / scale[term.numeric]
    repeats = find_repeats(terms, upper, blur)
    kept = [index for index in range(len(terms)) if index not in repeats]
    if not kept:
        raise InputError(
            "x is zero in every row, so without an intercept there is nothing to fit.",
            ADD_INTERCEPT,
        )
    if repeats:
        terms = _without_dropped_powers(terms, kept)
        upper = triangle([terms[index] for index in kept])
    rotation = np.linalg.inv(upper * np.sign(upper.diagonal())[:, None]) * np.sqrt(len(data))
    return Basis(tuple(terms), tuple(kept), centre, scale, rotation, repeats)


def _without_dropped_powers(terms: list[Term], kept: list[int]) -> list[Term]:
    lowest: dict[int | None, int] = {}
    revised = []
    for index, term in enumerate(terms):
        revised.append(replace(term, lowest=lowest.get(term.predictor, term.lowest)))
        if index not in kept and term.level is None:
            lowest[term.predictor] = term.power + 1
    return revised
