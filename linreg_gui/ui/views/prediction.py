"""The Prediction view: both kinds of prediction at the cursor, as densities and as chances."""

import math

import numpy as np

from linreg_gui.engine.analysis import Analysis
from linreg_gui.engine.figures import figure
from linreg_gui.engine.summaries.answer import Answer, answer_at
from linreg_gui.engine.summaries.distribution import Distribution
from linreg_gui.ui.plots.legend import Legend, PlotCard
from linreg_gui.ui.plots.marks import Axis, Curve, Dots, Figure, Key, Mark, Note, Rule
from linreg_gui.ui.plots.tools import Click, RuleDrag
from linreg_gui.ui.theme import Role
from linreg_gui.ui.views.answer_card import MEAN_RESPONSE, NEW_OBSERVATION
from linreg_gui.ui.views.distributions import bars, density_figure, outline
from linreg_gui.ui.views.more_data import MoreDataCard
from linreg_gui.ui.views.places_card import PlacesCard
from linreg_gui.ui.views.view import View
from linreg_gui.ui.widgets.layout import boxed, column, row
from linreg_gui.ui.widgets.text import Line
from linreg_gui.workspace.workspace import Workspace

_UNDEFINED = "There is no range to show here."


def _threshold(answer: Answer) -> Rule:
    threshold = answer.question.threshold
    return Rule(math.nan if threshold is None else threshold, "ink", grip=True)


def _others(answer: Answer, key: str) -> tuple[Distribution | None, Distribution | None]:
    """What stands beside the answer: the pinned one, and the one sample's own."""
    pinned = getattr(answer.pinned.quoted, key) if answer.pinned else None
    return pinned, None if answer.inferred is answer.quoted else getattr(answer.inferred, key)


def outcome_figure(answer: Answer, key: str, role: Role, response: str) -> Figure:
    """The density of one kind of prediction. `key` is a field of `Outcomes` that is set."""
    quoted, runs = getattr(answer.quoted, key), getattr(answer.simulated, key)
    theory = None if quoted.is_certain else getattr(answer.theory, key)
    pinned, inferred = _others(answer, key)
    cases = [] if quoted.is_certain else zip(quoted.cases, answer.question.labels, strict=True)
    marks = [
        *bars(runs, role),
        *outline(quoted, role),
        *outline(theory, "truth", "dotted"),
        *outline(inferred, "fit"),
        *outline(pinned, "pinned", "dashed"),
        Rule(answer.truth, "truth", width=1.4, dash="dashed"),
        *(Rule(at, "muted", dash="dotted", label=label) for at, label in cases),
        _threshold(answer),
    ]
    return density_figure(response, (quoted, runs, theory, inferred, pinned), marks, answer.truth)


def _cumulative_figure(answer: Answer, key: str, role: Role, x: Axis) -> Figure:
    quoted: Distribution = getattr(answer.quoted, key)
    question = answer.question
    pinned, inferred = _others(answer, key)
    marks: list[Mark] = []
    if pinned:
        marks.append(Curve(*pinned.cumulative, "pinned", 1.4, "dashed"))
    if inferred:
        marks.append(Curve(*inferred.cumulative, "fit", 1.4))
    marks.append(Curve(*quoted.cumulative, role, 2.4))
    marks.append(Dots(np.array(quoted.cases), np.array(question.shares), "ink"))
    for at, label, share in zip(quoted.cases, question.labels, question.shares, strict=True):
        side = (1, -1) if share >= 0.5 else (-1, 1)
        marks.append(Note(at, share, f"{label}  {quoted.write(at)}", "ink", side))
    chance = Axis("chance below", (-0.02, 1.02), hold=False, percent=True)
    return Figure(x, chance, [*marks, _threshold(answer)])


