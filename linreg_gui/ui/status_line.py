"""The line under the window: how far the runs have come, with Pause and Stop."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from linreg_gui.engine.figures import counted
from linreg_gui.ui.theme import Role
from linreg_gui.ui.widgets.inputs import button
from linreg_gui.ui.widgets.layout import row
from linreg_gui.ui.widgets.text import Line
from linreg_gui.workspace.playback import Playback
from linreg_gui.workspace.workspace import Workspace

_PATIENCE_MILLISECONDS = 300  # Quicker work is not announced, or the line would flicker.


def _bar(name: str) -> QProgressBar:
    bar = QProgressBar(maximum=1000, textVisible=False)
    bar.setAccessibleName(name)
    bar.setFixedWidth(110)
    return bar


class StatusLine(QWidget):
    def __init__(self, workspace: Workspace, playback: Playback) -> None:
        super().__init__()
        self._workspace, self._playback = workspace, playback
        self._cancel: Callable[[], None] = lambda: None
        self.progress, self.task_progress = _bar("Runs done"), _bar("Progress")
        self.pause = button("Pause", playback.toggle_pause, "small")
        self.stop = button("Stop", playback.stop, "small", "Keep the runs so far.")
        self.abandon = button(
            "Cancel the fit",
            workspace.abandon,
            "small",
            "Go back to the settings whose results are shown.",
        )
        self._patience = QTimer(self, interval=_PATIENCE_MILLISECONDS)
        self._patience.timeout.connect(self._lose_patience)
        self._is_slow = False
        self._fading = QTimer(self, interval=8000, singleShot=True)
        self._fading.timeout.connect(lambda: self.say(""))
        self.count = Line("", "muted", 12, fills=True)
        self.message = Line("", "muted", 12, right=True, fills=True)
        self.cancel = button("Cancel", lambda: self._cancel(), "small")
        self.setLayout(
            row(
                self.progress,
                self.pause,
                self.stop,
                self.abandon,
                (self.count, 1),
                (self.message, 2),
                self.task_progress,
                self.cancel,
            )
        )
        self.setMinimumHeight(22)
        self.say("")
        for signal in (workspace.results_changed, workspace.document_changed, playback.changed):
            signal.connect(self._refresh)
        workspace.document_changed.connect(self._patience.start)
        workspace.workers.settled.connect(self._settled)
        self._refresh()

    def say(self, message: str, role: Role = "muted") -> None:
        """A passing remark, such as "Copied". It also ends any `show_task`."""
        self.message.setText(message, role)
        if message:
            self._fading.start()
        self.task_progress.hide()
        self.cancel.hide()

    def show_task(self, message: str, share: float, cancel: Callable[[], None]) -> None:
        """Long work other than the runs, such as reading a file."""
        self._cancel = cancel
        self._fading.stop()
        self.message.setText(message, "muted")
        self.task_progress.setValue(round(1000 * share))
        self.task_progress.show()
        self.cancel.show()

    def _lose_patience(self) -> None:
        self._patience.stop()
        self._is_slow = self._workspace.workers.busy
        self._refresh()

    def _settled(self) -> None:
        self._patience.stop()
        if self._is_slow:
            self._lose_patience()

    def _refresh(self) -> None:
        playback, document = self._playback, self._workspace.document
        target = document.uncertainty.runs
        is_fitting = self._is_slow and self._workspace.is_behind
        self.abandon.setVisible(is_fitting)
        for each in (self.progress, self.pause, self.stop):
            each.setVisible((playback.is_running or playback.is_paused) and not is_fitting)
        if is_fitting:
            self.count.setText("Fitting… What is shown is from before the change.", "noise_text")
            return
        # A new value would else repaint at once, and with it whatever else is waiting.
        self.progress.setUpdatesEnabled(False)
        self.progress.setValue(1000 * playback.done // target)
        self.progress.setUpdatesEnabled(True)
        self.pause.setText("Resume" if playback.is_paused else "Pause")
        state = "Paused at " if playback.is_paused else ""
        self.count.setText(
            f"{state}{playback.done:,} of {counted(target, 'run')}"
            f"  ·  seed {document.sampling.seed}"
            + "  ·  working…"
            * (self._is_slow and not playback.is_running),
            "muted",
        )
