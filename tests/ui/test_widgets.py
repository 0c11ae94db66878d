import numpy as np
import pytest
from PySide6.QtCore import QRectF, Qt
from PySide6.QtTest import QTest

from linreg_gui.ui.plots.frame import Frame


def test_typing_after_a_click_or_after_enter_replaces_the_number(app):
    app.key(Qt.Key.Key_Shift)  # Activates the window, so that a click can give the focus.
    field = app.control("noise").field
    app.click(field)
    for text in ("35", "7"):
        QTest.keyClicks(field, text)
        app.key(Qt.Key.Key_Return)
        assert app.document.recipe.noise == float(text)


def test_a_line_to_a_far_point_keeps_its_slope():
    frame = Frame(QRectF(0, 0, 100, 100), ((0, 100), (0, 100)))
    across, down = frame.polyline(np.array([-1e7, 1e8]), np.array([-3e7, 3e8]))
    assert np.abs([across, down]).max() <= 20_000
    assert 100 - down == pytest.approx(3 * across)


def test_a_selection_does_not_outlive_its_rows(app):
    points = app.view.fit.scene.train.cloud
    app.click_plot(app.view.fit.plot, points.x[45], points.y[45])
    assert len(app.workspace.selected) == 1
    app.type("points", "20")
    assert not app.window.bar.action("delete_rows").isEnabled()


def test_the_windows_shortcuts_work_from_a_field(app):
    app.type("noise", "5")
    app.key(Qt.Key.Key_K, Qt.KeyboardModifier.ControlModifier)
    assert app.document.pinned is not None
    assert app.control("noise").field.text() == "5"
