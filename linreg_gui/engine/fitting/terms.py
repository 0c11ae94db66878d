"""The model's terms, and the columns that stand for them."""

from dataclasses import dataclass

import numpy as np

from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.dataset import Dataset
from linreg_gui.engine.figures import superscript
from linreg_gui.engine.messages import InputError, Remedy

MOST_TERMS = 400
MOST_CELLS = 200_000_000  # Rows times terms: 1.6 GB.
ADD_INTERCEPT = Remedy("Add an intercept", {"intercept": True})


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

    @property
    def numeric(self) -> int | None:
        """The predictor, if this term is a power of one."""
        return self.predictor if self.level is None else None

    @property
    def order(self) -> int:
        """The degree of the Chebyshev polynomial in this term's scaled column."""
        return 0 if self.numeric is None else self.power - self.lowest


def list_terms(data: Dataset, degree: int, intercept: bool) -> list[Term]:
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
        raise InputError("Degree 0 without an intercept leaves nothing to fit.", ADD_INTERCEPT)
    if len(terms) > MOST_TERMS or len(terms) * len(data) > MOST_CELLS:
        raise InputError(
            f"{len(terms):,} terms on {len(data):,} rows are too many. The limits are "
            f"{MOST_TERMS} terms, and {MOST_CELLS:,} for rows times terms."
        )
    return terms


def raw_column(term: Term, x: Floats) -> Floats:
    """The textbook's column: (..., k) -> (...)."""
    if term.predictor is None:
        return np.ones(x.shape[:-1])
    values = x[..., term.predictor]
    return values**term.power if term.level is None else (values == term.level).astype(float)


def scaled_columns(terms: list[Term], centre: Floats, scale: Floats, x: Floats) -> Floats:
    """Chebyshev polynomials over each predictor's range: (n, k) -> (terms, n).

    A term's column is (x / reach) ** lowest * T((x - centre) / scale), where T has the term's
    order and reach is |centre| + scale.
    """
    columns = np.empty((len(terms), len(x)))
    for index, term in enumerate(terms):
        column, j = columns[index], term.numeric
        if j is None:
            column[:] = 1.0 if term.predictor is None else raw_column(term, x)
        elif term.order == 0:
            column[:] = (x[:, j] / (abs(centre[j]) + scale[j])) ** term.lowest
        elif term.order == 1:
            unit = np.subtract(x[:, j], centre[j], out=column)
            unit /= scale[j]
            # Terms rise one power at a time, so the recurrence finds its inputs just above.
            previous = columns[index - 1] if term.lowest else np.float64(1)
            if term.lowest:
                unit = unit.copy()
                column *= previous
        else:
            np.multiply(unit, columns[index - 1], out=column)
            column += column
            column -= previous
            previous = columns[index - 1]
    return columns
