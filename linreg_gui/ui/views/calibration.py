"""The Calibration view: do the ranges hold what they promise?"""

import math
from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QCheckBox

from linreg_gui.engine.analysis import Analysis
from linreg_gui.engine.document import Question
from linreg_gui.engine.figures import figure, percent
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.studies.calibration import ABOVE, BELOW, INTERVALS, Calibration, calibrate
from linreg_gui.ui.panels.controls import loose_control
from linreg_gui.ui.panels.place import cursor_value, move_cursor
from linreg_gui.ui.plots.legend import Legend, PlotCard
from linreg_gui.ui.plots.marks import Key
from linreg_gui.ui.plots.tools import Click, RuleDrag
from linreg_gui.ui.theme import Role
from linreg_gui.ui.views import calibration_figures as figures
from linreg_gui.ui.views.calibration_figures import CHANCE, Shown
from linreg_gui.ui.views.view import View
from linreg_gui.ui.widgets.layout import Card, boxed, column, row
from linreg_gui.ui.widgets.text import Line, plain_tip
from linreg_gui.workspace.study import Study
from linreg_gui.workspace.workspace import Workspace

_CHANCE = "A range that holds stays within what chance allows 19 times in 20."
_JUDGEMENTS: dict[bool | None, Role] = {True: "good", False: "bad", None: "ink"}


