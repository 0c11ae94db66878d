"""Reads a sheet of an XLSX, XLS or ODS workbook."""

import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import time, timedelta
from itertools import islice
from pathlib import Path
from typing import BinaryIO

import numpy as np
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from linreg_gui.engine.cancel import Cancelled, checkpoint
from linreg_gui.engine.messages import InputError
from linreg_gui.storage.tables import limits
from linreg_gui.storage.tables.extent import check_archive
from linreg_gui.storage.tables.forms import Form, has_value
from linreg_gui.storage.tables.grid import BETWEEN, CellReader, Grid
from linreg_gui.storage.tables.options import ReadOptions
from linreg_gui.storage.tables.source import Source, head_length

_Merged = list[tuple[tuple[int, int], tuple[int, int]]]  # The corners, as (row, column).

_BLOCK_CELLS = 20_000
_DATA = 6
_DURATION = re.compile(r"PT(\d{1,9})H(\d\d)M(\d\d(?:\.\d+)?)S")


def open_workbook(path: Path, options: ReadOptions) -> Source:
    reader = CellReader(options.date_order == "ymd")
    with _plain_errors(), path.open("rb") as file:
        if zipfile.is_zipfile(file):
            check_archive(zipfile.ZipFile(file))
        file.seek(0)
        with _loaded(file, path) as workbook:
            sheets = [s for s in workbook.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
            names = tuple(sheet.name for sheet in sheets)
            shown = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
            best: tuple[int, Source] | None = None
            for name in [_find_sheet(names, options.sheet)] if options.sheet else shown or names:
                checkpoint()
                blocks = _blocks(*_sheet(workbook, name), reader, head_length(options))
                head = next(blocks)[0]
                merit = _likeness_to_data(head)
                if best is None or merit > best[0]:
                    best = merit, Source(replace(options, sheet=name), reader, head, blocks, names)
                if merit == _DATA:
                    break
    if best is None:
        raise InputError("This workbook has no sheet with cells.")
    return best[1]


def _loaded(file: BinaryIO, path: Path) -> CalamineWorkbook:
    """From a file, calamine goes by the content. Only from a path does it say what is wrong."""
    try:
        return CalamineWorkbook.from_filelike(file)
    except CalamineError:
        return CalamineWorkbook.from_path(path)


def _sheet(workbook: CalamineWorkbook, name: str) -> tuple[CalamineSheet, _Merged]:
    try:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=True)
    except MergedCellsNotSupported:  # ODS
        return workbook.get_sheet_by_name(name, load_merged_cells=False), []
    return sheet, sheet.merged_cell_ranges


def _likeness_to_data(head: Grid) -> int:
    """Up to `_DATA`, for two columns of three numbers. A cover or a sheet of notes has fewer."""
    counts = np.sort(has_value(head.forms).sum(axis=1))
    return int(counts[-2:].clip(max=_DATA // 2).sum())


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except (InputError, Cancelled, KeyboardInterrupt, SystemExit, MemoryError):
        raise
    except PasswordError:
        raise InputError("This workbook is locked with a password. Save a copy without.") from None
    except BaseException:  # A panic in calamine's Rust code is not an `Exception`.
        raise InputError(
            "This file is damaged, or is not an XLSX, XLS or ODS workbook. If a spreadsheet "
            "program opens it, save a fresh copy from there."
        ) from None


def _find_sheet(names: tuple[str, ...], wanted: str) -> str:
    for name in names:
        if name.strip().casefold() == wanted.strip().casefold():
            return name
    for number, name in enumerate(names, 1):
        if str(number) == wanted.strip():
            return name
    raise InputError(f"There is no sheet “{wanted}”. The sheets are: {', '.join(names)}.")


def _blocks(
    sheet: CalamineSheet, merged: _Merged, reader: CellReader, head: int
) -> Iterator[tuple[Grid, float]]:
    """The first block has `head` rows, and is there even if the sheet is empty."""
    if sheet.start is None or sheet.end is None:
        yield _grid([], 1, reader), 1.0
        return
    limits.check_size(sheet.height, sheet.width)
    rows = _unmerged(sheet, merged)
    done, size = 0, sheet.start[0] + head
    while True:
        with _plain_errors():
            block = list(islice(rows, size))
        if not block:
            return
        yield _grid(block, done + 1, reader), min((done + len(block)) / (sheet.end[0] + 1), 1.0)
        done, size = done + len(block), _BLOCK_CELLS // sheet.width


def _unmerged(sheet: CalamineSheet, merged: _Merged) -> Iterator[Sequence[object]]:
    """The rows. A cell that is merged down a column stands in each row that it covers."""
    covered: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
    for (top, left), (bottom, right) in merged:
        if left == right and sheet.start:
            covered[top + 1].append((left - sheet.start[1], bottom))
    above: list[object] = []
    running: list[tuple[int, int]] = []  # (column, last row)
    rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
    for number, cells in enumerate(rows):
        row = list(cells)
        running = [span for span in (*running, *covered.pop(number, ())) if number <= span[1]]
        for column, _ in running:
            if 0 <= column < len(row) and row[column] == "":
                row[column] = above[column]
        yield (above := row)


def _with_durations(cells: Sequence[object]) -> Sequence[object]:
    """From ODS, calamine gives a duration as a time of day, or from 24 hours on as ISO text."""
    if not any(isinstance(cell, str) and _DURATION.fullmatch(cell) for cell in cells):
        return cells

    def duration(cell: object) -> object:
        if isinstance(cell, time):
            parts = cell.isoformat().split(":")
        elif isinstance(cell, str) and (found := _DURATION.fullmatch(cell)):
            parts = list(found.groups())
        else:
            return cell
        return timedelta(hours=int(parts[0]), minutes=int(parts[1]), seconds=float(parts[2]))

    return [duration(cell) for cell in cells]


def _grid(rows: Sequence[Sequence[object]], first_line: int, reader: CellReader) -> Grid:
    columns = list(zip(*rows, strict=True))
    stored = [[type(cell) in (float, int) for cell in cells] for cells in columns]
    grid = reader.grid(
        np.arange(len(rows)) + first_line,
        np.full(len(rows), len(columns)),
        [
            None if all(is_number) else [_spelled(cell) for cell in _with_durations(cells)]
            for cells, is_number in zip(columns, stored, strict=True)
        ],
    )
    # A stored number needs no reading, and says nothing of how typed ones are written.
    for column, (cells, is_number) in enumerate(zip(columns, stored, strict=True)):
        numbers = np.array(cells, object)[is_number].astype(np.float64)
        grid.values[column, is_number] = np.where(np.isfinite(numbers), numbers, np.nan)
        grid.forms[column, is_number] = np.where(np.isfinite(numbers), Form.NUMBER, Form.GAP)
    return grid


def _spelled(cell: object) -> str:
    """The cell as a text file would hold it, beyond doubt."""
    match cell:
        case str():
            return cell.replace(BETWEEN, " ")
        case float():
            return f"{cell:.15g}"
        case timedelta():
            return f"{cell / timedelta(hours=1):.16e} hours"
        case CellError():
            return cell.value
    return str(cell)
