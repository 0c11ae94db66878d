"""Changes to the rows, each from one document to the next. No table is changed in place."""

import math
from bisect import bisect_left
from dataclasses import replace

import numpy as np

from linreg_gui.engine.arrays import Flags, Ints
from linreg_gui.engine.cancel import checkpoint
from linreg_gui.engine.dataset import Clock, Predictor
from linreg_gui.engine.document import Columns, Document
from linreg_gui.engine.fitting.chunks import chunks
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.selection import find_column
from linreg_gui.engine.source import Source, make_source
from linreg_gui.engine.table import Column, Table

EDITED_SAMPLE = "Edited sample"
_DAY = 86_400


def as_table(document: Document, source: Source | None = None) -> Document:
    """A generated sample becomes a table of its own. `source`, if known, saves making it again."""
    if not document.is_generated:
        return document
    source = source or make_source(document)
    data, names = source.data, tuple(predictor.name for predictor in source.predictors)
    response = f"{data.response} (2)" if data.response in names else data.response
    columns = [Column(name, "number", data.x[:, j]) for j, name in enumerate(names)]
    table = Table(EDITED_SAMPLE, (*columns, Column(response, "number", data.y)), data.rows + 1)
    # A table's typical x follows its rows, and would drag the cursor along with a point.
    cursor = dict(document.question.cursor)
    for index, name in enumerate(names):
        if index or "" not in cursor:
            cursor.setdefault(name, float(source.typical[index]))
    adopted = replace(document, table=table, columns=Columns("table", names, response))
    return adopted.edit(cursor=cursor)


def table_of(document: Document) -> Table:
    """The rows that `document` shows."""
    table = as_table(document).table
    assert table is not None
    return table


def row_count(document: Document) -> int:
    return document.recipe.points if document.is_generated else len(table_of(document))


def same_rows(before: Document, after: Document) -> bool:
    """Whether a row number that both documents have means the same row in each."""
    tables = [table_of(each) for each in (before, after) if not each.is_generated]
    if not tables:
        return (before.recipe, before.sampling.seed) == (after.recipe, after.sampling.seed)
    if len(tables) == 1:
        return tables[0].name == EDITED_SAMPLE and tables[0].lines[-1] == len(tables[0])
    (old, new), count = tables, min(map(len, tables))
    return old is new or (
        old.name == new.name and np.array_equal(old.lines[:count], new.lines[:count])
    )


def excluded_rows(document: Document) -> Ints:
    """Sorted."""
    if document.is_generated:
        return np.empty(0, np.intp)
    rows = np.sort(np.fromiter(document.columns.excluded, np.intp))
    return rows[(rows >= 0) & (rows < row_count(document))]


def cell_format(column: Column) -> Predictor:
    """Reads and writes the values of `column` as they are stored."""
    dated = column.clock is None or column.clock.dated
    clock = Clock(0, "seconds", 1, dated) if column.kind == "time" else None
    return Predictor(column.name, column.levels, clock)


def set_cell(document: Document, row: int, place: int, text: str) -> Document:
    """Type `text` into the column at `place`. No text empties the cell. Raises `InputError`."""
    edited = as_table(document)
    column, text = table_of(edited).columns[place], text.strip()
    if not text:
        value = math.nan
    elif column.kind == "text":
        column, value = _with_level(column, " ".join(text.split()))
    else:
        bare = text.removeprefix(column.unit).removesuffix(column.unit)
        value = cell_format(column).read(bare or text)
    if np.array_equal(value, column.values[row], equal_nan=True) and row not in column.unreadable:
        return document
    return _with_columns(edited, _with_value(column, row, value))


def move_point(
    document: Document, row: int, predictor: Predictor, x: float | None, y: float
) -> Document:
    """Put `row` at (x, y), in the coordinates of the plot along `predictor`. None keeps its x."""
    document = as_table(document)
    table = table_of(document)
    if document.model.log_y and y <= 0:
        raise InputError("The model fits log y, so a point must stay above zero.")
    columns = [_with_value(find_column(table, document.columns.y), row, y)]
    if x is not None:
        column = find_column(table, predictor.name)
        columns.append(_with_value(column, row, _stored(column, predictor, x)))
    return _with_columns(document, *columns)


