"""What can be read in more than one way, in plain words, with a button for each reading."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QPushButton

from linreg_gui.engine.document import Document
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.table import NeedsOption, Question
from linreg_gui.ui.widgets.inputs import button
from linreg_gui.ui.widgets.layout import Card, row
from linreg_gui.ui.widgets.text import Paragraph

_MOST_BUTTONS = 4


def question_in_use(document: Document) -> Question | None:
    """That of the first column in use that could be read two ways."""
    if document.table is None or document.is_generated:
        return None
    used = {*document.columns.x, document.columns.y, document.columns.weights}
    return next((c.question for c in document.table.columns if c.question and c.name in used), None)


def cause(error: InputError) -> str:
    """The message without its advice for the command line."""
    return error.cause if isinstance(error, NeedsOption) else str(error)


class QuestionStrip(Card):
    def __init__(self) -> None:
        text, buttons = Paragraph(), row(1)
        super().__init__(text, buttons, gap=8)
        self.text, self._row = text, buttons
        self._buttons: list[QPushButton] = []
        self.hide()

    def ask(self, question: Question, choose: Callable[[str], object]) -> None:
        offered, request = question.choices, "Which is meant?"
        if len(offered) > _MOST_BUTTONS:
            offered, request = {}, f"You can choose its {question.option} below."
        self.text.setText(f"{question.cause} {request}")
        for each in self._buttons:
            each.hide()
            each.deleteLater()
        self._buttons = [
            button(meaning, partial(choose, choice), "primary")
            for choice, meaning in offered.items()
        ]
        for index, each in enumerate(self._buttons):
            each.setAutoDefault(False)
            self._row.insertWidget(index, each)
        self.show()
