"""The Table view, worked through its cells, keys and buttons."""

import numpy as np
import pytest
import statsmodels.api as sm
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from linreg_gui.engine.summaries.answer import answer_at
from tests.engine.test_edits import untidy
from tests.ui.driver import LEFT, PLAIN, number
from tests.ui.test_diagnostics import dots

KEYS = Qt.KeyboardModifier


@pytest.fixture
def table(launch):
    return launch(untidy(runs=20), "table")


def texts(app, place):
    rows = app.view.grid.rows
    return [rows.index(place, column).data() for column in range(rows.columnCount())]


def click(app, place, column=0, keys=PLAIN):
    grid = app.view.grid
    QTest.mouseClick(
        grid.viewport(), LEFT, keys, grid.visualRect(grid.rows.index(place, column)).center()
    )
    app.settle()


def enter(app, place, column, text, opener=Qt.Key.Key_Return):
    click(app, place, column)
    QTest.keyClick(app.view.grid, opener)
    (editor,) = (each for each in app.view.grid.findChildren(QLineEdit) if each.isVisible())
    app.type_in(editor, text)


def test_a_row_without_y_is_predicted_and_says_why_it_is_skipped(table):
    data = table.analysis.fit.data
    fit = sm.OLS(data.y, sm.add_constant(data.x)).fit()
    low, high = fit.get_prediction([[1, 5]]).conf_int(obs=True, alpha=0.2)[0]
    *own, fitted, residual, p10, _, p90, note = texts(table, 4)
    assert (own, residual, note) == (["2024-02-10", "oak", "5", ""], "", "skipped: cost is empty")
    expected = [fit.predict([1, 5])[0], low, high]
    assert [number(each) for each in (fitted, p10, p90)] == pytest.approx(expected, abs=0.01)
    assert number(texts(table, 0)[5]) == pytest.approx(fit.resid[0], abs=0.001)


def test_repeated_experiments_give_the_cards_answer(launch):
    app = launch(view="table", split=True)
    card = answer_at(app.analysis, app.analysis.source.data.x[3]).quoted.new_observation
    assert [number(text) for text in texts(app, 3)[4:7]] == pytest.approx(card.cases, abs=0.05)
    app.choose_in(app.view.lists, "Held out (10)")
    assert {texts(app, place)[-1] for place in range(10)} == {"held out to test the fit"}


def test_skipped_rows_can_be_listed_and_mended(table):
    table.choose_in(table.view.lists, "Skipped (3)")
    assert texts(table, 0)[3] == "tbd"
    assert texts(table, 2)[-1].startswith("skipped")
    enter(table, 0, 3, "21", Qt.Key.Key_2)
    assert table.analysis.fit.data.y[1] == 21
    assert table.view.lists.currentText() == "Skipped (2)"


def test_a_bad_entry_gets_a_message_and_changes_nothing(table):
    before = table.document
    enter(table, 0, 2, "<b>ten")
    assert table.document is before
    assert table.view.message.text() == "“<b>ten” is not a number."


def test_the_cell_that_prevents_a_fit_can_be_mended(launch):
    app = launch(untidy(log_y=True, runs=20), "table")
    enter(app, 0, 3, "-1")
    assert app.analysis is None
    assert texts(app, 0) == ["2024-01-01", "oak", "1", "−1", ""]
    enter(app, 0, 3, "12")
    assert app.analysis.fit.data.y[0] == 12
    assert len(texts(app, 0)) == 10


def test_rows_are_added_excluded_and_deleted_and_all_can_be_undone(table):
    before = table.document
    table.press("Add a row")
    assert table.view.grid.currentIndex().row() == 7
    enter(table, 7, 2, "8")
    enter(table, 7, 3, "80")
    click(table, 0)
    table.press("Exclude")
    assert texts(table, 0)[-1] == "excluded by you"
    click(table, 2)
    click(table, 3, keys=KEYS.ShiftModifier)
    table.key(Qt.Key.Key_Delete)
    assert table.analysis.fit.data.y.tolist() == [62, 70, 80]
    for _ in range(5):
        table.command("undo")
    assert table.document is before


def test_the_selection_is_shared_with_the_plot(launch):
    app = launch(view="table", points=200, runs=20)
    click(app, 1)
    click(app, 4, keys=KEYS.ControlModifier)
    plot, data = app.show("overview").fit.plot, app.analysis.source.data
    assert dots(plot, "ring") == [(data.x[row, 0], data.y[row]) for row in (1, 4)]
    row = 100 + int(data.y[100:].argmax())
    app.click_plot(plot, data.x[row, 0], data.y[row])
    assert row in app.show("table").grid.in_sight()


def test_copied_rows_are_in_full_precision_and_text_stays_text(table):
    enter(table, 0, 1, "=1+1")
    QTest.keyClick(table.view.grid, Qt.Key.Key_C, KEYS.ControlModifier)
    table.settle()
    headings, cells = (line.split("\t") for line in QGuiApplication.clipboard().text().splitlines())
    copied, data = dict(zip(headings, cells, strict=True)), table.analysis.fit.data
    assert (copied["Line"], copied["kind"]) == ("2", "'=1+1")
    assert float(copied["Fitted"]) == pytest.approx(
        np.polyfit(data.x[:, 0], data.y, 1).sum(), 1e-12
    )


def test_a_large_table_is_selected_whole_and_edited_off_the_gui_thread(launch):
    app = launch(view="table", points=150_000, runs=1)
    QTest.keyClick(app.view.grid, Qt.Key.Key_A, KEYS.ControlModifier)
    assert len(app.workspace.selected) == 150_000
    app.press("Copy")
    assert "at most" in app.view.message.text()
    click(app, 0, keys=KEYS.ControlModifier)
    app.press("Delete")
    assert app.document.table.lines.tolist() == [1]
