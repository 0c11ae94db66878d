"""`python -m tests.benchmarks.coverage [SECTION ...]` prints docs/methods/intervals.md's tables.

Each figure is the true chance, averaged over samples, that a new observation falls below a
sample's low quantile or above its high one.
"""

import sys
from dataclasses import dataclass, replace

import numpy as np
from scipy import stats

from linreg_gui.engine.dataset import Dataset, Predictor
from linreg_gui.engine.fitting.basis import make_basis
from linreg_gui.engine.fitting.fit import fit_model
from linreg_gui.engine.intervals.batch import Intervals
from linreg_gui.engine.intervals.samples import least_squares_samples, samples_of_fits
from linreg_gui.engine.model import Model
from linreg_gui.engine.solvers import is_least_squares, solve
from linreg_gui.engine.solvers.problem import Problem, make_design

PLACES = (1, 1.5, 5.5, 9.5, 10)


class Outliers:
    """Normal noise, one value in twenty of it ten times as wide."""

    def rvs(self, size, random_state):
        return random_state.normal(size=size) * np.where(random_state.random(size) < 0.05, 10, 1)

    def cdf(self, values):
        return 0.95 * stats.norm.cdf(values) + 0.05 * stats.norm.cdf(values / 10)


NORMAL, SKEWED, HEAVY = stats.norm(), stats.expon(-1), stats.t(3)
NOISES = {
    "normal": (NORMAL, np.ones_like),
    "skewed (exponential)": (SKEWED, np.ones_like),
    "heavy tails (t, 3 df)": (HEAVY, np.ones_like),
    "SD ∝ x": (NORMAL, lambda x: x),
    "SD ∝ 11 − x": (NORMAL, lambda x: 11 - x),
    "SD doubles": (NORMAL, lambda x: 8 + x),
    "SD grows by half": (NORMAL, lambda x: 17 + x),
    "SD ∝ exp(x / 4)": (NORMAL, lambda x: np.exp(x / 4)),
    "uniform": (stats.uniform(-1, 2), np.ones_like),
    "skewed, SD ∝ x": (SKEWED, lambda x: x),
    "bow-tie": (NORMAL, lambda x: 1 + abs(x - 5.5)),
    "SD ∝ 1 / x": (NORMAL, lambda x: 1 / x),
    # The method's constants were not adjusted to the cases from here on.
    "SD ∝ √x": (NORMAL, np.sqrt),
    "SD ∝ x²": (NORMAL, np.square),
    "SD ∝ log(1 + x)": (NORMAL, np.log1p),
    "SD ∝ 1 + 20 / x²": (NORMAL, lambda x: 1 + 20 / x**2),
    "SD triples at x = 7": (NORMAL, lambda x: np.where(x > 7, 3.0, 1.0)),
    "SD ∝ 2 + sin x": (NORMAL, lambda x: 2 + np.sin(x)),
    "5% outliers": (Outliers(), np.ones_like),
    "skewed (lognormal)": (stats.lognorm(0.7, -np.exp(0.245)), np.ones_like),
    "heavy tails, SD ∝ x": (HEAVY, lambda x: x),
}
TARGETS = list(NOISES)[:5]
CORE = TARGETS[:4]


@dataclass(frozen=True)
class Case:
    """A line on x even on 1..10, with any further predictors uniform on the same range."""

    noise: str
    rows: int = 100
    tail: float = 0.1
    model: Model = Model()  # noqa: RUF009
    predictors: int = 1
    weighted: bool = False  # By the true inverse variances.


