"""Maximum likelihood: the surface, and a point on it that can be dragged."""

import math
from collections.abc import Callable

import numpy as np
from PySide6.QtCore import Qt

from linreg_gui.engine.analysis import Analysis
from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.figures import figure, superscript
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.studies.solver.backdrop import backdrop_key, on_show
from linreg_gui.engine.studies.solver.likelihood import (
    ODDS,
    Surface,
    Trial,
    likelihood_surface,
    try_place,
)
from linreg_gui.engine.summaries.cloud import padded, span_of
from linreg_gui.ui.plots.legend import PlotCard
from linreg_gui.ui.plots.marks import Axis, Boxes, Curve, Dots, Figure, Hairlines, Key, Mark, Note
from linreg_gui.ui.plots.tools import Pointer, Tool
from linreg_gui.ui.views.solver.cards import (
    PlaneCard,
    RowsCard,
    Trio,
    dot,
    hill,
    landmark_marks,
    trace,
    written,
)
from linreg_gui.ui.views.view import View
from linreg_gui.ui.widgets.inputs import button
from linreg_gui.ui.widgets.layout import Card, column, row
from linreg_gui.ui.widgets.text import Line
from linreg_gui.workspace.workspace import Workspace

_LESSONS = {
    "normal": "With normal errors the peak is least squares, and the contours are ellipses.",
    "laplace": "With Laplace errors the peak has the least mean absolute error, and the contours "
    "have corners.",
    "t": "Student-t errors expect a few far points, so those pull the peak less.",
}
_LABELLED = {10.0: 1, 100.0: -1, 1000.0: 1}  # At the top of the ring, or at its bottom.


class _Probe(Tool):
    def __init__(self, move: Callable[[Pointer], None]) -> None:
        self._move = move

    def offer(self, pointer: Pointer) -> Qt.CursorShape:
        return Qt.CursorShape.CrossCursor

    def drag(self, pointer: Pointer) -> None:
        self._move(pointer)

    def click(self, pointer: Pointer) -> bool:
        self._move(pointer)
        return True


