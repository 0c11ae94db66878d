"""Asks how to read a column in use that could be read two ways, and keeps all else as it is."""

from dataclasses import replace

from linreg_gui.engine.table import Question, Table
from linreg_gui.ui.files.ledger import Ledger
from linreg_gui.ui.files.readings import QuestionStrip, question_in_use
from linreg_gui.ui.task import Task
from linreg_gui.ui.window import MainWindow


class Settler:
    def __init__(self, window: MainWindow, ledger: Ledger) -> None:
        self._workspace, self._ledger, self._task = window.workspace, ledger, Task(window)
        self._asked: Question | None = None
        self._strip = QuestionStrip()
        window.stage.insertWidget(0, self._strip)
        ledger.changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        question = question_in_use(self._workspace.document)
        if question is self._asked:
            return
        self._asked = question
        if question is None:
            self._strip.hide()
        else:
            self._strip.ask(question, self._settle)

    def _settle(self, choice: str) -> None:
        from linreg_gui.storage.tables.settling import settle

        table = self._workspace.document.table
        assert table is not None

        def show(settled: Table) -> None:
            if self._workspace.document.table is table:
                self._ledger.derive(settled, table)
                self._workspace.change(replace(self._workspace.document, table=settled))

        self._task.start(f"Reading {table.name}", lambda _: settle(table, choice), show)
