"""A user's table, with every cell already read as a number, a time or a label."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from linreg_gui.engine.arrays import Floats, Ints


@dataclass(frozen=True, eq=False)
class Column:
    """`values` is NaN where a cell is empty or unreadable.

    A time is in seconds since 1970. A text cell is its position in the sorted `levels`.
    """

    name: str
    kind: Literal["number", "time", "text"]
    values: Floats
    levels: tuple[str, ...] = ()
    unreadable: Mapping[int, str] = field(default_factory=dict)  # Row -> what the cell holds.
    unit: str = ""


@dataclass(frozen=True, eq=False)
class Table:
    """Never changed in place: an edit makes a new table that shares the untouched columns."""

    name: str
    columns: tuple[Column, ...]
    lines: Ints  # Each row's line in its file, counted from 1.
    left_out: tuple[tuple[int, str], ...] = ()  # (line, reason) of rows such as totals.

    def __len__(self) -> int:
        return len(self.lines)
