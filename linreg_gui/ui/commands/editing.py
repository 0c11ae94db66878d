"""Undo, redo and quit."""

from linreg_gui.ui.command_bar import Command
from linreg_gui.ui.window import MainWindow


def commands(window: MainWindow) -> list[Command]:
    workspace, history = window.workspace, window.workspace.history
    return [
        Command("quit", "File", "Quit", window.close, "Ctrl+Q", starts_group=True),
        Command("undo", "Edit", "Undo", workspace.undo, "Ctrl+Z", enabled=lambda: history.can_undo),
        Command(
            "redo",
            "Edit",
            "Redo",
            workspace.redo,
            "Ctrl+Shift+Z; Ctrl+Y",
            enabled=lambda: history.can_redo,
        ),
    ]
