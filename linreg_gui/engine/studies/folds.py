"""Which rows are held out together."""

import numpy as np

from linreg_gui.engine.arrays import Ints
from linreg_gui.engine.dataset import Dataset
from linreg_gui.engine.model import Model
from linreg_gui.engine.solvers import is_slow
from linreg_gui.engine.streams import Purpose, stream

FOLDS = 10
NEVER = -1  # The fold of a row that is never held out.


def count_folds(rows: int, model: Model) -> int:
    """One for each row, while that is affordable."""
    return rows if rows <= (30 if is_slow(model) else 100) else FOLDS


def deal_folds(data: Dataset, count: int, seed: int) -> Ints:
    """(n,) each row's fold. A text value that only one fold has cannot be predicted without it."""
    folds = stream(seed, Purpose.FOLDS).permutation(len(data)) % count
    lonely = np.zeros(len(data), dtype=bool)
    for predictor, values in zip(data.predictors, data.x.T, strict=True):
        if predictor.levels:
            level, some_fold = values.astype(np.intp), np.zeros(len(predictor.levels), np.intp)
            some_fold[level] = folds
            lonely |= np.bincount(level, folds != some_fold[level])[level] == 0
    return np.where(lonely, NEVER, folds)


def describe_folds(count: int, rows: int) -> str:
    return "one row at a time" if count == rows else f"in {count} folds"
