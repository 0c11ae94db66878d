"""Places to predict at, from rows copied out of a spreadsheet."""

import csv
import io

import numpy as np

from linreg_gui.engine.dataset import Predictor
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.points import MOST_POINTS, Point, read_points
from linreg_gui.engine.table import Table
from linreg_gui.storage.tables.options import ReadOptions
from linreg_gui.storage.tables.reading import read_pasted

_ONE_COLUMN = ReadOptions(header_row=1, separator="\t")


def read_places(
    text: str, predictors: tuple[Predictor, ...], table: Table | None
) -> tuple[Point, ...]:
    """As `read_points`, but rows may have other columns too, and are spelled as in files.

    The predictors are found under their headings, or else where they stand in `table`.
    """
    rows = _rows(text)
    is_one_list = len(rows) == 1 and 1 in (len(rows[0]), len(predictors))
    if not 0 < len(rows) <= MOST_POINTS + 2 or is_one_list or "=" in rows[0][0]:
        return read_points(text, predictors)
    places = _under_headings(rows[0], predictors) if len(rows) > 1 else None
    if places is not None:
        del rows[0]
        if rows[1:] and [_cell(rows[0], place) for place in places] == [p.unit for p in predictors]:
            del rows[0]
    else:
        places = _by_position(max(map(len, rows)), predictors, table)
    columns = [
        _plain([_cell(row, place) for row in rows], predictor)
        for place, predictor in zip(places, predictors, strict=True)
    ]
    return read_points("\n".join(map("\t".join, zip(*columns, strict=True))), predictors)


def _rows(text: str) -> list[list[str]]:
    try:
        rows = list(csv.reader(io.StringIO(text, newline=None), delimiter="\t"))
    except csv.Error:  # A line longer than any cell: a typed list.
        return []
    return [row for row in rows if "".join(row).strip()]


def _cell(row: list[str], place: int) -> str:
    return " ".join(row[place].split()) if place < len(row) else ""


def _under_headings(first: list[str], predictors: tuple[Predictor, ...]) -> list[int] | None:
    headings = {_cell(first, place).casefold(): place for place in reversed(range(len(first)))}
    found = {
        predictor.name: headings[name]
        for predictor in predictors
        for spelling in (predictor.label, predictor.name)
        if (name := " ".join(spelling.split()).casefold()) in headings
    }
    if not found:
        return None
    if missing := [predictor.name for predictor in predictors if predictor.name not in found]:
        raise InputError(f"The copied rows have no column “{missing[0]}”.")
    return list(found.values())


def _by_position(width: int, predictors: tuple[Predictor, ...], table: Table | None) -> list[int]:
    """Whole rows of the sheet, or just the predictors if their order is beyond doubt."""
    wanted = [predictor.name for predictor in predictors]
    names = [column.name for column in table.columns] if table else wanted
    if width == len(wanted):
        names = [name for name in names if name in wanted]
    if width != len(names) or (width == len(wanted) and names != wanted):
        raise InputError(f"Copy the headings too, to show which column is {wanted[0]}.")
    return [names.index(name) for name in wanted]


def _plain(cells: list[str], predictor: Predictor) -> list[str]:
    """The cells as they would be typed. Any that cannot be read are left, to be refused by name."""
    if not all(cells):
        raise InputError(f"Copied row {cells.index('') + 1:,} has no {predictor.name}.")
    if predictor.levels:
        return cells
    try:
        read = read_pasted("\n".join([" ".join(predictor.name.split()), *cells]), _ONE_COLUMN)
    except InputError:
        return cells
    column, clock = read.columns[0], predictor.clock
    if column.question:
        raise InputError(f"{column.question.cause} Write it so that it can be read only one way.")
    is_whole = len(read) == len(cells) and np.isfinite(column.values).all()
    is_alike = column.kind == ("time" if clock else "number") and column.unit in (
        "",
        predictor.unit,
    )
    if not (is_whole and is_alike):
        return cells
    if clock:
        return [clock.write(value) for value in (column.values - clock.origin) / clock.seconds]
    return list(map(repr, column.values.tolist()))
