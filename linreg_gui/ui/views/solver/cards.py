"""The cards that several pages share: the rows with curves over them, and the plane."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.figures import figure
from linreg_gui.engine.points import describe
from linreg_gui.engine.studies.solver.backdrop import Backdrop
from linreg_gui.engine.studies.solver.plane import Landmarks, Plane
from linreg_gui.engine.summaries.cloud import Span
from linreg_gui.ui.plots.legend import PlotCard
from linreg_gui.ui.plots.marks import (
    Area,
    Axis,
    Curve,
    Dash,
    Dots,
    Figure,
    Hairlines,
    Key,
    Mark,
    Rule,
    Shape,
    cloud_marks,
)
from linreg_gui.ui.theme import Role
from linreg_gui.ui.views.distributions import term_title
from linreg_gui.ui.views.fit_card import data_axes
from linreg_gui.ui.widgets.inputs import Dropdown
from linreg_gui.ui.widgets.layout import boxed, column, row
from linreg_gui.ui.widgets.text import Line

_ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Down: (0, -1),
    Qt.Key.Key_Up: (0, 1),
}


def titles(plane: Plane) -> list[str]:
    return [term_title(plane.terms[index], plane.terms) for index in plane.chosen]


def axis_names(plane: Plane) -> list[str]:
    return [t if t in ("Intercept", "Slope") else f"coefficient of {t}" for t in titles(plane)]


def written(plane: Plane, place: Floats) -> str:
    """`Intercept 4.1,  Slope 2.9`."""
    pairs = zip(titles(plane), place, strict=True)
    return ",  ".join(f"{title} {figure(value)}" for title, value in pairs)


def dot(place: Floats | Sequence[float], role: Role, size: float, shape: Shape = "dot") -> Dots:
    return Dots(np.array([place[0]]), np.array([place[1]]), role, size, shape)


def hill(contours: Sequence[Floats], role: Role, opacity: float) -> list[Mark]:
    """Nested contours, shaded more deeply towards the middle."""
    return [
        *(Area(x, y, role, opacity) for x, y in contours),
        *(Hairlines(x, y[None], role, 0.55) for x, y in contours),
    ]


def landmark_marks(landmarks: Landmarks) -> tuple[list[Mark], list[Key]]:
    """Points in a plane, or upright rules if there is one coefficient."""
    marks: list[Mark] = []
    keys = []
    kinds: tuple[tuple[Floats, Role, Shape], ...] = (
        (landmarks.truth, "truth", "plus"),
        (landmarks.pinned, "pinned", "diamond"),
    )
    for place, role, shape in kinds:
        if np.isfinite(place).all():
            is_rule = len(place) == 1
            marks.append(
                Rule(place[0], role, dash="dashed") if is_rule else dot(place, role, 10, shape)
            )
            keys.append(Key(role, role, "dashed" if is_rule else shape))
    return marks, keys


class RowsCard(PlotCard):
    """The rows that were fitted, the pinned fit, and a page's own curves."""

    def __init__(self, title: str, tip: str = "") -> None:
        super().__init__(title, tip)
        self.held = Line("", "muted", 12, fills=True)
        self.body.insertWidget(1, self.held)
        self.held.hide()

    def display(
        self,
        backdrop: Backdrop,
        marks: Sequence[Mark],
        keys: Sequence[Key],
        y_span: Span | None = None,
    ) -> None:
        scene, analysis = backdrop.scene, backdrop.scene.analysis
        under = cloud_marks(scene.train.cloud, "data", size=7)
        if scene.pinned_fit is not None:
            under.append(trace(backdrop, scene.pinned_fit, "pinned"))
            keys = [*keys, Key("pinned", "pinned", "solid")]
        held = describe(analysis.cursor, analysis.source.predictors, without=analysis.along)
        self.held.setText(f"Points moved to {held}")
        self.held.setVisible(bool(held))
        self.legend.display(keys)
        x_span = scene.grid[0], scene.grid[-1]
        axes = data_axes(analysis, x_span, y_span or scene.y_span, hold_x=False)
        self.plot.show_figure(Figure(*axes, [*under, *marks]))


