"""A table as plain Python values, to compare with what a test wrote."""

import math
from datetime import datetime, timedelta
from pathlib import Path

WORKBOOKS = Path(__file__).parent / "workbooks"  # Invented data, as LibreOffice 7.4 saves it.


def cells(column):
    def plain(value):
        if math.isnan(value):
            return None
        if column.kind == "time":
            return datetime(1970, 1, 1) + timedelta(seconds=value)
        return column.levels[int(value)] if column.kind == "text" else value

    return [plain(value) for value in column.values.tolist()]


def contents(table):
    return {column.name: cells(column) for column in table.columns}
