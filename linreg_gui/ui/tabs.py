"""The tabs, the notices under them, and the view on show."""

from functools import partial
from importlib import import_module

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QTabBar, QWidget

from linreg_gui.engine.analysis import Analysis
from linreg_gui.engine.messages import InputError, Notice, Remedy
from linreg_gui.engine.summaries.notices import all_notices
from linreg_gui.engine.table import Ambiguous
from linreg_gui.ui.views import TABS
from linreg_gui.ui.views.view import View
from linreg_gui.ui.widgets.layout import Card, column
from linreg_gui.ui.widgets.notices import Message, NoticeBar
from linreg_gui.ui.widgets.text import Paragraph
from linreg_gui.workspace.study import Study
from linreg_gui.workspace.workspace import Workspace


class Tabs(QWidget):
    changed = Signal()

    def __init__(self, workspace: Workspace, first: str) -> None:
        super().__init__()
        self._workspace = workspace
        self.views: dict[str, View] = {}
        self._is_large = False
        self.bar = QTabBar(drawBase=False, expanding=False)
        self.bar.setAccessibleName("Views")
        for tab in TABS.values():
            self.bar.setTabToolTip(self.bar.addTab(tab.title), tab.about)
        self.notices = NoticeBar()
        self._found: list[Notice] = []
        self._refusal: Message | None = None
        self._notice_study = Study(
            workspace, self._show_found, lambda error: self.refuse(str(error))
        )
        nothing = Paragraph("There is no fit to show. The reason is above.", "muted")
        nothing.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._nothing = Card(nothing)
        # Not a stacked layout, where the largest hidden view would set the window's least size.
        self._stack = column(self._nothing)
        self.setLayout(column(self.bar, self.notices, (self._stack, 1), gap=6))
        self.select(first)
        self.bar.currentChanged.connect(self._show_view)
        self.bar.currentChanged.connect(self._show_notices)
        self.bar.currentChanged.connect(self.changed)
        workspace.results_changed.connect(self._results_changed)
        workspace.document_changed.connect(self._dismiss)
        self._show_view()

    @property
    def name(self) -> str:
        return list(TABS)[self.bar.currentIndex()]

    @property
    def view(self) -> View:
        if self.name not in self.views:
            module, _, kind = TABS[self.name].view.rpartition(".")
            view = getattr(import_module(f"linreg_gui.ui.views.{module}"), kind)(self._workspace)
            self.views[self.name] = view
            self._stack.addWidget(view)
            view.present(self._is_large)
            view.view_wanted.connect(self.select)
        return self.views[self.name]

    def select(self, name: str) -> None:
        self.bar.setCurrentIndex(list(TABS).index(name))

    def present(self, large: bool) -> None:
        self._is_large = large
        self.notices.fold_to(1 if large else 2)
        self._show_notices()
        for view in self.views.values():
            view.present(large)

    def refuse(self, message: str) -> None:
        """Say why something that the user asked for was not done. The next edit clears it."""
        self._refusal = Message(message, "Dismiss", self._dismiss)
        self._show_notices()

    def _dismiss(self) -> None:
        if self._refusal is not None:
            self._refusal = None
            self._show_notices()

    def _show_view(self) -> None:
        view = self.view
        is_blank = self._workspace.problem is not None and view.needs_fit
        wanted = self._nothing if is_blank else view
        for each in (self._nothing, *self.views.values()):
            if each is not wanted:
                each.hide()
        wanted.show()

    def _results_changed(self) -> None:
        analysis, problem = self._workspace.analysis, self._workspace.problem
        self._show_view()
        if analysis is not None:
            key = analysis.results, analysis.obstacle
            self._notice_study.ask(key, partial(_notices, analysis))
        elif problem is not None:
            self._notice_study.stop()
            # A column that can be read two ways is asked about in a strip of its own.
            refusal = Notice("refused", str(problem), problem.remedy)
            self._show_found([] if isinstance(problem, Ambiguous) else [refusal])

    def _show_found(self, notices: list[Notice]) -> None:
        if notices != self._found:
            self._found = notices
            self._show_notices()

    def _show_notices(self) -> None:
        messages = [self._message(notice) for notice in self._found if self._suits(notice)]
        self.notices.display([self._refusal, *messages] if self._refusal else messages)

    def _suits(self, notice: Notice) -> bool:
        if notice.code == "elapsed-time":  # Nothing is wrong: it explains the coefficients.
            return self.name in ("coefficients", "solver")
        # Where room is short, what the Solver view says itself is not said twice.
        return not (self._is_large and self.name == "solver") or notice.code == "refused"

    def _message(self, notice: Notice) -> Message:
        if notice.remedy:
            return Message(notice.message, notice.remedy.label, partial(self._apply, notice.remedy))
        if notice.code == "rows-skipped" and self.name != "table":
            return Message(notice.message, "Show the rows", partial(self.select, "table"))
        return Message(notice.message)

    def _apply(self, remedy: Remedy) -> None:
        try:
            self._workspace.edit(**remedy.changes)
        except InputError as error:
            self.refuse(str(error))


def _notices(analysis: Analysis) -> list[Notice]:
    """Those with a remedy first: they are the ones to act on."""
    return sorted(all_notices(analysis), key=lambda notice: notice.remedy is None)
