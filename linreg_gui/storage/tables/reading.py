"""Opens a file or pasted text, whole or for a preview.

The reader proper is imported on first use, as the opening screen has no need of it.
"""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from linreg_gui.engine.messages import InputError
from linreg_gui.engine.table import Table
from linreg_gui.storage.tables import limits
from linreg_gui.storage.tables.options import AUTOMATIC, ReadOptions

if TYPE_CHECKING:
    from linreg_gui.storage.tables.source import Source

_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_PASTED = "Pasted data"


@dataclass(frozen=True, eq=False)
class Preview:
    """What the first rows of a file show. Later rows may settle what these leave open."""

    rows: tuple[tuple[int, tuple[str, ...]], ...]  # (line, its cells as the file spells them)
    sheets: tuple[str, ...]  # Empty for text.
    options: ReadOptions  # As decided; None for what does not apply or is still open.
    table: Table | None  # These rows as they would be read, or else:
    problem: InputError | None = None


def read_table(
    path: Path, options: ReadOptions = AUTOMATIC, progress: Callable[[float], None] | None = None
) -> Table:
    """Read a file, telling `progress` the share that is done.

    A column that could be read two ways carries a `question`, which `select` raises as
    `Ambiguous` if that column is used, and which `settling.settle` answers.
    """
    with _opened(path, options) as source:
        return _assembled(path, source, progress or _unwatched)[0]


def read_pasted(text: str, options: ReadOptions = AUTOMATIC) -> Table:
    with _opened(text, options) as source:
        return _assembled(text, source, _unwatched)[0]


def preview(origin: Path | str, options: ReadOptions = AUTOMATIC) -> Preview:
    """The first rows of a file, or of pasted text if `origin` is a string."""
    with _opened(origin, options) as source:
        head = source.head
    columns = [head.words(column, np.arange(len(head))) for column in range(len(head.forms))]
    rows = tuple(zip(head.lines.tolist(), zip(*columns, strict=True), strict=False))
    try:
        table, decided = _assembled(origin, replace(source, rest=iter(())), _unwatched)
    except InputError as error:
        return Preview(rows, source.sheets, source.options, None, error)
    return Preview(rows, source.sheets, decided, table)


@contextmanager
def _opened(origin: Path | str, options: ReadOptions) -> Iterator["Source"]:
    from linreg_gui.storage.tables.delimited import open_text
    from linreg_gui.storage.tables.textfile import open_text_file

    if isinstance(origin, str):
        limits.check_limit("The text", len(origin), limits.MAX_BYTES, "characters")
        yield open_text(io.StringIO(origin, newline=None), origin.count("\n"), options)
        return
    try:
        limits.checked_size(origin, limits.MAX_BYTES)
        with origin.open("rb") as file:
            if file.peek(4).startswith(_WORKBOOK_SIGNATURES):
                from linreg_gui.storage.tables.workbook import open_workbook

                yield open_workbook(origin, options)
            else:
                with open_text_file(file, options) as source:
                    yield source
    except FileNotFoundError:
        raise InputError(f"There is no file “{origin}”.") from None
    except PermissionError:
        raise InputError(
            f"“{origin.name}” is locked by another program, or you may not read it."
        ) from None
    except OSError as error:
        raise InputError(f"“{origin.name}” could not be read: {error.strerror}.") from None


def _assembled(
    origin: Path | str, source: "Source", progress: Callable[[float], None]
) -> tuple[Table, ReadOptions]:
    from linreg_gui.storage.tables.assembly import assemble

    name = _PASTED if isinstance(origin, str) else origin.name
    sheet = f" ({source.options.sheet})" if len(source.sheets) > 1 else ""
    return assemble(name + sheet, source, progress)


def _unwatched(share: float) -> None:
    """Progress that nobody asked for."""
