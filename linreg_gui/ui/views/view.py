"""What all views share: they work only while they can be seen."""

from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from linreg_gui.engine.analysis import Analysis
from linreg_gui.engine.edits import EDITED_SAMPLE
from linreg_gui.engine.messages import InputError
from linreg_gui.ui.plots.plot import Plot
from linreg_gui.workspace.study import Study
from linreg_gui.workspace.workspace import Workspace

Picture = TypeVar("Picture")


class View(QWidget):
    """A subclass asks its studies for pictures in `update_view`, and draws them as they come."""

    view_wanted = Signal(str)  # The name of another tab.
    needs_fit = True  # Without a fit, the window shows the reason in its place.

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self._studies: list[Study[Any]] = []
        self._subject: object = None
        self._fresh_start = workspace.start
        workspace.results_changed.connect(self.refresh)

    def update_view(self, analysis: Analysis) -> None:
        """Called whenever there are new results. It must be quick."""
        raise NotImplementedError

    def present(self, large: bool) -> None:
        """With `large` type, hide what is secondary, so that the rest is whole at 1280x720."""

    def start_afresh(self) -> None:
        """A scenario, file or lesson step has been loaded: undo the view's own switches."""

    def study(
        self, draw: Callable[[Picture], None], refuse: Callable[[InputError], None] | None = None
    ) -> Study[Picture]:
        """A computation of this view's own. By default a refusal replaces all of its plots."""
        study = Study(self.workspace, draw, refuse or self._refused)
        self._studies.append(study)
        return study

    def follow(self, plot: Plot) -> None:
        """Make each drag on `plot` one step to undo, and redraw for its pans and zooms."""
        plot.drag_began.connect(self.workspace.history.begin_gesture)
        plot.drag_ended.connect(self.workspace.history.end_gesture)
        plot.drag_ended.connect(self.refresh)
        plot.window_changed.connect(self.refresh)

    def refresh(self) -> None:
        analysis = self.workspace.analysis
        if analysis is None or not self.isVisible():
            return
        if self._fresh_start != self.workspace.start:
            self._fresh_start = self.workspace.start
            self.start_afresh()
        if (subject := (self._fresh_start, _subject(analysis))) != self._subject:
            self._subject = subject
            for study in self._studies:
                study.stop()
            for plot in self.findChildren(Plot):
                plot.forget()
        self.update_view(analysis)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        for study in self._studies:
            study.stop()

    def _refused(self, error: InputError) -> None:
        for plot in self.findChildren(Plot):
            plot.show_message(str(error))


def _subject(analysis: Analysis) -> object:
    """While this stays the same, axes hold still and a zoom is kept."""
    document, recipe = analysis.document, analysis.document.recipe
    names = analysis.source.predictors[analysis.along].name, analysis.source.data.response
    if document.table is None or document.is_generated or document.table.name == EDITED_SAMPLE:
        return names, recipe.truth, recipe.x_from, recipe.x_to
    return names, document.table.name
