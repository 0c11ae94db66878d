"""The model's terms, and well-conditioned columns that span the same curves.

Solvers and simulations work with `theta`, the coefficients of the *working* columns, which are
orthogonal with unit mean square on the data that the basis was made for. Raw powers of years or
timestamps are too nearly parallel to compute with, so they appear only in what is reported.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.polynomial import Chebyshev, Polynomial

from linreg_gui.engine.arrays import EPSILON, Floats
from linreg_gui.engine.dataset import Dataset
from linreg_gui.engine.figures import superscript
from linreg_gui.engine.messages import InputError, Remedy

MOST_TERMS = 400
MOST_CELLS = 200_000_000  # Rows times terms: 1.6 GB.


@dataclass(frozen=True)
class Term:
    """The intercept (`predictor` is None), a predictor's power, or a level's indicator."""

    name: str
    predictor: int | None = None
    power: int = 0
    level: int | None = None
    # The lowest power that this term's scaled column may mix in: those below it are not in the
    # model, because there is no intercept or because they were dropped.
    lowest: int = 0


@dataclass(frozen=True, eq=False)
class Basis:
    terms: tuple[Term, ...]  # All of them, dropped ones too.
    kept: tuple[int, ...]  # The p positions in `terms` that are fitted.
    centre: Floats  # (k,)
    scale: Floats  # (k,)
    rotation: Floats  # (p, p), upper triangular: working columns = scaled columns @ rotation.

    @property
    def size(self) -> int:
        return len(self.kept)

    @property
    def kept_terms(self) -> list[Term]:
        return [self.terms[index] for index in self.kept]

    def design(self, x: Floats) -> Floats:
        """The working columns: (..., k) -> (..., p)."""
        scaled = _scaled_columns(self.kept_terms, self.centre, self.scale, x)
        return np.moveaxis(np.tensordot(self.rotation.T, scaled, 1), 0, -1)

    def raw_design(self, x: Floats) -> Floats:
        """The textbook's columns, plain powers of x: (..., k) -> (..., p)."""
        return np.stack([_raw_column(term, x) for term in self.kept_terms], axis=-1)

    @cached_property
    def to_user(self) -> Floats:
        """(p, p): the kept terms' coefficients in the user's units are `to_user @ theta`."""
        terms = self.kept_terms
        position = {(t.predictor, t.power): i for i, t in enumerate(terms) if t.level is None}
        expansion = np.eye(self.size)
        for column, term in enumerate(terms):
            if term.predictor is None or term.level is not None:
                continue
            centre, scale = self.centre[term.predictor], self.scale[term.predictor]
            domain = [centre - scale, centre + scale]
            powers = Chebyshev.basis(term.power - term.lowest, domain).convert(kind=Polynomial).coef
            for power, value in enumerate(powers, term.lowest):
                row = position[term.predictor if power else None, power]
                expansion[row, column] = value / (abs(centre) + scale) ** term.lowest
        return expansion @ self.rotation


def make_basis(data: Dataset, degree: int, intercept: bool) -> Basis:
    """The basis for `data`, without any term that repeats earlier ones."""
    terms = _list_terms(data, degree, intercept)
    low, high = data.x.min(axis=0), data.x.max(axis=0)
    centre, scale = low / 2 + high / 2, np.where(high > low, high / 2 - low / 2, 1.0)
    root_weights = None if data.weights is None else np.sqrt(data.weights / data.weights.mean())

    def triangle(chosen: list[Term]) -> Floats:
        columns = _scaled_columns(chosen, centre, scale, data.x)
        if root_weights is not None:
            columns *= root_weights
        return np.asarray(np.linalg.qr(columns.T, mode="r"))

    upper = triangle(terms)
    # Rounding in the stored x, relative to its range, can pass for an independent direction.
    blur = float(np.max(np.where(high > low, np.abs(centre) / scale, 0.0))) * 8 * EPSILON
    kept = _independent(upper, min(max(1e-11, blur), 1e-4))
    if not kept:
        raise InputError(
            "x is zero in every row, so without an intercept there is nothing to fit.",
            Remedy("Add an intercept", {"intercept": True}),
        )
    if len(kept) < len(terms):
        terms = _without_dropped_powers(terms, kept)
        upper = triangle([terms[index] for index in kept])
    rotation = np.triu(np.linalg.inv(upper * np.sign(np.diag(upper))[:, None])) * np.sqrt(len(data))
    return Basis(tuple(terms), tuple(kept), centre, scale, rotation)


