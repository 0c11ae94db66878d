from importlib.metadata import version

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from linreg_gui.ui.about_dialog import AboutDialog
from linreg_gui.ui.widgets.text import Line


@pytest.fixture
def about(app):
    app.command("about")
    return app.window.findChild(AboutDialog)


def test_it_gives_the_versions_and_credits_the_data(about):
    lines = [line.text() for line in about.findChildren(Line)]
    assert f"Regression Lab {version('linreg-gui')}" in lines
    credits = about.text.toPlainText()
    assert f"NumPy {version('numpy')}" in credits
    assert "Keeling" in credits
    assert credits.count("Anscombe") == 1


@pytest.mark.parametrize(
    ("title", "words"),
    [
        ("Qt", "The Qt Company"),
        ("LGPL-3.0", "GNU LESSER GENERAL PUBLIC LICENSE"),
        ("GPL-3.0", "GNU GENERAL PUBLIC LICENSE"),
        ("Inter", "SIL OPEN FONT LICENSE"),
    ],
)
def test_it_shows_the_chosen_licence(app, about, title, words):
    app.choose_in(about.choice, title)
    assert words in about.text.toPlainText()


@pytest.mark.parametrize("way", ["button", "escape"])
def test_closing_leaves_nothing_behind(app, about, way):
    assert about.isVisible()
    if way == "button":
        app.press("Close")
    else:
        QTest.keyClick(about, Qt.Key.Key_Escape)
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert app.window.findChild(AboutDialog) is None
