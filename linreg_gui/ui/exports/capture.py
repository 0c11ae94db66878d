"""From a plot on screen to a chart, with the title and legend that stand around it."""

import math
from collections.abc import Iterator, Sequence

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from linreg_gui.ui.exports.picture import Chart, Pane
from linreg_gui.ui.plots.legend import Legend, PlotCard
from linreg_gui.ui.plots.marks import Area, Boxes, Key, Mark, Picture, Rule
from linreg_gui.ui.plots.plot import Plot
from linreg_gui.ui.views.distributions import CoefficientCard
from linreg_gui.ui.views.fit_card import FitCard
from linreg_gui.ui.views.prediction import PredictionView
from linreg_gui.ui.widgets.layout import Card

_LEAST_WIDTH, _HEIGHTS, _HEADING = 720, (340, 460), 80
# The Overview explains these in a tooltip, which a picture lacks.
_TERM_KEYS = (
    Key("runs", "model", "area"),
    Key("this fit", "fit", "solid"),
    Key("truth", "truth", "dashed"),
    Key("theory of repeats", "truth", "dotted"),
    Key("pinned", "pinned", "dashed"),
)


def shown_plots(window: QWidget) -> list[Plot]:
    """In reading order. The strip beside the fit is part of the fit's picture."""
    plots = [p for p in window.findChildren(Plot) if p.isVisible() and p.figure is not None]
    plots = [plot for plot in plots if _together(plot)[0] is plot]
    return sorted(plots, key=lambda p: p.mapTo(window, QPoint()).toTuple()[::-1])


def plot_name(plot: Plot) -> str:
    plot = _together(plot)[0]
    name = plot.accessibleName() or "Plot"
    # On screen, a chooser beside such a title completes it.
    return f"{name} {plot.figure.x.name}" if plot.figure and name.endswith(" by") else name


def capture(plot: Plot) -> Chart:
    card, plots = _card(plot), _together(plot)
    title, remark = plot_name(plot), ""
    if isinstance(card, FitCard):
        title, remark = card.equation.text(), card.held_note.text() * card.held_note.isVisible()
    elif isinstance(card, PlotCard) and not card.remark.text().lower().startswith("click"):
        remark = card.remark.text()
    for view in _ancestors(plot):
        if isinstance(view, PredictionView):
            remark = f"{view.title.text()}: {remark}".removesuffix(": ")
    width = sum(each.width() for each in plots)
    panes = [Pane(p.figure, p.shown_window, p.width() / width) for p in plots if p.figure]
    height = plot.height() * max(1, _LEAST_WIDTH / width)
    size = max(width, _LEAST_WIDTH), round(min(max(height, _HEIGHTS[0]), _HEIGHTS[1])) + _HEADING
    return Chart(title, panes, size, _keys(plot, panes[0].figure.marks), remark, margin=14)


def _together(plot: Plot) -> list[Plot]:
    card = _card(plot)
    return [card.plot, card.side] if isinstance(card, FitCard) else [plot]


def _ancestors(widget: QWidget) -> Iterator[QWidget]:
    while (parent := widget.parentWidget()) is not None:
        yield (widget := parent)


def _card(widget: QWidget) -> Card | None:
    return next((each for each in _ancestors(widget) if isinstance(each, Card)), None)


def _keys(plot: Plot, marks: Sequence[Mark]) -> Sequence[Key]:
    """The card's own legend, or else what concerns this plot in one that several share."""
    card = _card(plot)
    for ancestor in _ancestors(plot):
        for legend in ancestor.findChildren(Legend):
            if legend.keys and legend.isVisible() and _card(legend) in (card, None):
                is_own = _card(legend) is not None
                return [k for k in legend.keys if is_own or _is_used(k, marks)]
    return [key for key in _TERM_KEYS if isinstance(card, CoefficientCard) and _is_used(key, marks)]


def _is_used(key: Key, marks: Sequence[Mark]) -> bool:
    return any(_explains(key, m) for m in marks if not isinstance(m, Rule) or math.isfinite(m.at))


def _explains(key: Key, mark: Mark) -> bool:
    """A grey key stands for that look in whichever colour a plot has."""
    look = getattr(mark, "dash", getattr(mark, "shape", "solid"))
    look = "area" if isinstance(mark, Area | Boxes | Picture) else look
    return key.look == look and key.role in (mark.role, "muted")
