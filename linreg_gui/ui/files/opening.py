"""Opens a project, a table or pasted text. Until it has been read, the current work stays."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication

from linreg_gui.engine.document import Document
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.source import with_table
from linreg_gui.engine.table import Ambiguous, NeedsOption, Question
from linreg_gui.storage.suffixes import PROJECT_SUFFIX, TABLE_SUFFIXES, is_project
from linreg_gui.storage.tables.options import AUTOMATIC, ReadOptions
from linreg_gui.ui.files.dialogs import choose_file
from linreg_gui.ui.files.drops import files_in
from linreg_gui.ui.files.home import add_recent
from linreg_gui.ui.files.ledger import Ledger, Work, stamp
from linreg_gui.ui.files.origin import Origin
from linreg_gui.ui.files.readings import cause, question_in_use
from linreg_gui.ui.files.saving import Saver, Then
from linreg_gui.ui.task import Task
from linreg_gui.ui.window import MainWindow

_TABLES = " ".join(f"*{suffix}" for suffix in TABLE_SUFFIXES)


class Opener:
    def __init__(self, window: MainWindow, ledger: Ledger, saver: Saver) -> None:
        self._window, self._ledger, self._saver = window, ledger, saver
        self._task = Task(window)
        self._previewer = window.workspace.workers.add()

    def choose(self) -> None:
        kinds = f"Tables and projects ({_TABLES} *{PROJECT_SUFFIX});;All files (*)"
        choose_file(self._window, kinds, self.open)

    def choose_with_options(self) -> None:
        kinds = f"Tables ({_TABLES});;All files (*)"
        choose_file(self._window, kinds, partial(self.open, show_options=True))

    def paste(self, *, show_options: bool = False) -> None:
        clipboard = QGuiApplication.clipboard()
        if files := files_in(clipboard.mimeData()):
            self.open_one_of(files, show_options=show_options)
        elif (text := clipboard.text()).strip():
            self.open(text, show_options=show_options)
        else:
            self._window.tabs.refuse("There is no table to paste. Copy its cells first.")

    def open_one_of(self, files: list[Path], *, show_options: bool = False) -> None:
        if len(files) == 1:
            self.open(files[0], show_options=show_options)
        else:
            self._window.tabs.refuse(f"Those are {len(files):,} files. Open one at a time.")

    def open(
        self, content: Path | str, options: ReadOptions = AUTOMATIC, *, show_options: bool = False
    ) -> None:
        """A file, or pasted text."""
        origin = Origin(content if isinstance(content, str) else content.absolute(), options)
        start = self._preview if show_options and not _is_project(origin) else self._read
        self._saver.before_replacing(partial(start, origin))

    def show(self, origin: Origin, document: Document, replaced: Then = lambda: None) -> None:
        """Put on screen what has been read from `origin`."""
        path = origin.path
        work = Work(path, stamp(path)) if path and is_project(path) else Work(source=path)
        self._ledger.begin(work, document, on_disk=path is not None)
        replaced()
        if path:
            add_recent(path)

    def _read(self, origin: Origin, replaced: Then) -> None:
        current = self._window.workspace.own_document

        def read(progress: Callable[[float], None]) -> Document:
            if origin.path and is_project(origin.path):
                from linreg_gui.storage.project import load_project

                return load_project(origin.path, progress, origin.options)
            document = with_table(current, origin.read(progress))
            if question := question_in_use(document):
                raise Ambiguous(question)
            return document

        def refused(error: InputError) -> None:
            if isinstance(error, Ambiguous):
                self._preview(origin, replaced, error.question)
                return
            message = cause(error)
            if isinstance(error, NeedsOption):
                message += f" Try File > {'Open' if origin.path else 'Paste'} with options."
            failure = f"“{origin.name}” was not opened" if origin.path else "Nothing was pasted"
            self._window.tabs.refuse(message if origin.name in message else f"{failure}. {message}")

        self._task.start(
            f"Reading {origin.name}", read, partial(self.show, origin, replaced=replaced), refused
        )

    def _preview(self, origin: Origin, replaced: Then, question: Question | None = None) -> None:
        from linreg_gui.ui.files.preview import PreviewDialog  # Most files never need it.

        self._task.cancel()
        chosen = partial(self._read, replaced=replaced)
        PreviewDialog(self._window, self._previewer, origin, question, chosen).open()


def _is_project(origin: Origin) -> bool:
    return origin.path is not None and is_project(origin.path)
