"""Everything in the menus and on the bar. Each module gives its commands as a table."""

from linreg_gui.ui.commands import (
    about,
    editing,
    examples,
    exporting,
    files,
    helping,
    looks,
    rows,
    runs,
    teaching,
)
from linreg_gui.ui.window import MainWindow

# In the order of the menus' entries and the bar's buttons.
_MODULES = (files, exporting, editing, rows, examples, runs, looks, teaching, helping, about)


def add_commands(window: MainWindow) -> None:
    for module in _MODULES:
        window.bar.add(module.commands(window))
