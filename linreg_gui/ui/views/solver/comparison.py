"""All solvers side by side on the current rows."""

import numpy as np
from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QAbstractItemView

from linreg_gui.engine.analysis import Analysis
from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.figures import figure
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.solvers.problem import Status
from linreg_gui.engine.studies.solver.backdrop import backdrop_key, on_show
from linreg_gui.engine.studies.solver.comparison import (
    CONTENDERS,
    Comparison,
    Entry,
    compare_solvers,
    contender_of,
    shared_settings,
)
from linreg_gui.ui.plots.marks import Dash, Key, Mark
from linreg_gui.ui.theme import Role
from linreg_gui.ui.views.distributions import term_title
from linreg_gui.ui.views.solver.cards import RowsCard, trace
from linreg_gui.ui.views.view import View
from linreg_gui.ui.widgets.grid import Cell, Grid
from linreg_gui.ui.widgets.inputs import button
from linreg_gui.ui.widgets.layout import Card, column, row
from linreg_gui.ui.widgets.text import Line
from linreg_gui.workspace.workspace import Workspace

_MEASURES = [
    Cell("MSE", tip="Mean squared error on the fitted rows: the loss of least squares."),
    Cell("MAE", tip="Mean absolute error on the fitted rows: the loss of Laplace errors."),
    Cell(
        "Time (ms)", tip="For the solver alone, without preparing the columns or standard errors."
    ),
    Cell("Distance", tip="The typical gap between its curve and the accurate least-squares one."),
    Cell("Outcome"),
]
_FAILURES = {
    Status.NOT_CONVERGED: "not converged",
    Status.DIVERGED: "diverged",
    Status.DEGENERATE: "no answer",
}
# Those with an aim of their own. The others share the look of least squares.
_LOOKS: dict[str, tuple[Role, Dash]] = {
    "MAP (ridge)": ("good", "dashed"),
    "MLE, Laplace": ("model", "dashed"),
    "MLE, Student-t": ("model", "dotted"),
}
_MOST_LEADING = 3  # More coefficients than this follow the measures, which must stay in sight.


class ComparisonPage(View):
    caption = "Solvers with the same aim agree. Those with another loss or a prior do not."

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.comparison: Comparison | None = None
        self.rows = RowsCard("Every solver's curve", "Those that agree lie on top of each other.")
        self.grid = Grid("All solvers", len(CONTENDERS))
        self.grid.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.grid.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.hint = Line("", "muted", 12, fills=True)
        self.adopt = button("Use this solver", self._adopt, "small")
        self.setLayout(
            column((self.rows, 1), Card(self.grid, row((self.hint, 1), self.adopt), gap=0))
        )
        self.grid.doubleClicked.connect(self._adopt)
        self.grid.selectionModel().selectionChanged.connect(self._draw)
        self._comparisons = self.study(self._display, self._refuse)

    def update_view(self, analysis: Analysis) -> None:
        key = backdrop_key(analysis), shared_settings(analysis.fit.model)
        self._comparisons.follow(key, lambda: compare_solvers(on_show(analysis)))
        self._draw()

    def present(self, large: bool) -> None:
        self.rows.setHidden(large)

    def _selected(self) -> str | None:
        chosen: list[QModelIndex] = self.grid.selectionModel().selectedRows()
        return list(CONTENDERS)[chosen[0].row()] if chosen else None

    def _adopt(self) -> None:
        if (label := self._selected()) is not None:
            self.workspace.edit(**CONTENDERS[label])

    def _refuse(self, error: InputError) -> None:
        self.comparison = None
        self.grid.display([], [])
        self.hint.setText(str(error))
        self._refused(error)

    def _display(self, comparison: Comparison) -> None:
        self.comparison = comparison
        self._draw()

    def _draw(self) -> None:
        if (comparison := self.comparison) is None:
            return
        current = contender_of(self.workspace.document.model)
        self._fill(comparison, current)
        selected = self._selected()
        self.adopt.setEnabled(selected not in (None, current))
        self.hint.setText(f"In use: {current}. Select a row to pick out its curve, or to use it.")
        backdrop, marks, keys = comparison.backdrop, list[Mark](), list[Key]()
        bold = selected or current
        for label, entry in comparison.entries.items():
            kind = label if label in _LOOKS else "least squares"
            kind = _FAILURES.get(entry.status, kind)
            role, dash = _LOOKS.get(
                kind, ("muted" if entry.status == Status.SOLVED else "bad", "solid")
            )
            if label == bold:
                marks.insert(0, trace(backdrop, entry.curve, "fit", 4))
                keys.insert(0, Key(label, "fit", "solid"))
            elif np.isfinite(entry.curve).any():
                marks.append(
                    trace(backdrop, entry.curve, role, 1.8 if label in _LOOKS else 1, dash)
                )
                keys.append(Key(kind, role, dash))
        self.rows.display(backdrop, marks, list(dict.fromkeys(keys)))

    def _fill(self, comparison: Comparison, current: str) -> None:
        names = [term.name for term in comparison.backdrop.scene.analysis.fit.basis.kept_terms]
        terms = [Cell(term_title(name, names)) for name in names]

        def arranged(name: Cell, coefficients: list[Cell], measures: list[Cell]) -> list[Cell]:
            leads = len(names) <= _MOST_LEADING
            return [name, *coefficients, *measures] if leads else [name, *measures, *coefficients]

        rows = []
        for label in CONTENDERS:
            name = Cell(label, role="fit" if label == current else "ink")
            if (entry := comparison.entries.get(label)) is None:
                waiting = [Cell("")] * (len(_MEASURES) - 1) + [Cell("working…", role="muted")]
                rows.append(arranged(name, [Cell("")] * len(names), waiting))
            else:
                rows.append(arranged(name, _cells(entry.coefficients, 6), _measures(entry)))
        self.grid.display(arranged(Cell("Solver"), terms, _MEASURES), rows)


def _cells(values: Floats, digits: int) -> list[Cell]:
    return [Cell(figure(value, digits), value) for value in values]


def _measures(entry: Entry) -> list[Cell]:
    outcome = Cell("least squares" if entry.least_squares else "its own aim", role="muted")
    if entry.status in _FAILURES:
        outcome = Cell(_FAILURES[entry.status], role="bad")
    return [
        *_cells(np.array([entry.errors["mse"], entry.errors["mae"]]), 6),
        *_cells(np.array([1000 * entry.seconds, entry.distance]), 2),
        outcome,
    ]
