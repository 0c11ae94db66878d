"""From a document to a project file."""

from dataclasses import asdict
from pathlib import Path

from linreg_gui import __version__
from linreg_gui.engine.document import SETTINGS, Document
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.source import make_source
from linreg_gui.engine.table import Column, Table
from linreg_gui.storage.atomic import replacing
from linreg_gui.storage.project.archive import (
    FORMAT,
    INTEGERS,
    VERSION,
    Progress,
    Writer,
    unwatched,
)
from linreg_gui.storage.suffixes import PROJECT_SUFFIX, is_project


def save_project(
    document: Document, path: Path, progress: Progress = unwatched, *, private: bool = False
) -> None:
    """Whatever goes wrong, a file already at `path` stays whole."""
    if not is_project(path):
        # This also keeps a slip of the hand from replacing the table that the data came from.
        raise InputError(
            f"A project's name must end in {PROJECT_SUFFIX}, and “{path.name}” does not."
        )
    writer, pinned = Writer(), document.pinned
    tables = list(dict.fromkeys(d.table for d in (document, pinned) if d and d.table is not None))
    manifest = {
        "format": FORMAT,
        "version": VERSION,
        "saved_by": __version__,
        "document": _document(document, tables, writer),
        "pinned": pinned and _document(pinned, tables, writer),
        "tables": [_table(table, writer) for table in tables],
    }
    with replacing(path, private=private) as draft:
        writer.finish(draft, manifest, progress)


def _document(document: Document, tables: list[Table], writer: Writer) -> dict[str, object]:
    return {
        "settings": {name: document.get(name) for name in SETTINGS},
        "table": None if document.table is None else tables.index(document.table),
        "sample": _sample(document, writer),
    }


def _sample(document: Document, writer: Writer) -> dict[str, object] | None:
    saved = document.saved_sample
    if saved and (saved.recipe, saved.seed) == (document.recipe, document.sampling.seed):
        x, y = saved.x, saved.y
    elif not document.is_generated:
        return None
    else:
        try:
            data = make_source(document.edit(split=False)).data
        except InputError:  # Settings that give no sample are still worth keeping.
            return None
        x, y = data.x, data.y
    return {"x": [writer.array(column) for column in x.T], "y": writer.array(y)}


def _table(table: Table, writer: Writer) -> dict[str, object]:
    return {
        "name": table.name,
        "rows": len(table),
        "lines": writer.array(table.lines, INTEGERS),
        "left_out": writer.items(table.left_out),
        "columns": [_column(column, writer) for column in table.columns],
    }


def _column(column: Column, writer: Writer) -> dict[str, object]:
    return {
        "name": column.name,
        "kind": column.kind,
        "values": writer.array(column.values),
        "levels": writer.items(column.levels),
        "unreadable": writer.items(column.unreadable.items()),
        "unit": column.unit,
        "question": column.question and asdict(column.question),
        "clock": column.clock and asdict(column.clock),
    }
