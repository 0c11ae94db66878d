"""The manual's page of shortcuts, written from the commands themselves."""

import re

from PySide6.QtGui import QKeySequence

from linreg_gui.ui.command_bar import Command, CommandBar


def shortcuts_page(bar: CommandBar) -> str:
    """As Markdown, menu by menu."""
    lines = ["# Keyboard shortcuts"]
    for menu in bar.menus:
        rows = [
            _row(each) for each, _ in bar.commands.values() if each.menu == menu and each.shortcut
        ]
        if rows:
            lines += ["", f"## {menu}", "", "| Keys | Command | |", "|---|---|---|", *rows]
    return "\n".join(lines)


def _row(command: Command) -> str:
    sequences = QKeySequence.listFromString(command.shortcut)
    keys = " or ".join(each.toString(QKeySequence.SequenceFormat.NativeText) for each in sequences)
    cells = (re.sub(r"([\\`*_|<\[&])", r"\\\1", each) for each in (keys, command.text, command.tip))
    return "| **{}** | {} | {} |".format(*cells)
