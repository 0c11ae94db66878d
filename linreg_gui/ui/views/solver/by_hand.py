"""Fit by hand: a line with two handles, its residuals' squares, and its errors against the best."""

import math
from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QProgressBar

from linreg_gui.engine.analysis import Analysis
from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.dataset import Predictor
from linreg_gui.engine.figures import figure
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.studies.solver.backdrop import on_show, sample_key
from linreg_gui.engine.studies.solver.by_hand import Board, Score, score, set_board
from linreg_gui.ui.plots.frame import Frame
from linreg_gui.ui.plots.legend import PlotCard
from linreg_gui.ui.plots.marks import (
    Axis,
    Boxes,
    Curve,
    Dash,
    Dots,
    Figure,
    Hairlines,
    Key,
    Mark,
    cloud_marks,
)
from linreg_gui.ui.plots.tools import REACH, Pointer, Tool
from linreg_gui.ui.views.solver.cards import PlaneCard, dot, hill, written
from linreg_gui.ui.views.view import View
from linreg_gui.ui.widgets.inputs import button
from linreg_gui.ui.widgets.layout import Card, boxed, column, row
from linreg_gui.ui.widgets.text import Line
from linreg_gui.workspace.workspace import Workspace

_DASHES: dict[str, Dash] = {"mse": "solid", "mae": "dashed"}
_HELP = "Drag a handle or the line. Keys: ← → choose, ↑ ↓ move, finely with Shift."


class _Handles(Tool):
    """Drags one end of the line, or both if the line itself is taken."""

    def __init__(self, page: "HandPage") -> None:
        self._page = page
        self._grip: tuple[Floats, Floats, float] | None = None

    def offer(self, pointer: Pointer) -> Qt.CursorShape | None:
        return Qt.CursorShape.SizeVerCursor if self._taken(pointer).any() else None

    def begin(self, pointer: Pointer) -> None:
        self._grip = self._page.heights, self._taken(pointer), pointer.y
        self._page.active = int(self._grip[1].argmax())

    def drag(self, pointer: Pointer) -> None:
        if self._grip is not None:
            heights, taken, began = self._grip
            self._page.place(heights + taken * (pointer.y - began))

    def _taken(self, pointer: Pointer) -> Floats:
        """(2,) 1 for each handle that would move."""
        board, heights, frame = self._page.board, self._page.heights, pointer.frame
        if board is None:
            return np.zeros(2)
        down = frame.down(pointer.y)
        gaps = np.hypot(
            frame.across(board.handles) - frame.across(pointer.x), frame.down(heights) - down
        )
        if gaps.min() <= 2 * REACH:
            return np.asarray(np.eye(2)[gaps.argmin()])
        return np.full(
            2, float(abs(frame.down(board.line(heights, np.array(pointer.x))) - down) <= REACH)
        )


class ScoreCard(Card):
    def __init__(self, name: str, meaning: str, jump: Callable[[], None]) -> None:
        self.yours = Line(role="fit", size=22, bold=True, right=True, fills=True)
        self.gap = Line(fills=True)
        self.best = Line("", "model", fills=True)
        self.closeness = QProgressBar(textVisible=False, maximum=1000)
        self.closeness.setAccessibleName(f"How near the {name} is to the best")
        self.jump = button("Go there", jump, "small", f"Move the line to the least {name}.")
        self.jump.setAccessibleName(f"Go to the least {name}")
        super().__init__(
            row(Line(name, size=14, bold=True, tip=meaning), (self.yours, 1)),
            Line(meaning, "muted", 12, fills=True),
            self.closeness,
            self.gap,
            row((self.best, 1), self.jump),
        )

    def display(self, yours: float, best: float) -> None:
        """Either is NaN if it is not known."""
        self.yours.setText(figure(yours))
        self.best.setText(f"Best: {figure(best)}")
        self.jump.setEnabled(not math.isnan(best))
        share = best / yours if yours else 1.0
        self.closeness.setValue(0 if math.isnan(share) else round(1000 * min(share, 1)))
        if share > 1 - 1e-9:
            self.gap.setText("No line does better.", "good")
        elif share > 0.5:
            self.gap.setText(f"{figure(100 / share - 100, 2)}% above the best", "ink")
        else:
            self.gap.setText(f"{figure(1 / share, 3)} times the best" if share > 0 else "", "ink")


