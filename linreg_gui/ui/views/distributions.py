"""Distributions as marks, and the cards that show a coefficient or a pair of them."""

import math
from collections.abc import Sequence

import numpy as np

from linreg_gui.engine.figures import figure_within
from linreg_gui.engine.summaries.cloud import Span, padded, span_of
from linreg_gui.engine.summaries.coefficients import Coefficient, Joint
from linreg_gui.engine.summaries.distribution import Distribution
from linreg_gui.ui.plots.legend import PlotCard
from linreg_gui.ui.plots.marks import (
    Axis,
    Boxes,
    Curve,
    Dash,
    Dots,
    Figure,
    Mark,
    Rule,
    cloud_marks,
)
from linreg_gui.ui.theme import Role

NO_RUNS = "No runs to show."


def bars(
    of: Distribution | None, role: Role, *, sideways: bool = False, scale: float = 1
) -> list[Mark]:
    if of is None or of.bars is None:
        return []
    edges, heights = of.bars[0], of.bars[1] * scale
    if sideways:
        return [Boxes(0, edges[:-1], heights, edges[1:], role, 0.4)]
    return [Boxes(edges[:-1], 0, edges[1:], heights, role, 0.42, gap=1)]


def outline(
    of: Distribution | None,
    role: Role,
    dash: Dash = "solid",
    *,
    sideways: bool = False,
    scale: float = 1,
) -> list[Mark]:
    """The density curve, or a spike if there is no spread."""
    if of is not None and of.is_certain:
        return [Rule(of.mean, role, not sideways, 3, dash)]
    if of is None or of.curve is None:
        return []
    values, density = of.curve[0], of.curve[1] * scale
    x, y = (density, values) if sideways else (values, density)
    return [Curve(x, y, role, 1.8 if dash == "solid" else 1.4, dash)]


def density_figure(
    name: str, shown: Sequence[Distribution | None], marks: list[Mark], *values: float
) -> Figure:
    """Axes that hold the distributions `shown`, and `values` too."""
    known = [each for each in shown if each is not None]
    span = span_of(np.array(values), *(each.span for each in known))
    peak = max((each.peak for each in known), default=0.0) or 1.0
    return Figure(
        Axis(name, padded(span, 0.04)), Axis("density", (0, 1.12 * peak), ticks=False), marks
    )


def term_title(name: str, terms: Sequence[str]) -> str:
    """A straight line's one coefficient of x goes by its usual name."""
    others = [term for term in terms if term != "Intercept"]
    return "Slope" if others == [name] and "[" not in name else name


class CoefficientCard(PlotCard):
    def __init__(self) -> None:
        super().__init__(
            tip="Bars and curve: the runs. Solid line: this fit. Dashed: truth and theory."
        )

    def display(self, title: str, term: Coefficient) -> None:
        if title != self.title.text():
            self.plot.forget()
        self.rename(title)
        runs = term.simulated
        if runs is None:
            self.remark.setText("")
            self.plot.show_message(
                NO_RUNS if math.isfinite(term.estimate) else "This term has no coefficient."
            )
            return
        remark = f"mean {runs.write(runs.mean)}   SD {runs.write(runs.sd)}"
        if term.theory_sd > 0 and not runs.is_certain:
            remark += (
                f" (theory {figure_within(term.theory_sd, min(runs.error, term.theory_sd / 100))})"
            )
        self.remark.setText(remark)
        theory = None if runs.is_certain else term.theory
        marks = [
            *bars(runs, "model"),
            *outline(runs, "model"),
            *outline(theory, "truth", "dotted"),
            *outline(term.pinned, "pinned", "dashed"),
            *outline(term.inferred, "fit"),
            Rule(term.truth, "truth", width=1.4, dash="dashed"),
            Rule(term.estimate, "fit", width=2),
        ]
        name = "intercept" if term.name == "Intercept" else f"coefficient of {term.name}"
        shown = (runs, theory, term.pinned, term.inferred)
        self.plot.show_figure(density_figure(name, shown, marks, term.estimate, term.truth))


class JointCard(PlotCard):
    def __init__(self) -> None:
        super().__init__(
            "Joint cloud",
            "Each dot is one run. A tilt means that the two coefficients err together.",
        )

    def display(
        self, titles: Sequence[str], terms: Sequence[Coefficient], joint: Joint | None
    ) -> None:
        if joint is None:
            self.remark.setText("")
            self.plot.show_message(NO_RUNS if len(terms) == 2 else "This needs two coefficients.")
            return
        correlation = joint.correlation
        error = 0.01 if abs(correlation) < 0.99 else 0.0001
        self.remark.setText(f"correlation {figure_within(correlation, error)}")
        truth, estimate = np.array([[[term.truth], [term.estimate]] for term in terms]).swapaxes(
            0, 1
        )
        marks = [
            *cloud_marks(joint.cloud, "model", size=5),
            Dots(truth[0], truth[1], "truth", 12, "plus"),
            Dots(estimate[0], estimate[1], "fit", 9),
        ]
        spans: list[Span] = [
            padded(span_of(truth[i], estimate[i], joint.window[i]), 0.02) for i in (0, 1)
        ]
        self.plot.show_figure(Figure(Axis(titles[0], spans[0]), Axis(titles[1], spans[1]), marks))
