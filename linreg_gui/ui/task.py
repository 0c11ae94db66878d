"""Long work on a file, off the GUI thread, with progress and Cancel in the status line."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer

from linreg_gui.engine.messages import InputError
from linreg_gui.ui.window import MainWindow

Result = TypeVar("Result")


class Task(QObject):
    """Starting again abandons the work before."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._worker = window.workspace.workers.add()
        self._label, self._share = "", 0.0
        self._timer = QTimer(self, interval=100)
        self._timer.timeout.connect(self._show)
        window.closed.connect(self._timer.stop)

    def start(
        self,
        label: str,
        work: Callable[[Callable[[float], None]], Result],
        done: Callable[[Result], None],
        refused: Callable[[InputError], None] | None = None,
    ) -> None:
        """`work` is given a function to report its share done. A refusal becomes a notice."""

        def finish(result: Result) -> None:
            self._end()
            done(result)

        def refuse(error: InputError) -> None:
            self._end()
            if refused is None:
                self._window.tabs.refuse(str(error))
            else:
                refused(error)

        self._label, self._share = label, 0.0
        self._worker.cancel()
        self._worker.submit(lambda: iter([work(self._report)]), finish, refuse)
        self._timer.start()

    def cancel(self) -> None:
        self._worker.cancel()
        self._end()

    def _report(self, share: float) -> None:
        self._share = share

    def _show(self) -> None:
        if self._worker.busy:
            self._window.status.show_task(self._label, self._share, self.cancel)
        else:
            self._end()

    def _end(self) -> None:
        self._timer.stop()
        self._window.status.say("")
