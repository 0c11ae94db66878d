"""The strip above the tabs: a step's question and guesses, then its explanation."""

from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QPushButton, QSizePolicy

from linreg_gui.ui.teaching.formula_label import FormulaLabel
from linreg_gui.ui.teaching.tutor import Tutor
from linreg_gui.ui.theme import Role, theme
from linreg_gui.ui.widgets.inputs import button
from linreg_gui.ui.widgets.layout import Card, boxed, row
from linreg_gui.ui.widgets.text import Line, Paragraph

_HEIGHT = 112  # Enough for the usual page, so that the view does not jump from one to the next.
_MOST_GUESSES = 4


class GuessButton(QPushButton):
    """Its label wraps, as a plain button's cannot."""

    def __init__(self) -> None:
        super().__init__()
        self.label = Paragraph()
        self.label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.label.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        layout = row(self.label)
        layout.setContentsMargins(8, 5, 8, 5)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def display(self, text: str) -> None:
        self.label.setText(text)
        self.setAccessibleName(text)
        self.setVisible(bool(text))


class LessonStrip(Card):
    def __init__(self, tutor: Tutor) -> None:
        self._tutor = tutor
        self.heading = Line("", "model", bold=True, fills=True)
        self.place = Line("", "muted", 12)
        self.reset = button(
            "Back to the scene", tutor.reset, "small", "Set everything as this step had it (F9)."
        )
        self.back = button("‹", lambda: tutor.turn(-1), "small", "Back (Page Up)")
        self.next = button("", self._advance, "small", "Page Down")
        self.leave = button("×", tutor.leave, "small", "Leave the lesson, and get your work back.")
        self.back.setAccessibleName("Back")
        self.leave.setAccessibleName("Leave the lesson")
        self.text, self.warning = Paragraph(), Paragraph(role="bad")
        self.text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.formula = FormulaLabel()
        self.guesses = [GuessButton() for _ in range(_MOST_GUESSES)]
        for index, each in enumerate(self.guesses):
            each.clicked.connect(partial(self._guess, index))
        self._guess_row = boxed(row(*((each, 1) for each in self.guesses)))
        super().__init__(
            row((self.heading, 1), self.reset, self.place, self.back, self.next, self.leave, gap=6),
            (row((self.text, 1), self.formula, gap=18), 1),
            self._guess_row,
            self.warning,
            gap=2,
        )
        self.setAccessibleName("Lesson")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.hide()
        tutor.turned.connect(self._show_page)
        tutor.changed.connect(self._show_numbers)

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            # Fixed, or a view that wants more room than there is would squeeze the text.
            needed = self.body.totalHeightForWidth(self.width())
            self.setFixedHeight(max(theme().px(_HEIGHT), needed))
        return handled

    def _guess(self, index: int, _checked: bool = False) -> None:
        if self.guesses[index].hasFocus():
            self.next.setFocus()
        self._tutor.guess(index)

    def _advance(self) -> None:
        if self._tutor.is_at_end:
            self._tutor.leave()
        else:
            self._tutor.turn(1)

    def _show_page(self) -> None:
        tutor, lesson = self._tutor, self._tutor.lesson
        self.setVisible(lesson is not None)
        if lesson is None:
            return
        self.heading.setText(*self._verdict() or (lesson.title, "model"))
        self.place.setText(f"{tutor.page // 2 + 1} of {len(lesson.steps)}")
        self.back.setEnabled(tutor.page > 0)
        onward = "Next ›" if tutor.is_revealed else "Answer ›"
        self.next.setText("Finish" if tutor.is_at_end else onward)
        guesses = () if tutor.is_revealed else tutor.step.guesses
        for index, each in enumerate(self.guesses):
            each.display(guesses[index].text if index < len(guesses) else "")
        self._guess_row.setVisible(bool(guesses))
        self.text.setStyleSheet("" if tutor.is_revealed else "font-weight: 600")
        self._show_numbers()

    def _verdict(self) -> tuple[str, Role] | None:
        tutor = self._tutor
        right = next((guess for guess in tutor.step.guesses if guess.is_right), None)
        if right is None or not tutor.is_revealed:
            return None
        if tutor.guessed is None:
            return f"Answer: {right.text}", "model"
        if tutor.step.guesses[tutor.guessed] is right:
            return f"✓ Right: {right.text}", "good"
        return f"✗ Not so. Answer: {right.text}", "bad"

    def _show_numbers(self) -> None:
        tutor = self._tutor
        if tutor.lesson is None:
            return
        step, revealed = tutor.step, tutor.is_revealed
        self.text.setText((step.explanation if revealed else step.question).write(tutor.values))
        self.formula.display(step.formula if revealed else (), tutor.values)
        self.reset.setVisible(tutor.has_strayed)
        self.warning.setText(" ".join(["This step disagrees with its scene.", *tutor.mistakes[:3]]))
        self.warning.setVisible(bool(tutor.mistakes))
