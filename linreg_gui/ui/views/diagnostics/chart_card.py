"""One diagnostic plot, whose points are rows that can be selected."""

import numpy as np

from linreg_gui.engine.studies.diagnostics.charts import Chart, Guide
from linreg_gui.ui.plots.legend import PlotCard
from linreg_gui.ui.plots.marks import Area, Axis, Curve, Figure, Mark, Note, cloud_marks
from linreg_gui.ui.views.row_selector import RowSelector
from linreg_gui.workspace.workspace import Workspace


class ChartCard(PlotCard):
    def __init__(self, workspace: Workspace, title: str, tip: str) -> None:
        super().__init__(title, tip)
        self.chart: Chart | None = None
        self._selector = RowSelector(workspace, self._draw)
        self.plot.tools.append(self._selector)

    def display(self, chart: Chart | str) -> None:
        if isinstance(chart, str):
            self.chart, self._selector.scatters = None, ()
            self.remark.setText("")
            self.plot.show_message(chart)
            return
        if self.chart and (self.chart.across, self.chart.upward) != (chart.across, chart.upward):
            self.plot.forget()
        self.chart, self._selector.scatters = chart, list(filter(None, (chart.train, chart.test)))
        self.remark.setText(chart.remark)
        self._draw()

    def _draw(self) -> None:
        if (chart := self.chart) is not None:
            across, (x_span, y_span) = chart.across, chart.window
            x = Axis(across.label, x_span, levels=across.levels, clock=across.clock)
            marks = [*_marks(chart), *self._selector.marks()]
            self.plot.show_figure(Figure(x, Axis(chart.upward, y_span), marks))


def _marks(chart: Chart) -> list[Mark]:
    marks: list[Mark] = []
    if chart.envelope:
        marks.append(Area(chart.envelope.x, chart.envelope.y, "noise", 0.22))
    for guide in chart.guides:
        marks.append(Curve(guide.x, guide.y, "muted", 1, "dotted" if guide.label else "solid"))
    if chart.pinned:
        marks += cloud_marks(chart.pinned, "pinned", size=5)
    marks += cloud_marks(chart.train.cloud, "data", size=6.2)
    if chart.test:
        marks += cloud_marks(chart.test.cloud, "test", "diamond", 6.2)
    if chart.trend:
        marks.append(Curve(chart.trend.x, chart.trend.y, "fit", 2))
    return marks + [_label(guide) for guide in chart.guides if guide.label]


def _label(guide: Guide) -> Note:
    """Near the end, but short of where contours meet at leverage 1."""
    place = min(int(np.searchsorted(guide.x, 0.6)), len(guide.x) - 6)
    # The inner contour is labelled on its inside and the outer on its outside, to keep them apart.
    side = (1 if guide.y[place] > 0 else -1) * (1 if guide.label == "1" else -1)
    return Note(guide.x[place], guide.y[place], guide.label, side=(0, side))
