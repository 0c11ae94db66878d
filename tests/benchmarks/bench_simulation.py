"""`simulate`, summaries included, against numpy and scipy doing the same runs."""

import contextlib
import io
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from scipy.stats import bootstrap

from linreg_gui.cli.main import run
from linreg_gui.engine.simulation.simulation import usable_cores
from tests.benchmarks.timing import Row, against, best_time, peak_megabytes

X = np.linspace(0, 4, 50)
DESIGN = np.column_stack([np.ones(50), X])


def simulate(options):
    with contextlib.redirect_stdout(io.StringIO()):
        assert run(["simulate", "--json", *options.split()]) == 0


def vectorised(runs):
    rng, inverse = np.random.default_rng(0), np.linalg.pinv(DESIGN)
    for _ in range(runs // 1_000_000):
        y = 4 + 3 * X + 20 * rng.standard_normal((1_000_000, 50))
        coefficients = y @ inverse.T
        residuals = y - coefficients @ DESIGN.T
        np.einsum("ij,ij->i", residuals, residuals)


def loop(runs):
    rng = np.random.default_rng(0)
    for _ in range(runs):
        np.linalg.inv(DESIGN.T @ DESIGN) @ DESIGN.T @ (4 + 3 * X + rng.normal(0, 20, 50))


def generator_alone(runs):
    def draw(seed):
        rng, buffer = np.random.Generator(np.random.SFC64(seed)), np.empty((2500, 50))
        for _ in range(runs // 2500 // usable_cores()):
            rng.standard_normal(out=buffer)

    with ThreadPoolExecutor() as pool:
        list(pool.map(draw, range(usable_cores())))


def stacked_fits(x, y, degree):
    """The normal equations of every row of x and y at once."""
    columns = np.empty((len(x), degree + 1, x.shape[1]))
    columns[:, 0] = 1
    for power in range(degree):
        np.multiply(columns[:, power], x, out=columns[:, power + 1])
    return np.linalg.solve(columns @ columns.mT, columns @ y[..., None])[..., 0]


def scipy_bootstrap(rows, degree, runs):
    x = np.linspace(0, 4, rows)
    y = 4 + 3 * x + np.random.default_rng(0).normal(0, 20, rows)
    bootstrap(
        (x, y),
        lambda x, y, axis: stacked_fits(np.atleast_2d(x), np.atleast_2d(y), degree).T,
        paired=True,
        vectorized=True,
        n_resamples=runs,
        batch=1_000_000 // rows,
        method="percentile",
        rng=0,
    )


def redrawn(degree, runs):
    rng = np.random.default_rng(0)
    for _ in range(runs // 10_000):
        x = rng.uniform(0, 10, (10_000, 100))
        stacked_fits(x, 4 + 2 * x + rng.normal(0, 7, x.shape), degree)


def measure():
    runs, work = 5_000_000, "`simulate`, 5 million runs of a line"
    ours = best_time(lambda: simulate(f"--runs {runs}"))
    peer = best_time(lambda: vectorised(runs), 2)
    yield against(work, ours, peer, "vectorised numpy", 2)
    yield against(work, ours, 100 * best_time(lambda: loop(runs // 100)), "a loop around `inv`")
    yield against(work, ours, best_time(lambda: generator_alone(runs)), "the generator alone")
    command = [sys.executable, "-m", "linreg_gui", "simulate", "--runs"]
    whole = best_time(
        lambda: subprocess.run([*command, str(runs)], capture_output=True, check=True)
    )
    yield against(f"{work}, start-up included", whole, peer, "vectorised numpy")

    for name, rows, degree, runs in (("line", 100, 1, 500_000), ("cubic", 1000, 3, 50_000)):
        options = f"--method pairs --solver qr --points {rows} --degree {degree} --runs {runs}"
        yield against(
            f"Pairs bootstrap, {name} on {rows:,} rows",
            best_time(lambda options=options: simulate(options)),
            best_time(lambda a=(rows, degree, runs): scipy_bootstrap(*a)),
            "`scipy.stats.bootstrap`",
            4,
        )
    for name, degree in (("line", 1), ("cubic", 3)):
        options = f"--scenario random-x --degree {degree} --runs 500000"
        yield against(
            f"x redrawn each run, {name} on 100 points",
            best_time(lambda options=options: simulate(options)),
            best_time(lambda degree=degree: redrawn(degree, 500_000)),
            "stacked `numpy.linalg.solve`",
            2,
        )

    peak = peak_megabytes([*command, "10000000"])
    yield Row(
        "Memory, `simulate`, 10 million runs of a line", f"{peak:.0f} MB", "700 MB", peak < 700
    )
    few, many = (peak_megabytes([*command, "200000", "--points", n]) for n in ("50", "5000"))
    yield Row(
        "Memory, 200,000 runs of 50 and of 5,000 points",
        f"{few:.0f} and {many:.0f} MB",
        "level",
        many < 1.3 * few,
    )
