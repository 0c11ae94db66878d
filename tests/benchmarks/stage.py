"""The real window for a benchmark, with a watch on its event loop and its frames."""

import contextlib
import gc
import os
import tempfile
import time

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop, QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication

from linreg_gui.ui.application import make_application, make_window
from linreg_gui.ui.theme import apply_theme
from tests.benchmarks.timing import Row, usual_and_worst
from tests.ui.driver import Driver, spin


class Watch(QObject):
    """Records how long the event loop was away each time, and when `plot` painted a new figure."""

    def __init__(self, plot=None):
        super().__init__()
        self.beats, self.frames = [time.perf_counter()], []
        self._plot, self._shown = plot, None
        self._timer = QTimer(self, interval=1, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._beat)

    def __enter__(self):
        self._timer.start()
        if self._plot:
            self._plot.viewport().installEventFilter(self)
        return self

    def __exit__(self, *_):
        self._beat()
        self._timer.stop()
        if self._plot:
            self._plot.viewport().removeEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            shown = self._plot.figure, self._plot.shown_window
            if shown != self._shown:
                self._shown = shown
                self.frames.append(time.perf_counter())
        return False

    @property
    def gaps(self):
        """In milliseconds."""
        return np.diff(self.beats) * 1e3

    @property
    def rate(self):
        return (len(self.frames) - 1) / (self.frames[-1] - self.frames[0])

    def _beat(self):
        self.beats.append(time.perf_counter())


def time_until_drawn(app, action):
    """Seconds from `action` until its last result is painted."""
    loop, workers = QEventLoop(), app.workspace.workers
    workers.settled.connect(loop.quit)
    start = time.perf_counter()
    action()
    while True:
        QApplication.processEvents()
        if not workers.busy:
            break
        loop.exec()
    QApplication.processEvents()
    workers.settled.disconnect(loop.quit)
    return time.perf_counter() - start


@contextlib.contextmanager
def window_on(document, view="overview"):
    """A Driver that does not wait, on a settled 1280x720 window."""
    with tempfile.TemporaryDirectory() as home:
        os.environ["LINREG_GUI_HOME"] = home
        if QApplication.instance() is None:
            make_application()
            apply_theme()
        window = make_window(document, view)
        window.resize(1280, 720)
        window.show()
        app = Driver(window)
        app.settle()
        spin(100)
        gc.collect()
        gc.freeze()  # As the app does once it has started; here it covers the peers' modules too.
        app.patient = False
        yield app
        window.close_guards.clear()
        window.close()
        window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        gc.unfreeze()
        gc.collect()


def scale_note():
    scale = float(os.environ.get("QT_SCALE_FACTOR", "1"))
    return "" if scale == 1 else f", at {scale:.0%}"


class Tally:
    """Times many cases in one window, for a row that gives the usual, the worst and any stall."""

    def __init__(self, app):
        self._app, self.times, self.stalls = app, {}, {}

    def time(self, case, action):
        with Watch() as watch:
            self.times[case] = time_until_drawn(self._app, action)
        self.stalls[case] = watch.gaps.max()

    def row(self, work):
        stall = max(self.stalls.values())
        result = f"{usual_and_worst(self.times)}; longest stall {stall:.0f} ms"
        return Row(work + scale_note(), result, "100 ms stall", stall < 100)
