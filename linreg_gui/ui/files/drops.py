"""Files that are dropped anywhere on the window."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QObject, Qt, QTimer
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QWidget


def files_in(data: QMimeData | None) -> list[Path]:
    return [Path(url.toLocalFile()) for url in (data.urls() if data else ()) if url.isLocalFile()]


class Drops(QObject):
    def __init__(self, window: QWidget, dropped: Callable[[list[Path]], object]) -> None:
        super().__init__(window)
        self._dropped = dropped
        window.setAcceptDrops(True)
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show and isinstance(watched, QWidget):
            # The system's window sees a drag before a field or a plot can take it for itself.
            watched.windowHandle().installEventFilter(self)
        elif isinstance(event, QDropEvent) and (files := files_in(event.mimeData())):
            # After a move, the file manager would delete the file.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            if event.type() == QEvent.Type.Drop:
                # The program that the file came from waits until this returns.
                QTimer.singleShot(0, self, lambda: self._dropped(files))
            return True
        return False
