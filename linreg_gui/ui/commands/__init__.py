"""Everything in the menus and on the bar. Each module gives its commands as a table."""

from linreg_gui.ui.commands import editing, examples, looks, opening, runs
from linreg_gui.ui.window import MainWindow

# In the order of the menus' entries and the bar's buttons.
_MODULES = (opening, editing, examples, runs, looks)


def add_commands(window: MainWindow) -> None:
    for module in _MODULES:
        window.bar.add(module.commands(window))
