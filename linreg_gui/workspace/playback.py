"""Pausing, stopping, adding runs, and showing them one by one."""

from PySide6.QtCore import QObject, QTimer, Signal

from linreg_gui.engine.document import MOST_RUNS, MOST_SEED
from linreg_gui.workspace.workspace import Workspace


class Playback(QObject):
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._tick)
        self.animating = False  # It stays true while an animation is paused.
        workspace.document_changed.connect(self._set_pace)
        workspace.results_changed.connect(self._results_changed)

    @property
    def done(self) -> int:
        analysis = self._workspace.analysis
        return len(analysis.runs or ()) if analysis else 0

    @property
    def is_paused(self) -> bool:
        return self._workspace.held is not None and not self._timer.isActive()

    @property
    def is_running(self) -> bool:
        analysis = self._workspace.analysis
        streaming = analysis is not None and not analysis.complete and not self.is_paused
        return streaming or self._timer.isActive()

    def new_sample(self) -> None:
        self._workspace.edit(seed=(self._workspace.document.sampling.seed + 1) % (MOST_SEED + 1))

    def pause(self) -> None:
        self._timer.stop()
        if self._workspace.held is None:
            self._workspace.hold(max(1, self.done))
        self.changed.emit()

    def resume(self) -> None:
        if self.animating:
            held = self._workspace.held or 1
            self._workspace.hold(held, held - 1)
            self._timer.start()
        else:
            self._workspace.hold(None)
        self.changed.emit()

    def toggle_pause(self) -> None:
        if self.is_paused:
            self.resume()
        else:
            self.pause()

    def toggle_animation(self) -> None:
        if self._timer.isActive():
            self.pause()
        else:
            self.animate()

    def stop(self) -> None:
        """Keep the runs so far as the document's number, so that it still says what is shown."""
        workspace = self._workspace
        workspace.edit(runs=workspace.held or max(1, self.done))
        self.finish()

    def finish(self) -> None:
        """End any pause or animation, and show all the runs."""
        self._end_animation()
        self._workspace.hold(None)

    def add(self, count: int) -> None:
        """More runs; a single one is also shown."""
        workspace = self._workspace
        target = workspace.document.uncertainty.runs
        total = min((workspace.held or target) + count, MOST_RUNS)
        if total > target:
            workspace.edit(runs=total)
        workspace.hold(total if total < target else None, total - 1 if count == 1 else None)
        if total >= target:
            self._end_animation()

    def animate(self) -> None:
        """Start from the first run, or go on from a pause."""
        self.animating = True
        self._set_pace()
        self.resume()

    def close(self) -> None:
        self._timer.stop()

    def _tick(self) -> None:
        workspace = self._workspace
        if workspace.held is None or workspace.held >= workspace.document.uncertainty.runs:
            self.finish()
        elif self._is_looking_back():
            self.pause()
        elif self.done == workspace.held:  # A slow solver sets the pace itself.
            self.add(1)

    def _results_changed(self) -> None:
        if self.animating and self._workspace.held is None:
            self._end_animation()
        elif self._timer.isActive() and self._is_looking_back():
            self.pause()

    def _is_looking_back(self) -> bool:
        """An earlier run has been picked, and the next frame would take its sample away."""
        held, picked = self._workspace.held, self._workspace.picked
        return held is not None and picked is not None and picked < held - 1

    def _end_animation(self) -> None:
        self._timer.stop()
        self.animating = False
        self.changed.emit()

    def _set_pace(self) -> None:
        interval = round(1000 / self._workspace.document.question.pace)
        if interval != self._timer.interval():
            self._timer.setInterval(interval)
