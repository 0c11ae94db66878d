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

    cause: str  # Names the line and the value.
    advice: str  # Names the command-line option.
    option: str  # A field of `ReadOptions`.
    choices: Mapping[str, str] = field(hash=False)  # Each value for it, and what that would mean.


class NeedsOption(InputError):
    """A refusal that a reading option may lift. A window shows `cause` and its own controls."""

    def __init__(self, cause: str, advice: str) -> None:
        super().__init__(f"{cause} {advice}")
        self.cause = cause


class Ambiguous(NeedsOption):
    """A refusal to guess."""

    def __init__(self, question: Question) -> None:
        super().__init__(question.cause, question.advice)
        self.question = question


@dataclass(frozen=True, eq=False)
class Column:
    """`values` is NaN where a cell is empty or unreadable.

    A time is in seconds since 1970. A text cell is its position in the sorted `levels`.
    A column with a `question` cannot be fitted: until it is settled, the cells that depend on the
    answer wait in `unreadable`.
    """

    name: str
    kind: Literal["number", "time", "text"]
    values: Floats
    levels: tuple[str, ...] = ()
    unreadable: Mapping[int, str] = field(default_factory=dict)  # Row -> what the cell holds.
    unit: str = ""
    question: Question | None = None
    clock: Clock | None = None  # Set when a time is read, so that edits do not move its origin.

    def is_in_doubt(self, row: int) -> bool:
        """Whether the cell waits for the answer to `question`, unlike a word such as "tbd"."""
        return self.question is not None and any(map(str.isdigit, self.unreadable.get(row, "")))


@dataclass(frozen=True, eq=False)
class Table:
    """Never changed in place: an edit makes a new table that shares the untouched columns."""

    name: str
    columns: tuple[Column, ...]
    lines: Ints  # Each row's line in its file, counted from 1.
    left_out: tuple[tuple[int, str], ...] = ()  # (line, reason) of rows such as totals.

    def __len__(self) -> int:
        return len(self.lines)
