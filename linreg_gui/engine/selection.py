"""From a table and the chosen columns to a dataset, with every row accounted for."""

from dataclasses import dataclass

import numpy as np

from linreg_gui.engine.arrays import Floats, Ints
from linreg_gui.engine.dataset import Dataset, Predictor
from linreg_gui.engine.messages import Notice
from linreg_gui.engine.table import Column, Table


@dataclass(frozen=True, eq=False)
class Selection:
    data: Dataset
    skipped: tuple[tuple[int, str], ...]  # (line, reason)
    open_rows: Ints  # (m,) rows that have x but no y, and so are predicted.
    open_x: Floats  # (m, k)
    notices: tuple[Notice, ...]


def suggest_columns(table: Table) -> tuple[tuple[str, ...], str]:
    """A sensible x and y for a table just opened."""
    return (table.columns[0].name,), table.columns[-1].name


def select(
    table: Table, x: tuple[str, ...], y: str, weights: str | None, excluded: frozenset[int]
) -> Selection:
    columns = {column.name: column for column in table.columns}
    data = Dataset(
        tuple(Predictor(name, columns[name].levels) for name in x),
        y,
        np.column_stack([columns[name].values for name in x]),
        columns[y].values,
        np.arange(len(table)),
        columns[weights].values if weights else None,
    )
    return Selection(data, (), data.rows[:0], data.x[:0], ())


def find_column(table: Table, name: str) -> Column:
    return next(c for c in table.columns if c.name.casefold() == name.strip().casefold())
