"""Every row of a document, with what became of it and what the fit says about it."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from linreg_gui.engine.analysis import Analysis
from linreg_gui.engine.arrays import Floats, Ints
from linreg_gui.engine.document import Document
from linreg_gui.engine.edits import as_table, excluded_rows, table_of
from linreg_gui.engine.fitting.chunks import chunks
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.selection import find_column
from linreg_gui.engine.source import Source, make_source
from linreg_gui.engine.studies.scatter import table_x
from linreg_gui.engine.summaries.predictions import predict
from linreg_gui.engine.table import Table

FIGURES = 5  # Fitted value, residual, and a new observation's low, base and high case.


class Fate(IntEnum):
    USED = 0
    HELD_OUT = 1
    EXCLUDED = 2
    SKIPPED = 3


@dataclass(frozen=True, eq=False)
class Sheet:
    document: Document
    table: Table
    roles: dict[str, str]  # "x", "y" or "weight", by the column's name.
    fates: NDArray[np.int8]  # (rows,) of Fate.
    counts: tuple[int, ...]  # By Fate. Lines that never became rows count as skipped.
    skipped: Sequence[tuple[int, str]]  # (line, reason), in order of line.

    def listing(self, fate: Fate | None) -> Ints:
        """The rows of one fate, or all. Entry -1 - i stands for line i of `table.left_out`."""
        if fate is None:
            return np.arange(len(self.table))
        rows = np.flatnonzero(self.fates == fate)
        if fate != Fate.SKIPPED:
            return rows
        left_out = np.array([line for line, _ in self.table.left_out], np.intp)
        order = np.argsort(np.concatenate([self.table.lines[rows], left_out]), kind="stable")
        return np.concatenate([rows, -1 - np.arange(len(left_out))])[order]

    def line(self, row: int) -> int:
        return int(self.table.lines[row]) if row >= 0 else self.table.left_out[-1 - row][0]

    def fate(self, row: int) -> Fate:
        return Fate(self.fates[row]) if row >= 0 else Fate.SKIPPED

    def note(self, row: int) -> str:
        """Why the row is not in the fit; "" if it is."""
        if row < 0:
            return f"skipped: {self.table.left_out[-1 - row][1]}"
        if (fate := self.fate(row)) != Fate.SKIPPED:
            return ("", "held out to test the fit", "excluded by you")[fate]
        place = bisect_left(self.skipped, self.line(row), key=itemgetter(0))
        return f"skipped: {self.skipped[place][1]}"


def make_sheet(document: Document, source: Source | None) -> Sheet:
    """`source` is None if there is no fit. Raises `InputError` if no sample can be generated."""
    if source is None:
        try:
            source = make_source(document)
        except InputError:
            source = None  # The window gives the reason; the cells must still show, to be mended.
    own = as_table(document, source)
    table, columns = table_of(own), own.columns
    fates = np.full(len(table), Fate.SKIPPED if source else Fate.USED, np.int8)
    fates[excluded_rows(own)] = Fate.EXCLUDED
    if source:
        fates[source.train.rows] = Fate.USED
    if source and source.test:
        fates[source.test.rows] = Fate.HELD_OUT
    counts = np.bincount(fates, minlength=len(Fate))
    counts[Fate.SKIPPED] += len(table.left_out)
    roles = {columns.weights or "": "weight", columns.y: "y"} | dict.fromkeys(columns.x, "x")
    skipped = source.selection.skipped if source and source.selection else ()
    return Sheet(document, table, roles, fates, tuple(counts.tolist()), skipped)


def row_figures(analysis: Analysis, table: Table, rows: Ints) -> Iterator[tuple[Ints, Floats]]:
    """Some of `rows` at a time, with their (m, FIGURES) in y's units; NaN where undefined."""
    columns = as_table(analysis.document, analysis.source).columns
    y = find_column(table, columns.y).values
    for part in chunks(len(rows), 8 if analysis.repeats else 5000):
        some = rows[part]
        x = table_x(table, analysis.source.predictors, some)
        known = np.isfinite(x).all(axis=1)
        figures = np.full((len(some), FIGURES), np.nan)
        if known.any():
            found = predict(analysis, x[known])
            residuals = y[some[known]] - found.fit
            # What is left of an exact fit's subtraction is rounding.
            if analysis.fit.exact:
                fitted = analysis.fit.data.y
                rounding = 1e-9 * np.ptp(fitted) + 1e-13 * np.abs(fitted).max()
                residuals[np.abs(residuals) <= rounding] = 0
            figures[known] = np.column_stack([found.fit, residuals, found.new_observation])
        yield some, figures
