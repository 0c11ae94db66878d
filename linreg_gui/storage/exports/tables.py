"""Sheets as CSV and as XLSX."""

import math
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from linreg_gui.engine.cancel import checkpoint
from linreg_gui.engine.fitting.chunks import chunks
from linreg_gui.engine.messages import InputError
from linreg_gui.storage.cells import inert
from linreg_gui.storage.exports.sheets import Column, Sheet, Value

Progress = Callable[[float], None]

EXCEL_ROWS = 1_048_576
_CELLS_AT_ONCE = 16_000


def write_csv(sheet: Sheet, path: Path, progress: Progress) -> None:
    # Without the byte-order mark, Excel reads the file in the system's legacy encoding.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        file.write(",".join(map(_csv_cell, sheet.headings)) + "\r\n")
        for start, columns in _blocks(sheet):
            progress(start / sheet.count)
            rows = zip(*map(_csv_cells, columns), strict=True)
            file.write("\r\n".join(map(",".join, rows)) + "\r\n")


def write_xlsx(sheets: Sequence[Sheet], path: Path, progress: Progress) -> None:
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    for sheet in sheets:
        if sheet.count >= EXCEL_ROWS:
            raise InputError(
                f"{sheet.count:,} {sheet.name.lower()} are more than the {EXCEL_ROWS - 1:,} that "
                "an Excel sheet holds. Export them as CSV, and the other tables by themselves."
            )
    total, done = sum(sheet.count for sheet in sheets), 0
    with TemporaryDirectory() as scratch:
        book = Workbook(str(path), {"constant_memory": True, "tmpdir": scratch, "use_zip64": True})
        try:
            for sheet in sheets:
                for count in _fill(book, sheet):
                    done += count
                    progress(0.8 * done / total)  # The rest is packing.
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None
        finally:
            for page in book.worksheets():
                page.row_data_fh.close()


def _blocks(sheet: Sheet) -> Iterator[tuple[int, Sequence[Column]]]:
    for rows in chunks(sheet.count, _CELLS_AT_ONCE // len(sheet.headings)):
        yield rows.start, sheet.columns(rows)


def _csv_cells(column: Column) -> Iterator[str]:
    if isinstance(column, range):
        return map(str, column)
    if isinstance(column, np.ndarray) and np.isfinite(column).all():
        return map(repr, column.tolist())
    values = list(column)
    return map({value: _csv_cell(value) for value in set(values)}.__getitem__, values)


def _csv_cell(value: Value) -> str:
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    if not isinstance(value, str):
        return str(value) if math.isfinite(value) else ""
    # Semicolons and tabs too: some spreadsheets split at them, and could find a formula inside.
    if any(mark in value for mark in ',;"\t\r\n'):
        return '"' + inert(value).replace('"', '""') + '"'
    return inert(value)


class _Exact(float):
    """XlsxWriter formats numbers to 16 digits, and a double needs 17."""

    def __format__(self, spec: str) -> str:
        return repr(self)


def _fill(book: Any, sheet: Sheet) -> Iterator[int]:
    """Yields the number of rows in each block that it has written."""
    page = book.add_worksheet(sheet.name)
    heading = book.add_format({"bold": True, "text_wrap": True, "bottom": 1, "valign": "top"})
    day, moment = (book.add_format({"num_format": f"yyyy-mm-dd{t}"}) for t in ("", " hh:mm:ss"))
    page.set_column(0, len(sheet.headings) - 1, 19, book.add_format())
    page.freeze_panes(1, 0)

    def write_text(row: int, place: int, text: str, look: object = None) -> None:
        if text.startswith("<r>") and text.endswith("</r>"):
            # XlsxWriter would take this for its own rich text, and leave it unescaped.
            page.write_rich_string(row, place, text[0], text[1], text[2:])
        elif text:
            page.write_string(row, place, text, look)

    for place, text in enumerate(sheet.headings):
        write_text(0, place, text, heading)
    for start, columns in _blocks(sheet):
        lists = [c.tolist() if isinstance(c, np.ndarray) else c for c in columns]
        for row, values in enumerate(zip(*lists, strict=True), start + 1):
            for place, value in enumerate(values):
                if isinstance(value, str):
                    write_text(row, place, value)
                elif not isinstance(value, datetime):
                    if math.isfinite(value):
                        page.write_number(row, place, _Exact(value))
                elif value.year <= 1900:  # Excel's calendar is right only from March 1900.
                    write_text(row, place, _csv_cell(value))
                else:
                    is_day = value.time() == datetime.min.time()
                    page.write_datetime(row, place, value, day if is_day else moment)
        checkpoint()
        yield len(lists[0])
