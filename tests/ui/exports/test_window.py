import re
import threading
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent, QGuiApplication, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit

from linreg_gui.engine.cancel import rest
from linreg_gui.engine.document import Document
from linreg_gui.engine.source import with_table
from linreg_gui.storage.exports import saving
from linreg_gui.storage.tables import read_table
from linreg_gui.ui.exports.capture import shown_plots
from linreg_gui.ui.theme import apply_theme
from linreg_gui.ui.views import TABS
from tests.storage.exports.cases import AWKWARD, awkward_document
from tests.ui.driver import LEFT, PLAIN

SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)


def choose(app, *labels):
    """Click through the File menu. Submenus are written as they open."""
    app.pick(app.window.bar.menus["File"], *labels)


def right_click(app, plot, label):
    middle = plot.viewport().rect().center()
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, middle, plot.mapToGlobal(middle))
    QApplication.sendEvent(plot.viewport(), event)
    menu = QApplication.activePopupWidget()
    action = next(each for each in menu.actions() if each.text() == label)
    QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(action).center())
    app.acted()


def dialog(app):
    (shown,) = (each for each in app.window.findChildren(QFileDialog) if each.isVisible())
    return shown


def save_as(app, name):
    app.type_in(dialog(app).findChild(QLineEdit, "fileNameEdit"), name)


def svg_texts(path):
    return [text.text for text in ElementTree.parse(path).iter(f"{SVG}text")]


def test_the_fit_is_saved_as_true_vectors_with_its_title_and_legend(app, tmp_path):
    right_click(app, app.view.fit.plot, "Save as SVG…")
    save_as(app, "fit")
    assert {app.view.fit.equation.text(), "this fit", "P90"} <= set(svg_texts(tmp_path / "fit.svg"))
    drawing = ElementTree.parse(tmp_path / "fit.svg")
    assert not list(drawing.iter(f"{SVG}image"))
    assert len(list(drawing.iter(f"{SVG}circle"))) == 50 + 1  # One is in the legend.
    right_click(app, app.view.fit.side, "Save as PDF…")
    save_as(app, "fit.pdf")
    assert (tmp_path / "fit.pdf").read_bytes().startswith(b"%PDF")
    assert b"/Subtype /Image" not in (tmp_path / "fit.pdf").read_bytes()


def test_pictures_are_light_even_from_a_dark_window(app, tmp_path):
    apply_theme(dark=True)
    choose(app, "Export plot", "Slope", "Save as PNG…")
    save_as(app, "slope v1.2")
    right_click(app, app.view.terms[1].plot, "Copy picture")
    saved, copied = QImage(str(tmp_path / "slope v1.2.png")), QGuiApplication.clipboard().image()
    assert saved == copied
    assert saved.width() >= 1800
    assert saved.pixelColor(2, 2).name() == "#ffffff"
    pixels = np.frombuffer(saved.constBits(), np.uint32)
    assert (pixels == 0xFFD0530A).sum() > 1000  # This fit's line.


@pytest.mark.parametrize("view", TABS)
def test_every_plot_of_every_view_is_exported(launch, view, tmp_path):
    app = launch(awkward_document(), view)
    for number, plot in enumerate(shown_plots(app.window)):
        right_click(app, plot, "Save as SVG…")
        save_as(app, f"{number}.svg")
        assert " ".join(plot.figure.x.name.split()) in "".join(
            svg_texts(tmp_path / f"{number}.svg")
        )
    if view == "overview":
        assert all(name in "".join(svg_texts(tmp_path / "0.svg")) for name in AWKWARD[::3])


def test_a_picture_explains_itself(app, tmp_path):
    right_click(app, app.view.terms[0].plot, "Save as SVG…")
    save_as(app, "term")
    texts = svg_texts(tmp_path / "term.svg")
    assert {"Intercept", "runs", "truth"} <= set(texts)
    assert "pinned" not in texts
    right_click(app, app.show("prediction").mean_response.cumulative.plot, "Save as SVG…")
    save_as(app, "chance")
    texts = svg_texts(tmp_path / "chance.svg")
    assert texts[1].startswith("At x = 5")
    assert not any("click" in text for text in texts)


def test_the_equation_and_the_script_are_copied(launch, capsys):
    app, clipboard = launch("noise-free"), QGuiApplication.clipboard()
    for label, expected in (
        ("As text", "y = 4 + 3*x"),
        ("As LaTeX", r"\widehat{y} = 4 + 3 \cdot x"),
        ("As a spreadsheet formula", "=4 + 3*A2"),
    ):
        choose(app, "Copy equation", label)
        assert clipboard.text() == expected
    assert "x from A2" in app.window.status.message.text()
    choose(app, "Export numpy script", "Copy")
    exec(clipboard.text(), {})
    assert "x: 3 " in capsys.readouterr().out


def test_an_export_straight_after_an_edit_is_of_that_edit(launch):
    app = launch("noise-free")
    app.patient = False
    menu = app.window.bar.action("copy_equation").menu()
    menu.aboutToShow.emit()
    app.workspace.edit(truth="1 + 2x")
    menu.actions()[0].trigger()
    app.settle()
    assert QGuiApplication.clipboard().text() == "y = 1 + 2*x"


def test_the_report_quotes_the_card(app, tmp_path):
    app.key(Qt.Key.Key_E, Qt.KeyboardModifier.ControlModifier)
    save_as(app, "report.html")
    card = [cell.text() for cell in app.view.answer.new_observation.cells[:3]]
    assert re.findall('class="big">(.*?)<', (tmp_path / "report.html").read_text("utf-8")) == card
    app.command("export_report")
    save_as(app, "report")
    assert (tmp_path / "report.pdf").read_bytes().startswith(b"%PDF")


def test_runs_so_far_are_counted(app, tmp_path):
    app.workspace.hold(120)
    app.settle()
    choose(app, "Export numbers", "Simulated runs…")
    save_as(app, "runs")
    assert len(pd.read_csv(tmp_path / "runs.csv")) == 120
    assert "120 of the 1,000 runs" in app.window.status.message.text()


def test_a_long_export_leaves_the_window_live_and_can_be_cancelled(app, tmp_path, monkeypatch):
    def endless(sheets, path, progress):
        assert threading.current_thread() is not threading.main_thread()
        progress(0.25)
        rest(60)

    monkeypatch.setattr(saving, "write_xlsx", endless)
    app.patient, status = False, app.window.status
    choose(app, "Export numbers", "All in one workbook…")
    save_as(app, "all")
    app.wait_until(lambda: status.cancel.isVisible() and status.task_progress.value() == 250)
    app.command("export_report")
    assert "Another export" in app.notices[0]
    app.press("Cancel")
    app.settle()
    assert not [path for path in tmp_path.iterdir() if path.is_file()]


def test_the_datas_own_file_is_not_replaced(launch, tmp_path):
    (tmp_path / "wells.csv").write_text(content := "a,b\n1,2\n2,5\n3,5\n")
    app = launch(with_table(Document(), read_table(tmp_path / "wells.csv")))
    choose(app, "Export numbers", "Predictions…")
    assert dialog(app).selectedFiles()[0].endswith("wells-predictions.csv")
    dialog(app).setOption(QFileDialog.Option.DontConfirmOverwrite)
    save_as(app, "wells.csv")
    assert any("Choose another name" in notice for notice in app.notices)
    assert (tmp_path / "wells.csv").read_text() == content
