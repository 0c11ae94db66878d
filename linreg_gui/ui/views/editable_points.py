"""The points on the plot of the fit: their tools, their selection, crosses for excluded rows."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from linreg_gui.engine.edits import EDITED_SAMPLE
from linreg_gui.engine.figures import counted
from linreg_gui.engine.studies.scatter import Scatter, excluded_points
from linreg_gui.engine.summaries.cloud import Span, Window
from linreg_gui.engine.summaries.scene import Scene
from linreg_gui.ui.plots.marks import Dots, Key, Mark
from linreg_gui.ui.plots.tools import Tool
from linreg_gui.ui.views.point_mover import PointMover
from linreg_gui.ui.views.row_selector import RowSelector
from linreg_gui.ui.widgets.text import Line
from linreg_gui.workspace.study import Study
from linreg_gui.workspace.workspace import Workspace


class EditablePoints:
    def __init__(
        self, workspace: Workspace, rules: Sequence[Tool], redraw: Callable[[], None]
    ) -> None:
        """`rules` are the plot's draggable lines, which share the pointer with the points."""
        self._workspace, self._redraw = workspace, redraw
        self.hint = Line("", "muted", 11.5, fills=True)
        self._selector = RowSelector(workspace, redraw)
        self._mover = PointMover(workspace, self._selector, rules, self._refuse)
        self.tools = [self._selector, self._mover]
        self.keys: list[Key] = []
        self._scene: Scene | None = None
        self._fitted: list[Scatter] = []
        self._excluded: Scatter | None = None
        self._study = Study(workspace, self._display_excluded, lambda e: self._refuse(str(e)))
        workspace.selection_changed.connect(self._give_hint)
        workspace.document_changed.connect(self._give_hint)

    def display(self, scene: Scene) -> None:
        self._scene, analysis = scene, scene.analysis
        self._mover.analysis, along = analysis, analysis.along
        # A picked run's points are that run's own, and no rows of the document.
        shown = filter(None, (scene.train, scene.test)) if analysis.picked is None else ()
        self._fitted = [Scatter(p.data.x[:, along], p.heights, p.data.rows, p.cloud) for p in shown]
        has_excluded = not analysis.document.is_generated and analysis.document.columns.excluded
        self.keys = [Key("excluded", "data", "cross")] if has_excluded else []
        if has_excluded:
            key = analysis.fit, along, np.delete(analysis.cursor, along).tolist()
            self._study.ask(key, lambda: excluded_points(analysis))
        else:
            self._study.stop()
            self._excluded = None
        self._give_hint()

    def marks(self, window: Window) -> list[Mark]:
        crosses = self._crosses(window)
        self._selector.scatters = [*self._fitted, *crosses]
        marks: list[Mark] = [
            Dots(each.cloud.x, each.cloud.y, "data", 11, "cross") for each in crosses
        ]
        return marks + self._selector.marks()

    def _crosses(self, window: Window) -> list[Scatter]:
        """One that is off the scale waits at the edge: it must not squash the rest, or get lost."""
        if (scatter := self._excluded) is None:
            return []
        across, upward = _inset(window[0], 0.01), _inset(window[1], 0.025)
        x, y, index = scatter.x.clip(*across), scatter.y.clip(*upward), scatter.cloud.index
        return [Scatter(x, y, scatter.rows, replace(scatter.cloud, x=x[index], y=y[index]))]

    def _display_excluded(self, excluded: Scatter | None) -> None:
        self._excluded = excluded
        self._redraw()

    def _refuse(self, message: str) -> None:
        self.hint.setText(message, "bad")

    def _give_hint(self) -> None:
        document, count = self._workspace.document, len(self._workspace.selected)
        if self._scene and self._scene.analysis.picked is not None:
            hint = "This is one run's sample. Click another line, or empty space to go back."
        elif count:
            hint = f"{counted(count, 'row')} selected. Press Delete, or see the Edit menu."
        elif self._scene and len(self._scene.analysis.source.predictors) > 1:
            hint = "Click a point or Shift-drag a box to select. Edit values in the Table view."
        else:
            hint = "Drag a point, double-click to add one, or Shift-drag a box to select."
            if document.is_generated and self._scene and len(self._scene.lines):
                hint = f"Click a blue line to see its sample. {hint}"
        if not document.is_generated and document.table and document.table.name == EDITED_SAMPLE:
            hint += " The sample is now a table; Source ▸ Generated goes back."
        self.hint.setText(hint, "muted")


def _inset(span: Span, share: float) -> Span:
    margin = (span[1] - span[0]) * share
    return span[0] + margin, span[1] - margin
