"""Splits text into cells, a piece at a time."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, zip_longest
from typing import TextIO

import numpy as np

from linreg_gui.engine.messages import InputError
from linreg_gui.storage.tables import limits
from linreg_gui.storage.tables.forms import Form, has_value
from linreg_gui.storage.tables.grid import BETWEEN, CellReader, Grid
from linreg_gui.storage.tables.options import ReadOptions
from linreg_gui.storage.tables.source import Source, head_length

_PIECE = 1 << 18  # Characters: a few milliseconds of work in any one call.
_SAMPLE = 20_000  # Characters that choose the separator.
_CANDIDATES = "\t;|, "  # A tie goes to the one that is least often part of a cell.
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*', re.IGNORECASE)
_UNSPLIT = re.compile(r"\d[,;|\t]|[,;|\t]\d|\d +-?\d")
_MARKUP = re.compile(r"\s*(<(\?xml|!doctype|html|table)|[\[{]\s*[\[{]|\{\s*\"|%PDF|\{\\rtf)", re.I)
_MARKS = {Form.POINT: ".", Form.COMMA: ","}


def open_text(stream: TextIO, line_count: int, options: ReadOptions) -> Source:
    """`stream` must turn every kind of line end into a newline."""
    lines = _Lines(stream)
    head = lines.head(head_length(options))
    if head and _MARKUP.match("".join(head[:3])):
        raise InputError(
            "This is a web page or a document, not a table. Save the table as CSV or XLSX."
        )
    declared = _DECLARED.fullmatch(head[0]) if head else None
    if declared:
        head[0] = ""
    reader = CellReader(options.date_order == "ymd")
    separator = options.separator or (declared[1] if declared else _find_separator(head, reader))
    if len(separator) != 1 or separator in '"\r\n\0':
        raise InputError(f"“{separator}” cannot separate cells.")
    options = replace(options, separator=separator)
    splitter = _Splitter(lines, reader, separator, options.decimal)
    grid = splitter.any_rows(head)
    limits.check_size(line_count - 1, int(np.median(grid.widths)) if len(grid) else 0)
    rest = ((block, min(lines.count / max(line_count, 1), 1.0)) for block in splitter.blocks(grid))
    return Source(options, reader, grid, rest)


class _Lines:
    """Hands out whole lines without their ends, and counts them."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self.count = 0

    def piece(self, size: int) -> list[str]:
        text = self._stream.read(size)
        end = self._stream.readline(limits.MAX_LINE + 1)
        if not text and not end:
            return []
        lines = (text + end).replace(BETWEEN, " ").removesuffix("\n").split("\n")
        self.count += len(lines)
        if len(lines[-1].rstrip("\n")) > limits.MAX_LINE:
            raise InputError(f"Line {self.count:,} has over {limits.MAX_LINE:,} characters.")
        return lines

    def one_by_one(self) -> Iterator[str]:
        while line := self.piece(0):
            yield line[0]

    def head(self, count: int) -> list[str]:
        """The first `count` lines that are neither blank nor comments, and those among them."""
        head = []
        for line in self.one_by_one():
            head.append(line)
            count -= bool(line.strip()) and not line.startswith("#")
            if count <= 0 or len(head) > count + _PIECE:
                break
        return head


