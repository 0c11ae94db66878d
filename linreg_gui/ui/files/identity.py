"""Notes on frozen values, which two equal values do not share."""

import weakref
from typing import Generic, TypeVar

Key = TypeVar("Key")
Note = TypeVar("Note")


class ByIdentity(Generic[Key, Note]):
    """A note goes when its key does, so it must not refer to its key."""

    def __init__(self) -> None:
        self._notes: dict[int, Note] = {}

    def get(self, key: Key) -> Note | None:
        return self._notes.get(id(key))

    def put(self, key: Key, note: Note) -> None:
        if id(key) not in self._notes:
            weakref.finalize(key, self._notes.pop, id(key))
        self._notes[id(key)] = note
