"""The choices about how a table is read, over a live look at its first rows."""

import math
import re
from collections.abc import Callable
from functools import cache, partial

from PySide6.QtWidgets import QGridLayout, QWidget

from linreg_gui.engine.dataset import clock_for
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.table import Column, Question, Table
from linreg_gui.storage.tables import Preview, preview
from linreg_gui.storage.tables.options import ENCODINGS, MEANINGS, SEPARATORS
from linreg_gui.ui.files.dialogs import Dialog
from linreg_gui.ui.files.origin import Origin
from linreg_gui.ui.files.readings import QuestionStrip, cause
from linreg_gui.ui.theme import theme
from linreg_gui.ui.widgets.grid import Cell, Grid
from linreg_gui.ui.widgets.inputs import Dropdown, button
from linreg_gui.ui.widgets.layout import Card, boxed, column, row
from linreg_gui.ui.widgets.text import Line, Paragraph
from linreg_gui.workspace.worker import Worker

_LABELS = {
    "sheet": "Sheet",
    "header_row": "Header row",
    "separator": "Separator",
    "decimal": "Decimal mark",
    "date_order": "Date order",
    "encoding": "Encoding",
}
_KINDS = {"number": "numbers", "time": "dates", "text": "text"}
_MOST_COLUMNS, _ACROSS = 50, 3


class PreviewDialog(Dialog):
    def __init__(
        self,
        window: QWidget,
        worker: Worker,
        origin: Origin,
        question: Question | None,
        chosen: Callable[[Origin], object],
    ) -> None:
        """`question` is from reading the whole file, which may show more than its first rows."""
        super().__init__(window, f"Open {origin.name}")
        self._worker, self._origin, self._chosen = worker, origin, chosen
        self._question = question
        self._sheets: tuple[str, ...] = ()
        self.strip, self.grid = QuestionStrip(), Grid("The first rows, as they will be read", 12)
        self.caption = Paragraph("Reading…", "muted")
        self.lists = {option: Dropdown() for option in _LABELS}
        self._fields: dict[str, QWidget] = {}
        self._places = QGridLayout()
        for option, dropdown in self.lists.items():
            dropdown.setAccessibleName(_LABELS[option])
            dropdown.chosen.connect(partial(self._choose, option))
            field = boxed(column(Line(_LABELS[option], "muted", 12), dropdown, gap=2))
            self._fields[option] = field
            self._places.addWidget(field)
        self.go = button("Open", lambda: self._open(self._origin), "primary")
        layout = column(
            self.strip,
            self._places,
            (Card((self.grid, 1)), 1),
            row((self.caption, 1), button("Cancel", self.reject), self.go),
            gap=10,
        )
        layout.setContentsMargins(16, 14, 16, 14)
        self.setLayout(layout)
        self.go.setDefault(True)
        self.resize(min(theme().px(820), window.width()), min(theme().px(560), window.height()))
        self.finished.connect(lambda: worker.cancel())
        self._show_choices(None)
        self._show_question()
        self._look()

    def _choose(self, option: str, value: str) -> None:
        choice = int(value) if option == "header_row" and value.isdecimal() else value or None
        self._origin = self._origin.choosing(option, choice)
        if option == "sheet":
            self._origin = self._origin.choosing("header_row", None)
        self._question = None  # It may no longer arise. If it does, opening asks it again.
        self._look()

    def _open(self, origin: Origin) -> None:
        self.answer(partial(self._chosen, origin))

    def _look(self) -> None:
        origin = self._origin
        self._worker.submit(
            lambda: iter([preview(origin.content, origin.options)]), self._show, self._refused
        )

    def _show(self, seen: Preview) -> None:
        self._sheets = seen.sheets
        self._show_choices(seen)
        self._show_question()
        if seen.table is None:
            self.grid.display(*_as_spelled(seen))
            self.caption.setText(cause(seen.problem) if seen.problem else "")
        else:
            self.grid.display_lazily(*_as_read(seen.table))
            is_cut = len(seen.table.columns) > _MOST_COLUMNS
            part = f"rows of the first {_MOST_COLUMNS} columns" if is_cut else "rows"
            self.caption.setText(f"The first {part}, as they will be read.")

    def _refused(self, error: InputError) -> None:
        self._show_choices(None)
        self._show_question()
        self.grid.display([], [])
        self.caption.setText("" if self._question else cause(error))
        self.go.setEnabled(False)
        self.go.hide()

    def _show_question(self) -> None:
        question = self._question
        self.go.setEnabled(question is None)
        self.go.setVisible(question is None)
        if question is None:
            self.strip.hide()
        else:
            self.strip.ask(
                question, lambda choice: self._open(self._origin.choosing(question.option, choice))
            )

    def _show_choices(self, seen: Preview | None) -> None:
        lines = {
            str(line): f"Line {line}: {', '.join(filter(None, cells))[:40]}"
            for line, cells in (seen.rows if seen else ())
        }
        is_text = not self._sheets
        offered = {
            "sheet": {name: name for name in self._sheets},
            "header_row": {"none": "None", **lines},
            "separator": {mark: name.title() for name, mark in SEPARATORS.items() if is_text},
            **MEANINGS,
            "encoding": {name: name for name in ENCODINGS if is_text and self._origin.path},
        }
        shown = [option for option in _LABELS if offered[option]]
        for option, field in self._fields.items():
            given = str(getattr(self._origin.options, option) or "")
            found = "" if given or seen is None else str(getattr(seen.options, option) or "")
            labels = offered[option]
            short = re.split(r":| \(", labels.get(found, found))[0] if option != "sheet" else found
            automatic = f"Automatic: {short}" if found else "Automatic"
            extra = {given: given} if given and given not in labels else {}
            self.lists[option].display({"": automatic, **labels, **extra}, given)
            self._places.removeWidget(field)
            if option in shown:
                self._places.addWidget(field, *divmod(shown.index(option), _ACROSS))
            field.setVisible(option in shown)


def _as_spelled(seen: Preview) -> tuple[list[Cell], list[list[Cell]]]:
    width = min(_MOST_COLUMNS, max((len(cells) for _, cells in seen.rows), default=0))
    rows = [[Cell(str(line), role="muted"), *map(Cell, cells[:width])] for line, cells in seen.rows]
    return [Cell("Line"), *(Cell(str(index + 1)) for index in range(width))], rows


def _as_read(table: Table) -> tuple[list[Cell], int, Callable[[int], list[Cell]]]:
    columns = table.columns[:_MOST_COLUMNS]

    @cache
    def cells(index: int) -> list[Cell]:
        line = Cell(str(table.lines[index]), role="muted")
        return [line, *(_cell(index, each) for each in columns)]

    headings = [Cell(f"{each.name} ({each.unit or _KINDS[each.kind]})") for each in columns]
    return [Cell("Line"), *headings], len(table), cells


def _cell(index: int, column: Column) -> Cell:
    value, spelling = float(column.values[index]), column.unreadable.get(index, "")
    if column.is_in_doubt(index):
        return Cell(spelling, tip="This column could be read two ways.", role="noise_text")
    if spelling:
        return Cell(spelling, tip="This cell cannot be used.", role="bad")
    if math.isnan(value):
        return Cell("")
    if column.kind == "text":
        return Cell(column.levels[int(value)])
    if column.kind == "time":
        clock = column.clock or clock_for(column.values)
        return Cell(clock.write((value - clock.origin) / clock.seconds))
    return Cell(f"{value:.15g}")
