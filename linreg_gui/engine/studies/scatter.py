"""Rows as points on a plot, so that they can be found, selected and marked."""

from dataclasses import dataclass

import numpy as np

from linreg_gui.engine.analysis import Analysis
from linreg_gui.engine.arrays import Flags, Floats, Ints
from linreg_gui.engine.dataset import Dataset, Predictor
from linreg_gui.engine.edits import excluded_rows, table_of
from linreg_gui.engine.intervals.samples import some_rows
from linreg_gui.engine.selection import find_column
from linreg_gui.engine.summaries.cloud import Cloud, Window
from linreg_gui.engine.summaries.scene import plotted_heights
from linreg_gui.engine.table import Table

_MOST_MARKED = 1500


@dataclass(frozen=True, eq=False)
class Scatter:
    x: Floats  # (n,)
    y: Floats  # (n,)
    rows: Ints  # (n,) sorted: each point's row in the table or the generated sample.
    cloud: Cloud  # How they are drawn.

    def rows_within(self, window: Window) -> Ints:
        (left, right), (bottom, top) = window
        return self.rows[
            (self.x >= left) & (self.x <= right) & (self.y >= bottom) & (self.y <= top)
        ]

    def marked(self, selected: Ints) -> Ints:
        """Positions of the points in `selected` (sorted): of very many, the lone ones and a few."""
        some = selected[some_rows(len(selected), _MOST_MARKED)]
        places = np.searchsorted(self.rows, some[is_among(some, self.rows)])
        if len(some) == len(selected):
            return places
        dots = self.cloud.index
        return np.union1d(places, dots[is_among(self.rows[dots], selected)])


def is_among(rows: Ints | int, ordered: Ints) -> Flags:
    """As `np.isin`, but quick for a few rows among very many sorted ones."""
    return np.asarray(np.searchsorted(ordered, rows, "right") > np.searchsorted(ordered, rows))


def table_x(table: Table, predictors: tuple[Predictor, ...], rows: Ints) -> Floats:
    """(m, k) of any rows; NaN for a gap, or for a label that the fit has not seen."""
    x = np.empty((len(rows), len(predictors)))
    for index, predictor in enumerate(predictors):
        column = find_column(table, predictor.name)
        values = column.values[rows]
        if predictor.clock:
            values = (values - predictor.clock.origin) / predictor.clock.seconds
        elif predictor.levels:
            known = {level: code for code, level in enumerate(predictor.levels)}
            codes = np.array([*(known.get(level, np.nan) for level in column.levels), np.nan])
            values = codes[np.nan_to_num(values, nan=-1).astype(np.intp)]
        x[:, index] = values
    return x


def excluded_points(analysis: Analysis) -> Scatter | None:
    """Where the excluded rows would be on the plot of the fit."""
    document, source = analysis.document, analysis.source
    if not len(rows := excluded_rows(document)):
        return None
    table = table_of(document)
    x, y = table_x(table, source.predictors, rows), find_column(table, document.columns.y).values
    data = Dataset(source.predictors, source.data.response, x, y[rows], rows)
    data = data.take(np.isfinite(x).all(axis=1) & np.isfinite(data.y))
    if not len(data):
        return None
    across = data.x[:, analysis.along]
    heights = plotted_heights(analysis.fit, data, analysis.cursor, analysis.along)
    shown = np.arange(len(data))[some_rows(len(data), _MOST_MARKED)]
    return Scatter(across, heights, data.rows, Cloud(across[shown], heights[shown], shown))
