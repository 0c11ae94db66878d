"""Starts Qt, opens the window, and ends with the right exit status."""

import gc
import signal
import sys
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEventLoop, QSize, Qt, QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from linreg_gui import __version__
from linreg_gui.engine.document import Document
from linreg_gui.engine.messages import InputError
from linreg_gui.ui.commands import add_commands
from linreg_gui.ui.theme import RESOURCES, apply_theme
from linreg_gui.ui.views import TABS
from linreg_gui.ui.window import TITLE, MainWindow

_SIZE, _SCREENSHOT_SIZE = QSize(1440, 900), QSize(1280, 720)


def make_window(document: Document, view: str = "overview") -> MainWindow:
    window = MainWindow(document, view)
    add_commands(window)
    return window


def make_application() -> QApplication:
    app = QApplication(sys.argv[:1])
    app.setApplicationName(TITLE)
    app.setApplicationVersion(__version__)
    app.setWindowIcon(QIcon(str(RESOURCES / "icons" / "app.svg")))
    # The GUI thread needs the interpreter many times in a frame, and waits this long each time.
    sys.setswitchinterval(0.0005)
    # Left alone, the cycle collector runs on any thread, and would destroy widgets there.
    gc.disable()
    collector = QTimer(app, interval=250)
    collector.timeout.connect(_collect_garbage)
    collector.start()
    return app


def run_window(
    document: Document,
    view: str | None,
    colours: str | None,
    screenshot: Path | None,
    file: Path | None,
) -> int:
    view = (view or "overview").lower()
    if view not in TABS:
        raise InputError(f"There is no view “{view}”. The views are: {', '.join(TABS)}.")
    app = make_application()
    system_is_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    apply_theme(dark=colours == "dark" if colours else system_is_dark)
    window = make_window(document, view)
    failures: list[BaseException] = []

    def report(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        failures.append(error)
        sys.__excepthook__(kind, error, trace)
        window.tabs.refuse(
            f"Something went wrong inside the app ({error}). Your work is unchanged."
        )

    sys.excepthook = report
    signal.signal(signal.SIGINT, lambda *_: app.exit(130))
    room = app.primaryScreen().availableSize()
    window.resize(_SCREENSHOT_SIZE if screenshot else _SIZE.boundedTo(room))
    window.show()
    gc.freeze()  # What start-up made lives for good; looking through it again would only stall.
    try:
        if screenshot is None:
            return app.exec()
        _save_picture(app, window, screenshot)
        return 1 if failures else 0
    finally:
        window.close_guards.clear()
        window.close()


def _collect_garbage() -> None:
    _, young, old = gc.get_count()
    gc.collect(2 if old >= 10 else 1 if young >= 10 else 0)


def _save_picture(app: QApplication, window: MainWindow, path: Path) -> None:
    loop = QEventLoop()
    window.workspace.workers.settled.connect(loop.quit)
    while True:
        app.processEvents()
        if not window.workspace.workers.busy:
            break
        loop.exec()
    if window.workspace.problem is not None:
        raise window.workspace.problem
    if not window.grab().save(str(path), "PNG"):
        raise InputError(f"The picture could not be written to {path}.")
