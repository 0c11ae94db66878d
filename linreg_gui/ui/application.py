"""Starts Qt, opens the window, and ends with the right exit status."""

import gc
import signal
import sys
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent, QEventLoop, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from linreg_gui import __version__
from linreg_gui.engine.document import Document
from linreg_gui.engine.messages import InputError
from linreg_gui.storage.tables.options import AUTOMATIC, ReadOptions
from linreg_gui.ui.commands import add_commands
from linreg_gui.ui.files.desk import Desk
from linreg_gui.ui.files.faults import FaultLog
from linreg_gui.ui.files.home import recalled, recalled_size, remember
from linreg_gui.ui.files.origin import Origin
from linreg_gui.ui.files.recovery import Recovery
from linreg_gui.ui.theme import RESOURCES, apply_theme, theme
from linreg_gui.ui.views import TABS
from linreg_gui.ui.window import TITLE, MainWindow

_SIZE, _SCREENSHOT_SIZE = QSize(1440, 900), QSize(1280, 720)
_TITLE_BAR = 40


def make_window(document: Document, view: str = "overview") -> MainWindow:
    window = MainWindow(document, view)
    add_commands(window)
    return window


class Application(QApplication):
    file_opened = Signal(object)  # macOS sends a double-clicked file this way, not as an argument.

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_opened.emit(Path(event.file()))
            return True
        return super().event(event)


def make_application() -> Application:
    app = Application(sys.argv[:1])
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
    *,
    options: ReadOptions = AUTOMATIC,
    unread: bool = False,
) -> int:
    """`document` was read from `file` with `options`.

    If `file` is still `unread`, the window opens on `document`, and then reads it.
    """
    if view and view.lower() not in TABS:
        raise InputError(f"There is no view “{view.lower()}”. The views are: {', '.join(TABS)}.")
    app = make_application()
    if screenshot is None:
        view, colours = view or recalled("view"), colours or recalled("colours")
    system_is_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    app.setFont(theme().font())
    window = make_window(document, view.lower() if view and view.lower() in TABS else "overview")
    # Styled first, each widget would be styled again at every change of parent.
    apply_theme(dark=colours == "dark" if colours else system_is_dark)
    try:
        if screenshot is not None:
            return _take_picture(app, window, screenshot)
        _attend(app, window)
        opener = Desk.of(window).opener
        if file and unread:
            opener.open(file, options)
        elif file:
            opener.show(Origin(file.absolute(), options), document)
        gc.freeze()  # What start-up made lives for good; looking through it again would only stall.
        return app.exec()
    finally:
        window.close_guards.clear()
        window.close()


def _attend(app: Application, window: MainWindow) -> None:
    """Show the window to a user: as it was left, and with a net under their work."""
    desk, log, was_dark = Desk.of(window), FaultLog(), theme().dark
    recovery = Recovery(window, desk.ledger)

    def report(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        sys.__excepthook__(kind, error, trace)
        message = log.report(error)
        recovery.write()
        window.tabs.refuse(message)

    def remember_layout() -> None:
        is_large = window.isMaximized() or window.isFullScreen()
        remember(
            view=window.tabs.name,
            size=window.normalGeometry().size() if is_large else window.size(),
            state="maximised" if window.isMaximized() else "",
        )
        if theme().dark != was_dark:  # Until the user chooses, the colours follow the system's.
            remember(colours="dark" if theme().dark else "light")

    sys.excepthook = report
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda number, _: app.exit(128 + number))
    window.closed.connect(remember_layout, Qt.ConnectionType.SingleShotConnection)
    app.file_opened.connect(desk.opener.open)
    wanted, room = recalled_size() or _SIZE, app.primaryScreen().availableSize()
    window.resize(wanted.boundedTo(room))
    # On a small screen the title bar would else push the status line off the bottom.
    if recalled("state") == "maximised" or wanted.height() + _TITLE_BAR > room.height():
        window.setWindowState(Qt.WindowState.WindowMaximized)
    window.show()
    QTimer.singleShot(0, recovery, recovery.offer)


def _collect_garbage() -> None:
    _, young, old = gc.get_count()
    gc.collect(2 if old >= 10 else 1 if young >= 10 else 0)


def _take_picture(app: QApplication, window: MainWindow, path: Path) -> int:
    failures: list[BaseException] = []

    def report(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        failures.append(error)
        sys.__excepthook__(kind, error, trace)

    sys.excepthook = report
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window.resize(_SCREENSHOT_SIZE)
    window.show()
    gc.freeze()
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
    return 1 if failures else 0
