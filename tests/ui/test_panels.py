import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QPushButton

from linreg_gui.engine.source import with_table
from linreg_gui.storage.scenarios import scenarios
from linreg_gui.storage.tables import read_pasted
from tests.ui.driver import number

TABLE = "size,rooms,price,kind\n" + "\n".join(
    f"{50 + 7 * i},{1 + i * i % 5},{100 + 20 * i + i * 7 % 11},{'ab'[i % 2]}" for i in range(30)
)


def table_document():
    document = with_table(scenarios()["noisy-line"].document, read_pasted(TABLE))
    return document.edit(x=["size"], y="price")


def test_a_typed_curve_is_recovered_without_noise(app):
    app.type("truth", "2 − 3x + x²")
    app.type("noise", "0")
    app.type("degree", "2")
    assert app.view.fit.equation.text() == "ŷ = 2 − 3 x + 1 x²"


def test_a_shape_is_picked_from_the_list(app):
    app.choose("truth", "sine")
    app.type("noise", "0")
    data = app.analysis.source.data
    np.testing.assert_allclose(data.y, 50 * np.sin(np.pi * data.x[:, 0] / 2), atol=1e-9)


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("noise", "1e-3", 0.001),
        ("noise", "0,5", 0.5),
        ("points", "1,200", 1200),
        ("runs", "2 000", 2000),
        ("seed", "4000000000", 4_000_000_000),
        ("outliers", "10", 10),
        ("growth", "4", 4),
        ("predictors", "3", 3),
        ("level", "90", 90),
        ("threshold", "−5", -5),
        ("pace", "10", 10),
    ],
)
def test_typed_values_reach_the_results(app, name, text, value):
    app.type(name, text)
    assert app.analysis.document.get(name) == value


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("noise", "-1", "must be from 0"),
        ("noise", "ten", "not a number"),
        ("noise", "1,286", "two ways"),
        ("points", "2.5", "whole number"),
        ("degree", "16", "0 to 15"),
        ("runs", "20000000", "10,000,000"),
        ("truth", "__import__('os')", "does not belong"),
        ("x_from", "9", "must end above"),
        ("cursor x", "<b>5", "“<b>5” is not a number"),
    ],
)
def test_a_bad_value_is_refused_beside_its_field(app, name, text, cause):
    before = app.document
    app.type(name, text)
    complaint = app.control(name).complaint
    assert complaint.isVisible()
    assert cause in complaint.text()
    assert app.document is before
    app.key(Qt.Key.Key_Escape)
    assert not complaint.isVisible()
    assert app.control(name).findChild(QLineEdit).text() != text


def test_the_x_range_can_move_past_its_old_end(app):
    app.type("x_from", "2000", 0)
    app.type("x_from", "2020", 1)
    assert app.analysis.source.data.x[[0, -1], 0].tolist() == [2000, 2020]
    assert not app.control("x_from").complaint.isVisible()


@pytest.mark.parametrize(("name", "last"), [("noise", 50), ("points", 2000), ("degree", 15)])
def test_a_slider_drag_acts_and_is_one_step_to_undo(app, name, last):
    before = app.document
    app.slide(name, 0.1, 0.6, 1)
    assert app.analysis.document.get(name) == last
    assert number(app.control(name).field.text()) == last
    app.command("undo")
    assert app.document == before
    app.command("redo")
    assert app.analysis.document.get(name) == last


def test_the_noise_slider_stretches_to_house_prices(launch):
    app = launch("house-prices")
    app.slide("noise", 0.4, 0.2)
    assert 10_000 < app.document.recipe.noise < 40_000


@pytest.mark.parametrize(
    ("name", "label", "value"),
    [
        ("noise_shape", "Skewed", "skewed"),
        ("spacing", "Random each run", "redrawn"),
        ("solver", "QR (accurate)", "qr"),
        ("method", "Wild bootstrap", "wild"),
    ],
)
def test_choices_reach_the_results(app, name, label, value):
    app.choose(name, label)
    assert app.analysis.document.get(name) == value
    assert len(app.analysis.runs) == 1000


def test_switching_off_the_intercept_removes_its_term(app):
    app.toggle("intercept")
    assert [term.name for term in app.analysis.fit.basis.terms] == ["x"]
    assert not app.view.joint.isVisible()


def test_a_test_set_is_held_out_and_drawn_apart(app):
    app.toggle("split")
    scene = app.view.fit.scene
    assert (len(scene.train.rows), len(scene.test.rows)) == (40, 10)
    app.type("test_share", "50")
    assert len(app.view.fit.scene.test.rows) == 25


def test_only_the_chosen_solvers_controls_show(app):
    def shown():
        return {c.name for c in app.window.sidebar.panels[1].controls if c.isVisible()}

    assert shown() == {"intercept", "degree", "solver"}
    app.choose("solver", "Gradient descent")
    assert {"rate", "steps"} <= shown()
    app.type("rate", "3")
    assert any("diverged" in notice for notice in app.notices)
    app.choose("solver", "MAP (ridge)")
    assert "ridge" in shown()
    assert "rate" not in shown()
    app.slide("ridge", 1)
    assert abs(app.analysis.fit.coefficients[1]) < 0.01
    app.slide("ridge", 0)
    assert app.control("ridge").field.text() == ""
    assert app.control("ridge").field.placeholderText() == "auto"


def test_a_model_that_cannot_be_fitted_offers_its_remedy(app):
    app.toggle("intercept")
    app.type("degree", "0")
    assert "nothing to fit" in app.notices[0]
    assert not app.view.isVisible()
    app.press("Add an intercept")
    assert app.view.isVisible()
    assert not app.notices


def test_correlation_shows_with_several_predictors(app):
    app.type("truth", "1 + x1 − 2x2")
    app.type("points", "2000")
    app.type("correlation", "0.8")
    assert np.corrcoef(app.analysis.source.data.x.T)[0, 1] == pytest.approx(0.8, abs=0.03)
    app.type("cursor x2", "3")
    assert "x2 = 3" in app.view.fit.held_note.text()
    app.choose("along", "x2")
    assert app.view.fit.plot.figure.x.name == "x2"


def test_columns_of_a_table_are_chosen(launch):
    app = launch(table_document())
    menu = app.control("x").findChild(QPushButton).menu()
    app.pick(menu, "rooms")
    app.pick(menu, "Add a predictor", "kind")
    assert [term.name for term in app.analysis.fit.basis.terms] == ["Intercept", "rooms", "kind[b]"]
    app.choose("cursor kind", "b")
    assert "kind = b" in app.view.answer.title.text()
    app.pick(menu, "Remove", "kind")
    app.choose("y", "rooms")
    assert (app.document.columns.x, app.document.columns.y) == (("price",), "rooms")
    app.choose("weights", "size")
    assert app.analysis.fit.data.weights[0] == 50


def test_a_scenario_keeps_the_table_within_reach(launch):
    app = launch(table_document())
    assert app.control("method").dropdown.findText("Repeat experiment") == -1
    menu = app.control("source").button.menu()
    app.pick(menu, "Parabola")
    assert app.analysis.source.experiment is not None
    app.pick(menu, "Pasted data")
    assert app.analysis.source.data.response == "price"


def test_every_input_has_an_accessible_name_and_every_control_a_tooltip(app):
    controls = [control for panel in app.window.sidebar.panels for control in panel.controls]
    assert all(control.toolTip() for control in controls)
    assert all(each.accessibleName() for control in controls for each in control.inputs)
