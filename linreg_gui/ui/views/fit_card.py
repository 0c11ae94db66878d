"""The fit plot with its prediction cursor, and the two predictive distributions beside it."""

import math

import numpy as np

from linreg_gui.engine.analysis import Analysis
from linreg_gui.engine.points import describe
from linreg_gui.engine.summaries.answer import Answer
from linreg_gui.engine.summaries.cloud import Span
from linreg_gui.engine.summaries.outcomes import Outcomes
from linreg_gui.engine.summaries.scene import Scene
from linreg_gui.ui.panels.place import cursor_value, move_cursor
from linreg_gui.ui.plots.legend import Legend
from linreg_gui.ui.plots.marks import (
    Area,
    Axis,
    Boxes,
    Curve,
    Figure,
    Hairlines,
    Key,
    Mark,
    Picture,
    Rule,
    cloud_marks,
)
from linreg_gui.ui.plots.plot import Plot
from linreg_gui.ui.plots.tools import REACH, Click, Pointer, RuleDrag
from linreg_gui.ui.views.distributions import bars, outline
from linreg_gui.ui.views.editable_points import EditablePoints
from linreg_gui.ui.widgets.inputs import button
from linreg_gui.ui.widgets.layout import Card, row
from linreg_gui.ui.widgets.text import Line
from linreg_gui.workspace.workspace import Workspace


def data_axes(
    analysis: Analysis, x_span: Span, y_span: Span, *, hold_x: bool = True
) -> tuple[Axis, Axis]:
    """The axes of a plot of y against the predictor on show."""
    predictor = analysis.source.predictors[analysis.along]
    x = Axis(predictor.label, x_span, hold_x, levels=predictor.levels, clock=predictor.clock)
    return x, Axis(analysis.source.data.response_label, y_span)


