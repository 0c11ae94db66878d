"""The About box."""

from functools import partial

from linreg_gui.ui.command_bar import Command
from linreg_gui.ui.window import TITLE, MainWindow


def commands(window: MainWindow) -> list[Command]:
    return [Command("about", "Help", f"About {TITLE}", partial(_show, window), starts_group=True)]


def _show(window: MainWindow) -> None:
    from linreg_gui.ui.about_dialog import AboutDialog

    AboutDialog(window).open()
