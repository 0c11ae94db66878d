"""The five verdicts, each with its remedy as a button."""

import math
from collections.abc import Sequence

from PySide6.QtWidgets import QGridLayout

from linreg_gui.engine.figures import p_value
from linreg_gui.engine.messages import Remedy
from linreg_gui.engine.studies.diagnostics.verdict import TITLES, State, Verdict
from linreg_gui.ui.theme import Role
from linreg_gui.ui.widgets.inputs import button
from linreg_gui.ui.widgets.layout import Card, row
from linreg_gui.ui.widgets.text import Line, Paragraph, literal
from linreg_gui.workspace.workspace import Workspace

_STATES: dict[State, tuple[str, Role]] = {
    "fine": ("✓ fine", "good"),
    "doubtful": ("▲ doubtful", "bad"),
    "untested": ("– untested", "muted"),
}
_TIPS = {
    "linearity": "Whether the curve has the right shape. Tested by trying terms that it lacks.",
    "spread": "Whether the noise is as large everywhere (homoscedastic), by Glejser's test.",
    "normality": "Whether the noise is bell-shaped. Tested by its skew, tails and farthest row.",
    "independence": "Whether one row's error foretells the next, by the Durbin–Watson test.",
    "collinearity": "Whether predictors repeat one another. Variance inflation above 10 is high.",
}
_P_TIP = "How often sound data would look this odd by chance. Below 0.01 counts as evidence."


class VerdictRow:
    def __init__(self, workspace: Workspace, key: str) -> None:
        self._workspace = workspace
        self._remedy: Remedy | None = None
        self._is_fine = self._is_large = False
        self.title = Line(TITLES[key], bold=True, tip=_TIPS[key])
        self.state = Line(bold=True, size=12)
        self.sentence = Paragraph()
        self.remedy = button("", self._apply, "small", "Undo takes it back.")
        self.remedy.hide()
        self.chance = Line("", "muted", 12, right=True, tip=_P_TIP)

    def display(self, verdict: Verdict) -> None:
        self._remedy, chance = verdict.remedy, p_value(verdict.p_value)
        self.state.setText(*_STATES[verdict.state])
        self.sentence.setText(verdict.sentence)
        self.remedy.setText(literal(verdict.remedy.label if verdict.remedy else ""))
        self.remedy.setVisible(verdict.remedy is not None)
        if verdict.p_value > 0.5:
            chance = "> 0.5"
        chance = f"p {chance}" if chance[0] in "<>" else f"p = {chance}"
        self.chance.setText("" if math.isnan(verdict.p_value) else chance)
        self._is_fine = verdict.state == "fine"
        self.present(self._is_large)

    def present(self, large: bool) -> None:
        self._is_large = large
        self.chance.setHidden(large)
        self.sentence.setHidden(large and self._is_fine)

    def _apply(self) -> None:
        if self._remedy is not None:
            self._workspace.edit(**self._remedy.changes)


class VerdictCard(Card):
    def __init__(self, workspace: Workspace) -> None:
        self.rows = {key: VerdictRow(workspace, key) for key in TITLES}
        grid = QGridLayout()
        grid.setHorizontalSpacing(14)
        grid.setVerticalSpacing(2)
        grid.setColumnStretch(2, 1)
        for place, each in enumerate(self.rows.values()):
            grid.addWidget(each.title, place, 0)
            grid.addWidget(each.state, place, 1)
            grid.addLayout(row((each.sentence, 1), each.remedy), place, 2)
            grid.addWidget(each.chance, place, 3)
            # As high with a button as without, so that the plots below hold still.
            grid.setRowMinimumHeight(place, each.remedy.sizeHint().height())
        super().__init__(grid)

    def display(self, verdicts: Sequence[Verdict]) -> None:
        for verdict in verdicts:
            self.rows[verdict.key].display(verdict)

    def present(self, large: bool) -> None:
        for each in self.rows.values():
            each.present(large)
