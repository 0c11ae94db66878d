"""Selecting rows on a plot, and the marks that show the selection."""

from collections.abc import Callable, Sequence

import numpy as np
from PySide6.QtCore import Qt

from linreg_gui.engine.arrays import Floats, Ints
from linreg_gui.engine.studies.scatter import Scatter
from linreg_gui.engine.summaries.cloud import Window
from linreg_gui.ui.plots.marks import Area, Curve, Dots, Mark
from linreg_gui.ui.plots.tools import Pointer, Tool
from linreg_gui.workspace.workspace import Workspace

TOUCH = 6  # Pixels. Less than a rule's or a fan line's reach, so that those stay easy to hit.
_ADDING = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier


def distances(pointer: Pointer, x: Floats, y: Floats) -> Floats:
    """In pixels; infinite for a point that is not drawn."""
    frame = pointer.frame
    apart = np.hypot(
        frame.across(x) - frame.across(pointer.x), frame.down(y) - frame.down(pointer.y)
    )
    return np.nan_to_num(apart, nan=np.inf)


def joined(*parts: Ints) -> Ints:
    """The rows of all the parts, sorted and without repeats. Sorting would take too long."""
    flags = np.zeros(max((int(part.max()) + 1 for part in parts if len(part)), default=0), np.bool_)
    for part in parts:
        flags[part] = True
    return np.flatnonzero(flags)


def toggled(selected: Ints, row: int) -> Ints:
    others = selected[selected != row]
    return others if len(others) < len(selected) else joined(selected, np.array([row]))


class RowSelector(Tool):
    """A click selects a point, a Shift-click adds or drops one, and a Shift-drag adds a box."""

    def __init__(self, workspace: Workspace, redraw: Callable[[], None]) -> None:
        self._workspace, self._redraw = workspace, redraw
        self.scatters: Sequence[Scatter] = ()
        self._box: Window | None = None
        workspace.selection_changed.connect(redraw)

    def row_at(self, pointer: Pointer, reach: float = TOUCH) -> int | None:
        found = []
        for scatter in self.scatters:
            apart = distances(pointer, scatter.cloud.x, scatter.cloud.y)
            if len(apart) and apart.min() <= reach:
                found.append((apart.min(), int(scatter.rows[scatter.cloud.index[apart.argmin()]])))
        return min(found)[1] if found else None

    def marks(self) -> list[Mark]:
        marks: list[Mark] = []
        selected = self._workspace.selected
        for scatter in self.scatters if len(selected) else ():
            places = scatter.marked(selected)
            size, opacity = (14, 1) if len(selected) <= 200 else (7, 0.4)
            marks.append(Dots(scatter.x[places], scatter.y[places], "ink", size, "ring", opacity))
        if self._box is not None:
            x, y = np.array(self._box[0])[[0, 1, 1, 0, 0]], np.array(self._box[1])[[0, 0, 1, 1, 0]]
            marks += [Area(x, y, "ink", 0.07), Curve(x, y, "ink", 1, "dashed")]
        return marks

    def offer(self, pointer: Pointer) -> Qt.CursorShape | None:
        is_adding = self.scatters and pointer.modifiers & _ADDING
        return Qt.CursorShape.CrossCursor if is_adding else None

    def begin(self, pointer: Pointer) -> None:
        self._box = (pointer.x, pointer.x), (pointer.y, pointer.y)

    def drag(self, pointer: Pointer) -> None:
        if self._box is not None:
            self._box = (self._box[0][0], pointer.x), (self._box[1][0], pointer.y)
            self._redraw()

    def end(self) -> None:
        if self._box is not None:
            (x, y), self._box = self._box, None
            window = (min(x), max(x)), (min(y), max(y))
            inside = (scatter.rows_within(window) for scatter in self.scatters)
            self._workspace.select(joined(self._workspace.selected, *inside))
            self._redraw()

    def click(self, pointer: Pointer) -> bool:
        row, is_adding = self.row_at(pointer), bool(pointer.modifiers & _ADDING)
        if not is_adding:
            self._workspace.select([] if row is None else [row])
        elif row is not None:
            self._workspace.select(toggled(self._workspace.selected, row))
        return is_adding or row is not None