class HandPage(View):
    caption = (
        "Least squares is the line that makes the squares' total area smallest. Try to find it."
    )

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.board: Board | None = None
        self.heights: Floats = np.zeros(2)  # Of the line at its handles.
        self.active = 0  # The handle that the keys move.
        self._squared_in: Frame | None = None
        self.card = PlotCard("Your line", _HELP)
        self.plot = self.card.plot
        self.scope = Line("", "muted", 12, fills=True)
        self.card.body.insertWidget(1, self.scope)
        self.scores = {
            "mse": ScoreCard("MSE", "The squares' mean area", lambda: self._jump("mse")),
            "mae": ScoreCard("MAE", "The residuals' mean length", lambda: self._jump("mae")),
        }
        self.reveal = QCheckBox("Show the best lines")
        self.reveal.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.reveal.clicked.connect(self._draw)
        self.bowl = PlaneCard(
            "Your line as a point",
            "Every line is one point here. Each ring joins lines of equal MSE.",
        )
        again = button("Start again", self._level, "small", "Go back to a level line at the mean.")
        self._help = Line(_HELP, "muted", 12, fills=True)
        self.card.body.addLayout(row((self._help, 1000), 1, self.reveal, again))
        self.card.body.setContentsMargins(12, 8, 12, 8)
        self._side = boxed(column(*self.scores.values(), (self.bowl, 1)))
        self.setLayout(row((self.card, 5), (self._side, 2)))
        self.plot.tools.append(_Handles(self))
        self.plot.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.plot.setAccessibleDescription(_HELP)
        self.plot.installEventFilter(self)
        self.plot.viewport().installEventFilter(self)
        self._boards = self.study(self._display, self._refuse)
        self._scorings = self.study(self._display_score)

    def update_view(self, analysis: Analysis) -> None:
        fit = analysis.fit
        is_line = fit.basis.has_intercept and fit.basis.size == len(fit.data.predictors) + 1 == 2
        notes = {
            "One straight line on one predictor, whatever the model.": not is_line,
            "The errors are weighted; the squares are not.": fit.data.weights is not None,
        }
        self.scope.setText(" ".join(note for note, applies in notes.items() if applies))
        self.scope.setVisible(any(notes.values()))
        key = sample_key(analysis), analysis.along, fit.model.log_y
        self._boards.follow(key, lambda: set_board(on_show(analysis)))

    def start_afresh(self) -> None:
        self.reveal.setChecked(False)
        self.board = None

    def present(self, large: bool) -> None:
        for secondary in (self._help, self.bowl):
            secondary.setHidden(large)

    def place(self, heights: Floats) -> None:
        if (board := self.board) is not None:
            self.heights = placed = np.clip(heights, *self.plot.shown_window[1])
            self._scorings.ask((board, list(placed)), lambda: score(board, placed))
            self._draw()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            return self._key(event)
        # The squares are square only for the frame that they were made for.
        is_reshaped = kind == QEvent.Type.Paint and self.plot.frame != self._squared_in
        if is_reshaped or kind in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            self._draw()
        return False

    def _key(self, event: QKeyEvent) -> bool:
        key, (low, high) = event.key(), self.plot.shown_window[1]
        if key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self.active = int(key == Qt.Key.Key_Right)
            self._draw()
        elif key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            is_fine = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            step = (high - low) / (1000 if is_fine else 100) * (1 if key == Qt.Key.Key_Up else -1)
            self.place(self.heights + step * np.eye(2)[self.active])
        else:
            return False
        return True

    def _level(self) -> None:
        if self.board is not None:
            self.place(np.full(2, self.board.level))

    def _jump(self, aim: str) -> None:
        if self.board is not None and aim in self.board.best:
            self.place(self.board.best[aim].heights)

    def _refuse(self, error: InputError) -> None:
        self.board = None
        self._scorings.stop()
        self._side.hide()
        self.card.remark.setText("")
        self._refused(error)

    def _display(self, board: Board) -> None:
        before, self.board = self.board, board
        self._side.show()
        self.bowl.plot.forget()
        if before is None or _names(before) != _names(board):
            self.plot.forget()
            self.heights = np.full(2, board.level)
        self._draw()
        low, high = self.plot.shown_window[1]
        # The line stays for a new sample, unless that leaves it out of sight.
        if low <= self.heights.min() and self.heights.max() <= high:
            self.place(self.heights)
        else:
            self._level()

    def _display_score(self, yours: Score) -> None:
        best = self.board.best if self.board else {}
        for aim, card in self.scores.items():
            card.display(yours.errors[aim], best[aim].errors[aim] if aim in best else math.nan)

    def _draw(self) -> None:
        if (board := self.board) is None:
            return
        predictor, response = _names(board)
        axes = (
            Axis(predictor.label, board.window[0], False, clock=predictor.clock),
            Axis(response, board.window[1]),
        )
        self.plot.show_figure(Figure(*axes, []))
        frame = self._squared_in = self.plot.frame
        assert frame is not None
        ends, heights = np.array(board.window[0]), self.heights
        marks = [*_squares(board, heights, frame), *cloud_marks(board.cloud, "data")]
        count, shown = len(board.fit.data), board.squared.shape[1]
        keys = [Key("residual²" + f", for {shown} rows" * (shown < count), "noise", "area")]
        for aim, best in board.best.items() if self.reveal.isChecked() else ():
            marks.append(Curve(ends, board.line(best.heights, ends), "model", 1.8, _DASHES[aim]))
            keys.append(Key(f"least {aim.upper()}", "model", _DASHES[aim]))
        marks.append(Curve(ends, board.line(heights, ends), "fit", 2.8))
        marks += [Dots(board.handles, heights, "fit", 18), Dots(board.handles, heights, "card", 6)]
        if self.plot.hasFocus():
            marks.append(dot([board.handles[self.active], heights[self.active]], "ink", 24, "ring"))
        self.plot.show_figure(Figure(*axes, marks))
        self.card.legend.display(keys)
        place = np.array([board.line(heights, np.zeros(())), board.slope(heights)])
        self.card.remark.setText(written(board.plane, place), "fit")
        marks = [*hill(board.contours, "model", 0.045), dot(place, "fit", 12)]
        self.bowl.display(board.plane, board.spans, marks)


def _names(board: Board) -> tuple[Predictor, str]:
    fit = board.fit
    return fit.data.predictors[0], "ln " * fit.model.log_y + fit.data.response


def _squares(board: Board, heights: Floats, frame: Frame) -> list[Mark]:
    """Each has a residual for one side, and lies where the line does not cut through it."""
    (x, y), ((left, right), (bottom, top)) = board.squared, frame.window
    on_line = board.line(heights, x)
    x_per_y = (right - left) / frame.area.width() * (frame.area.height() / (top - bottom))
    far = x - (y - on_line) * x_per_y * (1 if board.slope(heights) >= 0 else -1)
    opacity = min(0.2, 8 / len(x))
    return [
        Boxes(x, y, far, on_line, "noise", opacity),
        Hairlines(
            np.column_stack([x, far, far, x]),
            np.column_stack([y, y, on_line, on_line]),
            "noise",
            0.25 + opacity,
        ),
        Hairlines(x[:, None], np.column_stack([y, on_line]), "data", 0.3 + 2.5 * opacity),
    ]
