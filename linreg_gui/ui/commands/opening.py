"""Opening a table."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from linreg_gui.engine.source import with_table
from linreg_gui.storage.tables import SUFFIXES, read_table
from linreg_gui.ui.command_bar import Command
from linreg_gui.ui.task import Task
from linreg_gui.ui.window import MainWindow


def commands(window: MainWindow) -> list[Command]:
    workspace, task = window.workspace, Task(window)

    def choose() -> None:
        patterns = " ".join(f"*{suffix}" for suffix in SUFFIXES)
        name, _ = QFileDialog.getOpenFileName(
            window, "Open", "", f"Tables ({patterns});;All files (*)"
        )
        if name:
            task.start(
                f"Reading {Path(name).name}",
                lambda progress: read_table(Path(name), progress=progress),
                lambda table: workspace.load(with_table(workspace.document, table)),
            )

    return [Command("open", "File", "Open…", choose, "Ctrl+O")]
