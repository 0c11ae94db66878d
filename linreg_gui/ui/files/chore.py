"""Work on a file that other work may have to wait for."""

from collections.abc import Callable

from PySide6.QtCore import QTimer

from linreg_gui.ui.task import Task


class Chore(Task):
    @property
    def busy(self) -> bool:
        return self._worker.busy

    def when_idle(self, action: Callable[[], object]) -> None:
        """At once, or when the work has ended in any way."""
        if self.busy:
            QTimer.singleShot(10, self, lambda: self.when_idle(action))
        else:
            action()