class _Splitter:
    def __init__(self, lines: _Lines, reader: CellReader, separator: str, mark: str | None) -> None:
        self._lines, self._reader, self._separator, self._mark = lines, reader, separator, mark

    def blocks(self, previous: Grid) -> Iterator[Grid]:
        while lines := self._lines.piece(_PIECE):
            width = int(previous.widths[-1])
            plain = self._plain_forms(previous, width)
            previous = (
                (self._even_rows(lines, plain) if any(plain) else None)
                or self._even_rows(lines, [None] * width)
                or self.any_rows(lines)
            )
            yield previous

    def any_rows(self, lines: list[str]) -> Grid:
        """Rows of any length, and quoted cells that run over several lines, even past `lines`."""
        first = self._lines.count - len(lines) + 1
        rows: list[list[str]] = []
        starts = [first]

        def unclosed() -> Iterator[str]:
            yield from self._lines.one_by_one()
            raise csv.Error

        reader = _csv_rows(chain(lines, unclosed()), self._separator)
        try:
            while starts[-1] < first + len(lines):
                row, taken = next(reader)
                rows.append(row)
                starts.append(first + taken)
        except csv.Error:
            raise InputError(
                f"Line {starts[-1]:,} has a quotation mark that is never closed, "
                f"or a cell of over {csv.field_size_limit():,} characters."
            ) from None
        widths = np.fromiter(map(len, rows), np.intp, len(rows))
        limits.check_size(len(rows), int(widths.max(initial=0)))
        columns = list(zip_longest(*rows, fillvalue=""))
        return self._reader.grid(np.array(starts[:-1], np.intp), widths, columns)

    def _plain_forms(self, previous: Grid, width: int) -> list[Form | None]:
        """For each column, the form of bare number that it has settled into, if any."""
        forms = previous.forms[:width, len(previous) // 2 :]
        bare = has_value(forms).all(axis=1) & ~previous.units[:width, -1].astype(bool)
        plain: list[Form | None] = [None] * width
        for form, open_form in (Form.POINT, Form.POINT_OR_GROUP), (Form.COMMA, Form.COMMA_OR_GROUP):
            settled = (forms == form).any() or (form == Form.POINT and self._separator == ",")
            if settled and self._mark in (None, _MARKS[form]):
                fits = (forms == form) | (forms == open_form) | (forms == Form.NUMBER)
                for column in np.flatnonzero(bare & fits.all(axis=1)):
                    plain[column] = form
        for column in np.flatnonzero(bare & (forms == Form.NUMBER).all(axis=1)):
            plain[column] = Form.NUMBER
        if Form.COMMA in plain and (self._separator == "," or {None, Form.POINT} & set(plain)):
            return [None if form == Form.COMMA else form for form in plain]
        return plain

    def _even_rows(self, lines: list[str], plain: list[Form | None]) -> Grid | None:
        """The quick way, through numpy, if each line is one row with these bare numbers."""
        text = "\n".join(lines)
        quoted_oddly = '"' in text and (lines[-1].count('"') % 2 or ' "' in text)
        if quoted_oddly or not plain or not text.strip():
            return None
        if Form.COMMA in plain:
            if "." in text:
                return None
            lines = text.replace(",", ".").split("\n")
        kinds = [
            object if form is None else "i8" if form == Form.NUMBER else "f8" for form in plain
        ]
        try:
            records = np.loadtxt(
                lines,
                np.dtype([(str(column), kind) for column, kind in enumerate(kinds)]),
                comments=None,
                delimiter=None if self._separator == " " else self._separator,
                quotechar='"',
                ndmin=1,
            )
        except ValueError:
            return None
        if len(records) != len(lines):
            return None
        grid = self._reader.grid(
            np.arange(self._lines.count - len(lines), self._lines.count) + 1,
            np.broadcast_to(np.intp(len(plain)), len(lines)),
            [None if form else records[str(column)].tolist() for column, form in enumerate(plain)],
        )
        for column, form in enumerate(plain):
            if form:
                grid.values[column], grid.forms[column] = records[str(column)], form
                if not np.isfinite(grid.values[column]).all():
                    return None
        return grid


def _csv_rows(lines: Iterator[str], separator: str) -> Iterator[tuple[list[str], int]]:
    """Each row, with the number of lines taken so far."""
    if separator == " ":
        # A leading # would shift the names in a header such as numpy writes.
        lines = (line.replace("\t", " ").removeprefix("# ").strip() for line in lines)
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)
    return ((row, reader.line_num) for row in reader)


def _find_separator(head: list[str], reader: CellReader) -> str:
    """The one that gives rows of equal length and leaves no numbers stuck together."""
    lines = [line for line in head if line.strip() and not line.startswith("#")]
    sizes = np.cumsum([len(line) for line in lines])
    lines = [line[:_SAMPLE] for line in lines[: max(int(np.searchsorted(sizes, _SAMPLE)), 10)]]

    def merit(separator: str) -> float:
        try:
            rows = [row for row, _ in _csv_rows(iter(lines), separator)]
        except csv.Error:
            return 0.0
        widths = Counter(len(row) for row in rows if len(row) > 1)
        if not widths:
            return 0.0
        cells = [(number, cell) for number, row in enumerate(rows) for cell in row]
        places = np.arange(len(cells))
        forms = reader.grid(places, places, [[cell for _, cell in cells]]).forms[0]
        unsplit = {
            number
            for (number, cell), form in zip(cells, forms.tolist(), strict=True)
            if form == Form.TEXT and _UNSPLIT.search(cell)
        }
        # Titles and notes are full of spaces, so that spaces have to win clearly.
        doubt = 0.9 if separator == " " and len(set(map(len, rows))) > 1 else 1.0
        return doubt * (max(widths.values()) + widths.total() - len(unsplit) * 0.9) / len(rows)

    return max(_CANDIDATES, key=merit)