def trace(
    backdrop: Backdrop, curve: Floats, role: Role, width: float = 2, dash: Dash = "solid"
) -> Curve:
    return Curve(backdrop.scene.grid, curve, role, width, dash)


class PlaneCard(PlotCard):
    """A surface over two coefficients, with a choice of which two if there are more."""

    chosen = Signal()
    nudged = Signal(object)  # By an arrow key: a move (2,) in the plot's coordinates.

    def __init__(self, title: str, tip: str) -> None:
        super().__init__(title, tip)
        self.names: tuple[str, ...] = ()  # Those that the user chose.
        self._shown: tuple[str, ...] = ()
        self.lists = [Dropdown(), Dropdown()]
        for side, name in enumerate(("Coefficient across", "Coefficient up")):
            self.lists[side].setAccessibleName(name)
            self.lists[side].chosen.connect(partial(self._choose, side))
        self.note = Line(
            "",
            "muted",
            12,
            tip="A plane through two of the coefficients. The others are not held still: at each "
            "point they take the values that suit it best.",
        )
        self._choice = boxed(row(self.note, *((each, 1) for each in self.lists), gap=6))
        self.body.insertWidget(1, self._choice)
        self._choice.hide()

    def display(
        self,
        plane: Plane,
        spans: Sequence[Span],
        marks: Sequence[Mark],
        height: Axis | None = None,
        suffix: str = "",
    ) -> None:
        """`height` is the upright axis if there is only one coefficient."""
        shown = tuple(plane.terms[index] for index in plane.chosen)
        if shown != self._shown:
            self._shown = shown
            self.plot.forget()
        self._choice.setVisible(len(plane.terms) > 2)
        self.note.setText(f"A plane through 2 of {len(plane.terms)} coefficients")
        for each, name in zip(self.lists, shown, strict=False):
            each.display({term: term for term in plane.terms}, name)
        axes = [
            Axis(name + suffix, span) for name, span in zip(axis_names(plane), spans, strict=True)
        ]
        self.plot.show_figure(Figure(axes[0], height or axes[-1], marks))

    def take_arrow_keys(self) -> None:
        self.plot.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.plot.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            self.title.setText(self.title.text(), "model" if self.plot.hasFocus() else "ink")
        is_press = event.type() == QEvent.Type.KeyPress
        if is_press and isinstance(event, QKeyEvent) and event.key() in _ARROWS:
            self.nudged.emit(np.ptp(self.plot.shown_window, axis=1) / 40 * _ARROWS[event.key()])
            return True
        return False

    def _choose(self, side: int, name: str) -> None:
        names = list(self._shown)
        if names[1 - side] == name:
            names.reverse()
        names[side] = name
        self.names = tuple(names)
        self.chosen.emit()


class Trio(QWidget):
    """A large card with two small ones beside it. Where height is scarce, all are in a row."""

    def __init__(self, main: PlotCard, upper: PlotCard, lower: PlotCard) -> None:
        super().__init__()
        self._cards = main, upper, lower
        self._is_large = False
        self._side = column((upper, 1), (lower, 1))
        self._whole = row((main, 1), (self._side, 1))
        self.setLayout(self._whole)

    def present(self, large: bool) -> None:
        self._is_large = large
        self._arrange()
        main, *small = self._cards
        for part in (main.remark, *(each for card in small for each in (card.remark, card.legend))):
            part.setMaximumWidth(0 if large else self.maximumWidth())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        # On a 4:3 projector, three in a row would leave each plot a finger wide.
        window, ways = self.window(), QBoxLayout.Direction
        in_row = self._is_large and window.width() > 1.5 * window.height()
        self._side.setDirection(ways.LeftToRight if in_row else ways.TopToBottom)
        self._whole.setStretch(0, 2 if in_row else 1)
        self._whole.setStretch(1, 3 if in_row else 1)
