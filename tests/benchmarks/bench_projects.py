"""Saving and opening a project of a million rows, against numpy's own archive of its arrays."""

import os
import tempfile
from pathlib import Path

import numpy as np

from linreg_gui.engine.document import Document
from linreg_gui.engine.table import Column, Table
from linreg_gui.storage.project import load_project, save_project
from tests.benchmarks.timing import against, best_time

ROWS = 1_000_000


def measure():
    values = np.random.default_rng(0).normal(size=(3, ROWS))
    columns = tuple(Column(name, "number", each) for name, each in zip("xyz", values, strict=True))
    table = Table("data", columns, np.arange(ROWS))
    with tempfile.TemporaryDirectory() as folder:
        project, archive = Path(folder, "data.linreg"), Path(folder, "data.npz")

        def peer_save():
            with archive.open("wb") as file:
                np.savez(file, *values, table.lines)
                file.flush()
                os.fsync(file.fileno())

        def peer_load():
            with np.load(archive) as arrays:
                return dict(arrays)

        saving = best_time(lambda: save_project(Document(table=table), project))
        yield against("Save a million rows", saving, best_time(peer_save), "numpy.savez")
        loading = best_time(lambda: load_project(project))
        yield against("Open a million rows", loading, best_time(peer_load), "numpy.load")
