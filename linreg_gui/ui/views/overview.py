"""The Overview: the answer, the fit with its fan, and the first two coefficients."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtGui import QResizeEvent

from linreg_gui.engine.analysis import Analysis
from linreg_gui.engine.fitting.fit import Fit
from linreg_gui.engine.summaries.answer import Answer, answer_at
from linreg_gui.engine.summaries.coefficients import Coefficient, Joint, coefficient, joint
from linreg_gui.engine.summaries.scene import make_scene, x_span
from linreg_gui.ui.views.answer_card import AnswerCard
from linreg_gui.ui.views.distributions import CoefficientCard, JointCard, term_title
from linreg_gui.ui.views.fit_card import FitCard
from linreg_gui.ui.views.view import View
from linreg_gui.ui.widgets.layout import boxed, column, row
from linreg_gui.workspace.workspace import Workspace

_LEAST_HEIGHT = 500  # Of a view that has room for the coefficients under the fit.


@dataclass(frozen=True)
class Pair:
    titles: list[str]
    terms: list[Coefficient]
    joint: Joint | None


def _first_pair(analysis: Analysis) -> Pair:
    basis = analysis.fit.basis
    terms = [coefficient(analysis, index) for index in basis.kept[:2]]
    names = [term.name for term in basis.terms]
    titles = [term_title(term.name, names) for term in terms]
    return Pair(titles, terms, joint(analysis, *terms) if len(terms) == 2 else None)


def _doubts(fit: Fit) -> list[str] | None:
    from linreg_gui.engine.studies.diagnostics import verdicts

    tested = [verdict for verdict in verdicts(fit) if verdict.state != "untested"]
    doubts = [verdict.sentence for verdict in tested if verdict.state == "doubtful"]
    return doubts if doubts or len(tested) > 2 else None


class Overview(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._is_large = False
        self.answer = AnswerCard()
        self.fit = FitCard(workspace)
        self.terms = [CoefficientCard(), CoefficientCard()]
        self.joint = JointCard()
        self.strip = boxed(row(*((card, 1) for card in (*self.terms, self.joint))))
        self.setLayout(column(self.answer, (self.fit, 9), (self.strip, 4)))
        self.follow(self.fit.plot)
        self.follow(self.fit.side)
        self._answers = self.study(self._display_answer)
        self._scenes = self.study(self.fit.display_scene)
        self._doubts = self.study(self.answer.display_doubts)
        self.answer.checks_wanted.connect(lambda: self.view_wanted.emit("diagnostics"))
        self._pairs = self.study(self._display_pair)

    def update_view(self, analysis: Analysis) -> None:
        question, plot = analysis.document.question, self.fit.plot
        span, zoom = plot.x_span_for(x_span(analysis)), plot.zoom[1] if plot.zoom else None
        held = np.delete(analysis.cursor, analysis.along).tolist()
        inputs = span, zoom, held, analysis.along, question.labels
        self._scenes.summarise(analysis, lambda a: make_scene(a, span, zoom), *inputs)
        self._answers.summarise(analysis, lambda a: answer_at(a, a.cursor), question)
        self._pairs.summarise(analysis, _first_pair, question.overlay)
        # The checks are for one sample's answer; a repeated experiment shows its own faults.
        fit = None if analysis.repeats else analysis.fit
        self._doubts.ask((fit,), lambda: _doubts(fit) if fit else None)
        response = analysis.source.data.response_label
        self.answer.subject.setText("" if response == "y" else response)

    def present(self, large: bool) -> None:
        self._is_large = large
        self.fit.points.hint.setHidden(large)
        self._make_room()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._make_room()

    def _make_room(self) -> None:
        self.strip.setHidden(self._is_large or self.height() < _LEAST_HEIGHT)

    def _display_answer(self, answer: Answer) -> None:
        self.answer.display(answer)
        self.fit.display_answer(answer)

    def _display_pair(self, pair: Pair) -> None:
        for card, title, term in zip(self.terms, pair.titles, pair.terms, strict=False):
            card.display(title, term)
        for second in (self.terms[1], self.joint):
            second.setVisible(len(pair.terms) == 2)
        self.joint.display(pair.titles, pair.terms, pair.joint)
