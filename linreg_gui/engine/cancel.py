"""Lets long computations be abandoned without each of them taking a flag."""

import time
from collections.abc import Callable
from contextvars import ContextVar

is_cancelled: ContextVar[Callable[[], bool]] = ContextVar("is_cancelled", default=lambda: False)


class Cancelled(BaseException):
    """Nobody waits for this result any more. Not an `Exception`, so that no handler eats it."""


def checkpoint() -> None:
    """Call at least every 50 ms or so from any long loop."""
    if is_cancelled.get()():
        raise Cancelled


def rest(seconds: float) -> None:
    """Wait, but no longer than the result is wanted."""
    ends = time.perf_counter() + seconds
    while time.perf_counter() < ends:
        checkpoint()
        time.sleep(0.002)
