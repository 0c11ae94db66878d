"""A user's table, with every cell already read as a number, a time or a label."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from linreg_gui.engine.arrays import Floats, Ints
from linreg_gui.engine.dataset import Clock
from linreg_gui.engine.messages import InputError


@dataclass(frozen=True)
class Question:
    """Something in a file that could be read two ways, and the option that settles it."""

    message: str  # Names the line, the value and the command-line option.
    option: str  # A field of `ReadOptions`.
    choices: tuple[str, ...]  # Values for that field.


class Ambiguous(InputError):
    """A refusal to guess. Read the file again with `option` set to one of `choices`."""

    def __init__(self, question: Question) -> None:
        super().__init__(question.message)
        self.option = question.option
        self.choices = question.choices


@dataclass(frozen=True, eq=False)
class Column:
    """`values` is NaN where a cell is empty or unreadable.

    A time is in seconds since 1970. A text cell is its position in the sorted `levels`.
    A column with a `question` has no values where they depend on the answer, and cannot be fitted.
    """

    name: str
    kind: Literal["number", "time", "text"]
    values: Floats
    levels: tuple[str, ...] = ()
    unreadable: Mapping[int, str] = field(default_factory=dict)  # Row -> what the cell holds.
    unit: str = ""
    question: Question | None = None
    clock: Clock | None = None  # Set when a time is read, so that edits do not move its origin.


@dataclass(frozen=True, eq=False)
class Table:
    """Never changed in place: an edit makes a new table that shares the untouched columns."""

    name: str
    columns: tuple[Column, ...]
    lines: Ints  # Each row's line in its file, counted from 1.
    left_out: tuple[tuple[int, str], ...] = ()  # (line, reason) of rows such as totals.

    def __len__(self) -> int:
        return len(self.lines)
