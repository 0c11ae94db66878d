"""Makes each column of cells into numbers, times or labels, by what the whole column shows."""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from linreg_gui.engine.arrays import Flags, Floats, Ints
from linreg_gui.engine.cancel import checkpoint
from linreg_gui.engine.dataset import clock_for
from linreg_gui.engine.table import Column, Question
from linreg_gui.storage.tables.conventions import (
    DATE_ORDER,
    DECIMAL,
    Convention,
    apply_choice,
    may_be_year_first,
    readings,
)
from linreg_gui.storage.tables.dates import DAY, calendar_fields, midnight
from linreg_gui.storage.tables.forms import Bytes, Form, has_value
from linreg_gui.storage.tables.grid import Grid
from linreg_gui.storage.tables.labels import find_levels
from linreg_gui.storage.tables.units import CURRENCY, SCALES

_DATE_NAME = re.compile(
    r"(?<![a-z])(?<!to[ _-])(date|datum|fecha)(?![a-z])|日付|日期|дата", re.IGNORECASE
)
_SERIAL_1970 = 25_569  # A spreadsheet's number for 1 January 1970.
_FEW_WORDS = 3


class Cells:
    """One column's cells, through all the blocks of a file."""

    def __init__(self, grids: list[Grid], column: int) -> None:
        checkpoint()
        self._grids, self.column = grids, column
        self.forms: Bytes = self.gather("forms")
        self.census: Ints = np.array([np.count_nonzero(self.forms == int(form)) for form in Form])
        numbers = self.census[Form.NUMBER : Form.TIME].sum()
        times = self.census[Form.TIME :].sum()
        self.convention: Convention | None = DATE_ORDER if times > numbers else DECIMAL
        if max(numbers, times) < self.census[Form.TEXT] and not self._has_placeholders():
            self.convention = None
        if self.convention is DATE_ORDER and self._spans_years():
            self.convention = None

    def gather(self, name: str) -> np.ndarray:
        """(n,) this column of the grids' array of that name."""
        blank = np.array(np.nan) if name == "values" else np.uint8(0)
        return np.concatenate(
            [
                getattr(grid, name)[self.column]
                if self.column < len(grid.forms)
                else np.full(len(grid), blank)
                for grid in self._grids
            ]
        )

    def words(self, chosen: Flags) -> Iterator[list[str]]:
        """The chosen cells as the file spells them, a block at a time."""
        start = 0
        for grid in self._grids:
            checkpoint()
            rows = np.flatnonzero(chosen[start : start + len(grid)])
            start += len(grid)
            if len(rows):
                yield grid.words(self.column, rows)

    def first(self, chosen: Flags) -> tuple[int, str]:
        """The row and the spelling of the first chosen cell."""
        return int(chosen.argmax()), next(self.words(chosen))[0]

    def spellings(self, chosen: Flags) -> dict[int, str]:
        rows = iter(np.flatnonzero(chosen))
        return {int(next(rows)): word.strip() for block in self.words(chosen) for word in block}

    def _spans_years(self) -> bool:
        """Whether these are financial years, such as 2010-11 and 2011-12, and not months."""
        times = self.forms >= Form.TIME
        if not 1 < np.count_nonzero(times) < 100:
            return False
        year, month, day = calendar_fields(self.gather("values")[times])
        return bool(np.ptp(year) and (month == (year + 1) % 100).all() and (day == 1).all())

    def _has_placeholders(self) -> bool:
        """Whether the words, though many, are only a few such as "pending" among real numbers."""
        values = self.gather("values")[has_value(self.forms)]
        if len(np.unique(values[:10_000])) <= _FEW_WORDS:
            return False
        words: set[str] = set()
        for block in self.words(self.forms == Form.TEXT):
            words.update(block)
            if len(words) > _FEW_WORDS:
                return False
        return True


def text_column(cells: Cells, name: str) -> Column:
    labelled = cells.forms >= Form.TEXT
    values = np.full(len(labelled), np.nan)
    levels, values[labelled] = find_levels(cells.words(labelled))
    return Column(name, "text", values, levels, cells.spellings(cells.forms == Form.GAP))


