"""Answers a table's open questions from the cells that its columns keep. It needs no file."""

from dataclasses import replace

import numpy as np

from linreg_gui.engine.cancel import checkpoint
from linreg_gui.engine.table import Column, Table
from linreg_gui.storage.tables.columns import Cells, measured_column, with_clock
from linreg_gui.storage.tables.conventions import DATE_ORDER, DECIMAL
from linreg_gui.storage.tables.forms import Form
from linreg_gui.storage.tables.grid import BETWEEN, CellReader

_BLOCK = 20_000


def settle(table: Table, choice: str) -> Table:
    """Read each column that offers this decimal mark or date order. If none does, `table`."""
    columns = tuple(
        _settled(column, table, choice)
        if column.question and choice in column.question.choices
        else column
        for column in table.columns
    )
    return table if columns == table.columns else replace(table, columns=columns)


def without_idle_question(column: Column, table: Table) -> Column:
    """`column`, settled if every choice gives the same values."""
    if column.question is None:
        return column
    first, *others = (_settled(column, table, choice) for choice in column.question.choices)
    agree = all(np.array_equal(first.values, other.values, equal_nan=True) for other in others)
    return first if agree else column


def _settled(column: Column, table: Table, choice: str) -> Column:
    is_time, known = column.kind == "time", np.isfinite(column.values)
    reader, grids = CellReader(year_first=choice == "ymd"), []
    for start in range(0, len(table), _BLOCK):
        checkpoint()
        rows = np.arange(start, min(start + _BLOCK, len(table)))
        words = [column.unreadable.get(row, "").replace(BETWEEN, " ") for row in rows.tolist()]
        grid = reader.grid(table.lines[rows], np.ones_like(rows), [words])
        grid.values[0, known[rows]] = column.values[rows][known[rows]]
        grid.forms[0, known[rows]] = Form.TIME if is_time else Form.NUMBER
        grids.append(grid)
    cells = Cells(grids, 0)
    cells.convention = DATE_ORDER if is_time else DECIMAL
    read = measured_column(cells, column.name, table.lines, {choice}, True, list(reader.units))
    # A number that the user typed is in the column's unit, though it lacks the sign.
    values = np.where(known & np.isnan(read.values), column.values, read.values)
    unreadable = {row: cell for row, cell in read.unreadable.items() if not known[row]}
    unit = read.unit or column.unit
    return with_clock(replace(read, values=values, unreadable=unreadable, unit=unit))
