"""Samples that are sound, and samples with one known fault."""

import numpy as np
from scipy.signal import lfilter

from linreg_gui.engine.dataset import Dataset, Predictor
from linreg_gui.engine.fitting.fit import fit_model
from linreg_gui.engine.model import Model
from linreg_gui.engine.studies.diagnostics import verdicts


def fitted(x, y, weights=None, **model):
    x = np.asarray(x, float).reshape(len(y), -1)
    names = ["x"] if x.shape[1] == 1 else [f"x{j + 1}" for j in range(x.shape[1])]
    data = Dataset(tuple(map(Predictor, names)), "y", x, np.asarray(y), np.arange(len(y)), weights)
    return fit_model(data, Model(**model))


def judged(fit):
    return {verdict.key: verdict for verdict in verdicts(fit)}


def doubts(fit):
    return {verdict.key for verdict in verdicts(fit) if verdict.state == "doubtful"}


def _line(noise):
    def draw(rng, n):
        x = np.linspace(1, 10, n)
        return x, 40 + 3 * x + noise(rng, x)

    return draw


def _normal(rng, x):
    return rng.standard_normal(len(x))


def _several(overlap):
    def draw(rng, n):
        x = rng.standard_normal((n, 3))
        x[:, 2] = overlap * x[:, 0] + np.sqrt(1 - overlap**2) * x[:, 2]
        return x, x.sum(axis=1) + rng.standard_normal(n)

    return draw


def _random_x(rng, n):
    x = rng.exponential(size=n)
    return x, 3 * x + rng.standard_normal(n)


# Each case's way to draw (x, y), and the verdict that should be doubtful.
CASES = {
    "sound, even x": (_line(_normal), None),
    "sound, skewed x": (_random_x, None),
    "sound, three predictors": (_several(0), None),
    "parabola": (_line(lambda rng, x: 0.15 * (x - 5.5) ** 2 + _normal(rng, x)), "linearity"),
    "exponential curve": (_line(lambda rng, x: np.exp(x / 2) + _normal(rng, x)), "linearity"),
    "sine wave": (_line(lambda rng, x: 3 * np.sin(x) + _normal(rng, x)), "linearity"),
    "SD proportional to x": (_line(lambda rng, x: x * _normal(rng, x)), "spread"),
    "exponential noise": (_line(lambda rng, x: rng.exponential(size=len(x))), "normality"),
    "t noise, 3 df": (_line(lambda rng, x: rng.standard_t(3, len(x))), "normality"),
    "AR(1) noise, 0.6": (
        _line(lambda rng, x: lfilter([1], [1, -0.6], _normal(rng, x))),
        "independence",
    ),
    "correlation 0.98": (_several(0.98), "collinearity"),
}


def rates(case, n, samples, seed=0):
    """The shares of samples in which the case's fault is found, and in which any other is."""
    (draw, fault), rng = CASES[case], np.random.default_rng(seed)
    found = [doubts(fitted(*draw(rng, n))) for _ in range(samples)]
    return np.mean([fault in each for each in found]), np.mean([bool(e - {fault}) for e in found])