class CalibrationView(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._large = False
        self._asked: object = None
        self.result: Calibration | None = None
        self.pinned: Calibration | None = None
        self.verdict = Line(size=16, bold=True, fills=True, tip=_CHANCE)
        self.judgement = Line(size=14, bold=True, fills=True)
        self.used = Line("", "muted", 12, fills=True)
        self.interval = loose_control(workspace, "interval")
        self.of_mean = QCheckBox("Test the mean response")
        self.of_mean.setAccessibleName(self.of_mean.text())
        self.of_mean.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.of_mean.setToolTip(
            plain_tip("Test the range of the curve itself against the true curve, without noise.")
        )
        self.of_mean.toggled.connect(self.refresh)
        self.ladder = PlotCard("Ranges", "Each bar is one range, with the outcome that tested it.")
        self.running = PlotCard("Hit rate", f"The share of outcomes inside so far. {_CHANCE}")
        self.levels = PlotCard(
            "At every level", "The share inside against the share promised: they should be equal."
        )
        tip = f"Each end of the range should be passed equally often at every x. {_CHANCE}"
        self.tails = {ABOVE: PlotCard("Above", tip), BELOW: PlotCard("Below", tip)}
        self.legend = Legend()
        self.details = boxed(row((self.running, 1), (self.levels, 1)))
        words = column(self.verdict, self.judgement, self.used, gap=1)
        controls = column(self.interval, self.of_mean, 1, gap=4)
        left = column((self.ladder, 1), (self.details, 1))
        self._tail_stack = column(*((card, 1) for card in self.tails.values()))
        self._plots = row((left, 3), (column(self.legend, (self._tail_stack, 1)), 2))
        self.setLayout(column(Card(row((words, 1), controls, gap=16)), (self._plots, 1)))
        for card in self.tails.values():
            card.plot.tools += [
                RuleDrag(self._cursor, self._move_cursor),
                Click(lambda pointer: self._move_cursor(pointer.rounded()[0])),
            ]
            self.follow(card.plot)
        self._own = self.study(self._display, self._refuse)
        self._pinned: Study[Calibration | None] = self.study(
            self._display_pinned, lambda _: self._display_pinned(None)
        )

    def update_view(self, analysis: Analysis) -> None:
        question, pinned = analysis.document.question, analysis.comparable
        self.of_mean.setVisible(analysis.source.experiment is not None)
        # The next step of an animation waits its turn, or a slow solver would never show one.
        asked = analysis.document, self.workspace.held is None, self.of_mean.isChecked()
        interrupt, self._asked = asked != self._asked, asked
        self._follow(self._own, analysis, question, interrupt)
        if pinned and pinned.document.is_generated == analysis.document.is_generated:
            self._follow(self._pinned, pinned, question, interrupt)
        else:
            self._pinned.stop()
            self.pinned = None
        self._draw()

    def start_afresh(self) -> None:
        self.of_mean.setChecked(False)

    def present(self, large: bool) -> None:
        for secondary in (self.details, self.used):
            secondary.setHidden(large)
        way = QBoxLayout.Direction
        self._tail_stack.setDirection(way.LeftToRight if large else way.TopToBottom)
        self._plots.setStretch(1, 5 if large else 2)
        self._large = large
        self._draw()

    def _follow(
        self,
        study: Study[Calibration] | Study[Calibration | None],
        analysis: Analysis,
        question: Question,
        interrupt: bool,
    ) -> None:
        runs = self.workspace.held or analysis.document.uncertainty.runs
        of_mean = self.of_mean.isChecked()
        inputs: list[object] = [analysis.fit, question.labels, question.along]
        if analysis.source.experiment is not None:
            inputs += [question.cursor, runs, of_mean]

        def compute() -> Iterator[Calibration]:
            return calibrate(analysis, runs, mean_response=of_mean, question=question)

        study.follow(inputs, compute, interrupt=interrupt)

    def _cursor(self) -> float | None:
        analysis = self.workspace.analysis
        if analysis is None or analysis.source.experiment is None:
            return None
        return cursor_value(self.workspace, analysis.along)

    def _move_cursor(self, value: float) -> None:
        if self.result is not None and self._cursor() is not None:
            move_cursor(self.workspace, self.result.predictor, value)

    def _display(self, result: Calibration) -> None:
        if self.result and self.result.of_mean != result.of_mean:
            self.ladder.plot.forget()
        self.result = result
        self._draw()

    def _display_pinned(self, result: Calibration | None) -> None:
        self.pinned = result
        self._draw()

    def _refuse(self, error: InputError) -> None:
        self.result = None
        self.verdict.setText(str(error))
        for line in (self.judgement, self.used):
            line.setText("")
        for legend in (self.legend, self.ladder.legend):
            legend.display([])
        for card in (self.ladder, self.running, self.levels, *self.tails.values()):
            card.remark.setText("")
            card.plot.show_message("Nothing to test.")

    def _draw(self) -> None:
        analysis, result = self.workspace.analysis, self.result
        if analysis is None or result is None or not self.isVisible():
            return
        role: Role = "model" if result.of_mean else "noise"
        shown, pinned = Shown(result, analysis.document.uncertainty.interval, role), None
        if self.pinned and analysis.pinned:
            pinned = Shown(self.pinned, analysis.pinned.document.uncertainty.interval, "pinned")
        self._write(shown, pinned)
        response = analysis.source.data.response_label
        self.ladder.plot.show_figure(figures.ladder_figure(shown, response, self._large))
        self.running.plot.show_figure(figures.running_figure(shown, pinned))
        self.levels.plot.show_figure(figures.levels_figure(shown, pinned))
        cursor = self._cursor()
        for side, card in self.tails.items():
            at = math.nan if cursor is None else cursor
            card.plot.show_figure(figures.tail_figure(shown, pinned, side, at))

    def _write(self, shown: Shown, pinned: Shown | None) -> None:
        result, hits = shown.result, shown.record.hits
        low, _, high = result.question.labels
        judgement, holds = result.judgement(shown.interval)
        self.verdict.setText(result.verdict(shown.interval))
        self.judgement.setText(
            *((judgement, _JUDGEMENTS[holds]) if result.complete else ("Still testing…", "muted"))
        )
        self.used.setText(result.used)
        self.ladder.rename(f"{low}–{high} ranges")
        keys = [Key("missed", "bad", "cross"), Key("inside", "data", "dot")]
        keys += [Key("truth", "truth", "dashed")] * (not shown.is_table)
        self.ladder.legend.display(keys[:1] if self._large else keys)
        before = f", pinned {percent(pinned.record.hits.mean())}" if pinned else ""
        self.running.remark.setText(percent(hits.mean()) + before)
        for side, name in ((ABOVE, f"Above {high}"), (BELOW, f"Below {low}")):
            self.tails[side].rename(name)
            self.tails[side].remark.setText(f"should be {figure(100 * result.tail)}%")
        keys = [*map(shown.key, INTERVALS), *[Key("pinned", "pinned", "solid")] * bool(pinned)]
        self.legend.display([*keys, CHANCE])
