"""An analyst's way from an untidy table to an estimate."""

from dataclasses import replace

import pytest
from PySide6.QtGui import QGuiApplication

from linreg_gui.engine.dataset import with_unit
from linreg_gui.engine.document import Document
from linreg_gui.engine.edits import exclude_rows
from linreg_gui.engine.source import with_table
from linreg_gui.storage.exports.method import method_facts
from linreg_gui.storage.exports.report import make_report
from linreg_gui.storage.tables import read_pasted
from linreg_gui.ui.panels.controls import Control

# Cost is 2 + Depth / 250, and 5 more offshore.
WELLS = "Well;Depth;Region;Spud;Cost\n;m;;;MUSD\n" + "\n".join(
    f"W{i};{1500 + 250 * i};{('North', 'Offshore')[i % 2]};2020-{1 + i * 5 % 12:02}-01;"
    f"{8 + i + 5 * (i % 2)}"
    for i in range(12)
)
ALL = ["Depth", "Region", "Spud"]
HEADINGS = "Well\tDepth\tRegion\tSpud\n"
NEW = "N1\t3000\tNorth\t15.03.2025\nN2\t4.250,0\toffshore\t01.06.2025\n"


@pytest.fixture
def wells():
    return with_table(Document(), read_pasted(WELLS)).edit(runs=10)


def paste_list(app, text):
    QGuiApplication.clipboard().setText(text)
    app.press("Paste")
    return app.view.places.table.rows()[1:]


@pytest.mark.parametrize(
    "text",
    [
        HEADINGS + NEW,
        HEADINGS + "\tm\t\t\n" + NEW,
        NEW.replace("\n", "\t\r\n"),
        "spud\tDepth (m)\tregion\n2025-03-15\t3000\tNorth\n2025-06-01\t4250\tOffshore",
        "3000\tNorth\t15 Mar 2025\n4250\tOffshore\t1 Jun 2025",
    ],
    ids=["headings", "units row", "whole rows", "other order", "predictors alone"],
)
def test_rows_copied_from_the_sheet_are_predicted(launch, wells, text):
    rows = paste_list(launch(wells, "prediction", x=ALL), text)
    assert [row[2].text for row in rows] == ["2025-03-15", "2025-06-01"]
    assert [row[4].value for row in rows] == pytest.approx([14, 24])


@pytest.mark.parametrize(
    ("x", "text", "cause"),
    [
        (ALL, "Depth\tRegion\n3000\tNorth", "no column “Spud”"),
        (ALL, HEADINGS + "N1\t\tNorth\t15.03.2025", "row 1 has no Depth"),
        (ALL, HEADINGS + "N1\t3000\tNorth\t03/04/2025", "3 April or 4 March"),
        (["Spud", "Depth"], "3000\t2025-03-15", "Copy the headings too"),
        (["Depth"], "3000\t14\n4250\t19", "Copy the headings too"),
        (["Depth"], "3000 ft\n4250 ft", "“3000 ft” is not a number"),
    ],
)
def test_a_list_that_could_be_misread_is_refused(launch, wells, x, text, cause):
    app = launch(wells, "prediction", x=x)
    assert not paste_list(app, text)
    assert cause in app.control("listed").complaint.text()


def test_the_threshold_is_in_sight_and_has_no_word_to_type_over(launch, wells):
    app = launch(wells, x=ALL)
    field = app.window.findChild(Control, "threshold").field
    assert field.visibleRegion().boundingRect() == field.rect()
    assert field.text() == ""
    app.type("threshold", "25")
    app.type("threshold", "")
    assert app.document.question.threshold is None


def test_units_and_excluded_lines_go_with_the_results(launch, wells):
    app = launch(exclude_rows(wells, [1, 4]), "prediction")
    assert app.view.new_observation.density.plot.figure.x.name == "Cost (MUSD)"
    assert app.view.places.table.rows()[0][0].text == "Depth (m)"
    assert make_report(app.analysis).title == "Cost (MUSD) against Depth (m)"
    data = dict(method_facts(app.analysis))["Data"]
    assert "2 excluded by hand (lines 4, 7). Depth is in m. Cost is in MUSD." in data


@pytest.mark.parametrize(
    ("name", "label"), [("Summit", "Summit (m)"), ("Depth (m)",) * 2, ("depth_m",) * 2]
)
def test_a_unit_is_given_once(name, label):
    assert with_unit(name, "m") == label


def test_the_tables_figures_line_up(launch, wells):
    # Scaled so that some rows' ranges are under 7 wide and some over, where a digit is dropped.
    *others, cost = wells.table.columns
    table = replace(wells.table, columns=(*others, replace(cost, values=cost.values * 0.85)))
    rows = launch(replace(wells, table=table), "table", interval="classical").view.grid.rows
    widths = [high - low for *_, low, _, high in rows.figures.values()]
    assert min(widths) < 7 < max(widths)
    assert len({len(rows.cell(row, 7).text.partition(".")[2]) for row in range(12)}) == 1
