"""Measures a zipped workbook before it is loaded.

calamine holds every cell of a sheet up to the furthest, so one stray cell can take all memory.
"""

import re
from collections.abc import Iterator
from zipfile import ZipFile, ZipInfo

from linreg_gui.engine.cancel import checkpoint
from linreg_gui.engine.messages import InputError
from linreg_gui.storage.tables import limits

_PIECE = 1 << 17
# A cell that closes at once has a style but no value.
_XLSX_CELL = re.compile(rb"""[<:]c\s[^<>]*?\br=["']([A-Za-z]{1,7})(\d+)["'][^<>]*(?<!/)>""")
_ODS_TAG = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)([\s/][^<>]*)?>")
_ODS_REPEATS = re.compile(rb"""-repeated=["'](\d+)""")


def check_archive(archive: ZipFile) -> None:
    unpacked = sum(member.file_size for member in archive.infolist())
    limits.check_limit("Unpacked, the workbook", unpacked, limits.MAX_UNPACKED, "bytes")
    for member in archive.infolist():
        name = member.filename.lower()
        if name.endswith("workbook.bin"):
            raise InputError("This is a binary (XLSB) workbook. Save it as XLSX.")
        if name == "content.xml":
            _check_ods(_pieces(archive, member))
        elif "sheet" in name and name.endswith(".xml"):
            _check_xlsx(_pieces(archive, member))


def _pieces(archive: ZipFile, member: ZipInfo) -> Iterator[bytes]:
    """The member's XML, cut between tags."""
    carried = b""
    with archive.open(member) as file:
        while piece := file.read(_PIECE):
            checkpoint()
            whole, end, carried = (carried[-_PIECE:] + piece).rpartition(b">")
            yield whole + end


def _check_xlsx(pieces: Iterator[bytes]) -> None:
    height = width = 0
    for piece in pieces:
        if cells := _XLSX_CELL.findall(piece):
            columns, rows = zip(*cells, strict=True)
            height = max(height, *map(int, set(rows)))
            width = max(width, *map(_column_number, set(columns)))
            _check_extent(height, width)


def _check_ods(pieces: Iterator[bytes]) -> None:
    row = column = width = 0
    for piece in pieces:
        for tag, attributes in _ODS_TAG.findall(piece):
            repeats = _ODS_REPEATS.search(attributes)
            count = int(repeats[1]) if repeats else 1
            if tag == b"table":
                row = width = 0
            elif tag == b"table-row":
                row, column = row + count, 0
            else:
                column += count
                if b"value" in attributes or b"formula" in attributes:
                    width = max(width, column)
                    _check_extent(row, width)


def _column_number(letters: bytes) -> int:
    number = 0
    for code in letters.upper():
        number = 26 * number + code - ord("A") + 1
    return number


def _check_extent(height: int, width: int) -> None:
    if height * width > limits.MAX_SHEET_CELLS:
        raise InputError(
            f"A sheet spans {height:,} rows and {width:,} columns, and the limit is "
            f"{limits.MAX_SHEET_CELLS:,} cells. Delete any stray cell far from the table, "
            "or save the table as CSV."
        )
