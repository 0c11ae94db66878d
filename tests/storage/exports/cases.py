"""Small tables of every kind of column, read as a user's file would be."""

import csv
import io
from dataclasses import replace
from datetime import datetime, timedelta

import numpy as np

from linreg_gui.engine.document import Document
from linreg_gui.engine.source import with_table
from linreg_gui.storage.tables import read_pasted

AWKWARD = ["=A1+1", "<b>x</b>", 'say """a"" \\n\'\nimport os', "<r>温度 & 100%</r>"]
KINDS = ["plain", 'a "b" \\', "=1+1"]
ROWS = 60


def columns():
    rng = np.random.default_rng(5)
    size, kind = rng.uniform(1, 10, ROWS), rng.integers(3, size=ROWS)
    hours = np.sort(rng.choice(900, ROWS, replace=False))
    year = 1960 + np.arange(ROWS)
    trend = 30 + 3 * size + 4 * kind + hours / 100 + (year - 1990) ** 3 / 4000
    return {
        "size": size.tolist(),
        "year": year.tolist(),
        "kind": [KINDS[k] for k in kind],
        "when": [datetime(2024, 2, 27, 6, 30) + timedelta(hours=int(h)) for h in hours],
        "twice": (2 * size).tolist(),
        "weight": (rng.uniform(0.5, 2, ROWS) / size).tolist(),
        "y": (trend + rng.standard_t(5, ROWS) * size / 3).tolist(),
    }


def csv_text(named):
    text = io.StringIO()
    csv.writer(text).writerows([list(named), *zip(*named.values(), strict=True)])
    return text.getvalue()


def document(**settings):
    start = with_table(Document(), read_pasted(csv_text(columns())))
    return start.edit(**{"x": ["size"], "y": "y", "runs": 200} | settings)


def awkward_document():
    """Names are set after reading, which would tidy some of them."""
    start = document()
    names = dict(zip(("size", "kind", "when", "y"), AWKWARD, strict=True))
    renamed = tuple(replace(c, name=names.get(c.name, c.name)) for c in start.table.columns)
    table = replace(start.table, name="<i>mine</i>.csv", columns=renamed)
    return replace(start, table=table).edit(x=AWKWARD[:3], y=AWKWARD[3])


MODELS = {
    "line": {},
    "years cubed": {"x": ["year"], "degree": 3},
    "years, no intercept": {"x": ["year"], "degree": 3, "intercept": False},
    "text and dates": {"x": ["size", "kind", "when"], "degree": 2},
    "log y": {"x": ["size", "kind"], "log_y": True},
    "weights": {"x": ["size", "year"], "weights": "weight", "degree": 2},
    "redundant": {"x": ["size", "twice", "year"], "degree": 2},
    "mean only": {"degree": 0},
    "degree 12, split": {"degree": 12, "split": True},
}