def measured_column(
    cells: Cells, name: str, lines: Ints, choices: set[str], chosen: bool, units: list[str]
) -> Column:
    """A column of numbers or times.

    `choices` are the decimal marks or date orders still possible, and `chosen` says whether the
    user named one. `units` are by key.
    """
    is_time = cells.convention is DATE_ORDER
    convention = DATE_ORDER if is_time else DECIMAL
    values, forms = cells.gather("values"), cells.forms
    values[(forms >= Form.TIME) != is_time] = np.nan
    question: Question | None = None
    if len(choices) == 1:
        (choice,) = choices
        apply_choice(choice, values, forms)
        ordered = forms > Form.TIME
        if is_time and not chosen and ordered.any():
            row, cell = cells.first(ordered)
            if may_be_year_first(cell, values, choice):
                problem = "could start or end with the year"
                meanings = convention.in_general(choice, "ymd")
                question = convention.ask(lines[row], cell, name, problem, meanings)
    elif np.isin(forms, (*convention.open_forms, *convention.proofs.values())).any():
        question = _ask(cells, convention, name, lines, values)

    keys = cells.gather("units")
    if is_time:
        unit = "UTC" if keys[forms >= Form.TIME].any() else ""
    else:
        unit = _keep_one_unit(values, keys, units)
    if question:
        values[(forms != Form.NUMBER) | (keys != 0)] = np.nan
    unreadable = cells.spellings(np.isnan(values) & (forms != Form.EMPTY))
    column = Column(name, "time" if is_time else "number", values, (), unreadable, unit, question)
    return column if is_time or unit or question else _as_dates(column)


def with_clock(column: Column) -> Column:
    if column.kind != "time" or column.question:
        return column
    return replace(column, clock=clock_for(column.values))


def _ask(cells: Cells, convention: Convention, name: str, lines: Ints, values: Floats) -> Question:
    rarer, commoner = sorted(convention.proofs.values(), key=lambda form: cells.census[form])
    if cells.census[rarer]:
        row, cell = cells.first(cells.forms == rarer)
        other_row, other = cells.first(cells.forms == commoner)
        problem = f"is not written like “{other.strip()}” on line {lines[other_row]:,}"
        meanings = convention.in_general(*convention.proofs)
    else:
        row, cell = cells.first(np.isin(cells.forms, convention.open_forms))
        found = readings(cell, values[row], cells.forms[row])
        problem = "could be " + " or ".join(value for value, _ in found.values())
        meanings = {choice: f"{value} ({why})" for choice, (value, why) in found.items()}
    return convention.ask(lines[row], cell, name, problem, meanings)


def _keep_one_unit(values: Floats, keys: Ints, units: list[str]) -> str:
    """The column's unit. Values in any other become NaN, since 300 g is not 300 kg."""
    if not keys.any():
        return ""
    counts = np.bincount(keys[np.isfinite(values)], minlength=2)
    key = int(counts[1:].argmax()) + 1
    unit = units[key]
    if not counts[key] or (counts[0] > counts[key] and not re.fullmatch(CURRENCY, unit)):
        values[keys != 0] = np.nan
        return ""
    bare_fits = (values == 0) | SCALES.isdisjoint(unit.split())
    values[(keys != key) & ~((keys == 0) & bare_fits)] = np.nan
    return unit


def _as_dates(column: Column) -> Column:
    """Dates that were saved as numbers: 20240131, or a spreadsheet's count of days."""
    values = column.values
    low, high = np.fmin.reduce(values), np.fmax.reduce(values)
    named = bool(_DATE_NAME.search(column.name))
    if named and low >= 20_000 and high < 80_000:
        return replace(column, kind="time", values=np.round((values - _SERIAL_1970) * DAY, 3))
    known = np.isfinite(values)
    if low >= 1800_0101 and high <= 2200_1231 and (named or known.sum() >= 8):
        year, rest = np.divmod(values[known], 10_000)
        times = np.full(len(values), np.nan)
        times[known] = midnight(year, *np.divmod(rest, 100))
        if np.isfinite(times[known]).all() and not (rest % 1).any():
            return replace(column, kind="time", values=times)
    return column