def add_row(document: Document) -> Document:
    """An empty one, at the end."""
    document = as_table(document)
    table = table_of(document)
    line = max([int(table.lines.max()), *(line for line, _ in table.left_out)]) + 1
    columns = []
    for column in table.columns:
        checkpoint()
        columns.append(replace(column, values=np.append(column.values, np.nan)))
    longer = replace(table, columns=tuple(columns), lines=np.append(table.lines, line))
    return replace(document, table=longer)


def add_point(document: Document, predictor: Predictor, x: float, y: float) -> Document:
    """A new last row at (x, y). If there are weights, it gets the median one."""
    document = add_row(document)
    table, name = table_of(document), document.columns.weights
    if name is not None:
        weights = find_column(table, name)
        typical = float(np.median(weights.values[weights.values > 0]))
        document = _with_columns(document, _with_value(weights, len(table) - 1, typical))
    return move_point(document, len(table) - 1, predictor, x, y)


def delete_rows(document: Document, rows: Ints) -> Document:
    """The other rows keep their line numbers, and stay excluded if they were."""
    document = as_table(document)
    table = table_of(document)
    kept = ~_flags(len(table), rows)
    if not kept.any():
        raise InputError("That would delete every row. Keep at least one.")
    places, columns = np.cumsum(kept) - 1, []
    for column in table.columns:
        checkpoint()
        unreadable = {
            int(places[row]): cell for row, cell in column.unreadable.items() if kept[row]
        }
        columns.append(replace(column, values=column.values[kept], unreadable=unreadable))
    shorter = replace(table, columns=tuple(columns), lines=table.lines[kept])
    excluded = _flags(len(table), excluded_rows(document))[kept]
    return _with_excluded(replace(document, table=shorter), excluded)


def exclude_rows(document: Document, rows: Ints) -> Document:
    document = as_table(document)
    excluded = _flags(row_count(document), excluded_rows(document))
    excluded[rows] = True
    if excluded.all():
        raise InputError("That would exclude every row. Keep at least one.")
    return _with_excluded(document, excluded)


def restore_rows(document: Document, rows: Ints | None = None) -> Document:
    """None restores them all."""
    if document.is_generated:
        return document
    excluded = _flags(row_count(document), excluded_rows(document))
    excluded[slice(None) if rows is None else rows] = False
    return _with_excluded(document, excluded)


def _flags(count: int, rows: Ints) -> Flags:
    flags = np.zeros(count, np.bool_)
    flags[rows] = True
    return flags


def _with_excluded(document: Document, excluded: Flags) -> Document:
    rows = np.flatnonzero(excluded)
    # Through a generator, so that other threads get their turns.
    chosen = frozenset(row for part in chunks(len(rows), 50_000) for row in rows[part].tolist())
    return replace(document, columns=replace(document.columns, excluded=chosen))


def _with_columns(document: Document, *changed: Column) -> Document:
    table, by_name = table_of(document), {column.name: column for column in changed}
    columns = tuple(by_name.get(column.name, column) for column in table.columns)
    return replace(document, table=replace(table, columns=columns))


def _with_value(column: Column, row: int, value: float) -> Column:
    values, unreadable = column.values.copy(), column.unreadable
    values[row] = value
    if row in unreadable:
        unreadable = {other: cell for other, cell in unreadable.items() if other != row}
    return replace(column, values=values, unreadable=unreadable)


def _with_level(column: Column, label: str) -> tuple[Column, float]:
    """The column with `label` among its levels, and its position there."""
    folded = label.casefold()
    place = bisect_left(column.levels, label)
    if column.levels[place : place + 1] == (label,):
        return column, place
    for other, level in enumerate(column.levels):
        if level.casefold() == folded:
            return column, other
    levels = (*column.levels[:place], label, *column.levels[place:])
    return replace(column, levels=levels, values=column.values + (column.values >= place)), place


def _stored(column: Column, predictor: Predictor, x: float) -> float:
    """From a plot's coordinate to the column's own value."""
    if predictor.levels:
        return column.levels.index(predictor.write(min(max(x, 0), len(predictor.levels) - 1)))
    if predictor.clock is None:
        return x
    seconds = predictor.clock.origin + x * predictor.clock.seconds
    has_times = (np.nan_to_num(column.values[:1000]) % _DAY).any()
    return round(seconds) if has_times else round(seconds / _DAY) * _DAY
