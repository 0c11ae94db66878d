"""Data for tests, and right answers in exact rational arithmetic."""

import math
from fractions import Fraction

import numpy as np

from linreg_gui.engine.dataset import Dataset, Predictor


def dataset(x, y, weights=None, predictors=None):
    y = np.asarray(y, float)
    x = np.asarray(x, float).reshape(len(y), -1)
    predictors = predictors or [Predictor(name) for name in "xzuvw"[: x.shape[1]]]
    return Dataset(tuple(predictors), "y", x, y, np.arange(len(y)), weights)


def noisy(rows=40, predictors=1, seed=0, weighted=False):
    rng = np.random.default_rng(seed)
    x = rng.uniform(1, 10, (rows, predictors))
    y = 4 + 3 * x.sum(axis=1) - 0.2 * x[:, 0] ** 2 + rng.standard_t(5, rows)
    return dataset(x, y, rng.uniform(0.5, 4, rows) if weighted else None)


def powers(data, degree, intercept=True):
    """The textbook's design matrix."""
    columns = [column**power for column in data.x.T for power in range(1, degree + 1)]
    return np.column_stack([np.ones(len(data))] * intercept + columns)


def exact_fit(data, degree, intercept=True, ridge=0):
    """Coefficients and classical standard errors, by Gauss-Jordan elimination on fractions."""
    rows = [
        [Fraction(1)] * intercept + [Fraction(v) ** k for v in row for k in range(1, degree + 1)]
        for row in data.x.tolist()
    ]
    design, y = np.array(rows), np.array([Fraction(v) for v in data.y.tolist()])
    count, size = design.shape
    weights = [1] * count if data.weights is None else data.weights.tolist()
    weights = np.array([Fraction(w) for w in weights])
    gram = design.T * weights @ design
    if ridge:
        variances = ((design - design.sum(axis=0) / count) ** 2).sum(axis=0) / count
        gram += np.diag(Fraction(ridge) * variances * weights.sum() / count)
    table = np.hstack([gram, np.eye(size, dtype=int).astype(object)])
    for i in range(size):
        table[i] /= table[i, i]
        for other in set(range(size)) - {i}:
            table[other] -= table[other, i] * table[i]
    inverse = table[:, size:]
    coefficients = inverse @ (design.T * weights @ y)
    variance = weights @ (y - design @ coefficients) ** 2 / (count - size)
    return coefficients.astype(float), np.array([_root(variance * v) for v in inverse.diagonal()])


def _root(value):
    return float(Fraction(math.isqrt(value.numerator * 4**2000 // value.denominator), 2**2000))


def codes(fit):
    return [notice.code for notice in fit.notices]


def notice(fit, code):
    (found,) = [notice for notice in fit.notices if notice.code == code]
    return found


SOLVER_SETTINGS = {
    "qr": {},
    "svd": {"solver": "svd"},
    "normal": {"solver": "normal"},
    "raw qr": {"raw_columns": True},
    "raw svd": {"solver": "svd", "raw_columns": True},
    "raw normal": {"solver": "normal", "raw_columns": True},
    "gd": {"solver": "gd"},
    "momentum": {"solver": "gd", "momentum": 0.8},
    "mle": {"solver": "mle"},
    "laplace": {"solver": "mle", "likelihood": "laplace"},
    "t": {"solver": "mle", "likelihood": "t"},
    "map": {"solver": "map"},
    "ridge": {"solver": "map", "ridge": 3.0},
}
NOISY_SETTINGS = {
    "mini": {"solver": "gd", "descent": "mini", "batch_size": 8},
    "stochastic": {"solver": "gd", "descent": "stochastic"},
}
