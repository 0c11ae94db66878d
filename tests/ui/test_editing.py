"""Editing points on the plot of the fit."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.ui.driver import LEFT, PLAIN
from tests.ui.test_diagnostics import dots, example

SHIFT = Qt.KeyboardModifier.ShiftModifier


def point(app, row):
    data = app.analysis.source.data
    return data.x[row, 0], data.y[row]


def highest(app):
    return int(app.analysis.source.data.y.argmax())


def test_the_fit_follows_a_dragged_point_and_one_undo_takes_it_all_back(app):
    plot, before, row = app.view.fit.plot, app.document, highest(app)
    window, start, slopes = plot.shown_window, point(app, row), []
    app.workspace.results_changed.connect(lambda: slopes.append(app.analysis.fit.coefficients[1]))
    app.drag_plot(plot, start, (2.5, 60), (3.5, -40))
    data = app.analysis.source.data
    assert data.x[row, 0] == pytest.approx(3.5, abs=0.02)
    assert data.y[row] < -35
    assert slopes[-1] == pytest.approx(np.polyfit(data.x[:, 0], data.y, 1)[0])
    assert len(set(slopes)) == 2
    assert (app.document.table.name, app.document.model) == ("Edited sample", before.model)
    assert plot.shown_window == window
    assert len(app.view.fit.scene.lines) > 0
    app.command("undo")
    assert app.document is before


def test_an_upright_drag_keeps_x_exactly_and_a_slip_only_selects(app):
    plot, row = app.view.fit.plot, highest(app)
    x, y = point(app, row)
    app.drag_plot(plot, (x, y), (x + 0.01, y - 1))
    assert app.document.is_generated
    assert app.workspace.selected.tolist() == [row]
    app.drag_plot(plot, (x, y), (x + 0.01, 50))
    assert point(app, row) == (x, pytest.approx(50, abs=1))


def test_a_double_click_adds_a_point_and_delete_removes_it(app):
    plot = app.view.fit.plot
    window = plot.shown_window
    QTest.mouseDClick(plot.viewport(), LEFT, PLAIN, app.pixel(plot, 4.5, 60))
    app.settle()
    assert point(app, 50) == pytest.approx((4.5, 60), abs=1)
    assert plot.shown_window == window
    app.key(Qt.Key.Key_Delete)
    assert (len(app.analysis.source.data), len(app.workspace.selected)) == (50, 0)


def test_an_excluded_row_stays_in_sight_and_can_be_restored_from_there(launch):
    app = launch(example("anscombe-3"))
    plot = app.view.fit.plot
    app.click_plot(plot, 13, 12.74)
    app.command("exclude_rows")
    assert app.analysis.fit.coefficients[1] == pytest.approx(0.345, abs=0.001)
    app.command("select_none")
    ((x, y),) = dots(plot, "cross")
    assert x == 13
    assert 9 < y < plot.shown_window[1][1]
    app.click_plot(plot, x, y)
    app.command("restore_rows")
    assert app.analysis.fit.coefficients[1] == pytest.approx(0.5, abs=0.001)
    assert not dots(plot, "cross")


def test_shift_adds_to_the_selection_and_a_new_sample_ends_it(app):
    plot, data, row = app.view.fit.plot, app.analysis.source.data, highest(app)
    app.drag_plot(plot, (-0.1, 70), (0.45, -45), modifiers=SHIFT)
    app.click_plot(plot, *point(app, row), SHIFT)
    app.click_plot(plot, *point(app, 3), SHIFT)
    expected = sorted({*np.flatnonzero(data.x[:, 0] < 0.45), row} - {3})
    assert app.workspace.selected.tolist() == expected
    assert len(dots(plot, "ring")) == len(expected)
    app.command("new_sample")
    assert not dots(plot, "ring")
    assert app.document.is_generated


def test_adjusted_points_can_be_selected_but_not_moved(launch):
    app = launch(example("longley"))
    plot, before = app.view.fit.plot, app.document
    x, y = dots(plot)[0]
    app.click_plot(plot, x, y)
    assert app.workspace.selected.tolist() == [0]
    app.drag_plot(plot, (x, y), (x + 5, y))
    QTest.mouseDClick(plot.viewport(), LEFT, PLAIN, app.pixel(plot, 110, y))
    assert app.document is before
    assert "Table view" in app.view.fit.points.hint.text()


def test_among_crowded_points_the_cursor_still_comes_first(launch):
    app = launch(points=2000, runs=20, cursor=2)
    app.drag_plot(app.view.fit.plot, (2, 10), (3, 10))
    assert app.document.is_generated
    assert app.analysis.cursor[0] == pytest.approx(3, abs=0.02)


def test_deleting_every_row_is_refused(app):
    app.workspace.select(np.arange(50))
    app.command("delete_rows")
    assert app.document.is_generated
    assert "every row" in app.notices[0]
