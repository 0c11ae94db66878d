"""All of a window's workers, and the timer that brings their results to the GUI thread."""

import time

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from linreg_gui.workspace.worker import Worker

_POLL_MILLISECONDS = 1
# Results wait for one another until this long after the last ones, to be painted in one frame.
_FRAME_SECONDS = 0.025


class Workers(QObject):
    settled = Signal()  # Every result has been delivered.

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._workers: list[Worker] = []
        self._delivered = 0.0
        self._timer = QTimer(self, interval=_POLL_MILLISECONDS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._collect)

    @property
    def busy(self) -> bool:
        return any(worker.busy for worker in self._workers)

    def add(self) -> Worker:
        """A worker for one kind of job, so that a new job replaces only its own kind."""
        self._workers.append(Worker(self._wake))
        return self._workers[-1]

    def close(self) -> None:
        for worker in self._workers:
            worker.cancel()
        for worker in self._workers:
            worker.join()
        self._timer.stop()

    def _wake(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def _collect(self) -> None:
        is_due = time.perf_counter() > self._delivered + _FRAME_SECONDS
        ready = [worker for worker in self._workers if worker.has_mail]
        if ready and (is_due or not any(worker.owes_result for worker in self._workers)):
            self._delivered = time.perf_counter()
            # Pictures first: a new analysis sets their workers off again.
            for worker in reversed(ready):
                worker.collect()
        if not self.busy:
            self._timer.stop()
            self.settled.emit()
