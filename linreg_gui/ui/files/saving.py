"""Save, Save as, and asking about unsaved work before it is lost."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QLineEdit

from linreg_gui.engine.document import Document
from linreg_gui.engine.messages import InputError
from linreg_gui.storage.suffixes import PROJECT_SUFFIX, is_project
from linreg_gui.ui.files.chore import Chore
from linreg_gui.ui.files.dialogs import ask, choose_file
from linreg_gui.ui.files.home import add_recent
from linreg_gui.ui.files.ledger import Ledger, Work, stamp
from linreg_gui.ui.window import MainWindow

Then = Callable[[], object]


class Saver:
    def __init__(self, window: MainWindow, ledger: Ledger) -> None:
        self._window, self._ledger = window, ledger
        self._chore = Chore(window)
        self._given_up: set[Work] = set()  # In the questions of one attempt to close.
        self._is_answered = False
        window.close_guards.append(self._may_close)
        window.closed.connect(self._closed)

    def save(self, then: Then = lambda: None, *, rename: bool = False) -> None:
        """`then` follows only if it was saved."""

        def start() -> None:
            work, document = self._ledger.own
            (self._save_as if rename else self._save)(work, document, then)

        self._finish_typing()
        self._chore.when_idle(start)

    def before_replacing(self, then: Callable[[Then], object]) -> None:
        """`then` is given a function to call once the work on screen has been replaced."""

        def check() -> None:
            work, document = self._ledger.own
            if not self._ledger.is_modified:
                then(lambda: None)
                return

            def give_up() -> None:
                # What was edited while the other file was being read has not been given up.
                if self._ledger.unsaved().get(work) is document:
                    self._ledger.discard(work)

            self._ask(work, document, partial(then, lambda: None), partial(then, give_up))

        self._finish_typing()
        self._chore.when_idle(check)

    def _may_close(self) -> bool:
        if self._chore.busy:
            self._chore.when_idle(self._window.close)
            return False
        self._finish_typing()
        if not self._is_answered:
            self._given_up.clear()
        for work, document in self._ledger.unsaved().items():
            if work not in self._given_up:
                self._ask(work, document, self._close, partial(self._give_up, work))
                return False
        return True

    def _closed(self) -> None:
        if self._may_close in self._window.close_guards:  # Or else nobody was asked.
            while unsaved := self._ledger.unsaved():
                self._ledger.discard(next(iter(unsaved)))

    def _finish_typing(self) -> None:
        """A field hands over its text when it loses the focus."""
        field = self._window.focusWidget()
        if isinstance(field, QLineEdit) and field.isModified():
            self._window.setFocus()

    def _give_up(self, work: Work) -> None:
        self._given_up.add(work)
        self._close()

    def _close(self) -> None:
        def close() -> None:
            self._is_answered = True
            self._window.close()
            self._is_answered = False

        self._chore.when_idle(close)

    def _ask(self, work: Work, document: Document, saved: Then, unwanted: Then) -> None:
        name = work.name(document) or "Untitled"
        if work.project:
            question, detail = f"Save the changes to “{name}”?", "Otherwise they will be lost."
        else:
            question = f"Save “{name}” as a project?"
            detail = "Its data, as you have it now, is not in any file."
        save: Then = partial(self.save, saved)
        if work is not self._ledger.own[0]:
            detail = f"You worked on it earlier, and it is no longer on screen. {detail}"
            save = partial(self._save, work, document, saved)
        ask(self._window, question, detail, {"Save": save, "Don't save": unwanted})

    def _save(self, work: Work, document: Document, then: Then) -> None:
        if work.project is None:
            self._save_as(work, document, then)
        elif stamp(work.project) in (work.stamp, ""):
            self._write(work, document, then, work.project)
        else:
            detail = "It has been changed since you opened or saved it here."
            self._confirm(work, document, then, work.project, detail)

    def _save_as(self, work: Work, document: Document, then: Then) -> None:
        def chosen(path: Path) -> None:
            if is_project(path):  # The dialog has asked about replacing it.
                self._write(work, document, then, path)
            elif stamp(path := path.with_name(path.name + PROJECT_SUFFIX)):
                self._confirm(work, document, then, path, "There is a project of that name.")
            else:
                self._write(work, document, then, path)

        choose_file(
            self._window, f"Projects (*{PROJECT_SUFFIX})", chosen, _suggestion(work, document)
        )

    def _confirm(self, work: Work, document: Document, then: Then, path: Path, why: str) -> None:
        offered = {
            "Save as…": partial(self._save_as, work, document, then),
            "Replace": partial(self._write, work, document, then, path),
        }
        ask(self._window, f"Replace “{path.name}”?", why, offered)

    def _write(self, work: Work, document: Document, then: Then, path: Path) -> None:
        from linreg_gui.storage.project import save_project

        def done(_: None) -> None:
            self._ledger.note_saved(work, document, path)
            add_recent(path)
            self._window.status.say(f"Saved {path.name}")
            then()

        def refused(error: InputError) -> None:
            ask(
                self._window,
                f"“{path.name}” was not saved",
                f"{error} Your work is still open, and no file has changed.",
                {"Save as…": partial(self._save_as, work, document, then)},
            )

        self._chore.start(
            f"Saving {path.name}", partial(save_project, document, path), done, refused
        )


def _suggestion(work: Work, document: Document) -> Path:
    if file := work.project or work.source:
        return file.with_suffix(PROJECT_SUFFIX)
    name = "" if document.is_generated else work.name(document)
    return Path((" ".join(re.findall(r"[\w-]+", name))[:60] or "Untitled") + PROJECT_SUFFIX)
