"""A progress line on standard error, when that is a terminal."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress_line(label: str) -> Iterator[Callable[[float], None]]:
    """Yields a function that takes the share done. Quick work shows nothing."""
    due, width = time.monotonic() + 0.2, 0

    def show(share: float) -> None:
        nonlocal due, width
        if time.monotonic() >= due and sys.stderr and sys.stderr.isatty():
            line = f"{label} {share:4.0%}"
            due, width = time.monotonic() + 0.1, len(line)
            print(f"\r{line}", end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if width:
            print(f"\r{' ' * width}\r", end="", file=sys.stderr, flush=True)
