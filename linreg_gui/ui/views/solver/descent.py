"""Gradient descent: the curve, the path over the contours and the cost, moving together."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox

from linreg_gui.engine.analysis import Analysis
from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.figures import figure
from linreg_gui.engine.messages import InputError, Remedy
from linreg_gui.engine.solvers.descent import Path
from linreg_gui.engine.solvers.problem import Status
from linreg_gui.engine.studies.solver.backdrop import backdrop_key, on_show
from linreg_gui.engine.studies.solver.descent import Descent, follow_descent
from linreg_gui.engine.summaries.cloud import Span, padded, span_of
from linreg_gui.ui.plots.legend import PlotCard
from linreg_gui.ui.plots.marks import Axis, Curve, Dots, Figure, Hairlines, Key, Mark, Note, Rule
from linreg_gui.ui.plots.tools import Click
from linreg_gui.ui.theme import Role
from linreg_gui.ui.views.solver.cards import PlaneCard, RowsCard, Trio, dot, hill, trace, written
from linreg_gui.ui.views.solver.transport import Transport
from linreg_gui.ui.views.view import View
from linreg_gui.ui.widgets.inputs import button
from linreg_gui.ui.widgets.layout import Card, column, row
from linreg_gui.ui.widgets.text import Line, plain_tip
from linreg_gui.workspace.workspace import Workspace

_TONES: dict[Status, Role] = {Status.SOLVED: "ink", Status.NOT_CONVERGED: "noise_text"}
_FAILURES = ("diverged", "not-converged")
_GHOSTS = 12  # Earlier curves that stay in sight.
_MOST_DOTS = 120
_MOST_TURNS = 60  # Qt is slow to draw a thick line that zigzags more.
_MOST_EVEN_STEPS = 2_000


class DescentPage(View):
    caption = "Each step goes downhill: β ← β − rate × gradient of the cost J = RSS / 2n."

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.descent: Descent | None = None
        self._start: Floats | None = None  # Coefficients, for the terms in `_start_for`.
        self._start_for: object = None
        self.verdict = Line(size=14, bold=True, fills=True)
        self._remedy: Remedy | None = None
        self._is_large = False
        self.cure = button("", self._apply_remedy, "primary")
        self.transport = Transport()
        self.step = Line("", "muted", right=True, fills=True)
        self.from_zero = button("Start from zero", lambda: self._start_at(None), "small")
        self.scaled = QCheckBox("Scaled axes")
        self.scaled.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.scaled.setToolTip(
            plain_tip("Show the scaled coefficients that take the steps. There the bowl is round.")
        )
        self.plane = PlaneCard(
            "Cost contours",
            "Each ring is one cost. Click, or use the arrow keys, to move the start.",
        )
        self.rows = RowsCard("The curve", "The fit at this step. Earlier steps are faint.")
        self.costs = PlotCard("The cost", "J is half the mean squared error.")
        self._trio = Trio(self.plane, self.rows, self.costs)
        self.plane.heading.addWidget(self.from_zero)
        self.plane.heading.addWidget(self.scaled)
        controls = Card(self.verdict, row((self.transport, 5), (self.step, 2), self.cure))
        self.setLayout(column(controls, (self._trio, 1)))
        self.from_zero.hide()
        self.plane.plot.tools.append(Click(lambda at: self._start_in_plane(np.array([at.x, at.y]))))
        self.plane.take_arrow_keys()
        self.plane.nudged.connect(self._nudge)
        self.plane.chosen.connect(self.refresh)
        self.scaled.clicked.connect(self._rescale)
        self.transport.moved.connect(self._draw)
        self._descents = self.study(self._display, self._refuse)

    def update_view(self, analysis: Analysis) -> None:
        fit, names = analysis.fit, self.plane.names
        subject = self._subject, fit.basis.kept_terms, fit.model.log_y
        if subject != self._start_for:
            self._start, self._start_for = None, subject
        start, scaled = self._start, self.scaled.isChecked() and not fit.model.raw_columns
        self._remedy = next((n.remedy for n in fit.notices if n.code in _FAILURES), None)
        self.cure.setText(self._remedy.label if self._remedy else "")
        # On a projector the window leaves out the notices, where the remedy usually is.
        self.cure.setVisible(self._is_large and self._remedy is not None)
        self.scaled.setHidden(fit.model.raw_columns)
        self._descents.ask(
            (fit, backdrop_key(analysis), names, None if start is None else list(start), scaled),
            lambda: follow_descent(on_show(analysis), names, start, scaled=scaled),
        )

    def start_afresh(self) -> None:
        self.scaled.setChecked(False)

    def present(self, large: bool) -> None:
        self._is_large = large
        self._trio.present(large)
        self.refresh()

    def _apply_remedy(self) -> None:
        if self._remedy is not None:
            self.workspace.edit(**self._remedy.changes)

    def _rescale(self) -> None:
        self.plane.plot.forget()
        self.refresh()

    def _nudge(self, by: Floats) -> None:
        if self.descent is not None:
            self._start_in_plane(self.descent.places[:, 0] + by)

    def _start_in_plane(self, place: Floats) -> None:
        if self.descent is not None:
            plane, basis = self.descent.plane, self.descent.backdrop.scene.analysis.fit.basis
            self._start_at(basis.to_user @ plane.theta_at(place[: len(plane.chosen)]))

    def _start_at(self, start: Floats | None) -> None:
        self._start = start
        self.refresh()

    def _refuse(self, error: InputError) -> None:
        self.descent = None
        self.transport.load(1)
        self.verdict.setText("There is no path to show.", "ink")
        self.step.setText("")
        self._refused(error)

    def _display(self, descent: Descent) -> None:
        before, self.descent, path = self.descent, descent, descent.path
        if before is None or not np.array_equal(before.path.costs, path.costs):
            self.transport.load(len(path.steps))
        self.verdict.setText(descent.verdict, _TONES.get(path.status, "bad"))
        self.from_zero.setVisible(self._start is not None)
        self.plane.remark.setText("click to choose the start" if self._start is None else "")
        self._draw()

    def _draw(self) -> None:
        if (descent := self.descent) is None:
            return
        path, now = descent.path, self.transport.frame
        self.step.setText(f"step {path.steps[now]:,} of {path.steps[-1]:,}")
        self._draw_plane(descent, now)
        self._draw_rows(descent, now)
        self.costs.remark.setText(f"J = {figure(path.costs[now], 5)}")
        self.costs.plot.show_figure(_cost_figure(path, descent.pinned, now))

    def _draw_plane(self, descent: Descent, now: int) -> None:
        plane, path, places, height = descent.plane, descent.path, descent.places, None
        if len(places) == 1:
            x, y = descent.contours[0]
            marks: list[Mark] = [Curve(x, y, "model")]
            places, best = np.array([places[0], path.costs]), [plane.centre[0], path.best_cost]
            height = Axis("cost J", padded(span_of(y), 0.08))
        else:
            marks, best = hill(descent.contours, "model", 0.045), list(plane.centre)
        seen = descent.in_sight
        x, y = places[:, : min(now + 1, seen)]
        marks += [
            Hairlines(places[0, now:seen], places[1:, now:seen], "muted", 0.5),
            _line(x, y, "fit"),
            Dots(x[:_MOST_DOTS], y[:_MOST_DOTS], "fit", 5),
            dot(places[:, 0], "fit", 11, "ring"),
            dot(places[:, now], "fit", 12),
            dot(best, "ink", 10, "cross"),
            Note(places[0, 0], places[1, 0], "start", "fit", (1, -1)),
            Note(best[0], best[1], "  least cost", "ink", (1, 1)),
        ]
        is_scaled = self.scaled.isChecked() and not self.scaled.isHidden()
        self.plane.rename("Cost contours" if height is None else "Cost by coefficient")
        spans = descent.spans
        if is_scaled and height is None:
            plot = self.plane.plot
            spans = padded(spans[0], (plot.width() / plot.height() - 1) / 2), spans[1]
        self.plane.display(plane, spans, marks, height, ", scaled" * is_scaled)

    def _draw_rows(self, descent: Descent, now: int) -> None:
        backdrop, scene, plane = descent.backdrop, descent.backdrop.scene, descent.plane
        earlier = descent.curves[: min(now, _GHOSTS), :: scene.line_step]
        marks: list[Mark] = [
            Hairlines(scene.grid[:: scene.line_step], earlier, "fit", 0.35),
            trace(backdrop, descent.curves[now], "fit", 2.8),
            trace(backdrop, scene.fit, "ink", 1.4, "dotted"),
        ]
        self.rows.remark.setText(written(plane, descent.path.coefficients[now, list(plane.chosen)]))
        y_span = _with_start(scene.y_span, descent.curves[0])
        self.rows.display(backdrop, marks, [Key("best", "ink", "dotted")], y_span)


def _with_start(rows: Span, start: Floats) -> Span:
    """Room to see the curve set out, unless that would squash the rows into under half the plot."""
    both = padded(span_of(rows, start), 0.02)
    return both if np.ptp(both) <= 2 * np.ptp(rows) else rows


def _line(x: Floats, y: Floats, role: Role) -> Mark:
    turns = np.count_nonzero(np.diff(np.sign(np.diff(y))))
    return Curve(x, y, role, 1.8) if turns <= _MOST_TURNS else Hairlines(x, y[None], role)


def _cost_figure(path: Path, pinned: Path | None, now: int) -> Figure:
    """A cost that runs away, or a very long descent, gets an axis of ratios."""
    paths = [path, pinned] if pinned else [path]
    is_long = max(each.steps[-1] for each in paths) > _MOST_EVEN_STEPS
    is_steep = any(each.status == Status.DIVERGED for each in paths)

    def across(of: Path) -> Floats:
        return np.log10(np.maximum(of.steps, 0.5)) if is_long else of.steps.astype(float)

    def up(costs: Floats) -> Floats:
        return np.log10(np.where(costs > 0, costs, np.nan)) if is_steep else costs

    x, y, least = across(path), up(path.costs), up(np.array([path.best_cost]))
    marks: list[Mark] = [Rule(least[0], "ink", False, 1.4, "dotted", "least possible")]
    if pinned:
        marks.append(_line(across(pinned), up(pinned.costs), "pinned"))
    marks += [
        Hairlines(x[now:], y[None, now:], "muted", 0.6),
        _line(x[: now + 1], y[: now + 1], "fit"),
        dot([x[now], y[now]], "fit", 10),
    ]
    steps = padded(span_of(*map(across, paths)), 0.05)
    costs = padded(span_of(least, *(up(each.costs) for each in paths)), 0.08)
    return Figure(
        Axis("step", steps, hold=False, whole=not is_long, log=bool(is_long)),
        Axis("cost J", costs, hold=False, log=is_steep),
        marks,
    )
