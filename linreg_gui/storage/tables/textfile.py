"""Opens a file's bytes as text."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import BinaryIO

import numpy as np

from linreg_gui.engine.cancel import checkpoint
from linreg_gui.engine.table import Ambiguous, Question
from linreg_gui.storage.tables import limits
from linreg_gui.storage.tables.delimited import open_text
from linreg_gui.storage.tables.options import ENCODINGS, ReadOptions
from linreg_gui.storage.tables.source import Source

# With other single-byte candidates, a short header such as "m²" or "£" is garbled.
_DETECTED = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp932", "gb18030")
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
        raise _not_text("This file holds binary data, not a table.")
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
    """The number of lines, and the piece that says most about the encoding."""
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
    return max(feeds, returns), sample


def _not_text(cause: str) -> Ambiguous:
    message = f"{cause} If it is a text table, name its encoding with --encoding, such as cp1252."
    return Ambiguous(Question(message, "encoding", ENCODINGS))
