"""From a project file to a document. Nothing in the file is trusted."""

import math
import struct
from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, TypeVar
from zipfile import BadZipFile, ZipFile

import numpy as np

from linreg_gui.engine.dataset import Clock
from linreg_gui.engine.document import SETTINGS, Document, SavedSample
from linreg_gui.engine.generation.experiment import Experiment
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.table import Column, Question, Table
from linreg_gui.storage.project.archive import (
    FORMAT,
    INTEGERS,
    VERSION,
    Progress,
    Reader,
    require,
    unwatched,
)
from linreg_gui.storage.tables import limits
from linreg_gui.storage.tables.options import AUTOMATIC, MEANINGS, ReadOptions

Value = TypeVar("Value")

MOST_BYTES = 8_000_000_000
_MOST_CELLS = 2 * limits.MAX_CELLS  # A table that was read at the limit may have gained rows.
# What zipfile, json and the checks here raise for content that is not as it should be.
_DAMAGE = (
    *(BadZipFile, EOFError, RuntimeError, struct.error),
    *(LookupError, OverflowError, TypeError, ValueError),
)


class _Newer(Exception):
    pass


def load_project(
    path: Path, progress: Progress = unwatched, options: ReadOptions = AUTOMATIC
) -> Document:
    """`options` settle the columns that were saved while they could be read two ways."""
    document = _load(path, progress)
    for option, choice in asdict(options).items():
        if choice is None:
            continue
        from linreg_gui.storage.tables.settling import settle  # It brings in the reader.

        table = document.table
        if table is None or option not in MEANINGS or (settled := settle(table, choice)) is table:
            raise InputError(
                f"--{option.replace('_', '-')} would change nothing: “{path.name}” is a project, "
                "and has no column that could still be read that way."
            )
        document = replace(document, table=settled)
    return document


def _load(path: Path, progress: Progress) -> Document:
    name = f"“{path.name}”"
    try:
        size = limits.checked_size(path, MOST_BYTES)
        file = path.open("rb")
    except FileNotFoundError:
        raise InputError(f"There is no file “{path}”.") from None
    except OSError as error:
        raise InputError(f"{name} could not be read: {error.strerror}.") from None
    try:
        with file, ZipFile(file) as archive:
            return _project(Reader(archive, size, progress))
    except _Newer:
        raise InputError(
            f"{name} was saved by a newer version of Regression Lab. Update the app to open it."
        ) from None
    except InputError as error:
        raise InputError(f"{name} is damaged, or needs a newer Regression Lab. {error}") from None
    except MemoryError:
        raise InputError(f"There is not enough memory to open {name}.") from None
    except (OSError, *_DAMAGE):
        raise InputError(f"{name} is damaged, or is not a Regression Lab project.") from None


def _project(reader: Reader) -> Document:
    manifest = reader.manifest()
    require(manifest["format"] == FORMAT and _typed(manifest["version"], int) >= 1)
    if manifest["version"] > VERSION:
        raise _Newer
    require(len(manifest["tables"]) <= 2)
    tables = dict(enumerate(_table(entry, reader) for entry in manifest["tables"]))
    pinned = None if manifest["pinned"] is None else _document(manifest["pinned"], tables, reader)
    return replace(_document(manifest["document"], tables, reader), pinned=pinned)


def _document(entry: Any, tables: dict[int, Table], reader: Reader) -> Document:
    settings = _typed(entry["settings"], dict)
    if settings.keys() - SETTINGS.keys():
        raise _Newer  # To ignore a setting would be to show other numbers than were saved.
    table = None if entry["table"] is None else tables[entry["table"]]
    document = Document(table=table).edit(**settings)
    if entry["sample"] is None:
        return document
    return replace(document, saved_sample=_sample(entry["sample"], document, reader))


def _sample(entry: Any, document: Document, reader: Reader) -> SavedSample:
    recipe, seed = document.recipe, document.sampling.seed
    require(len(entry["x"]) == len(Experiment(recipe, seed).predictors))
    # Column by column in memory, as it was drawn: the order of a sum decides its last bit.
    x = np.array([reader.array(name, recipe.points) for name in entry["x"]], np.float64).T
    y = reader.array(entry["y"], recipe.points)
    require(np.isfinite(x).all() and np.isfinite(y).all())
    return SavedSample(recipe, seed, x, y)


def _table(entry: Any, reader: Reader) -> Table:
    rows, width = _typed(entry["rows"], int), len(entry["columns"])
    limits.check_limit("Its table", width, limits.MAX_COLUMNS, "columns")
    limits.check_limit("Its table", rows * width, _MOST_CELLS, "cells")
    return Table(
        _typed(entry["name"], str),
        tuple(_column(column, rows, reader) for column in entry["columns"]),
        reader.array(entry["lines"], rows, INTEGERS),
        tuple(_numbered(reader.items(entry["left_out"]), 2**63)),
    )


def _column(entry: Any, rows: int, reader: Reader) -> Column:
    kind, values = entry["kind"], reader.array(entry["values"], rows)
    levels = _texts(reader.items(entry["levels"]))
    require(kind == "text" or (kind in ("number", "time") and not levels))
    if kind == "text":
        require(entry["question"] is None)
        codes = values[~np.isnan(values)]
        require(((codes >= 0) & (codes < len(levels)) & (codes == np.floor(codes))).all())
    return Column(
        _typed(entry["name"], str),
        kind,
        values,
        levels,
        dict(_numbered(reader.items(entry["unreadable"]), rows)),
        _typed(entry["unit"], str),
        None if entry["question"] is None else _question(entry["question"]),
        None if entry["clock"] is None else _clock(entry["clock"]),
    )


def _question(entry: Any) -> Question:
    cause, advice, option = _texts([entry["cause"], entry["advice"], entry["option"]])
    choices = _typed(entry["choices"], dict)
    require(choices and choices.keys() <= MEANINGS[option].keys() and _texts(choices.values()))
    return Question(cause, advice, option, choices)


def _clock(entry: Any) -> Clock:
    origin, seconds = float(entry["origin"]), float(entry["seconds"])
    require(math.isfinite(origin) and 0 < seconds < math.inf)
    return Clock(origin, _typed(entry["unit"], str), seconds, _typed(entry["dated"], bool))


def _numbered(pairs: Iterable[Any], end: int) -> Iterator[tuple[int, str]]:
    for number, text in pairs:
        require(0 <= _typed(number, int) < end)
        yield number, _typed(text, str)


def _texts(items: Iterable[Any]) -> tuple[str, ...]:
    return tuple(_typed(item, str) for item in items)


def _typed(value: object, kind: type[Value]) -> Value:
    if type(value) is not kind:
        raise TypeError
    return value
