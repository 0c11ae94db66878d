"""The current document and its results. Edits come in here, and results go out from here."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QObject, Signal

from linreg_gui.engine.analysis import Analyser, Analysis
from linreg_gui.engine.arrays import Ints
from linreg_gui.engine.document import Document
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.simulation.simulation import usable_cores
from linreg_gui.workspace.history import History
from linreg_gui.workspace.workers import Workers


class Workspace(QObject):
    """`analysis` trails `document` by a moment; it carries the document that it was made from."""

    document_changed = Signal()
    results_changed = Signal()  # `analysis` or `problem` is new.
    selection_changed = Signal()
    loaded = Signal()  # A fresh start has been made.

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.history = History(document)
        self.workers = Workers(self)
        self.analysis: Analysis | None = None
        self.problem: InputError | None = None  # Why there is no analysis.
        self.held: int | None = None  # Paused at so many runs.
        self.picked: int | None = None  # The run whose sample is shown.
        self.selected: Ints = np.empty(0, np.intp)  # Sorted rows of the table or the sample.
        self.set_aside: Document | None = None  # The user's own, while a lesson has the window.
        # One core stays free for the window.
        self._analyser = Analyser(max(1, usable_cores() - 1))
        self.fresh_starts = 0
        self.start = 0  # Which fresh start `analysis` belongs to.
        self._worker = self.workers.add()
        self._compute()

    @property
    def document(self) -> Document:
        return self.history.current

    @property
    def own_document(self) -> Document:
        """What there is to save."""
        return self.set_aside or self.document

    @property
    def is_behind(self) -> bool:
        """Whether the results on screen are still those of an earlier document."""
        return self.analysis is not None and self.analysis.document is not self.document

    def abandon(self) -> None:
        """Give up a long fit, by going back to the document whose results are on screen."""
        if self.analysis is not None:
            self.change(self.analysis.document)

    def edit(self, /, **changes: object) -> None:
        """Change settings by name. A bad value raises `InputError` and changes nothing."""
        self.change(self.document.edit(**changes))

    def change(self, document: Document) -> None:
        """Make `document` the current one, as a step that can be undone."""
        before = self.document
        if document != before:
            self.history.record(document)
            self._after_change(before)

    def load(self, document: Document, held: int | None = None) -> None:
        """As `change`, for a fresh start: with all its runs, or paused at `held`."""
        self.fresh_starts += 1
        self.held, self.picked = held, None
        self.select(())
        if document != self.document:
            self.history.record(document)
        self._compute()
        self.document_changed.emit()
        self.loaded.emit()

    def undo(self) -> None:
        before = self.document
        self.history.undo()
        self._after_change(before)

    def redo(self) -> None:
        before = self.document
        self.history.redo()
        self._after_change(before)

    def hold(self, count: int | None, picked: int | None = None) -> None:
        """Show only the first `count` runs, or all of them, and the sample of run `picked`."""
        if (count, picked) != (self.held, self.picked):
            self.held, self.picked = count, picked
            self._compute()

    def select(self, rows: Ints | Sequence[int]) -> None:
        chosen = np.asarray(rows, np.intp)
        chosen = chosen[chosen < _row_count(self.document)]  # A plot may trail the document.
        if not np.array_equal(chosen, self.selected):
            self.selected = chosen
            self.selection_changed.emit()

    def close(self) -> None:
        self.workers.close()

    def _after_change(self, before: Document) -> None:
        document = self.document
        is_other_source = (
            document.is_generated != before.is_generated and document.table is before.table
        )
        if is_other_source or _row_count(document) != _row_count(before):
            self.select(())  # Its positions would now mean other rows.
        if document.uncertainty.runs != before.uncertainty.runs:
            self.held = None
        if replace(before, question=document.question, pinned=document.pinned) != document:
            self.picked = None
        self._compute()
        self.document_changed.emit()

    def _compute(self) -> None:
        analyser, document, held, picked = self._analyser, self.document, self.held, self.picked
        self._worker.submit(
            lambda: (each.picking(picked) for each in analyser.stream(document, held)),
            partial(self._arrived, self.fresh_starts),
            self._refused,
        )

    def _arrived(self, start: int, analysis: Analysis) -> None:
        self.start, self.analysis, self.problem = start, analysis, None
        self.results_changed.emit()

    def _refused(self, problem: InputError) -> None:
        self.analysis, self.problem = None, problem
        self.results_changed.emit()


def _row_count(document: Document) -> int:
    table = None if document.is_generated else document.table
    return document.recipe.points if table is None else len(table)
