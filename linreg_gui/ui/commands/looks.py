"""Choosing the view and the colours."""

from functools import partial

from linreg_gui.ui.command_bar import Command
from linreg_gui.ui.theme import apply_theme, theme
from linreg_gui.ui.views import TABS
from linreg_gui.ui.window import MainWindow


def commands(window: MainWindow) -> list[Command]:
    views = [
        Command(f"view_{name}", "View", tab.title, partial(window.tabs.select, name), f"Ctrl+{key}")
        for key, (name, tab) in enumerate(TABS.items(), 1)
    ]
    dark = Command(
        "dark",
        "View",
        "Dark colours",
        lambda: apply_theme(dark=not theme().dark),
        "Ctrl+D",
        checked=lambda: theme().dark,
        starts_group=True,
    )
    return [*views, dark]
