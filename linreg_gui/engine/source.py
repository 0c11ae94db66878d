"""The rows that a document describes, generated or from its table, and their train/test split."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.dataset import Dataset, Predictor
from linreg_gui.engine.document import Document, Sampling
from linreg_gui.engine.generation.experiment import Experiment
from linreg_gui.engine.messages import InputError, Remedy
from linreg_gui.engine.points import snapped
from linreg_gui.engine.selection import Selection, select, suggest_columns
from linreg_gui.engine.streams import Purpose, stream
from linreg_gui.engine.table import Table

_FIT_EVERY_ROW = Remedy("Fit every row", {"split": False})


@dataclass(frozen=True, eq=False)
class Source:
    data: Dataset  # Every usable row.
    train: Dataset
    test: Dataset | None
    low: Floats  # (k,) where each predictor starts
    high: Floats  # (k,) and ends.
    typical: Floats  # (k,) a round value near each predictor's centre, or its commonest level.
    experiment: Experiment | None  # For generated data.
    selection: Selection | None  # For a table.

    @property
    def predictors(self) -> tuple[Predictor, ...]:
        return self.data.predictors

    def along(self, name: str) -> int:
        """The position of the predictor to plot along: the one named, or the first numeric one."""
        names = [predictor.name for predictor in self.predictors]
        numeric = [i for i, predictor in enumerate(self.predictors) if not predictor.levels]
        return names.index(name) if name in names else min(numeric, default=0)


def with_table(
    document: Document, table: Table, columns: tuple[Sequence[str], str] | None = None
) -> Document:
    """A fresh start on `table`, with the x and y `columns` or else sensible ones."""
    x, y = columns or suggest_columns(table)
    question = document.question
    return Document(document.recipe, table=table).edit(
        source="table", x=x, y=y, level=question.level, reserves=question.reserves
    )


def source_key(document: Document) -> object:
    """What `make_source` depends on."""
    if document.is_generated:
        return document.recipe, document.saved_sample, document.sampling
    return document.table, document.columns, document.sampling


def make_source(document: Document) -> Source:
    experiment = selection = None
    if document.table is None or document.is_generated:
        experiment = Experiment(document.recipe, document.sampling.seed)
        data, saved = experiment.sample(), document.saved_sample
        if saved and (saved.recipe, saved.seed) == (document.recipe, document.sampling.seed):
            data = replace(data, x=saved.x, y=saved.y)
    else:
        columns = document.columns
        selection = select(document.table, columns.x, columns.y, columns.weights, columns.excluded)
        data = selection.data
    low, high = (np.array([edge(column) for column in data.x.T]) for edge in (np.min, np.max))
    if experiment is None:
        typical = [_typical(p, data.x[:, j]) for j, p in enumerate(data.predictors)]
    else:
        # Taken from the recipe, so that they hold still from one sample to the next.
        low, high = np.minimum(low, document.recipe.x_from), np.maximum(high, document.recipe.x_to)
        typical = [(document.recipe.x_from + document.recipe.x_to) / 2] * len(low)
    train, test = _split(data, document.sampling)
    return Source(data, train, test, low, high, np.array(typical), experiment, selection)


def _typical(predictor: Predictor, values: Floats) -> float:
    if predictor.levels:
        return float(np.bincount(values.astype(np.intp)).argmax())
    span = float(np.ptp(values))
    if span == 0:
        return float(values[0])
    return snapped(predictor, round(float(values.mean()), 1 - math.floor(math.log10(span))), span)


def _split(data: Dataset, sampling: Sampling) -> tuple[Dataset, Dataset | None]:
    if not sampling.split:
        return data, None
    if len(data) < 3:
        raise InputError("Holding out a test set needs at least 3 rows.", _FIT_EVERY_ROW)
    count = min(max(1, round(len(data) * sampling.test_share / 100)), len(data) - 2)
    # Each row keeps its lot when others are excluded or added.
    lots = stream(sampling.seed, Purpose.SPLIT).random(data.rows.max() + 1)[data.rows]
    # A text value cannot be fitted, or predicted, without one of its rows.
    needed = np.zeros(len(data), dtype=bool)
    for predictor, values in zip(data.predictors, data.x.T, strict=True):
        if predictor.levels:
            level, last = values.astype(np.intp), np.zeros(len(predictor.levels))
            np.maximum.at(last, level, lots)
            needed |= lots == last[level]
    if needed.all():
        raise InputError(
            "Every row is needed for a text value of its own, so none can be held out.",
            _FIT_EVERY_ROW,
        )
    lots[needed], count = np.inf, min(count, int(np.count_nonzero(~needed)))
    held_out = np.zeros(len(data), dtype=bool)
    held_out[np.argpartition(lots, count)[:count]] = True
    return data.take(~held_out), data.take(held_out)
