"""What a text file and a workbook's sheet have in common once they are open."""

from collections.abc import Iterator
from dataclasses import dataclass

from linreg_gui.storage.tables.grid import CellReader, Grid
from linreg_gui.storage.tables.options import ReadOptions

_HEAD_ROWS = 200


@dataclass(frozen=True, eq=False)
class Source:
    options: ReadOptions  # With the sheet, or the separator and encoding, as decided.
    reader: CellReader
    head: Grid  # The first rows, among which is the header.
    rest: Iterator[tuple[Grid, float]]  # Each later block, and the share of the file read by then.
    sheets: tuple[str, ...] = ()


def head_length(options: ReadOptions) -> int:
    """How many rows are searched for the header."""
    return _HEAD_ROWS + (options.header_row if isinstance(options.header_row, int) else 0)
