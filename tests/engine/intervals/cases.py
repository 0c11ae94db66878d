"""Small data sets for the interval tests."""

import numpy as np

from linreg_gui.engine.dataset import Dataset, Predictor
from linreg_gui.engine.fitting.fit import fit_model
from linreg_gui.engine.model import Model

SHARES = np.array([0.1, 0.5, 0.9])
INTERVALS = ("classical", "adaptive", "auto")
GROUP = Predictor("group", ("a", "b", "c"))
MODELS = {
    "qr": {},
    "gd": {"solver": "gd"},
    "mle": {"solver": "mle"},
    "laplace": {"solver": "mle", "likelihood": "laplace"},
    "t": {"solver": "mle", "likelihood": "t"},
    "map": {"solver": "map"},
}
# Without its last row, x does not vary.
PINNED = [1, 1, 1, 1, 1, 4], [2.1, 2.6, 1.8, 2.4, 2.2, 7.9]


def fitted(x, y, weights=None, predictors=None, **model):
    x = np.asarray(x, dtype=float).reshape(len(y), -1)
    predictors = predictors or [Predictor(name) for name in "xzuvw"[: x.shape[1]]]
    data = Dataset(tuple(predictors), "y", x, np.asarray(y, float), np.arange(len(y)), weights)
    return fit_model(data, Model(**model))


def funnel(rows=100, seed=0):
    """x and y, whose noise has SD x."""
    x = np.linspace(1, 10, rows)
    return x, 2 + 3 * x + x * np.random.default_rng(seed).normal(size=rows)


def column(*values):
    return np.array(values, dtype=float)[:, None]
