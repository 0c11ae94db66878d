"""The Solver view: three buttons, and the page that they and the solver choose."""

from functools import partial

from PySide6.QtWidgets import QPushButton

from linreg_gui.engine.analysis import Analysis
from linreg_gui.engine.document import SETTINGS
from linreg_gui.engine.settings import Choice
from linreg_gui.ui.views.solver.by_hand import HandPage
from linreg_gui.ui.views.solver.comparison import ComparisonPage
from linreg_gui.ui.views.solver.descent import DescentPage
from linreg_gui.ui.views.solver.direct import DirectPage
from linreg_gui.ui.views.solver.likelihood import LikelihoodPage
from linreg_gui.ui.views.solver.posterior import PosteriorPage
from linreg_gui.ui.views.view import View
from linreg_gui.ui.widgets.inputs import button
from linreg_gui.ui.widgets.layout import column, row
from linreg_gui.ui.widgets.text import Line
from linreg_gui.workspace.workspace import Workspace

Page = DirectPage | DescentPage | LikelihoodPage | PosteriorPage | HandPage | ComparisonPage

# By the setting `solver_page`, or while that is "work", by the solver. The rest are direct.
_PAGES: dict[str, type[Page]] = {
    "hand": HandPage,
    "compare": ComparisonPage,
    "gd": DescentPage,
    "mle": LikelihoodPage,
    "map": PosteriorPage,
}


class SolverView(View):
    """Each page is a view of its own, so it is built when first shown and idle when hidden."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.page: Page | None = None
        self._pages: dict[type[Page], Page] = {}
        self._is_large = False
        setting = SETTINGS["solver_page"]
        assert isinstance(setting, Choice)
        self.buttons: dict[str, QPushButton] = {}
        for name, label in setting.choices.items():
            self.buttons[name] = button(label, partial(self._choose, name))
            self.buttons[name].setCheckable(True)
        self.caption = Line("", "muted", right=True, fills=True)
        self._stack = column(row(*self.buttons.values(), (self.caption, 1000), 1, gap=4), gap=6)
        self.setLayout(self._stack)
        workspace.document_changed.connect(self.refresh)

    def update_view(self, analysis: Analysis) -> None:
        name = self.workspace.document.question.solver_page
        for each, control in self.buttons.items():
            control.setChecked(each == name)
        kind = _PAGES.get(analysis.fit.model.solver if name == "work" else name, DirectPage)
        if kind not in self._pages:
            self._pages[kind] = kind(self.workspace)
            self._pages[kind].present(self._is_large)
            self._stack.addWidget(self._pages[kind], 1)
        page = self._pages[kind]
        if self.page is not None and self.page is not page:
            self.page.hide()
        self.page = page
        page.show()
        run = "" if analysis.picked is None else f"Run {analysis.picked + 1:,}.  "
        self.caption.setText(run + page.caption)

    def present(self, large: bool) -> None:
        self._is_large = large
        self.caption.setHidden(large)
        for page in self._pages.values():
            page.present(large)

    def _choose(self, name: str) -> None:
        self.workspace.edit(solver_page=name)
        self.refresh()  # A press on the chosen button would else leave it unchecked.