def _list_terms(data: Dataset, degree: int, intercept: bool) -> list[Term]:
    terms = [Term("Intercept")] if intercept else []
    needs_baseline = intercept
    for index, predictor in enumerate(data.predictors):
        if predictor.levels:
            # Without an intercept, the first text predictor's indicators take its place.
            for level in range(int(needs_baseline), len(predictor.levels)):
                terms.append(Term(f"{predictor.name}[{predictor.levels[level]}]", index, 1, level))
            needs_baseline = True
            continue
        for power in range(1, degree + 1):
            name = predictor.name + (superscript(power) if power > 1 else "")
            terms.append(Term(name, index, power, lowest=0 if intercept else 1))
    if not terms:
        raise InputError(
            "Degree 0 without an intercept leaves nothing to fit.",
            Remedy("Add an intercept", {"intercept": True}),
        )
    if len(terms) > MOST_TERMS or len(terms) * len(data) > MOST_CELLS:
        raise InputError(
            f"{len(terms):,} terms on {len(data):,} rows are too many. The limits are "
            f"{MOST_TERMS} terms, and {MOST_CELLS:,} for rows times terms."
        )
    return terms


def _independent(upper: Floats, tolerance: float) -> list[int]:
    """The columns, in order, that the ones kept before them do not already span."""
    kept: list[int] = []
    directions = np.empty((len(upper), 0))
    for index, column in enumerate(upper.T):
        rest = column - directions @ (directions.T @ column)
        rest -= directions @ (directions.T @ rest)
        length = np.linalg.norm(rest)
        if length > tolerance * np.linalg.norm(column):
            kept.append(index)
            directions = np.column_stack([directions, rest / length])
    return kept


def _without_dropped_powers(terms: list[Term], kept: list[int]) -> list[Term]:
    lowest: dict[int | None, int] = {}
    revised = []
    for index, term in enumerate(terms):
        revised.append(replace(term, lowest=lowest.get(term.predictor, term.lowest)))
        if index not in kept and term.level is None:
            lowest[term.predictor] = term.power + 1
    return revised


def _raw_column(term: Term, x: Floats) -> Floats:
    if term.predictor is None:
        return np.ones(x.shape[:-1])
    values = x[..., term.predictor]
    return values**term.power if term.level is None else (values == term.level).astype(float)


def _scaled_columns(terms: list[Term], centre: Floats, scale: Floats, x: Floats) -> Floats:
    """Chebyshev polynomials over each predictor's range: (..., k) -> (terms, ...)."""
    columns = np.empty((len(terms), *x.shape[:-1]))
    for index, term in enumerate(terms):
        column, order, j = columns[index, ...], term.power - term.lowest, term.predictor
        if j is None or term.level is not None:
            column[...] = _raw_column(term, x)
        elif order == 0:
            column[...] = (x[..., j] / (abs(centre[j]) + scale[j])) ** term.lowest
        else:
            # Terms rise one power at a time, so the recurrence finds its inputs just above.
            if order == 1:
                unit = (x[..., j] - centre[j]) / scale[j]
                previous = columns[index - 1] if term.lowest else np.float64(1)
                np.multiply(unit, previous, out=column)
            else:
                np.multiply(2 * unit, columns[index - 1], out=column)
                column -= previous
                previous = columns[index - 1]
    return columns
