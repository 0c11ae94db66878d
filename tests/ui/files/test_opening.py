import threading
from datetime import datetime, timedelta

import numpy as np
import openpyxl
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from linreg_gui.engine.cancel import rest
from linreg_gui.engine.edits import add_row, delete_rows, set_cell
from linreg_gui.ui.files import origin
from linreg_gui.ui.files.readings import QuestionStrip
from linreg_gui.ui.views.table.sheet_grid import SheetGrid
from tests.storage.tables.contents import WORKBOOKS
from tests.ui.driver import LEFT
from tests.ui.files.user import (
    CLEAN,
    PASTED,
    close,
    coefficients,
    dialog,
    open_file,
    paste,
    save_as,
    words,
)

CONTROL = Qt.KeyboardModifier.ControlModifier
DOUBTFUL_X = "day,y\n01/02/2024,1\n01/03/2024,2\n01/04/2024,3\n01/05/2024,4\n"
DOUBTFUL_OTHER = 'x,price,y\n1,"1,286",5\n2,"2,286",8\n3,tbd,11\n4,"4,286",14\n5,"5,286",17\n'


def shown_rows(app):
    return [[cell.text for cell in cells] for cells in dialog(app).grid.rows()]


def test_a_clean_file_goes_straight_to_a_fit_and_does_not_nag(app, tmp_path):
    open_file(app, tmp_path / "trial.csv", CLEAN)
    assert dialog(app) is None
    assert coefficients(app) == pytest.approx([1.5, 2])
    app.type("degree", "2")
    assert app.window.windowTitle() == "trial.csv[*] — Regression Lab"
    assert not app.window.isWindowModified()
    assert close(app)


def test_a_refusal_names_the_file_and_keeps_the_work(app, tmp_path):
    before = app.document
    for name, text, cause in (
        ("empty.csv", "", "is empty"),
        ("words.csv", "a,b\nx,y\nz,w\n", "No column holds numbers"),
        ("picture.csv", "\0\1\2\3" * 99, "binary data, not a table. Try File > Open with"),
        ("broken.linreg", "x,y", "is damaged"),
    ):
        open_file(app, tmp_path / name, text)
        assert app.document is before
        assert name in app.notices[0]
        assert cause in app.notices[0]


def test_reading_shows_progress_and_can_be_cancelled(app, tmp_path, monkeypatch):
    threads = []

    def endless(path, options, progress):
        threads.append(threading.current_thread())
        progress(0.4)
        rest(60)

    monkeypatch.setattr(origin, "read_table", endless)
    before, app.patient = app.document, False
    open_file(app, tmp_path / "long.csv", CLEAN)
    app.wait_until(app.window.status.cancel.isVisible)
    assert app.window.status.task_progress.value() == 400
    app.press("Cancel")
    app.settle()
    assert app.document is before
    assert threads[0] is not threading.current_thread()


def test_a_file_dropped_on_a_field_or_a_plot_opens(app, tmp_path):
    for target in (app.control("noise").findChild(QLineEdit), app.view):
        (path := tmp_path / f"{type(target).__name__}.csv").write_text(CLEAN)
        data, at = QMimeData(), target.mapTo(app.window, target.rect().center())
        data.setUrls([QUrl.fromLocalFile(path)])
        actions = Qt.DropAction.MoveAction | Qt.DropAction.CopyAction
        for kind in (QDragEnterEvent, QDropEvent):
            event = kind(QPointF(at), actions, data, LEFT, Qt.KeyboardModifier.ShiftModifier)
            QApplication.sendEvent(app.window.windowHandle(), event)
            assert event.isAccepted()
            assert event.dropAction() == Qt.DropAction.CopyAction
        app.settle()
        assert app.document.table.name == path.name


def test_ctrl_v_pastes_a_table_except_in_a_field(app):
    QApplication.clipboard().setText("17")
    field = app.control("noise").findChild(QLineEdit)
    field.setFocus()
    field.selectAll()
    app.key(Qt.Key.Key_V, CONTROL)
    assert (field.text(), app.notices) == ("17", [])
    app.window.setFocus()
    QApplication.clipboard().setText(PASTED)
    app.key(Qt.Key.Key_V, CONTROL)
    assert coefficients(app) == pytest.approx([7, 3])


def test_pasting_nothing_says_so(app):
    paste(app, " ")
    assert "no table to paste" in app.notices[0]


def test_recent_files_are_listed_newest_first_and_open(app, launch, tmp_path):
    for name in ("a,&b.csv", "c.csv", "a,&b.csv"):
        open_file(app, tmp_path / name, CLEAN)
    other = launch()
    for _ in range(2):
        other.pick(other.window.bar.menus["File"], "Open recent", "c.csv")
    assert other.document.table.name == "c.csv"
    listed = [each.text() for each in other.window.bar.action("open_recent").menu().actions()]
    assert listed == ["c.csv", "a,&&b.csv", "", "Clear the list"]


@pytest.mark.parametrize(
    ("reading", "second"),
    [
        ("1 February (day first)", datetime(2024, 3, 1)),
        ("2 January (month first)", datetime(2024, 1, 3)),
    ],
)
def test_an_ambiguous_file_asks_first(app, tmp_path, reading, second):
    before = app.document
    open_file(app, tmp_path / "days.csv", DOUBTFUL_X)
    assert app.document is before
    assert "could be 1 February or 2 January" in words(dialog(app))
    assert "--" not in words(dialog(app))
    assert shown_rows(app)[1] == ["2", "01/02/2024", "1"]
    app.press(reading)
    assert datetime(1970, 1, 1) + timedelta(0, app.document.table.columns[0].values[1]) == second
    assert app.analysis is not None


