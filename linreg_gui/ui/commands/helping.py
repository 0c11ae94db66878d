"""The manual."""

from linreg_gui.ui.command_bar import Command
from linreg_gui.ui.window import MainWindow


def commands(window: MainWindow) -> list[Command]:
    def show(*, shortcuts: bool = False) -> None:
        from linreg_gui.ui.teaching.manual import SHORTCUTS, Manual

        manual = window.findChild(Manual) or Manual(window)
        if shortcuts:
            manual.open_page(SHORTCUTS)
        manual.show()
        manual.raise_()
        manual.activateWindow()

    return [
        Command("manual", "Help", "Manual", show, "F1"),
        Command("shortcuts", "Help", "Keyboard shortcuts", lambda: show(shortcuts=True), "Ctrl+/"),
    ]
