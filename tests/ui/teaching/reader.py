"""Takes lessons in the real window."""

from PySide6.QtCore import Qt

from linreg_gui.ui.teaching.presenter import Presenter
from tests.ui.files.user import open_file

DOWN, UP, F5, F9 = Qt.Key.Key_PageDown, Qt.Key.Key_PageUp, Qt.Key.Key_F5, Qt.Key.Key_F9


def begin(app, name):
    app.command(f"lesson_{name}")
    presenter = app.window.findChild(Presenter)
    return presenter.tutor, presenter.strip


def open_own(app, path, text):
    open_file(app, path, text, "open_lesson")
    return app.window.findChild(Presenter)


def present(app):
    """On a projector's 1280x720, whatever the size of the screen that the tests have."""
    app.key(F5)
    app.window.resize(1280, 720)
    app.settle()