@pytest.mark.parametrize(
    ("reading", "first"),
    [("1.286 (the point marks decimals)", 1.286), ("1286 (the point marks thousands)", 1286)],
)
def test_each_button_gives_the_value_that_it_names(app, reading, first):
    paste(app, "x\ty\n1\t1.286\n2\t2.286\n3\t4.286\n")
    app.press(reading)
    assert app.analysis.source.data.y[0] == first


def test_the_preview_follows_its_options(app, tmp_path):
    open_file(
        app, tmp_path / "a.txt", "x;y\n1;1,286\n2;2,286\n3;0,5\n4;4,286\n", "open_with_options"
    )
    lists = dialog(app).lists
    assert lists["separator"].currentText() == "Automatic: Semicolon"
    assert not lists["sheet"].isVisible()
    assert [cells[2] for cells in shown_rows(app)[1:]] == ["1.286", "2.286", "0.5", "4.286"]
    app.choose_in(lists["decimal"], "Decimal point (1,234.5)")
    assert [cells[2] for cells in shown_rows(app)[1:]] == ["1286", "2286", "0,5", "4286"]
    app.choose_in(lists["header_row"], "None")
    assert shown_rows(app)[0][1] == "Column 1 (numbers)"
    app.press("Open")
    assert coefficients(app) == pytest.approx([286, 1000])


def test_the_preview_chooses_a_sheet(app, tmp_path):
    book = openpyxl.Workbook()
    for sheet, slope in ((book.active, 1), (book.create_sheet("Second"), 5)):
        for cells in [("x", "y"), *((x, slope * x + 1) for x in range(5))]:
            sheet.append(cells)
    book.save(tmp_path / "book.xlsx")
    open_file(app, tmp_path / "book.xlsx", command="open_with_options")
    assert not dialog(app).lists["encoding"].isVisible()
    app.choose_in(dialog(app).lists["sheet"], "Second")
    app.press("Open")
    assert coefficients(app) == pytest.approx([1, 5])


def test_a_wrong_encoding_can_be_put_right(app, tmp_path):
    (path := tmp_path / "ru.csv").write_text(CLEAN.replace("dose", "доза"), "cp1251")
    open_file(app, path, command="open_with_options")
    app.choose_in(dialog(app).lists["encoding"], "utf-8")
    assert "not utf-8 text" in words(dialog(app))
    app.choose_in(dialog(app).lists["encoding"], "windows-1251")
    app.press("Open")
    assert app.document.columns.x == ("доза",)


def test_cancelling_the_question_keeps_the_work(app):
    before = app.document
    paste(app, DOUBTFUL_X)
    QTest.keyClick(dialog(app), Qt.Key.Key_Escape)
    app.settle()
    assert (dialog(app), app.document) == (None, before)


def test_a_column_chosen_later_is_settled_and_keeps_choices_and_edits(app, tmp_path):
    open_file(app, tmp_path / "prices.csv", DOUBTFUL_OTHER)
    strip = app.window.findChild(QuestionStrip)
    assert (dialog(app), strip.isVisible()) == (None, False)
    app.workspace.change(set_cell(delete_rows(app.document, [0]), 3, 1, "5286.5"))
    app.choose("y", "price")
    assert "could be 1.286 or 1286" in words(strip)
    app.press("1286 (the comma marks thousands)")
    assert (app.document.columns.y, strip.isVisible()) == ("price", False)
    assert app.analysis.source.data.y.tolist() == [2286, 4286, 5286.5]
    assert app.document.table.columns[1].unreadable == {1: "tbd"}


def test_settling_is_no_edit_needs_no_file_and_can_be_undone(app, tmp_path):
    open_file(app, tmp_path / "prices.csv", DOUBTFUL_OTHER).unlink()
    app.choose("y", "price")
    app.press("1.286 (the comma marks decimals)")
    assert coefficients(app) == pytest.approx([0.286, 1])
    assert not app.window.isWindowModified()
    app.command("undo")
    app.press("1286 (the comma marks thousands)")
    assert coefficients(app) == pytest.approx([286, 1000])


def test_a_project_keeps_a_column_in_doubt_for_later(app, launch, tmp_path):
    paste(app, DOUBTFUL_OTHER)
    app.workspace.change(add_row(delete_rows(app.document, [1, 4])))
    rows = app.show("table").findChild(SheetGrid).rows
    assert "two ways" in rows.cell(0, [each.text for each in rows.headings].index("price")).tip
    app.choose("y", "price")
    open_file(other := launch(), save_as(app, tmp_path / "all.linreg"))
    other.press("1286 (the comma marks thousands)")
    assert other.analysis.source.data.y.tolist() == [1286, 4286]
    assert other.analysis.source.data.x[:, 0].tolist() == [1, 4]
    assert other.window.isWindowModified()


def test_an_untidy_workbook_goes_straight_to_a_fit(app):
    open_file(app, WORKBOOKS / "wells.xlsx")
    assert dialog(app) is None
    assert (app.document.columns.x, app.document.columns.y) == (("Net pay",), "Initial rate")
    assert list(app.analysis.source.selection.skipped) == [
        (22, "Initial rate is “tbd”, not a number")
    ]
    rows = list(openpyxl.load_workbook(WORKBOOKS / "wells.xlsx").active.values)[4:]
    x, y = ([float(r[c].replace(",", ".")) for r in rows if r[3] != "tbd"] for c in (1, 3))
    assert coefficients(app) == pytest.approx(np.polyfit(x, y, 1)[::-1])
