"""Play, step, step back and scrub through a sequence of frames."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from linreg_gui.ui.widgets.inputs import button
from linreg_gui.ui.widgets.layout import row
from linreg_gui.ui.widgets.slider import Slider

_PLAY, _PAUSE = "▶ Play", "Pause"


class Transport(QWidget):
    moved = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._progress = 0.0
        self._timer = QTimer(self, interval=33)
        self._timer.timeout.connect(self._tick)
        self.play = button(_PLAY, self._toggle, tip="Watch the steps, slowly at first.")
        self.slider = Slider()
        self.slider.setAccessibleName("Step")
        self.slider.valueChanged.connect(self.moved)
        self.slider.sliderPressed.connect(self.pause)
        self.slider.actionTriggered.connect(self.pause)
        back = button("← Back", lambda: self._step(-1), tip="Go back one step.")
        on = button("Step →", lambda: self._step(1), tip="Take one step.")
        for each in (back, on):
            each.setAutoRepeat(True)
        self.setLayout(row(self.play, back, on, (self.slider, 1), gap=6))

    @property
    def frame(self) -> int:
        return self.slider.value()

    @property
    def is_playing(self) -> bool:
        return self._timer.isActive()

    def load(self, count: int) -> None:
        """Stand at the last of `count` frames."""
        self.pause()
        self.slider.stops = list(range(count))
        self.slider.blockSignals(True)
        self.slider.setRange(0, count - 1)
        self.slider.setValue(count - 1)
        self.slider.blockSignals(False)

    def start(self) -> None:
        """Play on, or from the first frame if at the last."""
        if self.frame == self.slider.maximum():
            self.slider.setValue(0)
        self._progress = self.frame
        self.play.setMinimumWidth(self.play.width())
        self.play.setText(_PAUSE)
        self._timer.start()

    def pause(self) -> None:
        self._timer.stop()
        self.play.setText(_PLAY)

    def hideEvent(self, event: QHideEvent) -> None:
        self.pause()

    def _toggle(self) -> None:
        if self.is_playing:
            self.pause()
        else:
            self.start()

    def _step(self, by: int) -> None:
        self.pause()
        self.slider.setValue(self.frame + by)

    def _tick(self) -> None:
        # The first steps are the long ones, so it starts at three a second and gathers speed.
        self._progress += 0.1 + 0.02 * self._progress
        self.slider.setValue(int(self._progress))
        if self.frame == self.slider.maximum():
            self.pause()
