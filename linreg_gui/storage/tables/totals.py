"""Leaves out rows that sum up other rows: fitted as data, one of them would decide the line."""

import re
from dataclasses import replace
from functools import reduce

import numpy as np

from linreg_gui.engine.arrays import Flags, Floats, Ints
from linreg_gui.engine.cancel import checkpoint
from linreg_gui.engine.table import Column, Table
from linreg_gui.storage.tables.options import DATE_ORDERS, DECIMAL_MARKS
from linreg_gui.storage.tables.settling import settle, without_idle_question

_SUM = (
    r"(?:grand |sub-? ?|overall )?(?:totals?|totale|totaal|totalt|totaux)|sum|summe|somme|suma"
    r"|gesamt(?:summe|ergebnis)?|insgesamt|zwischensumme|razem|итого|всего|合计|合計|总计|総計|小计|小計|합계"
)
_MEAN = r"average|avg|mean|median|mittelwert|durchschnitt|moyenne|promedio|平均"
# Some of these are also names, so they count only beside a total or a mean.
_OTHER = r"min(?:imum)?|max(?:imum)?|count|n|s\.?[de]|st(?:an)?d?(?:ard)?\.? ?dev(?:iation)?|std"
_SUMMARY = re.compile(rf"\W*(?:{_SUM}|{_MEAN})\W*(?:\(.*\)\W*)?", re.IGNORECASE)
_STATISTIC = re.compile(rf"\W*(?:{_OTHER})\W*", re.IGNORECASE)
_MENTIONS_SUM = re.compile(rf"\b(?:{_SUM})\b", re.IGNORECASE)
_TAIL = 30
_ROUNDING = 0.02  # A total is often that of figures which were rounded afterwards.
_SEARCHED_LABELS = 100_000
_REASON = "a row of totals or averages"


def without_totals(table: Table) -> Table:
    """While the decimal mark is open, a row that sums up by either mark is a total."""
    dated = reduce(settle, DATE_ORDERS, table)
    readings = {settle(dated, mark) for mark in DECIMAL_MARKS.values()}
    summary = np.any([_summary_rows(reading) for reading in readings], axis=0)
    if not summary.any() or summary.all():
        return table
    left_out = [*table.left_out, *((line, _REASON) for line in table.lines[summary].tolist())]
    columns = tuple(_without(column, summary) for column in table.columns)
    rest = Table(table.name, columns, table.lines[~summary], tuple(sorted(left_out)))
    # The total may have been the only cell that could be read two ways.
    return replace(rest, columns=tuple(without_idle_question(c, rest) for c in columns))


def _summary_rows(table: Table) -> Flags:
    numbers = [column for column in table.columns if column.kind == "number"]
    summary = np.zeros(len(table), np.bool_)
    summary[_closing_rows(table)] = True
    summary |= _subtotals(table, numbers, summary)
    if not summary.any() and _ends_in_bare_sums(table, numbers):
        summary[-1] = True
    return summary


def _closing_rows(table: Table) -> list[int]:
    """Rows at the end that are labelled as summaries, whatever notes follow them."""
    found: list[int] = []
    sure = False
    for row in reversed(range(max(len(table) - _TAIL, 0), len(table))):
        labels = [(column, _label(column, row)) for column in table.columns]
        column, label = next((pair for pair in labels if pair[1]), labels[0])
        # "Total sales" where a number or a date belongs is no row of data either.
        misplaced = column.kind != "text" and _MENTIONS_SUM.search(label)
        if _SUMMARY.fullmatch(label) or misplaced:
            if _is_category(column, row):
                break
            sure = True
            found.append(row)
        elif _STATISTIC.fullmatch(label) and not _is_category(column, row):
            found.append(row)
        elif any(c.kind != "text" and np.isfinite(c.values[row]) for c in table.columns):
            break
    return found if sure else []


def _is_category(column: Column, row: int) -> bool:
    """A label that other rows carry too, such as "average" among "good" and "poor"."""
    return column.kind == "text" and int((column.values == column.values[row]).sum()) > 1


def _subtotals(table: Table, numbers: list[Column], closing: Flags) -> Flags:
    """Rows anywhere that mention a total, and do hold the sum of the rows above or below."""
    mentions = np.zeros(len(table), np.bool_)
    for column in table.columns:
        checkpoint()
        if len(column.levels) + len(column.unreadable) > _SEARCHED_LABELS:
            continue
        codes = [code for code, level in enumerate(column.levels) if _MENTIONS_SUM.search(level)]
        if codes:
            mentions |= np.isin(column.values, codes)
        mentions[[r for r, cell in column.unreadable.items() if _MENTIONS_SUM.search(cell)]] = True
    rows = np.flatnonzero(mentions)
    found = np.zeros(len(table), np.bool_)
    if not len(rows):
        return found
    previous, following = np.append(0, rows[:-1]), np.append(rows[1:], len(table) - 1)
    for column in numbers:
        with np.errstate(over="ignore", invalid="ignore"):
            sums = np.cumsum(np.where(mentions | closing, 0, np.nan_to_num(column.values)))
            above = sums[rows] - np.append(0, sums[previous[1:]])
            for expected in above, sums[following] - sums[rows], sums[-1]:
                found[rows] |= _equal(column.values[rows], expected, _ROUNDING)
    return found


def _ends_in_bare_sums(table: Table, numbers: list[Column]) -> bool:
    """Whether the last row has no label, and each of its numbers is the sum of its column."""
    last = [column for column in table.columns if np.isfinite(column.values[-1])]
    has_gap = any(np.isfinite(c.values[-2:]).tolist() == [True, False] for c in table.columns)
    # Short runs such as 1, 2, 3, 6 add up by chance.
    enough = len(table) > 3 if has_gap else len(table) > 5 and len(last) > 1
    with np.errstate(over="ignore", invalid="ignore"):
        sums = (
            c in numbers and _equal(c.values[-1:], np.nansum(c.values[:-1]), 1e-6)[0] for c in last
        )
        return enough and bool(last) and all(sums)


def _equal(values: Floats, sums: Floats | np.float64, tolerance: float) -> Flags:
    return np.less(np.abs(values - sums), tolerance * np.abs(values))


def _label(column: Column, row: int) -> str:
    if column.kind == "text" and np.isfinite(column.values[row]):
        return column.levels[int(column.values[row])]
    return column.unreadable.get(row, "")


def _without(column: Column, dropped: Flags) -> Column:
    checkpoint()
    values, levels = column.values[~dropped], column.levels
    if column.kind == "text":
        known = np.isfinite(values)
        codes: Ints = values[known].astype(np.intp)
        used = np.bincount(codes, minlength=len(levels)) > 0
        values[known] = (np.cumsum(used) - 1)[codes]
        levels = tuple(level for level, kept in zip(levels, used.tolist(), strict=True) if kept)
    moved = np.cumsum(~dropped) - 1
    unreadable = {int(moved[r]): cell for r, cell in column.unreadable.items() if not dropped[r]}
    return replace(column, values=values, levels=levels, unreadable=unreadable)
