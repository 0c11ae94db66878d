"""Takes lessons in the real window."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

from linreg_gui.ui.teaching.presenter import Presenter

DOWN, UP, F5, F9 = Qt.Key.Key_PageDown, Qt.Key.Key_PageUp, Qt.Key.Key_F5, Qt.Key.Key_F9


def begin(app, name):
    app.command(f"lesson_{name}")
    presenter = app.window.findChild(Presenter)
    return presenter.tutor, presenter.strip


def open_own(app, monkeypatch, path, text):
    path.write_text(text, "utf-8")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
    app.command("open_lesson")
    return app.window.findChild(Presenter)


def present(app):
    """On a projector's 1280x720, whatever the size of the screen that the tests have."""
    app.key(F5)
    app.window.resize(1280, 720)
    app.settle()
