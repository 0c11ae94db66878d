"""Opening, pasting and saving."""

from functools import partial

from PySide6.QtWidgets import QMenu

from linreg_gui.ui.command_bar import Command
from linreg_gui.ui.files.desk import Desk
from linreg_gui.ui.files.home import recent_files, remember
from linreg_gui.ui.widgets.text import literal, plain_tip
from linreg_gui.ui.window import MainWindow


def commands(window: MainWindow) -> list[Command]:
    desk = Desk(window)
    opener, saver = desk.opener, desk.saver

    def list_recent(menu: QMenu) -> None:
        paths = recent_files()
        names = [path.name for path in paths]
        for path in paths:
            label = path.name if names.count(path.name) == 1 else f"{path.name} — {path.parent}"
            action = menu.addAction(literal(label), partial(opener.open, path))
            action.setToolTip(plain_tip(str(path)))
        if paths:
            menu.addSeparator()
            menu.addAction("Clear the list", lambda: remember(recent=[]))
        else:
            menu.addAction("No recent files").setEnabled(False)

    return [
        Command("open", "File", "Open…", opener.choose, "Ctrl+O",
                "A project, or a table: CSV, TSV, TXT, XLSX, XLS or ODS."),
        Command("open_with_options", "File", "Open with options…", opener.choose_with_options,
                "Ctrl+Shift+O", "Choose the sheet, header row, separator and more."),
        Command("open_recent", "File", "Open recent", fill=list_recent),
        Command("paste", "File", "Paste a table", opener.paste, "Ctrl+V",
                "Open the cells that you copied from a spreadsheet.", starts_group=True),
        Command("paste_with_options", "File", "Paste with options…",
                partial(opener.paste, show_options=True), "Ctrl+Shift+V"),
        Command("save", "File", "Save", saver.save, "Ctrl+S",
                "Keep the data and every setting as a project.", starts_group=True),
        Command("save_as", "File", "Save as…", partial(saver.save, rename=True), "Ctrl+Shift+S"),
    ]  # fmt: skip
