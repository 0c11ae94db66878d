"""Reading a million rows, against numpy.loadtxt and pandas.read_csv."""

import tempfile
import threading
import time
import tracemalloc
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from linreg_gui.engine.selection import select
from linreg_gui.storage.tables import read_table
from tests.benchmarks.timing import Row, against, best_time

ROWS = 1_000_000


def measure():
    numbers = np.random.default_rng(0).normal(50, 100, (ROWS, 3)).tolist()
    short = [f"{a:.4f},{b:.4f},{c:.4f}" for a, b, c in numbers]
    with tempfile.TemporaryDirectory() as folder:

        def save(lines, name="table.csv", header="x,y,z"):
            path = Path(folder, name)
            path.write_text("\n".join([header, *lines, ""]))
            return path

        for digits, lines in (
            ("17 digits", (f"{a},{b},{c}" for a, b, c in numbers)),
            ("4 decimals", short),
        ):
            path = save(lines)
            work = f"Read a CSV of 1,000,000 x 3, {digits}"
            ours = best_time(partial(read_table, path))
            loadtxt = best_time(partial(np.loadtxt, path, delimiter=",", skiprows=1))
            yield against(work, ours, loadtxt, "numpy.loadtxt", 0.5)
            yield against(work, ours, best_time(partial(pd.read_csv, path)), "pandas.read_csv")

        tenth = save(short[: ROWS // 10], "tenth.csv")
        slower = ours / best_time(partial(read_table, tenth))
        larger = peak_memory(path) / peak_memory(tenth)
        result = f"{slower:.1f}x the time, {larger:.1f}x the memory"
        yield Row(
            "From 100,000 to 1,000,000 rows", result, "12x or less", max(slower, larger) <= 12
        )

        pauses = [longest_pause(path)]
        for name, (lines, options) in untidy(short).items():
            path = save(lines, header=options.get("sep", ",").join("xyz"))
            ours = best_time(partial(read_table, path), 2)
            peer = best_time(partial(pd.read_csv, path, low_memory=False, **options), 2)
            yield against(f"Read 1,000,000 x 3, {name}", ours, peer, "pandas.read_csv")
            pauses.append(longest_pause(path))
        result = f"{max(pauses) * 1e3:.0f} ms"
        yield Row(
            "Longest wait of another thread while reading", result, "50 ms", max(pauses) < 0.05
        )

        table = read_table(path)
        seconds = best_time(partial(select, table, ("x",), "y", None, frozenset()))
        yield Row("Select 1,000,000 rows, a tenth of them skipped", f"{seconds * 1e3:.0f} ms")


def untidy(lines):
    """Name -> the lines, and what pandas must be told to read them."""
    tails = [line[line.index(",") :] for line in lines]
    days = np.datetime_as_string(np.arange(len(lines)).astype("M8[h]"), "m").tolist()
    german = str.maketrans(",.", ";,")
    return {
        "decimal commas": (
            (line.translate(german) for line in lines),
            {"sep": ";", "decimal": ","},
        ),
        "a column of dates": (map(str.__add__, days, tails), {"parse_dates": ["x"]}),
        "a column of text": ((f"site {'ABCDE'[n % 5]}{t}" for n, t in enumerate(tails)), {}),
        "one bad cell": ([*lines[:-9], "tbd,1,2", *lines[-8:]], {}),
        "gaps in a tenth of the rows": (
            (lines[n] if n % 10 else t for n, t in enumerate(tails)),
            {},
        ),
    }


def peak_memory(path):
    tracemalloc.start()
    read_table(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def longest_pause(path):
    reader = threading.Thread(target=read_table, args=(path,))
    longest, before = 0.0, time.perf_counter()
    reader.start()
    while reader.is_alive():
        time.sleep(0.001)
        now = time.perf_counter()
        longest, before = max(longest, now - before), now
    return longest
