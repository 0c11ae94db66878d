"""The Diagnostics view."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QGridLayout

from linreg_gui.engine.analysis import Analysis
from linreg_gui.engine.studies.diagnostics import Verdict, charts, verdicts
from linreg_gui.engine.studies.diagnostics.charts import Chart, Drafter, make_chart
from linreg_gui.engine.studies.diagnostics.overlap import Overlap, overlap_of
from linreg_gui.ui.views.diagnostics.chart_card import ChartCard
from linreg_gui.ui.views.diagnostics.heat_map import OverlapCard
from linreg_gui.ui.views.diagnostics.verdict_card import VerdictCard
from linreg_gui.ui.views.view import View
from linreg_gui.ui.widgets.inputs import Dropdown
from linreg_gui.ui.widgets.layout import GAP, column, row
from linreg_gui.workspace.workspace import Workspace

_SELECT = " Click a point, or Shift-drag a box, to select rows."
# In reading order, three to a row.
_CARDS = {
    "fitted": (
        "Residuals",
        "A residual is y minus the fit. They should form a level band; the curve is their trend.",
    ),
    "quantiles": (
        "Normal Q-Q",
        "Sorted residuals against those of normal noise. By chance alone, each point stays in "
        "the band at least 19 times in 20.",
    ),
    "leverage": (
        "Leverage",
        "Leverage is how far a row's x lies from the others. Cook's distance (D) is how far the "
        "fit moves without the row; the dotted lines mark 0.5 and 1.",
    ),
    "predictor": ("Residuals by", "A trend here is a pattern that the model misses."),
    "spread": (
        "Scale-location",
        "The square root of each standardised residual's size. A level trend means even spread.",
    ),
    "actual": ("Predicted and actual", "A perfect fit would put every row on the diagonal."),
}
_DRAFTERS: dict[str, Drafter] = {
    "fitted": charts.residuals_against_fitted,
    "quantiles": charts.normal_quantiles,
    "leverage": charts.leverage,
    "spread": charts.scale_location,
    "actual": charts.predicted_against_actual,
}
_ROW_ORDER = ""


class DiagnosticsView(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.verdicts = VerdictCard(workspace)
        self.cards = {
            key: ChartCard(workspace, title, tip + _SELECT) for key, (title, tip) in _CARDS.items()
        }
        self.overlap = OverlapCard()
        self.overlap.hide()
        self._has_overlap = self._is_large = False
        self._against: str | None = None
        self.against = Dropdown()
        self.against.setAccessibleName("Residuals by")
        self.against.chosen.connect(self._choose)
        self.cards["predictor"].remark.hide()
        self.cards["predictor"].heading.addWidget(self.against, 1)
        self._grid = QGridLayout()
        self._grid.setSpacing(GAP)
        for place, card in enumerate(self.cards.values()):
            self._grid.addWidget(card, *divmod(place, 3))
            self._grid.setColumnStretch(place % 3, 1)
            card.setMinimumWidth(1)  # Or a long heading would widen its column.
        self.setLayout(column(self.verdicts, (row((self._grid, 3), (self.overlap, 1)), 1)))
        self._verdicts = self.study(self._display_verdicts)
        self._charts = self.study(self._display_charts)
        self._by_predictor = self.study(self.cards["predictor"].display)

    def update_view(self, analysis: Analysis) -> None:
        fit, pinned = analysis.fit, analysis.comparable
        names = [predictor.name for predictor in analysis.source.predictors]
        against = self._against if self._against in (*names, _ROW_ORDER) else names[analysis.along]
        self.against.display({name: name for name in names} | {_ROW_ORDER: "row order"}, against)
        drafter = partial(charts.residuals_against, names.index(against) if against else None)
        fits = fit, pinned and pinned.fit
        self._verdicts.ask(fit, lambda: (verdicts(fit), overlap_of(fit)))
        self._charts.follow(fits, lambda: _charts(analysis))
        self._by_predictor.ask((fits, against), lambda: make_chart(analysis, drafter))

    def present(self, large: bool) -> None:
        self._is_large = large
        self.verdicts.present(large)
        for card in list(self.cards.values())[3:]:
            card.setHidden(large)
        self._grid.setRowStretch(0, 1)
        self._grid.setRowStretch(1, int(not large))
        self.overlap.setVisible(self._has_overlap and not large)

    def _choose(self, against: str) -> None:
        self._against = against
        self.refresh()

    def _display_verdicts(self, picture: tuple[tuple[Verdict, ...], Overlap | None]) -> None:
        judged, overlap = picture
        self.verdicts.display(judged)
        self._has_overlap = overlap is not None
        if overlap is not None:
            self.overlap.display(overlap)
        self.overlap.setVisible(self._has_overlap and not self._is_large)

    def _display_charts(self, made: dict[str, Chart | str]) -> None:
        for key, chart in made.items():
            self.cards[key].display(chart)


def _charts(analysis: Analysis) -> Iterator[dict[str, Chart | str]]:
    """Of a large table, each as soon as it is ready."""
    made: dict[str, Chart | str] = {}
    for key, drafter in _DRAFTERS.items():
        made = made | {key: make_chart(analysis, drafter)}
        if len(analysis.fit.data) > 100_000 or len(made) == len(_DRAFTERS):
            yield made
