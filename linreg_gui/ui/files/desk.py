"""Puts a window's opening and saving together, and names its work in the title."""

from PySide6.QtCore import QObject

from linreg_gui.ui.files.drops import Drops
from linreg_gui.ui.files.ledger import Ledger, Work
from linreg_gui.ui.files.opening import Opener
from linreg_gui.ui.files.saving import Saver
from linreg_gui.ui.files.settling import Settler
from linreg_gui.ui.window import TITLE, MainWindow

_MARK = "[*]"  # Where Qt shows that the work is modified.


class Desk(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self.ledger = Ledger(window.workspace)
        self._settler = Settler(window, self.ledger)
        self.saver = Saver(window, self.ledger)
        self.opener = Opener(window, self.ledger, self.saver)
        Drops(window, self.opener.open_one_of)
        self._displaced: set[Work] = set()
        self.ledger.changed.connect(self._point_to_displaced)
        self.ledger.changed.connect(self._show_title)
        self._show_title()

    @staticmethod
    def of(window: MainWindow) -> "Desk":
        desk = window.findChild(Desk)
        assert desk is not None
        return desk

    def _point_to_displaced(self) -> None:
        displaced = self.ledger.displaced()
        for work in displaced.keys() - self._displaced:
            name = work.name(displaced[work]) or "Untitled"
            self._window.status.say(f"“{name}” is not saved. It waits in the Source menu.")
        self._displaced = set(displaced)

    def _show_title(self) -> None:
        work, document = self.ledger.own
        is_modified = self.ledger.is_modified
        if work.project or is_modified or not document.is_generated:
            name = " ".join(work.name(document).split()) or "Untitled"
            self._window.setWindowTitle(f"{name.replace(_MARK, _MARK * 2)}{_MARK} — {TITLE}")
            self._window.setWindowModified(is_modified)
        else:
            self._window.setWindowModified(False)
            self._window.setWindowTitle(TITLE)
