"""Dragging a point on the plot of the fit, and adding one with a double-click."""

from collections.abc import Callable, Sequence

import numpy as np
from PySide6.QtCore import Qt

from linreg_gui.engine.analysis import Analysis
from linreg_gui.engine.edits import add_point, move_point, same_rows
from linreg_gui.engine.studies.scatter import is_among
from linreg_gui.ui.plots.tools import REACH, Pointer, Tool
from linreg_gui.ui.views.row_editor import RowEditor
from linreg_gui.ui.views.row_selector import TOUCH, RowSelector, distances
from linreg_gui.workspace.workspace import Workspace

_SLIP = 4  # Pixels that a hand may move without meaning to.
_CROWD = 300  # With more dots, a drag that starts among them is more likely meant to pan.


class PointMover(Tool):
    def __init__(
        self,
        workspace: Workspace,
        selector: RowSelector,
        rules: Sequence[Tool],
        refuse: Callable[[str], None],
    ) -> None:
        """Near one of the `rules`, only a direct hit takes hold of a point."""
        self._workspace, self._selector, self._rules = workspace, selector, rules
        self._editor, self._refuse = RowEditor(workspace, refuse), refuse
        self.analysis: Analysis | None = None  # The one on screen.
        self._held: tuple[int, Pointer] | None = None
        self._has_moved = self._has_left_x = False

    def offer(self, pointer: Pointer) -> Qt.CursorShape | None:
        return None if self._movable(pointer) is None else Qt.CursorShape.SizeAllCursor

    def begin(self, pointer: Pointer) -> None:
        row = self._movable(pointer)
        self._held = None if row is None else (row, pointer)
        self._has_moved = self._has_left_x = False
        if row is not None:
            self._workspace.select([row])

    def drag(self, pointer: Pointer) -> None:
        if self._held is None or self.analysis is None:
            return
        (row, start), frame = self._held, pointer.frame
        self._has_left_x |= bool(abs(frame.across(pointer.x) - frame.across(start.x)) > _SLIP)
        self._has_moved |= bool(abs(frame.down(pointer.y) - frame.down(start.y)) > _SLIP)
        predictor, (x, y) = self.analysis.source.predictors[0], pointer.rounded()
        new_x = x if self._has_left_x and not predictor.levels else None
        if (self._has_moved or self._has_left_x) and is_among(row, self._workspace.selected):
            self._editor.apply_now(lambda document: move_point(document, row, predictor, new_x, y))

    def end(self) -> None:
        self._held = None

    def double_click(self, pointer: Pointer) -> bool:
        analysis, frame = self.analysis, pointer.frame
        inside = frame.area.adjusted(1, 1, -1, -1)
        at = float(frame.across(pointer.x)), float(frame.down(pointer.y))
        if analysis is None or not inside.contains(*at):
            return False
        if len(analysis.source.predictors) > 1:
            self._refuse("With several predictors, add a row in the Table view.")
        elif self._selector.row_at(pointer) is None:
            predictor, (x, y) = analysis.source.predictors[0], pointer.rounded()
            self._editor.add_row(lambda document: add_point(document, predictor, x, y))
        return True

    def _movable(self, pointer: Pointer) -> int | None:
        analysis, selector = self.analysis, self._selector
        if analysis is None or len(analysis.source.predictors) > 1:
            return None
        is_near_rule = any(rule.offer(pointer) for rule in self._rules)
        row = selector.row_at(pointer, _SLIP if is_near_rule else TOUCH)
        if row is None or not same_rows(analysis.document, self._workspace.document):
            return None
        clouds = [scatter.cloud for scatter in selector.scatters]
        apart = np.concatenate([distances(pointer, cloud.x, cloud.y) for cloud in clouds])
        is_clear = len(apart) <= _CROWD or np.sum(apart <= 2 * REACH) == 1
        return row if is_clear or is_among(row, self._workspace.selected) else None
