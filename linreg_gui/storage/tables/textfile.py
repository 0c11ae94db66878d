"""Opens a file's bytes as text."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import BinaryIO

import numpy as np

from linreg_gui.engine.cancel import checkpoint
from linreg_gui.engine.table import Ambiguous, NeedsOption, Question
from linreg_gui.storage.tables import limits
from linreg_gui.storage.tables.delimited import open_text
from linreg_gui.storage.tables.options import ENCODINGS, ReadOptions
from linreg_gui.storage.tables.source import Source

# With cp1250 too, "£" is taken for "Ł" and "m³" for "mł".
_DETECTED = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("cp1252", "cp1251", "cp932", "gb18030"),
)
_ADVICE = "If it is a text table, name its encoding with --encoding, such as cp1252."
_PIECE = 1 << 18


@contextmanager
def open_text_file(file: BinaryIO, options: ReadOptions) -> Iterator[Source]:
    import chardet  # Not needed until a file is opened.

    line_count, sample = _survey(file)
    encoding = (
        options.encoding
        or chardet.detect(sample, max_bytes=_PIECE, include_encodings=_DETECTED)["encoding"]
    )
    if encoding is None:
        raise NeedsOption("This file holds binary data, not a table.", _ADVICE)
    try:
        stream = io.TextIOWrapper(file, encoding)
    except LookupError:
        raise _not_text(f"“{encoding}” is not a known encoding.") from None
    with stream:
        try:
            yield open_text(stream, line_count, replace(options, encoding=encoding.lower()))
        except UnicodeError:
            raise _not_text(f"This file is not {encoding} text throughout.") from None


def _survey(file: BinaryIO) -> tuple[int, bytes]:
    """The number of lines, and those lines that say most about the encoding."""
    feeds = returns = 0
    sample = b""
    while piece := file.read(_PIECE):
        checkpoint()
        codes = np.frombuffer(piece, np.uint8)
        feeds += int(np.count_nonzero(codes == ord("\n")))
        returns += int(np.count_nonzero(codes == ord("\r")))
        if not sample or (sample.isascii() and not piece.isascii()):
            sample = piece
    file.seek(0)
    limits.check_size(max(feeds, returns) - 1, 1)
    # A header's few accents would be lost among the rows of digits.
    telling = b"".join(line for line in sample.splitlines(keepends=True) if not line.isascii())
    return max(feeds, returns), telling or sample


def _not_text(cause: str) -> Ambiguous:
    return Ambiguous(Question(cause, _ADVICE, "encoding", {name: name for name in ENCODINGS}))
