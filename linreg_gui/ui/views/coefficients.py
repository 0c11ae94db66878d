"""The Coefficients view: the table, a histogram for each term, and the joint cloud."""

from PySide6.QtWidgets import QGridLayout

from linreg_gui.engine.analysis import Analysis
from linreg_gui.engine.summaries.coefficients import Joint, joint
from linreg_gui.engine.summaries.estimates import Estimates, estimates
from linreg_gui.ui.plots.legend import Legend
from linreg_gui.ui.plots.marks import Key
from linreg_gui.ui.views.coefficient_table import coefficient_table, metrics_table
from linreg_gui.ui.views.distributions import CoefficientCard, JointCard, term_title
from linreg_gui.ui.views.view import View
from linreg_gui.ui.widgets.grid import Grid
from linreg_gui.ui.widgets.inputs import Dropdown, button
from linreg_gui.ui.widgets.layout import GAP, Card, column, row
from linreg_gui.ui.widgets.text import Line
from linreg_gui.workspace.workspace import Workspace

_PAGE = 4

Picture = tuple[Analysis, Estimates, list[int], Joint | None]


class CoefficientsView(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._picture: Picture | None = None
        self._page = 0
        self._pair = ["", ""]  # The joint cloud's terms, if the user has chosen.
        self.table, self.metrics = Grid("Coefficients", 5), Grid("Measures of fit")
        self.caption, self.legend = Line("", "muted", fills=True), Legend()
        self.previous = button("‹ Earlier terms", lambda: self._turn(-1), "small")
        self.next = button("Later terms ›", lambda: self._turn(1), "small")
        self.cards = [CoefficientCard() for _ in range(_PAGE)]
        self.joint = JointCard()
        self.choosers = [Dropdown(), Dropdown()]
        for index, name in enumerate(("Across", "Up")):
            self.choosers[index].setAccessibleName(name)
            self.choosers[index].chosen.connect(lambda term, i=index: self._choose(i, term))
        across, up = self.choosers
        self.joint.body.insertLayout(1, row((up, 1), Line("against", "muted"), (across, 1)))
        self._grid = QGridLayout()
        self._grid.setSpacing(GAP)
        for index, card in enumerate(self.cards):
            self._grid.addWidget(card, index % 2, index // 2)
        heading = row(
            Line("Coefficients", size=14, bold=True),
            1,
            button(
                "Copy table", self.table.copy, "small", "Copy for a spreadsheet, in full precision."
            ),
        )
        self._tables = Card(heading, self.table, self.metrics, gap=0)
        self._plots = row((self._grid, 3), (self.joint, 2))
        self.setLayout(
            column(
                self._tables,
                row((self.caption, 1), self.previous, self.next, self.legend),
                (self._plots, 1),
            )
        )
        self._pictures = self.study(self._display)

    def update_view(self, analysis: Analysis) -> None:
        basis = analysis.fit.basis
        kept = {basis.terms[index].name: index for index in basis.kept}
        pair = [
            kept.get(name, default) for name, default in zip(self._pair, basis.kept, strict=False)
        ]

        def picture(analysis: Analysis) -> Picture:
            found = estimates(analysis)
            terms = [found.terms[index] for index in pair]
            return analysis, found, pair, joint(analysis, *terms) if len(pair) == 2 else None

        self._pictures.summarise(analysis, picture, pair, analysis.document.question.overlay)

    def start_afresh(self) -> None:
        self._page, self._pair = 0, ["", ""]

    def present(self, large: bool) -> None:
        self._tables.setHidden(large)

    def _choose(self, axis: int, name: str) -> None:
        self._pair[axis] = name
        self.refresh()

    def _turn(self, pages: int) -> None:
        self._page += pages
        if self._picture:
            self._display(self._picture)

    def _display(self, picture: Picture) -> None:
        self._picture = analysis, found, pair, cloud = picture
        self.table.display(*coefficient_table(found, repeats=analysis.repeats))
        self.metrics.display(*metrics_table(found))
        terms = found.terms
        names = [term.name for term in terms]
        titles = [term_title(name, names) for name in names]
        pages = -(-len(terms) // _PAGE)
        self._page = min(max(self._page, 0), pages - 1)
        for index, card in enumerate(self.cards, self._page * _PAGE):
            card.setVisible(index < len(terms))
            if index < len(terms):
                card.display(titles[index], terms[index])
        self._plots.setStretch(0, 4 if len(terms) > 2 else 2)
        for control, is_possible in (
            (self.previous, self._page > 0),
            (self.next, self._page < pages - 1),
        ):
            control.setVisible(pages > 1)
            control.setEnabled(is_possible)
        kept = {names[index]: titles[index] for index in found.fit.basis.kept}
        for chooser, index in zip(self.choosers, pair, strict=False):
            chooser.display(kept, names[index])
        self.joint.setVisible(len(pair) == 2)
        self.joint.display([titles[i] for i in pair], [terms[i] for i in pair], cloud)
        self.caption.setText(
            "If the experiment were repeated" if analysis.repeats else "Judged from this one sample"
        )
        keys = {
            Key("runs", "model", "area"): True,
            Key("this fit", "fit", "solid"): True,
            Key("truth", "truth", "dashed"): analysis.document.is_generated,
            Key("theory of repeats", "truth", "dotted"): any(term.theory for term in terms),
            Key("pinned", "pinned", "dashed"): any(term.pinned for term in terms),
        }
        self.legend.display([key for key, is_shown in keys.items() if is_shown])
