"""Undo and redo, as a list of whole documents."""

from linreg_gui.engine.document import Document

_MOST_STEPS = 500
_MOST_CELLS = 100_000_000  # Kept in tables that only the history still needs: 800 MB.


class History:
    def __init__(self, document: Document) -> None:
        self.current = document
        self._past: list[Document] = []
        self._future: list[Document] = []
        self._in_gesture = self._merging = False

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def begin_gesture(self) -> None:
        """Until `end_gesture`, all that is recorded is one step."""
        self._in_gesture, self._merging = True, False

    def end_gesture(self) -> None:
        self._in_gesture = self._merging = False

    def record(self, document: Document) -> None:
        is_new_table = document.table is not self.current.table
        if not self._merging:
            self._past = [*self._past[1 - _MOST_STEPS :], self.current]
        self.current, self._future, self._merging = document, [], self._in_gesture
        if is_new_table:
            self._forget_large_tables()

    def undo(self) -> None:
        self._step(self._past, self._future)

    def redo(self) -> None:
        self._step(self._future, self._past)

    def _step(self, source: list[Document], target: list[Document]) -> None:
        self._merging = False
        if source:
            target.append(self.current)
            self.current = source.pop()

    def _forget_large_tables(self) -> None:
        sizes: dict[int, int] = {}
        for age, document in enumerate(reversed(self._past)):
            for column in document.table.columns if document.table else ():
                sizes[id(column.values)] = column.values.size
            if age and sum(sizes.values()) > _MOST_CELLS:
                del self._past[:-age]
                return
