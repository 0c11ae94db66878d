"""Writing simulated runs, against pandas on the same numbers; and how a report's cost grows."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from PySide6.QtWidgets import QApplication

from linreg_gui.engine.analysis import Analyser
from linreg_gui.storage.exports.saving import save_tables
from linreg_gui.storage.exports.sheets import run_sheet
from linreg_gui.storage.scenarios import scenarios
from linreg_gui.ui.exports.report import save_report
from tests.benchmarks.timing import Row, against, best_time


def unwatched(share):
    pass


def measure():
    line = scenarios()["noisy-line"].document
    with TemporaryDirectory() as folder:
        for suffix, runs in ((".csv", 2000), (".csv", 200_000), (".xlsx", 2000), (".xlsx", 30_000)):
            analysis, path = Analyser().analyse(line.edit(runs=runs)), Path(folder, f"runs{suffix}")
            sheet = run_sheet(analysis)
            frame = pd.DataFrame(dict(zip(sheet.headings, sheet.columns(slice(None)), strict=True)))
            peer = (
                frame.to_csv if suffix == ".csv" else partial(frame.to_excel, engine="xlsxwriter")
            )
            yield against(
                f"{runs:,} runs to {suffix}",
                best_time(partial(save_tables, analysis, path, "runs", unwatched)),
                best_time(partial(peer, path, index=False)),
                "pandas",
                2,
            )
        if QApplication.instance() is None:
            QApplication(["bench", "-platform", "offscreen"])
        for points in (50, 100_000):
            analysis = Analyser().analyse(line.edit(points=points, runs=200))
            path = Path(folder, "report.pdf")
            seconds = best_time(partial(save_report, analysis, path, unwatched), 1)
            size = path.stat().st_size / 1e3
            yield Row(f"PDF report, {points:,} rows", f"{seconds * 1e3:,.0f} ms, {size:,.0f} kB")
