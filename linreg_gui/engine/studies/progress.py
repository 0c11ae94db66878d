"""Partial results of a long study, no more often than is worth drawing."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

from linreg_gui.engine.cancel import checkpoint

Part = TypeVar("Part")

_PATIENCE_SECONDS = 0.25


def so_far(parts: Iterable[Part]) -> Iterator[tuple[list[Part], bool]]:
    """The parts made so far, and whether they are all. Quick work gives one result: no flicker."""
    made: list[Part] = []
    due = time.perf_counter() + _PATIENCE_SECONDS
    for part in parts:
        checkpoint()
        made.append(part)
        if time.perf_counter() > due:
            yield made.copy(), False
            due = time.perf_counter() + _PATIENCE_SECONDS
    yield made, True
