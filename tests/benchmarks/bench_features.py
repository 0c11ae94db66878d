"""Each solver by each method, and files in and out: by window, command line and executable."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import xlsxwriter

from linreg_gui.cli.arguments import option
from linreg_gui.engine.document import METHODS, Document
from linreg_gui.storage.exports.saving import save_script, save_tables
from linreg_gui.ui.exports.report import save_report
from linreg_gui.ui.files.desk import Desk
from linreg_gui.ui.task import Task
from tests.benchmarks.bench_views import SHAPES, case_name, shaped
from tests.benchmarks.stage import Tally, window_on
from tests.benchmarks.timing import Row, best_time, usual_and_worst
from tests.packaging.building import archive_in, unpack

SOLVERS = {
    "QR": {"solver": "qr"},
    "SVD": {"solver": "svd"},
    "Normal equation": {"solver": "normal"},
    "Gradient descent": {"solver": "gd"},
    "Mini-batch descent": {"solver": "gd", "descent": "mini"},
    "Stochastic descent": {"solver": "gd", "descent": "stochastic"},
    "MLE, Laplace": {"solver": "mle", "likelihood": "laplace"},
    "MLE, Student-t": {"solver": "mle", "likelihood": "t"},
    "MAP": {"solver": "map"},
}
EXPORTS = {
    ".pdf": save_report,
    ".html": save_report,
    ".py": save_script,
    ".csv": lambda analysis, path, progress: save_tables(analysis, path, None, progress),
    ".xlsx": lambda analysis, path, progress: save_tables(analysis, path, None, progress),
}


def write_tables(folder):
    """A CSV and a workbook of each shape, by the name of their case."""
    paths = {}
    for points, predictors in SHAPES:
        values = np.random.default_rng(points).normal(50, 9, (points, predictors + 1)).round(2)
        rows = [[*(f"x{j}" for j in range(predictors)), "y"], *values.tolist()]
        path = folder / f"{points}-{predictors}.csv"
        path.write_text("\n".join(",".join(map(str, row)) for row in rows))
        with xlsxwriter.Workbook(path.with_suffix(".xlsx")) as book:
            sheet = book.add_worksheet()
            for index, row in enumerate(rows):
                sheet.write_row(index, 0, row)
        for suffix in (".csv", ".xlsx"):
            paths[case_name(points, predictors, suffix)] = path.with_suffix(suffix)
    return paths


def in_the_window(tables, folder):
    with window_on(Document()) as app:
        for name, settings in SOLVERS.items():
            tally = Tally(app)
            for shape in SHAPES:
                for method in METHODS:
                    load = partial(app.workspace.load, shaped(*shape, method=method, **settings))
                    tally.time(case_name(*shape, method), load)
            yield tally.row(f"Window: {name}, 1,000 runs by each method")
        tally = Tally(app)
        for case, path in tables.items():
            tally.time(case, partial(Desk.of(app.window).opener.open, path))
        yield tally.row("Window: opening a table")
        tally, task = Tally(app), Task(app.window)
        for shape in SHAPES:
            app.workspace.load(shaped(*shape, method="pairs"))
            app.settle()
            for suffix, save in EXPORTS.items():
                work = partial(save, app.analysis, folder / f"out{suffix}")
                tally.time(case_name(*shape, suffix), partial(task.start, "", work, len))
        yield tally.row("Window: each export")


def by_command(door, command, tables, folder):
    """Whole processes, so start-up is included."""

    def seconds(*words):
        call = [*command, *map(str, words)]
        return best_time(partial(subprocess.run, call, check=True, capture_output=True), 1)

    def simulate(points, predictors, **settings):
        options = (word for name, value in settings.items() for word in (option(name), value))
        return seconds("simulate", "--points", points, "--predictors", predictors, *options)

    times = {
        case_name(*SHAPES[1], name, method): simulate(*SHAPES[1], method=method, **settings)
        for name, settings in SOLVERS.items()
        for method in METHODS
    }
    times |= {case_name(*shape): simulate(*shape) for shape in SHAPES}
    yield Row(f"{door}: `simulate`, each solver by each method", usual_and_worst(times))
    times = {case: seconds("fit", path) for case, path in tables.items()}
    yield Row(f"{door}: `fit` on a table", usual_and_worst(times))
    times = {
        case_name(*shape, suffix): seconds(
            "export",
            "--points",
            shape[0],
            "--predictors",
            shape[1],
            "--output",
            folder / f"out{suffix}",
        )
        for shape in SHAPES[::2]
        for suffix in EXPORTS
    }
    yield Row(f"{door}: each `export`", usual_and_worst(times))


def measure():
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        tables = write_tables(folder)
        yield from in_the_window(tables, folder)
        yield from by_command("Command line", [sys.executable, "-m", "linreg_gui"], tables, folder)
        program = unpack(archive_in(folder / "dist"), folder / "unpacked") / "linreg-gui"
        yield from by_command("Executable", [program], tables, folder)
