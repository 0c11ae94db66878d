"""Finds the header among a file's first rows, and names the columns."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Literal

import numpy as np

from linreg_gui.engine.arrays import Flags, Ints
from linreg_gui.engine.messages import InputError
from linreg_gui.storage.tables.forms import Form, has_value
from linreg_gui.storage.tables.grid import Grid
from linreg_gui.storage.tables.units import is_unit, resembles_unit

_INVISIBLE = re.compile("[\ufeff\u200b\x00-\x08\x0e-\x1b]")


@dataclass(frozen=True, eq=False)
class Header:
    line: int | None
    last_line: int  # Rows of data come after this one.
    names: tuple[str, ...]  # Empty where a column has none.
    units: tuple[str, ...]
    width: int  # How many cells a row should have.
    measured: Ints  # The columns that hold numbers or dates.


def find_header(head: Grid, chosen: int | Literal["none"] | None) -> Header:
    filled = (head.forms != Form.EMPTY).any(axis=0)
    head = head.take(np.flatnonzero(filled))
    if not len(head):
        raise InputError("There is nothing in this table: it is empty.")
    counts = has_value(head.forms).sum(axis=1)
    words = (head.forms == Form.TEXT).sum(axis=1)
    measured = np.flatnonzero((counts > 0) & ((counts > words) | (2 * counts >= counts.max())))
    if chosen is None:
        row = _header_row(head, measured)
    elif chosen == "none":
        row = None
    elif chosen in head.lines:
        row = int(np.searchsorted(head.lines, chosen))
    else:
        raise InputError(f"Line {chosen:,} is empty, so it cannot be the header row.")

    if row is None:
        blank = ("",) * len(head.forms)
        has_numbers = has_value(head.forms).any(axis=0)
        first = int(has_numbers.argmax()) if chosen is None else 0
        width = int(np.bincount(head.widths[first:]).argmax())
        return Header(None, int(head.lines[first]) - 1, blank, blank, width, measured)
    names, last = _tidied(head, row), row
    if chosen is None and _completes(head, row - 1, row):
        names = [name or above for name, above in zip(names, _tidied(head, row - 1), strict=True)]
    elif _completes(head, row + 1, row) and not _is_units_row(head, row + 1, measured):
        last += 1
        names = [below or name for name, below in zip(names, _tidied(head, last), strict=True)]
    names[0] = names[0].removeprefix("# ")
    units = [""] * len(names)
    if last + 1 < len(head) and _is_units_row(head, last + 1, measured):
        last += 1
        cells = zip(_tidied(head, last), names, strict=True)
        units = ["" if cell == name else _unit(cell) for cell, name in cells]
    line, last_line = int(head.lines[row]), int(head.lines[last])
    width = int(head.widths[row : last + 1].max())
    return Header(line, last_line, tuple(names), tuple(units), width, measured)


def distinct_names(names: dict[int, str]) -> list[str]:
    """Names by column number -> names in which none is empty and none repeats."""
    taken = set(names.values())
    distinct: dict[str, None] = {}
    for column, given in names.items():
        name = base = given or f"Column {column + 1}"
        repeat = 1
        while name in distinct or (name != given and name in taken):
            repeat += 1
            name = f"{base} ({repeat})"
        distinct[name] = None
    return list(distinct)


def tidy(cell: str) -> str:
    """On one line, with single spaces, and with accents joined to their letters."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", cell)).split())


