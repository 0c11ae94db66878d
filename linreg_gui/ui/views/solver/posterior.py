"""MAP: the prior, the likelihood and the posterior together, as the prior's width moves."""

import math

import numpy as np

from linreg_gui.engine.analysis import Analysis
from linreg_gui.engine.figures import figure
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.studies.solver.backdrop import backdrop_key, on_show
from linreg_gui.engine.studies.solver.posterior import Belief, Beliefs, weigh_beliefs
from linreg_gui.ui.plots.legend import PlotCard
from linreg_gui.ui.plots.marks import Area, Axis, Curve, Dash, Figure, Key, Mark, Note, Rule
from linreg_gui.ui.theme import Role
from linreg_gui.ui.views.solver.cards import (
    PlaneCard,
    RowsCard,
    Trio,
    axis_names,
    dot,
    landmark_marks,
    titles,
    trace,
)
from linreg_gui.ui.views.view import View
from linreg_gui.ui.widgets.inputs import button
from linreg_gui.ui.widgets.layout import Card, column, row
from linreg_gui.ui.widgets.slider import Slider, ratio_stops
from linreg_gui.ui.widgets.text import Line
from linreg_gui.workspace.workspace import Workspace

_LOOKS: dict[str, tuple[Role, Dash]] = {
    "prior": ("good", "dashed"),
    "likelihood": ("data", "dotted"),
    "posterior": ("model", "solid"),
}
_WIDTH_TIP = (
    "τ is the prior's SD for each standardised coefficient, and λ = σ² / τ²: the narrower the "
    "prior, the harder it pulls towards zero. The intercept has no prior."
)


