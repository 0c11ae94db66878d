"""The members of a project's ZIP archive: a manifest, arrays of numbers and long lists.

Each goes in and out in pieces, so that the work can be cancelled and the window never waits.
"""

import json
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_STORED, ZipFile, ZipInfo

import numpy as np
from numpy.typing import NDArray

from linreg_gui.engine.cancel import checkpoint

FORMAT, VERSION = "regression-lab-project", 1
MANIFEST = "project.json"
FLOATS, INTEGERS = "f64", "i64"
MOST_MANIFEST_BYTES = 256_000_000  # Room for ten million excluded rows, in a pinned run too.

Progress = Callable[[float], None]

_TYPES = {FLOATS: "<f8", INTEGERS: "<i8"}
_PIECE_BYTES, _PIECE_ITEMS = 1 << 22, 10_000


def unwatched(share: float) -> None:
    """Progress that nobody asked for."""


class Writer:
    """`array` and `items` only name a member. `finish` writes them all, after the manifest."""

    def __init__(self) -> None:
        self._members: dict[str, Iterator[bytes]] = {}
        self._arrays: dict[
            int, tuple[str, object]
        ] = {}  # Holds each, so that its id stays its own.

    def array(self, values: NDArray[Any], kind: str = FLOATS) -> str:
        """`values` is (n,). An array that two tables share is written once."""
        if id(values) not in self._arrays:
            step = _PIECE_BYTES // 8
            pieces = (
                values[start : start + step].astype(_TYPES[kind], copy=False).tobytes()
                for start in range(0, len(values), step)
            )
            self._arrays[id(values)] = self._add(kind, pieces), values
        return self._arrays[id(values)][0]

    def items(self, items: Iterable[object]) -> str:
        rest = iter(items)
        pieces = iter(lambda: list(islice(rest, _PIECE_ITEMS)), [])
        return self._add("jsonl", (_encoded(piece) for piece in pieces))

    def finish(self, path: Path, manifest: object, progress: Progress) -> None:
        members = {MANIFEST: iter([_encoded(manifest)]), **self._members}
        with ZipFile(path, "w") as archive:
            for done, (name, pieces) in enumerate(members.items(), 1):
                # ZipInfo's fixed date makes the same document give the same bytes.
                with archive.open(ZipInfo(name), "w", force_zip64=True) as member:
                    for piece in pieces:
                        checkpoint()
                        member.write(piece)
                progress(done / len(members))

    def _add(self, kind: str, pieces: Iterator[bytes]) -> str:
        name = f"data/{len(self._members)}.{kind}"
        self._members[name] = pieces
        return name


class Reader:
    """Reads no more bytes than the file has, whatever its members claim."""

    def __init__(self, archive: ZipFile, size: int, progress: Progress) -> None:
        self._archive, self._progress = archive, progress
        self._size = self._unread = size
        self._arrays: dict[tuple[str, str], NDArray[Any]] = {}

    def manifest(self) -> Any:
        require(self._archive.getinfo(MANIFEST).file_size <= MOST_MANIFEST_BYTES)
        with self._open(MANIFEST) as member:
            return json.load(member)

    def array(self, name: str, length: int, kind: str = FLOATS) -> NDArray[Any]:
        """(length,)"""
        require(self._archive.getinfo(name).file_size == 8 * length)
        if (name, kind) not in self._arrays:
            with self._open(name) as member:
                values = np.empty(length, _TYPES[kind])
                space = values.view(np.uint8)
                for start in range(0, len(space), _PIECE_BYTES):
                    checkpoint()
                    piece = space[start : start + _PIECE_BYTES]
                    data = member.read(len(piece))
                    require(len(data) == len(piece))
                    piece[:] = np.frombuffer(data, np.uint8)
            self._arrays[name, kind] = values
        return self._arrays[name, kind]

    def items(self, name: str) -> Iterator[Any]:
        with self._open(name) as member:
            for line in member:
                checkpoint()
                piece = json.loads(line)
                require(isinstance(piece, list))
                yield from piece

    def _open(self, name: str) -> IO[bytes]:
        info = self._archive.getinfo(name)
        self._progress(1 - self._unread / self._size)
        self._unread -= info.file_size
        require(info.compress_type == ZIP_STORED and self._unread >= 0)
        return self._archive.open(info)


def require(condition: object) -> None:
    if not condition:
        raise ValueError("not what a project holds")


def _encoded(value: object) -> bytes:
    return json.dumps(value, allow_nan=False, default=_plain).encode() + b"\n"


def _plain(value: object) -> object:
    if isinstance(value, frozenset):
        return sorted(value)
    if isinstance(value, np.generic):
        return value.item()
    raise TypeError(f"A project cannot hold {type(value).__name__}.")