class FitCard(Card):
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.scene: Scene | None = None
        self._answer: Answer | None = None
        self._marks: list[Mark] = []
        self._ruled: object = None
        self.equation = Line(role="fit", size=16, bold=True, fills=True)
        self.back = button("", lambda: workspace.hold(workspace.held), "small")
        self.legend = Legend()
        self.held_note = Line("", "muted", 12, fills=True)
        self.plot = Plot("Fit and fan", zoomable=True)
        self.side = Plot("Predictive distributions")
        threshold = RuleDrag(
            lambda: workspace.document.question.threshold,
            lambda value: workspace.edit(threshold=value),
            upright=False,
        )
        rules = [RuleDrag(self._cursor, self._move_cursor), threshold]
        self.points = EditablePoints(workspace, rules, self._draw)
        super().__init__(
            row((self.equation, 1), self.back, self.legend),
            self.held_note,
            (row((self.plot, 6), (self.side, 1), gap=4), 1),
            self.points.hint,
            gap=2,
        )
        self.body.setContentsMargins(12, 8, 12, 4)
        self.back.hide()
        self.held_note.hide()
        self.plot.tools += [*self.points.tools, *rules, Click(self._pick)]
        self.side.tools.append(threshold)
        self.plot.window_changed.connect(self._draw_side)
        self.plot.window_changed.connect(self._draw)
        workspace.document_changed.connect(self._follow_rules)

    def display_scene(self, scene: Scene) -> None:
        analysis = scene.analysis
        self.scene, self._marks = scene, scene_marks(scene)
        self.equation.setText(scene.equation)
        # The equation comes before the legend's last keys, up to half the width.
        self.equation.setMinimumWidth(
            min(40 * (self.equation.sizeHint().width() // 40 + 1), self.width() // 2)
        )
        self.points.display(scene)
        self.legend.display([*self.points.keys, *scene_keys(scene)])
        self.back.setVisible(analysis.picked is not None)
        self.back.setText(f"Run {(analysis.picked or 0) + 1:,}  ×")
        self.back.setToolTip("The sample behind one run is shown. Click to go back.")
        held = describe(analysis.cursor, analysis.source.predictors, without=analysis.along)
        self.held_note.setText(f"Held at {held}. The points are moved along the fit to match.")
        self.held_note.setVisible(bool(held))
        self._draw()
        self._draw_side()

    def display_answer(self, answer: Answer) -> None:
        self._answer = answer
        self._draw_side()

    def _cursor(self) -> float | None:
        return cursor_value(self._workspace, self.scene.analysis.along) if self.scene else None

    def _move_cursor(self, value: float) -> None:
        if self.scene is not None:
            analysis = self.scene.analysis
            predictor = analysis.source.predictors[analysis.along]
            move_cursor(self._workspace, predictor, value)

    def _pick(self, pointer: Pointer) -> None:
        """A click on a fan line shows its sample; a click anywhere else goes back."""
        scene, run = self.scene, None
        if scene is not None and len(scene.lines):
            heights = np.array([np.interp(pointer.x, scene.grid, line) for line in scene.lines])
            distance = np.abs(pointer.frame.down(heights) - pointer.frame.down(pointer.y))
            if distance.min() <= REACH:
                run = int(scene.line_runs[distance.argmin()])
        self._workspace.hold(self._workspace.held, run)

    def _threshold(self) -> list[Mark]:
        threshold = self._workspace.document.question.threshold
        return [] if threshold is None else [Rule(threshold, "ink", False, 1, "dotted")]

    def _follow_rules(self) -> None:
        """The cursor and the threshold keep up with the pointer, without waiting for results."""
        question = self._workspace.document.question
        if (question.cursor, question.threshold) != self._ruled:
            self._ruled = question.cursor, question.threshold
            self._draw()

    def _draw(self) -> None:
        scene, cursor = self.scene, self._cursor()
        if scene is None or not self.isVisible():
            return
        axes = data_axes(
            scene.analysis, (scene.grid[0], scene.grid[-1]), scene.y_span, hold_x=False
        )
        rule = Rule(math.nan if cursor is None else cursor, "ink", grip=True)
        marks = [*self._marks, *self._threshold(), rule]
        self.plot.show_figure(Figure(*axes, marks))
        # The crosses keep to the window, which is known only once the axes have settled.
        if more := self.points.marks(self.plot.shown_window):
            self.plot.show_figure(Figure(*axes, [*marks, *more]))

    def _draw_side(self) -> None:
        answer = self._answer
        if answer is None or self.scene is None:
            return
        runs, quoted = answer.simulated, answer.quoted
        if runs.new_observation is not None and runs.new_observation.runs == 1:
            runs = Outcomes()  # One run is no histogram, and its spike would flatten the curves.
        window, spread = self.plot.shown_window[1], quoted.new_observation
        if spread is None or not spread.sd >= 0:  # Undefined, or from a single run.
            self.side.show_message("")
            return
        if (
            spread.cases[0] > window[1]
            or spread.cases[2] < window[0]
            or spread.cases[2] - spread.cases[0] > 3 * (window[1] - window[0])
        ):
            self.side.show_message("The range is off this plot.")
            return
        known = [
            runs.new_observation,
            runs.mean_response,
            quoted.new_observation,
            quoted.mean_response,
        ]
        wide, narrow = (max((d.peak for d in known[i::2] if d), default=0.0) or 1.0 for i in (0, 1))
        # Each has its own scale: beside a very narrow distribution, a wide one would vanish.
        wide_scale, narrow_scale = max(1 / max(wide, narrow), 0.5 / wide), 1 / max(wide, narrow)
        pinned = answer.pinned.quoted.new_observation if answer.pinned else None
        marks = [
            *bars(runs.new_observation, "noise", sideways=True, scale=wide_scale),
            *bars(runs.mean_response, "model", sideways=True, scale=narrow_scale),
            *outline(quoted.new_observation, "noise", sideways=True, scale=wide_scale),
            *outline(quoted.mean_response, "model", sideways=True, scale=narrow_scale),
            *outline(pinned, "pinned", "dashed", sideways=True, scale=wide_scale),
            *self._threshold(),
        ]
        if not spread.is_certain:
            cases = zip(spread.cases, answer.question.labels, strict=True)
            marks += [Rule(at, "muted", False, 1, "dotted", label) for at, label in cases][::-1]
        x = Axis("density", (0, 1.3), hold=False, ticks=False)
        self.side.show_figure(Figure(x, Axis("", window, False, False), marks))


def scene_marks(scene: Scene) -> list[Mark]:
    grid, source, along = scene.grid, scene.analysis.source, scene.analysis.along
    marks: list[Mark] = []
    if not source.predictors[along].levels:
        starts, ends = (
            np.array([-np.inf, source.high[along]]),
            np.array([source.low[along], np.inf]),
        )
        marks.append(Boxes(starts, -np.inf, ends, np.inf, "muted", 0.075))
    points = cloud_marks(scene.train.cloud, "data")
    if scene.test is not None:
        points += cloud_marks(scene.test.cloud, "test", "diamond")
    # A crowd of points would hide the curves, so it goes under them.
    is_crowd = len(scene.train.data) > 500
    marks += points * is_crowd
    if scene.band is not None:
        edge = np.concatenate([scene.band[0], scene.band[1][::-1]])
        marks.append(Area(np.concatenate([grid, grid[::-1]]), edge, "noise", 0.17))
    if scene.shade is not None:
        marks.append(Picture(scene.shade, "model"))
    step = scene.line_step
    opacity = min(0.6, 1.9 / math.sqrt(max(len(scene.lines), 1))) * (0.8 if scene.shade else 1)
    marks.append(Hairlines(grid[::step], scene.lines[:, ::step], "model", opacity))
    if scene.pinned_band is not None:
        marks += [Curve(grid, edge, "pinned", 1.4, "dotted") for edge in scene.pinned_band]
    if scene.pinned_fit is not None:
        marks.append(Curve(grid[::step], scene.pinned_fit[::step], "pinned", 2.2))
    marks.append(Curve(grid[::step], scene.fit[::step], "fit", 2.8))
    if scene.truth is not None:
        marks.append(Curve(grid, scene.truth, "truth", 1.6, "dashed"))
    return marks if is_crowd else marks + points


def scene_keys(scene: Scene) -> list[Key]:
    low, _, high = scene.analysis.document.question.labels
    keys = {
        Key("training" if scene.test else "sample", "data", "dot"): True,
        Key("test", "test", "diamond"): scene.test is not None,
        Key("truth", "truth", "dashed"): scene.truth is not None,
        Key("this fit", "fit", "solid"): True,
        Key("other runs", "model", "solid"): len(scene.lines) > 0,
        Key("pinned", "pinned", "solid"): scene.pinned_fit is not None,
        Key(f"{low}–{high} of new observations", "noise", "area"): scene.band is not None,
    }
    return [key for key, is_shown in keys.items() if is_shown]
