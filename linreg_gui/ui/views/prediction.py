"""The Prediction view: both kinds of prediction at the cursor, as densities and as chances."""

import math

import numpy as np

from linreg_gui.engine.analysis import Analysis
from linreg_gui.engine.figures import percent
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
from linreg_gui.ui.widgets.layout import column, row
from linreg_gui.ui.widgets.text import Line
from linreg_gui.workspace.workspace import Workspace

_UNDEFINED = "There is no range to show here."


class Kind:
    """One kind of prediction: its histogram, and its cumulative curve."""

    def __init__(self, key: str, title: str, tip: str, role: Role) -> None:
        self._key, self._role = key, role
        self.density = PlotCard(title, tip)
        self.cumulative = PlotCard("Cumulative", "The chance of falling below each value.")
        self.cumulative.plot.setAccessibleName(f"{title}, cumulative")

    def display(self, answer: Answer, response: str) -> None:
        role, question = self._role, answer.question
        pinned_outcomes = answer.pinned.quoted if answer.pinned else None
        quoted, runs, theory, inferred, pinned = (
            getattr(outcomes, self._key, None)
            for outcomes in (
                answer.quoted,
                answer.simulated,
                answer.theory,
                answer.inferred,
                pinned_outcomes,
            )
        )
        if quoted is None:
            for card in (self.density, self.cumulative):
                card.remark.setText("")
                card.plot.show_message(_UNDEFINED)
            return
        theory = None if quoted.is_certain else theory
        inferred = None if inferred is quoted else inferred
        threshold = Rule(
            math.nan if question.threshold is None else question.threshold, "ink", grip=True
        )
        cases = [] if quoted.is_certain else list(zip(quoted.cases, question.labels, strict=True))
        marks = [
            *bars(runs, role),
            *outline(quoted, role),
            *outline(theory, "truth", "dotted"),
            *outline(inferred, "fit"),
            *outline(pinned, "pinned", "dashed"),
            Rule(answer.truth, "truth", width=1.4, dash="dashed"),
            *(Rule(at, "muted", dash="dotted", label=label) for at, label in cases),
            threshold,
        ]
        figure = density_figure(
            response, (quoted, runs, theory, inferred, pinned), marks, answer.truth
        )
        self.density.plot.show_figure(figure)
        self.density.remark.setText(
            f"mean {quoted.write(quoted.mean)}   SD {quoted.write(quoted.sd)}"
        )

        rising: list[Mark] = [
            Curve(*each.cumulative, colour, width, "solid" if each is quoted else "dashed")
            for each, colour, width in self._curves(pinned, inferred, quoted)
        ]
        rising.append(Dots(np.array(quoted.cases), np.array(question.shares), "ink"))
        for (at, label), share in zip(cases, question.shares, strict=False):
            rising.append(
                Note(
                    at,
                    share,
                    f"{label}  {quoted.write(at)}",
                    "ink",
                    (1, -1) if share >= 0.5 else (-1, 1),
                )
            )
        chance = Axis("chance below", (-0.02, 1.02), hold=False, percent=True)
        self.cumulative.plot.show_figure(Figure(figure.x, chance, [*rising, threshold]))
        self.cumulative.remark.setText(
            "click to set a threshold"
            if question.threshold is None
            else f"{percent(quoted.above)} above {question.threshold:.6g}"
        )

    def _curves(self, *given: Distribution | None) -> list[tuple[Distribution, Role, float]]:
        looks: list[tuple[Role, float]] = [("pinned", 1.4), ("fit", 1.4), (self._role, 2.4)]
        return [(each, *look) for each, look in zip(given, looks, strict=True) if each]


class PredictionView(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.title = Line(size=14, bold=True, fills=True)
        self.legend = Legend()
        self.new_observation = Kind("new_observation", "New observation", NEW_OBSERVATION, "noise")
        self.mean_response = Kind("mean_response", "Mean response", MEAN_RESPONSE, "model")
        self.more_data = MoreDataCard()
        self.places = PlacesCard(workspace)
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
                (row((self.more_data, 1), (self.places, 1)), 1),
            )
        )
        self._answers = self.study(self._display)
        self._places = self.study(self.places.display)

    def update_view(self, analysis: Analysis) -> None:
        question = analysis.document.question
        self._answers.summarise(analysis, lambda a: (a, answer_at(a, a.cursor)), question)
        self._places.summarise(analysis, self.places.compute, question.listed, question.labels)

    def _set_threshold(self, value: float) -> None:
        self.workspace.edit(threshold=value)

    def _display(self, picture: tuple[Analysis, Answer]) -> None:
        analysis, answer = picture
        beyond = " (beyond the data)" if answer.beyond else ""
        self.title.setText(f"At {answer.place}{beyond}, {answer.basis}")
        self.title.set_tip(" ".join((answer.beyond, answer.method)).strip())
        for kind in (self.new_observation, self.mean_response):
            kind.display(answer, analysis.source.data.response)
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
