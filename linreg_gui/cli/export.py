"""`linreg-gui export`. It needs no display, and loads Qt only to draw a report."""

import os
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from linreg_gui.cli.progress import progress_line
from linreg_gui.engine.analysis import Analyser, Analysis
from linreg_gui.engine.document import Document
from linreg_gui.engine.messages import InputError
from linreg_gui.storage.exports.saving import refuse_overwriting, save_script, save_tables

_TABLES, _REPORTS = (".csv", ".xlsx"), (".pdf", ".html")


def export(document: Document, arguments: Namespace) -> None:
    path, table = arguments.output, arguments.table
    suffix = path.suffix.lower()
    if suffix not in (*_TABLES, *_REPORTS, ".py"):
        raise InputError(f"--output must end in .pdf, .html, .xlsx, .csv or .py, unlike {path}.")
    if table and suffix not in _TABLES:
        raise InputError("--table is for a .csv or .xlsx file.")
    refuse_overwriting(path, arguments.file)
    needs_runs = suffix != ".py" and (table != "predictions" or document.method == "repeat")
    analysis = _simulated(document) if needs_runs else Analyser().infer(document)
    with progress_line("Writing") as show:
        if suffix in _TABLES:
            said = save_tables(analysis, path, table, show)
        else:
            said = (save_script if suffix == ".py" else _save_report)(analysis, path, show)
    print(said)


def _simulated(document: Document) -> Analysis:
    """A fit that can have no runs is still exported, with the reason among its notices."""
    with progress_line("Simulating") as show:
        for analysis in Analyser().stream(document):
            show(len(analysis.runs or ()) / document.uncertainty.runs)
    return analysis


def _save_report(analysis: Analysis, path: Path, progress: Callable[[float], None]) -> str:
    from linreg_gui.ui.platform import check_platform

    # Even where a display is named: over ssh or from cron it may be out of reach.
    if os.name == "posix":
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    check_platform(needs_display=False)
    from PySide6.QtGui import QGuiApplication

    from linreg_gui.ui.exports.report import save_report

    if QGuiApplication.instance() is None:
        QGuiApplication([])  # Fonts need one. PySide keeps it alive.
    return save_report(analysis, path, progress)