def _header_row(head: Grid, measured: Ints) -> int | None:
    """The row with words above the most columns of numbers, unless it lies among the data."""
    filled = (head.forms != Form.EMPTY).sum(axis=0)
    if not len(measured):
        return int(filled.argmax())
    named = (head.forms[measured] == Form.TEXT).sum(axis=0)
    valued = has_value(head.forms[measured]).sum(axis=0)
    is_data = (named == 0) & (2 * valued > len(measured))
    data_above = np.cumsum(is_data)
    usual = np.median(filled[is_data]) if is_data.any() else filled.max()
    after_gap = np.diff(head.lines, prepend=head.lines[0] - 1) > 1
    remark = _remarks(head)

    first_wide = int(np.argmax((filled >= usual) & ~remark))
    if _names_years(head, first_wide, measured):
        return first_wide
    best: int | None = None
    merit = np.column_stack([named + valued, ~remark, np.minimum(filled, usual), named]).tolist()
    is_title = (filled == 1) & (usual > 1) & (head.forms[0] != Form.EMPTY)
    for row in np.flatnonzero((named > 0) & ~is_title).tolist():
        if data_above[row]:
            stands_out = named[row] > 1 or after_gap[row] or row == first_wide
            if valued[row] or not stands_out or 2 * data_above[row] > data_above[-1]:
                continue
        if best is None:
            best = row
        elif valued[row] or _is_units_row(head, row, measured):
            # A row of data with a bad cell, unless all that came before was a narrow title.
            if row == first_wide and named[row] > named[best]:
                best = row
        elif merit[row] > merit[best] and (data_above[row] < 2 or filled[row] > filled[best]):
            best = row
        elif merit[row] == merit[best] and data_above[row] < 2:
            varied = len(set(np.array(head.row(row), object)[measured])) > 1
            below_other_words = named[row] > 1 and varied and not data_above[row]
            if below_other_words or after_gap[best + 1 : row + 1].any():
                best = row
    return best


def _remarks(head: Grid) -> Flags:
    """Rows such as "# Exported" or "Operator:", which describe the file."""
    firsts = [word.strip() for word in head.words(0, np.arange(len(head)))]
    return np.array([word.endswith(":") or word.startswith("# ") for word in firsts])


def _names_years(head: Grid, row: int, measured: Ints) -> bool:
    """Whether this is a header such as: country, 2019, 2020, 2021."""

    def are_years(row: int) -> bool:
        years = head.values[measured, row]
        years = years[np.isfinite(years)]
        steps = set(np.diff(years.clip(0, 3000)).tolist())
        return len(steps) == 1 and steps < {-1, 1, 5, 10} and 1800 < years[0] < 2200

    return are_years(row) and not any(map(are_years, range(row + 1, min(row + 3, len(head)))))


def _completes(head: Grid, other: int, row: int) -> bool:
    """Whether `row` and its neighbour are one header, as under merged cells: each has gaps."""
    if not 0 <= other < len(head) or abs(head.lines[other] - head.lines[row]) != 1:
        return False
    in_use = (head.forms[:, max(row, other) + 1 :] != Form.EMPTY).any(axis=1)
    own, others = (head.forms[in_use, each] == Form.TEXT for each in (row, other))
    is_wordy = others.sum() > 1 and not has_value(head.forms[:, other]).any()
    return bool(is_wordy and (own | others).all() and not own.all() and not others.all())


def _is_units_row(head: Grid, row: int, measured: Ints) -> bool:
    """Known units are enough. Others count where the row above is a whole header by itself."""
    if has_value(head.forms[:, row]).any():
        return False
    names, below = _tidied(head, row - 1), _tidied(head, row)
    # A name that is merged over both rows has no unit.
    worded = [c for c in measured if head.forms[c, row] == Form.TEXT and below[c] != names[c]]
    cells = [below[column] for column in worded]
    if not cells or 2 * sum(map(is_unit, cells)) >= len(cells):
        return bool(cells)
    in_use = np.flatnonzero((head.forms[:, row + 1 :] != Form.EMPTY).any(axis=1))
    is_whole = (head.forms[in_use, row - 1] == Form.TEXT).all()
    if not is_whole or len({names[c] for c in in_use}) < len(in_use) or _remarks(head)[row - 1]:
        return False
    return 2 * sum(map(resembles_unit, cells)) >= len(cells)


def _tidied(head: Grid, row: int) -> list[str]:
    return [tidy(cell) for cell in head.row(row)]


def _unit(cell: str) -> str:
    bare = cell[1:-1] if cell[:1] + cell[-1:] in ("()", "[]") else cell
    return bare.strip("-–— ")