class LikelihoodPage(View):
    caption = "Of all curves, take the one that makes these rows most probable."

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.surface: Surface | None = None
        self.place: Floats | None = None  # That is being tried; None for the peak.
        self.verdict = Line(size=14, bold=True, fills=True)
        self.lesson = Line("", "muted", fills=True)
        self.to_peak = button("Back to the peak", lambda: self._try(None), "small")
        self.plane = PlaneCard(
            "Likelihood",
            "How probable the rows are for each choice of coefficients, with the errors' scale "
            "held. On the ring marked 1/10 they are a tenth as probable as at the peak.",
        )
        self.rows = RowsCard("The curve")
        self.errors = PlotCard(
            "The errors",
            "Each dot is one row's residual, at the density that the model gives it. The "
            "likelihood is all their heights multiplied together.",
        )
        self._trio = Trio(self.plane, self.rows, self.errors)
        heading = Card(row((self.verdict, 1), self.to_peak), self.lesson, gap=2)
        self.setLayout(column(heading, (self._trio, 1)))
        self.to_peak.hide()
        self.plane.plot.tools.append(_Probe(self._probe))
        self.plane.take_arrow_keys()
        self.plane.nudged.connect(self._nudge)
        self.plane.chosen.connect(self.refresh)
        self._surfaces = self.study(self._display_surface, self._refuse)
        self._trials = self.study(self._display)

    def update_view(self, analysis: Analysis) -> None:
        names = self.plane.names
        self.lesson.setText(_LESSONS[analysis.fit.model.likelihood])
        self._surfaces.ask(
            (analysis.fit, backdrop_key(analysis), names),
            lambda: likelihood_surface(on_show(analysis), names),
        )

    def present(self, large: bool) -> None:
        self._trio.present(large)
        self.lesson.setHidden(large)

    def _refuse(self, error: InputError) -> None:
        self.surface = None
        self._trials.stop()
        self.verdict.setText("There is no surface to show.")
        self.to_peak.hide()
        self._refused(error)

    def _display_surface(self, surface: Surface) -> None:
        self.surface = surface
        self._try(None)

    def _probe(self, pointer: Pointer) -> None:
        if self.surface is not None:
            self._try(np.array([pointer.x, pointer.y])[: len(self.surface.spans)])

    def _nudge(self, by: Floats) -> None:
        if self.surface is not None:
            place = self.surface.plane.centre if self.place is None else self.place
            self._try(place + by[: len(place)])

    def _try(self, place: Floats | None) -> None:
        self.place = place
        if (surface := self.surface) is not None:
            key = surface, None if place is None else list(place)
            self._trials.ask(key, lambda: try_place(surface, place))

    def _display(self, trial: Trial) -> None:
        surface, backdrop = trial.surface, trial.surface.backdrop
        at_peak = np.array_equal(trial.place, surface.plane.centre)
        value = f"Log-likelihood {figure(trial.log_likelihood, 5)}"
        self.verdict.setText(
            f"{value} at the peak. Drag on the surface to try another curve."
            if at_peak
            else f"{value}: {_odds(surface.peak - trial.log_likelihood)}."
        )
        self.to_peak.setHidden(at_peak)
        self._draw_plane(trial)
        marks = [trace(backdrop, trial.curve, "fit", 2.8)]
        if not at_peak:
            marks.append(trace(backdrop, backdrop.scene.fit, "ink", 1.4, "dotted"))
        self.rows.remark.setText(written(surface.plane, trial.place))
        self.rows.display(backdrop, marks, [] if at_peak else [Key("peak", "ink", "dotted")])
        self._draw_errors(trial)

    def _draw_plane(self, trial: Trial) -> None:
        surface, height = trial.surface, None
        place, peak = list(trial.place), list(surface.plane.centre)
        if len(place) == 1:
            x, y = surface.contours[0]
            marks: list[Mark] = [Curve(x, y, "model")]
            place, peak = [*place, trial.log_likelihood], [*peak, surface.peak]
            height = Axis("log-likelihood", padded(span_of(y), 0.08), hold=False)
        else:
            marks = hill(surface.contours, "model", 0.07)
            for odds, side in _LABELLED.items():
                x, y = surface.contours[ODDS.index(odds)]
                end = (side * y).argmax()
                marks.append(Note(x[end], y[end], f"1/{odds:,.0f}", "model", (side, side)))
        known, keys = landmark_marks(surface.landmarks)
        marks += [*known, dot(peak, "ink", 10, "cross"), dot(place, "fit", 12)]
        self.plane.legend.display([Key("this curve", "fit", "dot"), *keys])
        self.plane.display(surface.plane, surface.spans, marks, height)

    def _draw_errors(self, trial: Trial) -> None:
        (x, y), (errors, densities) = trial.surface.density, trial.residuals
        stems = np.column_stack([np.zeros_like(densities), densities])
        marks: list[Mark] = [
            Boxes(trial.edges[:-1], 0, trial.edges[1:], trial.heights, "data", 0.16, gap=1),
            Hairlines(errors[:, None], stems, "data", 0.3),
            Curve(x, y, "noise", 2.2),
            Dots(errors, densities, "data", 5),
        ]
        fit = trial.surface.backdrop.scene.analysis.fit
        name = "residual" + " of ln y" * fit.model.log_y
        name += ", weighted" * (fit.data.weights is not None)
        model = Key(f"model, scale {figure(fit.details.sigma, 3)}", "noise", "solid")
        self.errors.legend.display([model, Key("residuals", "data", "area")])
        self.errors.remark.setText(f"{trial.beyond:,} off the plot" if trial.beyond else "")
        top = 1.1 * max(y.max(), trial.heights.max())
        axes = Axis(name, span_of(x)), Axis("density", (0, top), ticks=False)
        self.errors.plot.show_figure(Figure(*axes, marks))


def _odds(drop: float) -> str:
    """`drop` is the fall in log-likelihood from the peak."""
    tens = abs(drop) / math.log(10)
    times = figure(10**tens, 3) if tens < 6 else f"about 10{superscript(round(tens))}"
    return f"the rows are {times} times {'less' if drop >= 0 else 'more'} probable than at the peak"
