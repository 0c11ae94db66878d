"""Keeps a private copy of unsaved work, and offers it back after a crash.

Each running app has a folder of its own, and holds the lock beside it until it ends.
"""

import json
import secrets
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication

from linreg_gui.engine.document import Document
from linreg_gui.engine.messages import InputError
from linreg_gui.storage.suffixes import PROJECT_SUFFIX
from linreg_gui.ui.files.dialogs import ask
from linreg_gui.ui.files.home import home
from linreg_gui.ui.files.ledger import Ledger, Work
from linreg_gui.ui.task import Task
from linreg_gui.ui.window import MainWindow

_LEAST_PAUSE_MILLISECONDS = 1000
_PAUSE_PER_WRITING = 10  # So that a large table does not keep the disk busy.


class Recovery(QObject):
    def __init__(self, window: MainWindow, ledger: Ledger) -> None:
        super().__init__(window)
        self._window, self._ledger = window, ledger
        self._root = home() / "recovery"
        self._folder = self._root / secrets.token_hex(8)
        self._lock = _lock_of(self._folder)
        self._copies: dict[Work, Path] = {}
        self._written: dict[Work, Document] = {}
        self._claimed: dict[Path, QLockFile] = {}  # The folders of apps that crashed.
        self._has_warned = False
        self._worker, self._task = window.workspace.workers.add(), Task(window)
        self._timer = QTimer(self, singleShot=True, interval=_LEAST_PAUSE_MILLISECONDS)
        self._timer.timeout.connect(self.write)
        ledger.changed.connect(self._schedule)
        window.closed.connect(self._close, Qt.ConnectionType.SingleShotConnection)

    def write(self) -> None:
        """Bring the copies up to date, off the GUI thread."""
        if self._worker.busy:
            self._timer.start()
            return
        unsaved, started = self._ledger.unsaved(), time.perf_counter()

        def done(_: None) -> None:
            pause = round(1000 * _PAUSE_PER_WRITING * (time.perf_counter() - started))
            self._timer.setInterval(max(_LEAST_PAUSE_MILLISECONDS, pause))

        self._worker.submit(lambda: map(self._copy, [unsaved]), done, self._warn)

    def offer(self) -> None:
        """Ask about each piece of work that a crash left behind."""
        self._offer(iter(self._claim()))

    def _schedule(self) -> None:
        if not self._timer.isActive() and (self._copies or self._ledger.unsaved()):
            self._timer.start()

    def _copy(self, unsaved: dict[Work, Document]) -> None:
        for work, document in unsaved.items():
            if self._written.get(work) is not document:
                from linreg_gui.storage.atomic import replacing
                from linreg_gui.storage.project import save_project

                path = self._place(work)
                about = {
                    "name": work.name(document),
                    "project": str(work.project or ""),
                    "stamp": work.stamp,
                }
                with replacing(_note(path), private=True) as draft:
                    draft.write_text(json.dumps(about), "ascii")
                save_project(document, path, private=True)
                self._written[work] = document
        # Only now: the data of one work may have passed to another.
        for work in self._copies.keys() - unsaved.keys():
            _remove(self._copies.pop(work))
            self._written.pop(work, None)

    def _place(self, work: Work) -> Path:
        with suppress(OSError):
            self._root.mkdir(0o700, exist_ok=True)
            # The lock comes first, or another app could take the folder for a crashed one's.
            if self._lock.isLocked() or self._lock.tryLock(0):
                self._folder.mkdir(0o700, exist_ok=True)
        return self._copies.setdefault(
            work, self._folder / f"{secrets.token_hex(4)}{PROJECT_SUFFIX}"
        )

    def _warn(self, _: InputError) -> None:
        if not self._has_warned:
            self._has_warned = True
            self._window.tabs.refuse(
                f"No recovery copy could be written in {self._root}. Save your work to keep it."
            )

    def _claim(self) -> list[Path]:
        """The copies in folders that no running app holds, oldest first."""
        found: list[tuple[float, Path]] = []
        with suppress(OSError):
            for folder in self._root.iterdir():
                lock = _lock_of(folder)
                if folder.is_dir() and folder != self._folder and lock.tryLock(0):
                    self._claimed[folder] = lock
                    found += [
                        (path.stat().st_mtime, path) for path in folder.glob(f"*{PROJECT_SUFFIX}")
                    ]
        return [path for _, path in sorted(found)]

    def _offer(self, paths: Iterator[Path]) -> None:
        if self._window.workspace.workers.busy or QApplication.activeModalWidget():
            # A file that the app was started with comes first, or it would replace this work.
            QTimer.singleShot(50, self, lambda: self._offer(paths))
            return
        path = next(paths, None)
        if path is None:
            return
        name, work, when = _described(path)
        go_on = partial(self._offer, paths)

        def discard() -> None:
            _remove(path)
            go_on()

        ask(
            self._window,
            f"Recover “{name}”?",
            f"Regression Lab stopped before this work was saved. It kept a copy{when}.",
            {"Recover": partial(self._recover, path, work, go_on), "Discard": discard},
            "Ask next time",
            go_on,
        )

    def _recover(self, path: Path, work: Work, go_on: Callable[[], None]) -> None:
        from linreg_gui.storage.project import load_project

        def done(document: Document) -> None:
            # The copy stays where it is until the work is saved or given up.
            self._worker.join()
            self._copies[work], self._written[work] = path, document
            self._ledger.begin(work, document, on_disk=False)
            go_on()

        def refused(error: InputError) -> None:
            self._window.tabs.refuse(f"That work could not be recovered. {error}")
            go_on()

        self._task.start("Recovering", partial(load_project, path), done, refused)

    def _close(self) -> None:
        """Work is still unsaved here only if the app was stopped without a chance to ask."""
        self._timer.stop()
        with suppress(InputError):
            self._copy(self._ledger.unsaved())
        for folder, lock in {self._folder: self._lock, **self._claimed}.items():
            with suppress(OSError):
                if not any(path.suffix == PROJECT_SUFFIX for path in folder.iterdir()):
                    shutil.rmtree(folder)
            lock.unlock()


def _lock_of(folder: Path) -> QLockFile:
    lock = QLockFile(f"{folder}.lock")
    lock.setStaleLockTime(0)  # Stale only once its process has gone, however old it is.
    return lock


def _note(path: Path) -> Path:
    return path.with_suffix(".json")


def _remove(path: Path) -> None:
    for each in (path, _note(path)):
        with suppress(OSError):
            each.unlink()


def _described(path: Path) -> tuple[str, Work, str]:
    """The work's name, the work, and when the copy was made."""
    try:
        about = json.loads(_note(path).read_bytes())
        project = Path(about["project"]) if about["project"] else None
        work = Work(project, about["stamp"], is_recovered=True)
        when = datetime.fromtimestamp(path.stat().st_mtime)
        return about["name"] or "Untitled", work, f" at {when:%H:%M} on {when.day} {when:%B}"
    except (OSError, ValueError, LookupError, TypeError):
        return "Untitled", Work(is_recovered=True), ""
