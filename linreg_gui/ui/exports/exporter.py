"""The window's exports: asks where each should go, and makes it off the GUI thread."""

import re
import threading
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLocale, Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QFileDialog, QMenu

from linreg_gui.engine.analysis import Analyser, Analysis
from linreg_gui.engine.messages import InputError
from linreg_gui.storage.exports.equations import as_formula, as_latex, as_text, input_cell
from linreg_gui.storage.exports.method import as_it_stands
from linreg_gui.storage.exports.saving import save_bytes, save_script, save_tables
from linreg_gui.storage.exports.script import script_pieces
from linreg_gui.storage.exports.tables import Progress
from linreg_gui.ui.exports.capture import capture, plot_name, shown_plots
from linreg_gui.ui.exports.picture import FORMATS, to_image
from linreg_gui.ui.files.home import recent_files
from linreg_gui.ui.plots.plot import Plot
from linreg_gui.ui.task import Task
from linreg_gui.ui.widgets.text import literal
from linreg_gui.ui.window import MainWindow

_KINDS = {
    ".pdf": "PDF",
    ".html": "Web page",
    ".xlsx": "Excel workbook",
    ".csv": "CSV",
    ".py": "Python script",
    ".png": "PNG image",
    ".svg": "SVG drawing",
}
_MOST_COPIED_ROWS = 100_000

Copy = tuple[str | QImage, str]  # For the clipboard, and for the status line.


