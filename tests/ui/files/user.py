"""Answers the window's dialogs as a user would."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLabel, QLineEdit

CLEAN = "dose,effect\n1,3.5\n2,5.5\n3,7.5\n4,9.5\n5,11.5\n"  # 1.5 + 2x
PASTED = "a\tb\n1\t10\n2\t13\n3\t16\n4\t19\n"  # 7 + 3x


def dialog(app):
    """The one on show, or None."""
    shown = [each for each in app.window.findChildren(QDialog) if each.isVisible()]
    assert len(shown) <= 1
    return shown[0] if shown else None


def words(widget):
    return " ".join(each.text() for each in widget.findChildren(QLabel) if each.isVisible())


def name_file(app, path):
    chooser = dialog(app)
    assert isinstance(chooser, QFileDialog)
    field = chooser.findChild(QLineEdit)
    field.setText(str(path))
    QTest.keyClick(field, Qt.Key.Key_Return)
    app.acted()


def open_file(app, path, text=None, command="open"):
    if text is not None:
        path.write_text(text, "utf-8")
    app.command(command)
    name_file(app, path)
    return path


def paste(app, text=PASTED):
    QApplication.clipboard().setText(text)
    app.command("paste")


def save_as(app, path):
    app.command("save_as")
    name_file(app, path)
    return path


def close(app):
    """Whether the window went."""
    app.window.close()
    app.settle()
    return not app.window.isVisible()


def coefficients(app):
    return app.analysis.fit.coefficients.tolist()
