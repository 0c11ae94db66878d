"""The Complexity view: which degree, or which λ, predicts best, and why."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from linreg_gui.engine.analysis import Analysis
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.points import describe
from linreg_gui.engine.solvers import settings_in_use
from linreg_gui.engine.studies.complexity import ErrorSweep, Knob, sweep_errors
from linreg_gui.engine.studies.complexity_tradeoff import Tradeoff, affordable_runs, sweep_tradeoff
from linreg_gui.engine.summaries.cloud import Span, padded
from linreg_gui.engine.summaries.scene import Scene, make_scene, x_span
from linreg_gui.ui.plots.legend import PlotCard
from linreg_gui.ui.plots.marks import Figure
from linreg_gui.ui.views.complexity_cards import ErrorCard, TradeoffCard
from linreg_gui.ui.views.fit_card import data_axes, scene_keys, scene_marks
from linreg_gui.ui.views.view import View
from linreg_gui.ui.widgets.inputs import button
from linreg_gui.ui.widgets.layout import Card, boxed, column, row
from linreg_gui.ui.widgets.text import Paragraph
from linreg_gui.workspace.study import Study
from linreg_gui.workspace.workspace import Workspace


def _inputs(analysis: Analysis, knob: Knob) -> object:
    """What a sweep depends on, which is not the setting that it sweeps."""
    model = analysis.fit.model
    return analysis.source, replace(model, degree=0) if knob == "degree" else replace(
        model, ridge=0
    )


def _data_span(analysis: Analysis) -> Span:
    """Without the cursor: past the data, a high degree would squash all that is within it."""
    source, along = analysis.source, analysis.along
    if source.predictors[along].levels:
        return x_span(analysis)
    return padded((source.low[along], source.high[along]), 0.02)


class Choice:
    """One setting to choose: its plot, the advice, and a button that takes it."""

    def __init__(self, view: View, knob: Knob) -> None:
        self.card = ErrorCard(view.workspace, knob)
        self.advice = Paragraph()
        self.take = button("", self._take, "primary", "Adopt the value that is advised.")
        policy = self.take.sizePolicy()
        policy.setRetainSizeWhenHidden(True)  # Or the plots would jump under a drag.
        self.take.setSizePolicy(policy)
        self.take.hide()
        self.line = boxed(row((self.advice, 1), self.take))
        self._own = view.study(self._display, self._refuse)
        self._pinned: Study[ErrorSweep | None] = view.study(
            self._display_pinned, lambda _: self._display_pinned(None)
        )
        view.follow(self.card.plot)

    def update(self, analysis: Analysis, current: float) -> None:
        knob, pinned = self.card.knob, analysis.comparable

        def sweep(of: Analysis) -> Iterator[ErrorSweep]:
            return sweep_errors(of.fit, of.source.test, knob)

        self._own.follow(_inputs(analysis, knob), partial(sweep, analysis))
        if pinned and knob in ("degree", *settings_in_use(pinned.fit.model)):
            self._pinned.follow(_inputs(pinned, knob), partial(sweep, pinned))
        else:
            self._pinned.stop()
            self.card.pinned = None
        self.card.current = current
        if self.card.sweep:
            self._display(self.card.sweep)

    def stop(self) -> None:
        self._own.stop()
        self._pinned.stop()

    def _display(self, sweep: ErrorSweep) -> None:
        card = self.card
        card.sweep = sweep
        card.draw()
        self.advice.setText(sweep.advice(card.current))
        best = None if sweep.best is None else sweep.values[sweep.best]
        self.take.setVisible(bool(best is not None and best != card.current))
        if best is not None:
            self.take.setText(f"Take {sweep.name(best)}")

    def _display_pinned(self, sweep: ErrorSweep | None) -> None:
        self.card.pinned = sweep
        self.card.draw()

    def _refuse(self, error: InputError) -> None:
        self.card.refuse(error)
        self.advice.setText(str(error))
        self.take.hide()

    def _take(self) -> None:
        if (sweep := self.card.sweep) and sweep.best is not None:
            self.card.adopt(sweep.values[sweep.best])


class ComplexityView(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._large = False
        self.degree, self.ridge = Choice(self, "degree"), Choice(self, "ridge")
        self.split = button(
            "Hold out a test set",
            lambda: workspace.edit(split=True),
            "small",
            "Keep some rows out of every fit, to see the test error as well.",
        )
        self.degree.card.heading.addWidget(self.split)
        self.tradeoff = TradeoffCard(workspace)
        self.fan = PlotCard("The fits", "This sample's fit, and those of the other runs.")
        errors = column((self.degree.card, 1), (self.ridge.card, 1))
        self.setLayout(
            column(
                Card(self.degree.line, self.ridge.line),
                (row((errors, 1), (column((self.tradeoff, 1), (self.fan, 1)), 1)), 1),
            )
        )
        self.follow(self.tradeoff.plot)
        self._tradeoffs = self.study(self._display_tradeoff, self.tradeoff.refuse)
        self._pinned_tradeoffs: Study[Tradeoff | None] = self.study(
            self._display_pinned, lambda _: self._display_pinned(None)
        )
        self._scenes = self.study(self._display_scene)

    def update_view(self, analysis: Analysis) -> None:
        model, has_truth = analysis.fit.model, analysis.source.experiment is not None
        has_ridge = "ridge" in settings_in_use(model)
        shows_degree = not (self._large and has_ridge)
        shows_tradeoff = has_truth and shows_degree
        shows_fan = not (self._large and shows_tradeoff)
        self.split.setVisible(analysis.source.test is None and not self._large)
        for choice, is_shown, current in (
            (self.degree, shows_degree, model.degree),
            (self.ridge, has_ridge, analysis.fit.details.ridge),
        ):
            choice.card.setVisible(is_shown)
            choice.line.setVisible(is_shown)
            if is_shown:
                choice.update(analysis, current)
            else:
                choice.stop()
        self.tradeoff.setVisible(shows_tradeoff)
        self._follow_tradeoff(self._tradeoffs, analysis if shows_tradeoff else None)
        pinned = analysis.comparable if shows_tradeoff else None
        if not self._follow_tradeoff(self._pinned_tradeoffs, pinned):
            self.tradeoff.pinned = None
        self.tradeoff.current = model.degree
        self.tradeoff.draw()
        self.fan.setVisible(shows_fan)
        if shows_fan:
            span = _data_span(analysis)
            inputs = (
                span,
                analysis.cursor.tolist(),
                analysis.along,
                analysis.document.question.level,
            )
            self._scenes.summarise(analysis, lambda a: make_scene(a, span), *inputs)

    def present(self, large: bool) -> None:
        self._large = large
        self.refresh()

    def _follow_tradeoff(
        self, study: Study[Tradeoff] | Study[Tradeoff | None], analysis: Analysis | None
    ) -> bool:
        if analysis is None or (experiment := analysis.source.experiment) is None:
            study.stop()
            return False
        fit = analysis.fit
        runs = affordable_runs(fit, self.workspace.held or analysis.document.uncertainty.runs)
        key = _inputs(analysis, "degree"), runs
        study.follow(key, lambda: sweep_tradeoff(fit, experiment, runs))
        return True

    def _display_tradeoff(self, tradeoff: Tradeoff) -> None:
        self.tradeoff.tradeoff = tradeoff
        self.tradeoff.draw()

    def _display_pinned(self, tradeoff: Tradeoff | None) -> None:
        self.tradeoff.pinned = tradeoff
        self.tradeoff.draw()

    def _display_scene(self, scene: Scene) -> None:
        analysis, fan = scene.analysis, self.fan
        held = describe(analysis.cursor, analysis.source.predictors, without=analysis.along)
        fan.rename(f"Degree {analysis.fit.model.degree}")
        fan.remark.setText("others held" if held else "")
        fan.remark.set_tip(held)
        fan.legend.display([key for key in scene_keys(scene) if key.look in ("solid", "dashed")])
        axes = data_axes(analysis, (scene.grid[0], scene.grid[-1]), scene.y_span, hold_x=False)
        fan.plot.show_figure(
            Figure(*axes, scene_marks(replace(scene, band=None, pinned_band=None)))
        )
        if not np.isfinite(scene.fit).any():
            fan.plot.show_message("The solver found no fit.")
