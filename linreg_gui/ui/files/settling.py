"""Settles a column of an open table that could be read two ways, and keeps all else as it is."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from linreg_gui.engine.arrays import Floats, Ints
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.selection import find_column
from linreg_gui.engine.table import Column, Question, Table
from linreg_gui.ui.files.dialogs import ask
from linreg_gui.ui.files.identity import ByIdentity
from linreg_gui.ui.files.ledger import Ledger, stamp
from linreg_gui.ui.files.origin import Origin
from linreg_gui.ui.files.readings import QuestionStrip, answers, cause, column_in_doubt
from linreg_gui.ui.task import Task
from linreg_gui.ui.window import MainWindow


@dataclass(frozen=True, eq=False)
class _FirstReading:
    origin: Origin
    stamp: str
    lines: Ints
    values: Floats


class Settler:
    """A table lacks the cells that are in doubt, so they are read again from where they came."""

    def __init__(self, window: MainWindow, ledger: Ledger) -> None:
        self._window, self._ledger, self._task = window, ledger, Task(window)
        self._first: ByIdentity[Question, _FirstReading] = ByIdentity()
        self._passed_over: ByIdentity[Question, bool] = ByIdentity()
        self._asked: Question | None = None
        self._strip = QuestionStrip()
        window.stage.insertWidget(0, self._strip)
        ledger.changed.connect(self._show)

    def note(self, table: Table, origin: Origin) -> None:
        """Call before a table that was just read is shown."""
        for column in table.columns:
            if column.question:
                first = _FirstReading(origin, _stamp(origin), table.lines, column.values)
                self._first.put(column.question, first)

    def before_saving(self, then: Callable[[], object]) -> None:
        """Ask about the columns still in doubt, whose cells a project would lack."""
        workspace = self._window.workspace
        table = None if workspace.set_aside else workspace.document.table
        for column in table.columns if table else ():
            question = column.question
            if question and self._first.get(question) and not self._passed_over.get(question):
                self._ask(column.name, question, partial(self.before_saving, then))
                return
        then()

    def _ask(self, name: str, question: Question, then: Callable[[], object]) -> None:
        def pass_over() -> None:
            self._passed_over.put(question, True)
            then()

        ask(
            self._window,
            f"How should “{name}” be read?",
            f"{cause(question.message)} A project keeps only the cells that have been read.",
            {**answers(question, partial(self._settle, question, then)), "Skip them": pass_over},
            suggests=False,
        )

    def _show(self) -> None:
        column = column_in_doubt(self._window.workspace.document)
        question = column.question if column else None
        if question is self._asked:
            return
        self._asked = question
        if question is None:
            self._strip.hide()
        elif self._first.get(question):
            self._strip.ask(question, partial(self._settle, question, lambda: None))
        else:
            self._strip.display(
                f"{cause(question.message)} This project was saved without those cells. "
                "To use the column, open the table that it came from.",
                {"Open the table…": self._window.bar.action("open").trigger},
            )

    def _settle(self, question: Question, then: Callable[[], object], choice: str) -> None:
        workspace, first = self._window.workspace, self._first.get(question)
        table = workspace.document.table
        assert first is not None
        assert table is not None
        origin = first.origin.choosing(question.option, choice)
        # One answer serves every column of the file that raises the same question.
        alike = {
            column: reading
            for column in table.columns
            if column.question
            and (column.question.option, column.question.choices)
            == (question.option, question.choices)
            and (reading := self._first.get(column.question))
        }

        def read(progress: Callable[[float], None]) -> Table:
            if _stamp(origin) != first.stamp:
                raise InputError(f"“{origin.name}” has changed or moved. Open it again.")
            fresh = origin.read(progress)
            columns = (
                _settled(column, table.lines, alike[column], fresh) if column in alike else column
                for column in table.columns
            )
            return replace(table, columns=tuple(columns))

        def show(settled: Table) -> None:
            if workspace.document.table is table:
                self._ledger.derive(settled, table)
                workspace.change(replace(workspace.document, table=settled))
                then()

        self._task.start(f"Reading {origin.name}", read, show)


def _stamp(origin: Origin) -> str:
    return stamp(origin.path) if origin.path else ""


def _settled(column: Column, lines: Ints, first: _FirstReading, fresh: Table) -> Column:
    """`column` as `fresh` has it, but for the cells that the user has changed since `first`."""
    new = find_column(fresh, column.name)
    as_read = _on_lines(lines, first.lines, first.values)
    is_edited = (column.values != as_read) & ~(np.isnan(column.values) & np.isnan(as_read))
    values = np.where(is_edited, column.values, _on_lines(lines, fresh.lines, new.values))
    spelled = {int(fresh.lines[row]): cell for row, cell in new.unreadable.items()}
    rows = np.flatnonzero(np.isin(lines, list(spelled))).tolist()
    cells = {**{row: spelled[int(lines[row])] for row in rows}, **column.unreadable}
    unreadable = {row: cell for row, cell in cells.items() if np.isnan(values[row])}
    return replace(new, values=values, unreadable=unreadable)


def _on_lines(wanted: Ints, lines: Ints, values: Floats) -> Floats:
    """The value on each wanted line, or NaN where the rising `lines` lack it."""
    places = np.searchsorted(lines, wanted).clip(max=len(lines) - 1)
    return np.where(lines[places] == wanted, values[places], np.nan)
