from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from linreg_gui.ui.panels.controls import Control
from linreg_gui.ui.theme import theme
from tests.ui.teaching.reader import DOWN, F9, UP, begin, present


def controls(app):
    return {each.name for each in app.window.sidebar.findChildren(Control) if each.isVisible()}


def test_present_and_escape(app):
    window, everything = app.window, controls(app)
    app.command("present")
    assert (window.isFullScreen(), theme().scale) == (True, 1.35)
    assert {"noise", "degree"} < controls(app) < everything
    app.control("noise").field.setFocus()
    app.key(Qt.Key.Key_Escape)  # The field's own.
    assert window.isFullScreen()
    app.key(Qt.Key.Key_Escape)
    assert (window.isFullScreen(), theme().scale, controls(app)) == (False, 1, everything)
    assert not window.bar.buttons["present"].isChecked()


def test_the_remote_turns_pages_whatever_has_the_focus(app):
    tutor, strip = begin(app, "normal-equation")
    noise = app.control("noise")
    holders = [noise.slider, noise.field, app.control("solver").dropdown, app.view.fit.plot]
    for page, holder in enumerate([*holders, app.window.tabs.bar, strip.leave], 1):
        holder.setFocus()
        app.key(DOWN)
        assert (tutor.page, tutor.has_strayed) == (page, False)
    for holder in app.show("table").findChildren(QWidget):
        if holder.inherits("QTableView") and holder.isVisible():
            holder.setFocus()
    app.key(UP)
    assert tutor.page == 5


def test_without_a_lesson_the_remote_turns_views_and_reset_goes_back(app):
    app.type("noise", "9")
    start = app.document
    present(app)
    assert app.window.sidebar.verticalScrollBar().maximum() == 0
    for _ in range(2):
        app.slide("points", 0.9)
        app.key(DOWN)
        assert app.window.tabs.name == "coefficients"
        app.key(F9)
        assert (app.document, app.window.tabs.name) == (start, "overview")
    app.command("parabola")
    app.slide("degree", 0.5)
    app.key(F9)
    assert (app.document.recipe.noise, app.document.model.degree) == (0.5, 1)


def test_a_step_unfolds_the_controls_that_it_needs(app):
    begin(app, "outliers")
    assert "outliers" not in controls(app)
    for _ in range(4):
        app.key(DOWN)
    assert {"outliers", "truth", "degree"} < controls(app)


def test_a_presented_step_shows_its_own_controls(app):
    _, strip = begin(app, "intercept")
    present(app)
    assert controls(app) == {"truth", "intercept"}
    app.click(strip.leave)
    assert "degree" in controls(app)
    assert app.window.tabs.bar.isVisible()