def simulate(case, samples, rng):
    """The `Intervals` of so many samples, whose truth is the sum of the predictors."""
    shape, spread = NOISES[case.noise]
    x = np.random.default_rng(case.rows).uniform(1, 10, (case.rows, case.predictors))
    x[:, 0] = np.linspace(1, 10, case.rows)
    y = x.sum(axis=1) + spread(x[:, 0]) * shape.rvs(size=(samples, case.rows), random_state=rng)
    predictors = tuple(Predictor(f"x{j}") for j in range(case.predictors))
    weights = spread(x[:, 0]) ** -2 if case.weighted else None
    data = Dataset(predictors, "y", x, y[0], np.arange(case.rows), weights)
    if not is_least_squares(case.model):
        return Intervals(samples_of_fits([fit_model(replace(data, y=v), case.model) for v in y]))
    problem = Problem(make_design(make_basis(data, case.model.degree, True), x, weights), y)
    return Intervals(least_squares_samples(problem, solve(problem, case.model)))


def tails(case, intervals, interval, rng, mean=False):
    """(places, 2) percentages below and above; with `mean`, of the true mean response."""
    shape, spread = NOISES[case.noise]
    x = rng.uniform(1, 10, (len(intervals.samples.theta), len(PLACES), case.predictors))
    x[..., 0] = PLACES
    answer = intervals.mean_response if mean else intervals.new_observation
    errors = answer(interval, x, np.array([case.tail, 1 - case.tail])) - x.sum(axis=2)[..., None]
    below = (errors > 0 if mean else shape.cdf(errors / spread(x[..., :1]))).mean(axis=0)
    return 100 * np.column_stack([below[:, 0], 1 - below[:, 1]])


def sections():
    """Name -> rows of (label, case, interval, whether it is about the mean response)."""
    solvers = {
        "MLE, normal": Model(solver="mle"),
        "MLE, Laplace": Model(solver="mle", likelihood="laplace"),
        "MLE, Student-t": Model(solver="mle", likelihood="t"),
        "MAP": Model(solver="map"),
    }
    variants = {
        "P5 / P95": {"tail": 0.05},
        "cubic": {"model": Model(degree=3)},
        "4 predictors": {"predictors": 4},
        "4 predictors, n = 40": {"predictors": 4, "rows": 40},
    }
    weighted = [("true weights", Case(noise, weighted=True)) for noise in ("SD ∝ x", "bow-tie")]
    return {
        "shapes": [("auto", Case(noise), "auto", False) for noise in NOISES]
        + [("classical", Case(noise), "classical", False) for noise in CORE],
        "sizes": [
            (f"n = {rows:,}", Case(noise, rows), "auto", False)
            for rows in (10, 20, 40, 1000)
            for noise in CORE + (["SD doubles", "5% outliers", "bow-tie"] if rows > 20 else [])
        ],
        "models": [
            (label, Case(noise, **changes), "auto", False)
            for label, changes in variants.items()
            for noise in CORE
        ]
        + [(label, case, "auto", False) for label, case in weighted],
        "solvers": [
            (label, Case(noise, model=model), "auto", False)
            for label, model in solvers.items()
            for noise in CORE
        ],
        "mean": [
            (interval, Case(noise), interval, True)
            for interval in ("auto", "classical")
            for noise in CORE
        ],
    }


def print_table(rows, rng):
    print("| Case | Noise | Adaptive |", " | ".join(f"x = {x:g}" for x in PLACES), "|")
    print("|---" * (3 + len(PLACES)) + "|")
    for label, case, interval, mean in rows:
        samples = 10_000 if case.rows <= 100 else 2000
        intervals = simulate(case, samples if is_least_squares(case.model) else 1000, rng)
        cells = []
        for pair in tails(case, intervals, interval, rng, mean).round(1):
            mark = "**" if np.abs(pair - 100 * case.tail).max() > 2.01 else ""
            cells.append(f"{mark}{pair[0]} / {pair[1]}{mark}")
        adaptive = intervals.adapts(interval).mean()
        print(f"| {label} | {case.noise} | {adaptive:.0%} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    for number, (name, rows) in enumerate(sections().items()):
        if name in (sys.argv[1:] or [name]):
            print(f"\n{name}\n")
            print_table(rows, np.random.default_rng([2027, number]))
