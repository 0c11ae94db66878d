"""What can be read in more than one way, in plain words, with a button for each reading."""

import re
from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QPushButton

from linreg_gui.engine.document import Document
from linreg_gui.engine.table import Column, Question
from linreg_gui.ui.files.dialogs import Answers
from linreg_gui.ui.widgets.inputs import button
from linreg_gui.ui.widgets.layout import Card, row
from linreg_gui.ui.widgets.text import Paragraph

READINGS: dict[str, dict[str, str]] = {
    "decimal": {".": "Decimal point (1,234.5)", ",": "Decimal comma (1.234,5)"},
    "date_order": {
        "dmy": "Day first (31/12/24)",
        "mdy": "Month first (12/31/24)",
        "ymd": "Year first (24/12/31)",
    },
}
_MOST_BUTTONS = 4
_BOTH_VALUES = re.compile(
    r"[^“]*“[^”]*?\d(\W)\d.* could be (\S+(?: \w+)?) or (\S+(?: \w+)?)\.", re.S
)


def column_in_doubt(document: Document) -> Column | None:
    """The first column in use that could be read two ways."""
    if document.table is None or document.is_generated:
        return None
    used = {*document.columns.x, document.columns.y, document.columns.weights}
    return next((c for c in document.table.columns if c.question and c.name in used), None)


def cause(message: str) -> str:
    """The message without a last sentence that is for the command line."""
    start, stop, last = message.rpartition(". ")
    return f"{start}." if stop and "--" in last else message


def answers(question: Question, choose: Callable[[str], object]) -> Answers:
    labels = _labels(question)
    return {labels.get(choice, choice): partial(choose, choice) for choice in question.choices}


def _labels(question: Question) -> dict[str, str]:
    """Where the question gives a cell's two values, the buttons repeat them."""
    found = _BOTH_VALUES.fullmatch(cause(question.message))
    if found and question.option == "date_order":
        return {"dmy": f"{found[2]} (day first)", "mdy": f"{found[3]} (month first)"}
    if found and question.option == "decimal":
        name, mark, other = ("comma", ",", ".") if found[1] == "," else ("point", ".", ",")
        return {
            mark: f"{found[2]} (the {name} marks decimals)",
            other: f"{found[3]} (the {name} marks thousands)",
        }
    return READINGS.get(question.option, {})


class QuestionStrip(Card):
    def __init__(self) -> None:
        text, buttons = Paragraph(), row(1)
        super().__init__(text, buttons, gap=8)
        self.text, self._row = text, buttons
        self._buttons: list[QPushButton] = []
        self.hide()

    def ask(self, question: Question, choose: Callable[[str], object]) -> None:
        if len(question.choices) > _MOST_BUTTONS:
            option = question.option.replace("_", " ")
            self.display(f"{cause(question.message)} You can choose its {option} below.", {})
        else:
            self.display(f"{cause(question.message)} Which is meant?", answers(question, choose))

    def display(self, text: str, offered: Answers) -> None:
        self.text.setText(text)
        for each in self._buttons:
            each.hide()
            each.deleteLater()
        self._buttons = [button(label, action, "primary") for label, action in offered.items()]
        for index, each in enumerate(self._buttons):
            each.setAutoDefault(False)
            self._row.insertWidget(index, each)
        self.show()