class Kind:
    """One kind of prediction: its histogram, and its cumulative curve."""

    def __init__(self, key: str, title: str, tip: str, role: Role) -> None:
        self._key, self._role = key, role
        self.density = PlotCard(title, tip)
        self.cumulative = PlotCard("Cumulative", "The chance of falling below each value.")
        self.cumulative.plot.setAccessibleName(f"{title}, cumulative")

    def display(self, answer: Answer, response: str) -> None:
        quoted, threshold = getattr(answer.quoted, self._key), answer.question.threshold
        if quoted is None:
            for card in (self.density, self.cumulative):
                card.remark.setText("")
                card.plot.show_message(_UNDEFINED)
            return
        density = outcome_figure(answer, self._key, self._role, response)
        self.density.plot.show_figure(density)
        self.density.remark.setText(
            f"mean {quoted.write(quoted.mean)}   SD {quoted.write(quoted.sd)}"
        )
        self.cumulative.plot.show_figure(
            _cumulative_figure(answer, self._key, self._role, density.x)
        )
        self.cumulative.remark.setText(
            "click to set a threshold"
            if threshold is None
            else f"{quoted.chance} above {figure(threshold, 6)}"
        )


class PredictionView(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.title = Line(size=14, bold=True, fills=True)
        self.title.setMinimumWidth(520)
        self.legend = Legend()
        self.new_observation = Kind("new_observation", "New observation", NEW_OBSERVATION, "noise")
        self.mean_response = Kind("mean_response", "Mean response", MEAN_RESPONSE, "model")
        self.more_data = MoreDataCard()
        self.places = PlacesCard(workspace)
        self._shares = row((self.more_data, 1), (self.places, 1))
        self._extras = boxed(self._shares)
        kinds = self.new_observation, self.mean_response
        for plot in (card.plot for kind in kinds for card in (kind.density, kind.cumulative)):
            plot.tools += [
                RuleDrag(lambda: workspace.document.question.threshold, self._set_threshold),
                Click(lambda pointer: self._set_threshold(pointer.rounded()[0])),
            ]
            self.follow(plot)
        self.setLayout(
            column(
                row((self.title, 1), self.legend),
                *((row((kind.density, 1), (kind.cumulative, 1)), 1) for kind in kinds),
                (self._extras, 1),
            )
        )
        self._answers = self.study(self._display)
        self._places = self.study(self.places.display)

    def update_view(self, analysis: Analysis) -> None:
        question = analysis.document.question
        # A column for each predictor must not push the predictions out of sight.
        self._shares.setStretchFactor(self.places, min(len(analysis.source.predictors), 2))
        self._answers.summarise(analysis, lambda a: (a, answer_at(a, a.cursor)), question)
        self._places.summarise(analysis, self.places.compute, question.listed, question.labels)

    def present(self, large: bool) -> None:
        self._extras.setHidden(large)

    def _set_threshold(self, value: float) -> None:
        self.workspace.edit(threshold=value)

    def _display(self, picture: tuple[Analysis, Answer]) -> None:
        analysis, answer = picture
        beyond = " (beyond the data)" if answer.beyond else ""
        self.title.setText(f"At {answer.place}{beyond}, {answer.basis}")
        self.title.set_tip(" ".join((answer.beyond, answer.method)).strip())
        for kind in (self.new_observation, self.mean_response):
            kind.display(answer, analysis.source.data.response_label)
        self.more_data.display(answer, len(analysis.fit.data))
        keys = {
            Key("runs", "muted", "area"): True,
            Key(f"{analysis.predictive.kind} interval", "muted", "solid"): not analysis.repeats,
            Key("truth", "truth", "dashed"): math.isfinite(answer.truth),
            Key("theory of repeats", "truth", "dotted"): answer.theory.mean_response is not None,
            Key("this sample", "fit", "solid"): analysis.repeats and answer.question.overlay,
            Key("pinned", "pinned", "dashed"): answer.pinned is not None,
        }
        self.legend.display([key for key, is_shown in keys.items() if is_shown])