class PosteriorPage(View):
    caption = "The posterior is the prior times the likelihood. MAP takes its peak."

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.beliefs: Beliefs | None = None
        self.verdict = Line(size=14, bold=True, fills=True)
        self.slider = Slider()
        self.slider.setAccessibleName("Prior width")
        self.strength = Line(right=True, fills=True, tip=_WIDTH_TIP)
        self.automatic = button(
            "Auto",
            lambda: workspace.edit(ridge=None),
            "small",
            "Take the width that makes these rows most probable: the greatest evidence.",
        )
        self.plane = PlaneCard(
            "Prior × likelihood", "The contours of each lie at 1 and 2 SDs, with the noise held."
        )
        self.profiles = PlotCard(
            "One coefficient", "Each curve is scaled to the same height, so compare their widths."
        )
        self.rows = RowsCard("The curve")
        self._trio = Trio(self.plane, self.profiles, self.rows)
        width = row(
            Line("Prior width", tip=_WIDTH_TIP),
            Line("narrow", "muted", 12),
            (self.slider, 2),
            Line("wide", "muted", 12),
            (self.strength, 1),
            self.automatic,
        )
        self.setLayout(column(Card(self.verdict, width), (self._trio, 1)))
        self.slider.moved.connect(lambda ridge: workspace.edit(ridge=ridge))
        self.slider.sliderPressed.connect(workspace.history.begin_gesture)
        self.slider.sliderReleased.connect(workspace.history.end_gesture)
        self.plane.chosen.connect(self.refresh)
        self._weighings = self.study(self._display, self._refuse)

    def update_view(self, analysis: Analysis) -> None:
        fit, names, ridge = analysis.fit, self.plane.names, self.workspace.document.model.ridge
        # A slope is halved at λ = n, so the slider is centred there.
        stops = ratio_stops(len(fit.data) / 1e4, len(fit.data) * 1e3)[::-1]
        self.slider.display(stops, fit.details.ridge if ridge is None else ridge)
        self.automatic.setEnabled(ridge is not None)
        self._weighings.ask(
            (fit, backdrop_key(analysis), names), lambda: weigh_beliefs(on_show(analysis), names)
        )

    def present(self, large: bool) -> None:
        self._trio.present(large)
        self.plane.title.setHidden(large)

    def _refuse(self, error: InputError) -> None:
        self.beliefs = None
        self.verdict.setText("There is nothing to weigh.")
        self.strength.setText("")
        self._refused(error)

    def _display(self, beliefs: Beliefs) -> None:
        self.beliefs, backdrop, plane = beliefs, beliefs.backdrop, beliefs.plane
        details = backdrop.scene.analysis.fit.details
        tau = figure(details.tau, 3) if math.isfinite(details.tau) else "∞"
        self.strength.setText(f"scaled τ = {tau},  λ = {figure(details.ridge, 3)}")
        self.verdict.setText(_verdict(beliefs))
        self.plane.setVisible(len(plane.chosen) == 2)
        if len(plane.chosen) == 2:
            self._draw_plane(beliefs)
        self._draw_profiles(beliefs)
        marks = [
            trace(backdrop, beliefs.least_squares, "data", 1.6, "dotted"),
            trace(backdrop, backdrop.scene.fit, "fit", 2.8),
        ]
        keys = [Key("MAP", "fit", "solid"), Key("least squares", "data", "dotted")]
        self.rows.display(backdrop, marks, keys)

    def _draw_plane(self, beliefs: Beliefs) -> None:
        marks: list[Mark] = []
        for name, belief in _named(beliefs).items():
            role, dash = _LOOKS[name]
            for x, y in belief.contours:
                opacity = 0.2 if name == "posterior" else 0.07
                marks += [Area(x, y, role, opacity), Curve(x, y, role, 1.3, dash)]
        known, keys = landmark_marks(beliefs.landmarks)
        peak, mode = beliefs.likelihood.centre, beliefs.posterior.centre
        x, y = np.column_stack([peak, mode])
        marks += [
            Curve(x, y, "fit", 1.2),
            dot(peak, "data", 9),
            *known,
            dot(mode, "fit", 12),
            Note(peak[0], peak[1], "  least squares", "data", (1, 1)),
            Note(mode[0], mode[1], "MAP  ", "fit", (-1, -1)),
        ]
        self.plane.legend.display([*_keys(), *keys])
        self.plane.display(beliefs.plane, beliefs.spans, marks)

    def _draw_profiles(self, beliefs: Beliefs) -> None:
        marks: list[Mark] = []
        for name, belief in _named(beliefs).items():
            (x, y), (role, dash) = belief.profile, _LOOKS[name]
            opacity = 0.25 if name == "posterior" else 0.07
            marks.append(Area(np.r_[x[0], x, x[-1]], np.r_[0, y, 0], role, opacity))
            marks.append(Curve(x, y, role, 1.8, dash))
        marks.append(Rule(beliefs.landmarks.pinned[-1], "pinned", width=1.4))
        marks.append(Rule(beliefs.posterior.centre[-1], "fit", width=2, label="MAP"))
        self.profiles.legend.display(_keys())
        across = Axis(axis_names(beliefs.plane)[-1], beliefs.spans[-1])
        up = Axis("relative height", (0, 1.2), ticks=False)
        self.profiles.plot.show_figure(Figure(across, up, marks))


def _named(beliefs: Beliefs) -> dict[str, Belief]:
    return dict(zip(_LOOKS, (beliefs.prior, beliefs.likelihood, beliefs.posterior), strict=True))


def _keys() -> list[Key]:
    return [Key(name, role, dash) for name, (role, dash) in _LOOKS.items()]


def _verdict(beliefs: Beliefs) -> str:
    name = titles(beliefs.plane)[-1]
    data, both = (figure(each.centre[-1]) for each in (beliefs.likelihood, beliefs.posterior))
    sd = beliefs.prior.sds[-1]
    prior = f"the prior says 0 ± {figure(sd, 3)}" if math.isfinite(sd) else "the prior is flat"
    # The priors on the other coefficients move this one too, even to outside the two.
    settles = "with every prior, MAP gives" if len(beliefs.plane.terms) > 2 else "MAP settles on"
    return f"{name}: the rows say {data}, {prior}, and {settles} {both}."