class Exporter:
    def __init__(self, window: MainWindow) -> None:
        self._window = window
        self._folder: Path | None = None  # Of the latest export.
        # Two, because starting a task again abandons the work before.
        self._saving, self._copying = Task(window), Task(window)
        self._is_writing = threading.Event()

    def save_report(self) -> None:
        self._save_results("report", (".pdf", ".html"), _save_report)

    def fill_tables(self, menu: QMenu) -> None:
        def add(text: str, table: str | None, *suffixes: str) -> None:
            def save(analysis: Analysis, path: Path, progress: Progress) -> str:
                return save_tables(analysis, path, table, progress)

            menu.addAction(text, lambda: self._save_results(table or "results", suffixes, save))

        add("All in one workbook…", None, ".xlsx")
        menu.addSeparator()
        add("Coefficients…", "coefficients", ".csv", ".xlsx")
        add("Predictions…", "predictions", ".csv", ".xlsx")
        add("Simulated runs…", "runs", ".csv", ".xlsx")

    def fill_plots(self, menu: QMenu) -> None:
        for plot in shown_plots(self._window):
            self.fill_plot(menu.addMenu(literal(plot_name(plot))), plot)
        if menu.isEmpty():
            menu.addAction("This view shows no plot").setEnabled(False)

    def fill_plot(self, menu: QMenu, plot: Plot) -> None:
        """The plot as it is now, however it moves on while a name is being chosen."""
        chart, name = capture(plot), plot_name(plot).lower()

        def save(path: Path, progress: Progress) -> str:
            save_bytes(FORMATS[path.suffix.lower()](chart), path)
            return f"Saved {path.name}."

        def add(suffix: str) -> None:
            text = f"Save as {suffix[1:].upper()}…"
            menu.addAction(text, lambda: self._save(name, (suffix,), save))

        menu.addAction("Copy picture", lambda: self._copy(lambda: (to_image(chart), "the plot")))
        for suffix in FORMATS:
            add(suffix)

    def fill_script(self, menu: QMenu) -> None:
        def save() -> None:
            self._save_results("fit", (".py",), save_script)

        menu.addAction("Save to a file…", save)
        menu.addAction("Copy", lambda: self._copy_results(_script))

    def fill_equation(self, menu: QMenu) -> None:
        forms: Mapping[str, Callable[[Analysis], Copy]] = {
            "As text": lambda analysis: (as_text(analysis.fit), "the equation"),
            "As LaTeX": lambda analysis: (as_latex(analysis.fit), "the equation as LaTeX"),
            "As a spreadsheet formula": _formula,
        }
        for text, form in forms.items():
            menu.addAction(text, partial(self._copy_results, form))

    def _results(self) -> Callable[[], Analysis]:
        """Those on screen, unless they still trail an edit. Call what it returns on a worker."""
        workspace = self._window.workspace
        analysis, document, held = workspace.analysis, workspace.document, workspace.held

        def current() -> Analysis:
            if analysis is not None and analysis.document == document:
                return as_it_stands(analysis)
            return as_it_stands(Analyser().analyse(replace(document, pinned=None), held))

        return current

    def _copy_results(self, make: Callable[[Analysis], Copy]) -> None:
        results = self._results()
        self._copy(lambda: make(results()))

    def _copy(self, make: Callable[[], Copy]) -> None:
        def done(made: Copy) -> None:
            (content, what), clipboard = made, QGuiApplication.clipboard()
            if isinstance(content, str):
                clipboard.setText(content)
            else:
                clipboard.setImage(content)
            self._window.status.say(f"Copied {what}.")

        self._copying.start("Copying", lambda progress: make(), done)

    def _save_results(
        self, name: str, suffixes: tuple[str, ...], save: Callable[[Analysis, Path, Progress], str]
    ) -> None:
        def start(path: Path) -> None:
            results = self._results()
            self._write(path, lambda path, progress: save(results(), path, progress))

        self._ask(name, suffixes, start)

    def _save(
        self, name: str, suffixes: tuple[str, ...], save: Callable[[Path, Progress], str]
    ) -> None:
        self._ask(name, suffixes, lambda path: self._write(path, save))

    def _write(self, path: Path, save: Callable[[Path, Progress], str]) -> None:
        def work(progress: Progress) -> str:
            self._is_writing.set()
            try:
                return save(path, progress)
            finally:
                self._is_writing.clear()

        self._saving.start(f"Writing {path.name}", work, self._window.status.say)

    def _ask(self, name: str, suffixes: tuple[str, ...], start: Callable[[Path], None]) -> None:
        window, table = self._window, self._window.workspace.document.table
        if self._is_writing.is_set():
            window.tabs.refuse("Another export is being written. Wait for it, or cancel it.")
            return
        filters = {f"{_KINDS[suffix]} (*{suffix})": suffix for suffix in suffixes}
        folder = self._folder or next((path.parent for path in recent_files()), Path.home())
        dialog = QFileDialog(window, "Export", str(folder), ";;".join(filters))
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(suffixes[0])
        dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(filters[chosen]))
        if table is not None and not window.workspace.document.is_generated:
            name = f"{Path(table.name).stem} {name}"
        dialog.selectFile(re.sub(r"\W+", "-", name).strip("-")[:80] + suffixes[0])

        def chosen(text: str) -> None:
            path = Path(text)
            self._folder = path.parent
            if path.suffix.lower() not in suffixes:
                path = path.with_name(f"{path.name}.{dialog.defaultSuffix()}")
                if path.exists():  # The dialog has asked only about the name as it was typed.
                    return window.tabs.refuse(f"{path.name} exists. Pick it to replace it.")
            # A table is named after its file, and then perhaps after its sheet.
            if (
                table is not None
                and path.exists()
                and f"{table.name} (".startswith(f"{path.name} (")
            ):
                return window.tabs.refuse(f"The data came from {path.name}. Choose another name.")
            return start(path)

        dialog.fileSelected.connect(chosen)
        dialog.open()


def _save_report(analysis: Analysis, path: Path, progress: Progress) -> str:
    from linreg_gui.ui.exports.report import save_report  # Its studies are slow to import.

    return save_report(analysis, path, progress)


def _script(analysis: Analysis) -> Copy:
    if len(analysis.fit.data) > _MOST_COPIED_ROWS:
        raise InputError(
            f"A script with over {_MOST_COPIED_ROWS:,} rows is too long to copy. Save it to a file."
        )
    return "".join(script_pieces(analysis)), "the script"


def _formula(analysis: Analysis) -> Copy:
    inputs = [f"{p.name} from {input_cell(j)}" for j, p in enumerate(analysis.source.predictors)]
    formula = as_formula(analysis.fit, QLocale.system().decimalPoint())
    return formula, f"a formula that reads {', '.join(inputs)}"
