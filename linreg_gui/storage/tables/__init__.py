"""Tables from text files, workbooks and the clipboard."""

import csv
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np

from linreg_gui.engine.table import Ambiguous, Column, Table
from linreg_gui.storage.tables.options import AUTOMATIC, ReadOptions

__all__ = ["SUFFIXES", "Ambiguous", "ReadOptions", "read_pasted", "read_table"]

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods")


def read_table(
    path: Path, options: ReadOptions = AUTOMATIC, progress: Callable[[float], None] | None = None
) -> Table:
    return replace(read_pasted(path.read_text("utf-8-sig"), options), name=path.name)


def read_pasted(text: str, options: ReadOptions = AUTOMATIC) -> Table:
    names, *rows = csv.reader(text.splitlines(), delimiter=options.separator or ",")
    columns = []
    for name, cells in zip(names, zip(*rows, strict=True), strict=True):
        try:
            columns.append(Column(name, "number", np.array(cells, float)))
        except ValueError:
            levels, codes = np.unique(cells, return_inverse=True)
            columns.append(Column(name, "text", codes.astype(float), tuple(levels.tolist())))
    return Table("Pasted data", tuple(columns), np.arange(len(rows)) + 2)
