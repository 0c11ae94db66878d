"""How large a table may be. Each limit is checked before the work that it guards."""

from pathlib import Path

from linreg_gui.engine.messages import InputError

MAX_ROWS = 10_000_000
MAX_COLUMNS = 2_000
MAX_CELLS = 100_000_000
MAX_BYTES = 2_000_000_000
MAX_LINE = 1_000_000  # Characters.
MAX_UNPACKED = 1_000_000_000  # Bytes in a workbook.
MAX_SHEET_CELLS = 25_000_000  # A sheet is held whole, from its first cell to its last.


def check_limit(subject: str, count: int, limit: int, noun: str) -> None:
    if count > limit:
        raise InputError(f"{subject} has {count:,} {noun}, and the limit is {limit:,}.")


def check_size(rows: int, columns: int) -> None:
    check_limit("The table", rows, MAX_ROWS, "rows")
    check_limit("The table", columns, MAX_COLUMNS, "columns")
    check_limit("The table", rows * columns, MAX_CELLS, "cells")


def checked_size(path: Path, most_bytes: int) -> int:
    """Refuses a folder, a device, and an empty or oversized file. `OSError` passes through."""
    name = f"“{path.name}”"
    if path.exists() and not path.is_file():
        raise InputError(f"{name} is a folder or a device, not a file.")
    size = path.stat().st_size
    if not size:
        raise InputError(f"{name} is empty.")
    check_limit(name, size, most_bytes, "bytes")
    return size
