"""The answer, in words and large figures, and where its variance comes from."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPainterPath, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from linreg_gui.engine.figures import DASH, counted, figure, percent
from linreg_gui.engine.summaries.answer import Answer
from linreg_gui.engine.summaries.distribution import Distribution
from linreg_gui.engine.summaries.outcomes import Outcomes
from linreg_gui.ui.theme import Role, theme
from linreg_gui.ui.widgets.inputs import button
from linreg_gui.ui.widgets.layout import Card, boxed, column, row
from linreg_gui.ui.widgets.text import Line, Paragraph, plain_tip

NEW_OBSERVATION = "One more measurement at this x: the fitted curve's value, plus noise."
MEAN_RESPONSE = "The fitted curve's value at this x. Its spread is model uncertainty alone."
_LEAST_WIDTH = 560  # Of a card that has room for the variance beside the figures.
_LONGEST_PLACE = 60
_PARTS: dict[str, tuple[str, Role, str]] = {
    "model": ("Model (epistemic)", "model", "Doubt about the curve. More points reduce it."),
    "bias": (
        "Bias²",
        "bad",
        "How far the average fit is from the truth. A better model reduces it.",
    ),
    "noise": (
        "Noise (aleatoric)",
        "noise",
        "Scatter around the curve. More points do not reduce it.",
    ),
}


class ShareBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.shares: dict[Role, float] = {}
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(100, theme().px(13))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            outline, left = QPainterPath(), 0.0
            outline.addRoundedRect(QRectF(self.rect()), 4, 4)
            painter.fillPath(outline, theme().colour("faint"))
            for role, share in self.shares.items():
                painter.setClipRect(QRectF(left, 0, share * self.width(), self.height()))
                painter.fillPath(outline, theme().colour(role))
                left += share * self.width()


class CaseRow:
    """A name, the three cases, and the chance of passing the threshold."""

    def __init__(self, grid: QGridLayout, name: str, role: Role, size: float, tip: str) -> None:
        self.name = Line(name, role, bold=size > 14, tip=tip)
        figures: Role = role if role == "pinned" else "ink"
        self.cells = [
            Line("", figures, size, bold=size > 14, right=True, fills=True) for _ in range(4)
        ]
        index = grid.rowCount()
        for place, line in enumerate((self.name, *self.cells)):
            grid.addWidget(line, index, place)

    def display(self, of: Distribution | None, *, has_threshold: bool, shown: bool = True) -> None:
        texts = [*map(of.write, of.cases), of.chance] if of else [DASH] * 4
        self.name.setVisible(shown)
        for index, (cell, text) in enumerate(zip(self.cells, texts, strict=True)):
            cell.setText(text)
            cell.setVisible(shown and (index < 3 or has_threshold))


class AnswerCard(Card):
    checks_wanted = Signal()

    def __init__(self) -> None:
        self.title = Line(size=14, bold=True)
        self.badge = Paragraph("beyond the data")
        self.badge.setObjectName("badge")
        self.badge.setWordWrap(False)
        self._grid = grid = QGridLayout()
        grid.setVerticalSpacing(0)
        self.headings = [Line("", "muted", 12, right=True, fills=True) for _ in range(4)]
        for place, heading in enumerate(self.headings, 1):
            grid.addWidget(heading, 0, place)
            grid.setColumnStretch(place, 1)
        self.subject = Line("", "muted", 12, fills=True)
        grid.addWidget(self.subject, 0, 0)
        self.new_observation = CaseRow(grid, "New observation", "noise_text", 21, NEW_OBSERVATION)
        self.pinned_observation = CaseRow(
            grid, "   pinned", "pinned", 13, "The pinned run's answer."
        )
        self.mean_response = CaseRow(grid, "Mean response", "model", 14, MEAN_RESPONSE)
        self.pinned_response = CaseRow(grid, "   pinned", "pinned", 13, "The pinned run's answer.")
        self.method = Line("", "muted", 12, fills=True)
        self.bar = ShareBar()
        self.parts = {
            key: Line("", "noise_text" if role == "noise" else role, 12, tip=tip)
            for key, (_, role, tip) in _PARTS.items()
        }
        self.advice = Paragraph(role="muted")
        self.advice.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.advice.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        model, bias, noise = self.parts.values()
        self.checks = button("", lambda: self.checks_wanted.emit(), "small")
        cases = column(row(self.title, self.badge, 1), grid, self.method, 1, gap=2)
        split = column(
            Line("Where the variance comes from", size=14, bold=True, fills=True),
            self.bar,
            row(model, 1, bias, 1, noise, gap=2),
            (row((self.advice, 1), column(1, self.checks)), 1),
            gap=3,
        )
        self._split = boxed(split)
        super().__init__(row((cases, 11), (self._split, 8), gap=30))
        self.badge.hide()
        self.checks.hide()
        for pinned in (self.pinned_observation, self.pinned_response):
            pinned.display(None, has_threshold=False, shown=False)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._split.setHidden(self.width() < theme().px(_LEAST_WIDTH))

    def display(self, answer: Answer) -> None:
        question = answer.question
        place = answer.place if len(answer.place) <= _LONGEST_PLACE else "the values set"
        self.title.setText(f"At {place}, {answer.basis}")
        self.title.set_tip(answer.place)
        self.badge.setVisible(bool(answer.beyond))
        self.badge.setToolTip(plain_tip(answer.beyond))
        for heading, text, share in zip(
            self.headings, question.headings, question.shares, strict=False
        ):
            heading.setText(text)
            heading.set_tip(f"The chance of falling below this value is {figure(100 * share)}%.")
        has_threshold = question.threshold is not None
        self.headings[3].setText(f"above {figure(question.threshold or 0, 6)}")
        self.headings[3].setVisible(has_threshold)
        self._grid.setColumnStretch(4, int(has_threshold))
        pinned = answer.pinned.quoted if answer.pinned else Outcomes()
        self.new_observation.display(answer.quoted.new_observation, has_threshold=has_threshold)
        self.mean_response.display(answer.quoted.mean_response, has_threshold=has_threshold)
        for each, old in (
            (self.pinned_observation, pinned.new_observation),
            (self.pinned_response, pinned.mean_response),
        ):
            each.display(old, has_threshold=has_threshold, shown=bool(answer.pinned))
        self.method.setText(
            answer.method or "Each run draws a new sample from the truth, and fits it."
        )
        self._display_split(answer)

    def display_doubts(self, doubts: Sequence[str] | None) -> None:
        """What the checks of the model found against it; None if they were not made."""
        self.checks.setHidden(doubts is None)
        if doubts is not None:
            self.checks.setText(f"▲ {counted(len(doubts), 'doubt')}" if doubts else "✓ No doubts")
            self.checks.setToolTip(plain_tip(" ".join([*doubts, "Click for the diagnostics."])))

    def _display_split(self, answer: Answer) -> None:
        split = answer.split
        shares = {
            key: getattr(split, key) / split.total if split and split.total else math.nan
            for key in _PARTS
        }
        self.bar.shares = {_PARTS[key][1]: share for key, share in shares.items() if share > 0}
        self.bar.update()
        for key, line in self.parts.items():
            is_shown = key != "bias" or shares[key] > 0
            name = _PARTS[key][0].split()[0] if shares["bias"] > 0 else _PARTS[key][0]
            line.setText(f"{name} {percent(shares[key])}" if is_shown else "")
        self.advice.setText(" ".join(filter(None, (answer.advice, answer.comparison))))
