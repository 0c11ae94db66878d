"""Which file each document belongs to, and what closing the window would lose."""

import weakref
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from linreg_gui.engine.document import Document
from linreg_gui.engine.table import Table
from linreg_gui.ui.files.identity import ByIdentity
from linreg_gui.workspace.workspace import Workspace


def stamp(path: Path) -> str:
    """It changes when the file does, and is empty if there is no such file."""
    try:
        status = path.stat()
    except OSError:
        return ""
    return f"{status.st_mtime_ns} {status.st_size}"


@dataclass(eq=False)
class Work:
    """A fresh start, and all the documents that edits lead to from it."""

    project: Path | None = None  # Where Save writes.
    stamp: str = ""  # The project's, when it was last read or written.
    source: Path | None = None  # The table that it began with.
    # Weak references: old work must not keep a large table in memory.
    saved: Callable[[], Document | None] = lambda: None
    left: Callable[[], Document | None] = lambda: None  # When other work last took its place.
    is_recovered: bool = False  # And not saved since.

    def name(self, document: Document) -> str:
        """Empty for a demo."""
        if self.project:
            return self.project.name
        return "" if document.table is None else document.table.name


class Ledger(QObject):
    """It watches the workspace, so it also follows scenarios, lessons and undo."""

    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace, self._document = workspace, workspace.document
        self._works: ByIdentity[Document, Work] = ByIdentity()
        # Every table seen, and each set of excluded rows with which it can be had again.
        self._kept: ByIdentity[Table, set[frozenset[int]]] = ByIdentity()
        self._unsaved: dict[Work, Document] = {}  # Each in its latest state.
        self._loads = workspace.fresh_starts
        self.work = Work()
        self._works.put(self._document, self.work)
        self.keep(self._document)
        workspace.document_changed.connect(self._follow)

    @property
    def own(self) -> tuple[Work, Document]:
        """What Save saves: the work on screen, or that which a lesson has set aside."""
        document = self._workspace.own_document
        return self._works.get(document) or self.work, document

    @property
    def is_modified(self) -> bool:
        return self.own[0] in self._unsaved

    def unsaved(self) -> dict[Work, Document]:
        """The work on screen first. Data that is in a listed project is not listed again."""
        listed: dict[Work, Document] = {}
        for work in sorted(self._unsaved, key=lambda w: (not w.project, w is not self.work)):
            document = self._unsaved[work]
            if work.project or work.is_recovered or not _has_data_of(document, *listed.values()):
                listed[work] = document
        return dict(sorted(listed.items(), key=lambda item: item[0] is not self.work))

    def displaced(self) -> dict[Work, Document]:
        """Unsaved work whose place on screen other work has taken."""
        present = self.work, self.own[0]
        return {work: each for work, each in self.unsaved().items() if work not in present}

    def bring_back(self, work: Work) -> None:
        """One of those `displaced`."""
        document = self._unsaved[work]
        if document.table is not None and not work.project:
            document = document.edit(source="table")  # It may have stood behind a scenario.
        self.begin(work, document, on_disk=False)

    def begin(self, work: Work, document: Document, *, on_disk: bool) -> None:
        """Show `document` as the start of `work`."""
        self._works.put(document, work)
        work.left = weakref.ref(document)
        if on_disk:
            work.saved = weakref.ref(document)
            self.keep(document)
        self._workspace.set_aside = None  # This ends any lesson.
        self._workspace.load(document)
        self._enter(work)  # A document equal to the one on screen is no change to the workspace.

    def keep(self, document: Document) -> None:
        """Note that its data can be had again, from a file or from the app's own examples."""
        if document.table is not None:
            known = self._kept.get(document.table) or set()
            self._kept.put(document.table, known | {frozenset(), document.columns.excluded})

    def derive(self, table: Table, original: Table) -> None:
        """Note that `table` is as safe as `original`."""
        self._kept.put(table, self._kept.get(original) or set())

    def note_saved(self, work: Work, document: Document, path: Path) -> None:
        work.project, work.stamp, work.is_recovered = path, stamp(path), False
        work.saved = weakref.ref(document)
        self.keep(document)
        self._unsaved = {w: d for w, d in self._unsaved.items() if self._is_unsaved(w, d)}
        self._enter(self.work)

    def discard(self, work: Work) -> None:
        """Stop asking about work that is no longer on screen. Undo can still bring it back."""
        self._unsaved.pop(work, None)
        self.changed.emit()

    def _follow(self) -> None:
        before, document = self._document, self._workspace.document
        table, work = document.table, self._works.get(document)
        is_load = self._loads != self._workspace.fresh_starts and document is not before
        self._loads = self._workspace.fresh_starts
        if is_load and not (work and self._resumes(work, document)):
            # A scenario, an example or a lesson: the user's own files come by way of `begin`.
            work = Work()
            if table is not None and not document.is_generated and self._kept.get(table) != set():
                self.keep(document)
        if table is not None and self._kept.get(table) is None:
            self._kept.put(table, set())
        self._enter(work or (Work() if _displaces_table(before, document) else self.work))

    def _resumes(self, work: Work, document: Document) -> bool:
        """Whether `document` is `work` as it was left, or as it was saved with the same rows."""
        latest = self._unsaved.get(work, document)
        return document is work.left() or (
            document is work.saved() and _has_data_of(document, latest)
        )

    def _enter(self, work: Work) -> None:
        before, document = self._document, self._workspace.document
        aside = self._workspace.set_aside
        if work is not self.work:
            self.work.left = weakref.ref(before)
            is_plain = not (self.work.project or self.work.is_recovered)
            if is_plain and before is not aside and _has_data_of(before, document):
                self._unsaved.pop(self.work, None)  # Its data lives on in `document`.
        self.work, self._document = work, document
        self._works.put(document, work)
        # A lesson's scene only borrows the table of the work that is set aside.
        is_borrowed = (
            aside is not None and work is not self.own[0] and _has_data_of(document, aside)
        )
        if not is_borrowed and self._is_unsaved(work, document):
            self._unsaved[work] = document
        else:
            self._unsaved.pop(work, None)
        self.changed.emit()

    def _is_unsaved(self, work: Work, document: Document) -> bool:
        if work.project or work.is_recovered:
            return document != work.saved()
        table = document.table
        return table is not None and document.columns.excluded not in (self._kept.get(table) or ())


def _displaces_table(before: Document, after: Document) -> bool:
    """Whether an edited sample has taken the place of a table that was kept within reach."""
    is_adopted = before.is_generated and not after.is_generated
    return is_adopted and before.table is not None and before.table is not after.table


def _has_data_of(document: Document, *others: Document) -> bool:
    data = document.table, document.columns.excluded
    return any(data == (other.table, other.columns.excluded) for other in others)
