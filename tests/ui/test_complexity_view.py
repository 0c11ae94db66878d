"""The Complexity view, through its real controls."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from linreg_gui.engine.document import Document
from linreg_gui.engine.source import with_table
from linreg_gui.storage.examples import load_example
from linreg_gui.ui.plots.marks import Curve, Note


def rules(card):
    return {m.text: m.x for m in card.plot.figure.marks if isinstance(m, Note) and m.text.isalpha()}


def has_curve(card, role):
    return any(isinstance(m, Curve) and m.role == role for m in card.plot.figure.marks)


def test_the_advice_is_taken_by_keyboard(launch):
    app = launch("parabola", "complexity")
    choice = app.view.degree
    assert choice.advice.text().startswith("Take degree 2")
    assert rules(choice.card) == {"now": 1, "best": 2}
    assert rules(app.view.tradeoff) == {"now": 1, "best": 2}
    sweep = choice.card.sweep
    QTest.keyClick(choice.take, Qt.Key.Key_Space)
    app.settle()
    assert app.document.model.degree == 2
    assert choice.advice.text().startswith("Keep degree 2")
    assert not choice.take.isVisible()
    assert app.view.fan.title.text() == "Degree 2"
    assert choice.card.sweep is sweep, "the degree is no input of its own sweep"


def test_a_click_or_a_drag_adopts_a_degree_as_one_step(launch):
    app = launch("parabola", "complexity")
    app.click_plot(app.view.degree.card.plot, 6.3, 0.7)
    assert app.document.model.degree == 6
    app.drag_plot(app.view.tradeoff.plot, (6, 0.5), (9, 0.5), (12, 0.5))
    assert app.document.model.degree == 12
    app.workspace.undo()
    assert app.document.model.degree == 6


def test_a_button_adds_the_test_error(launch):
    app = launch("parabola", "complexity")
    assert not has_curve(app.view.degree.card, "test")
    app.click(app.view.split)
    assert has_curve(app.view.degree.card, "test")
    assert not app.view.split.isVisible()


def test_map_adds_the_sweep_over_its_prior(launch):
    app = launch("parabola", "complexity", degree=8)
    card = app.view.ridge.card
    assert not card.isVisible()
    app.choose("solver", "MAP (ridge)")
    assert rules(card)["now"] == pytest.approx(np.log10(app.analysis.fit.details.ridge))
    app.click_plot(card.plot, 2.05, 0.7)
    assert app.document.model.ridge == 100
    assert rules(card)["now"] == 2


def test_exploding_errors_leave_the_minimum_readable(launch):
    card = launch(view="complexity", truth="sine", points=18, runs=50).view.degree.card
    assert np.nanmax(card.sweep.validated) > 100 * np.nanmin(card.sweep.validated)
    assert card.plot.shown_window[1][1] < 5 * np.nanmin(card.sweep.validated)
    assert any(isinstance(m, Note) and m.text.startswith("↑") for m in card.plot.figure.marks)


def test_a_pinned_run_is_drawn_beside_the_current_one(launch):
    app = launch("parabola", "complexity", runs=50)
    app.command("pin")
    app.type("noise", "1")
    assert has_curve(app.view.degree.card, "pinned")
    assert (app.view.tradeoff.pinned.noise, app.view.tradeoff.tradeoff.noise) == (0.25, 1)


def test_a_table_has_no_truth_to_measure_bias_by(launch):
    view = launch(with_table(Document(), load_example("anscombe-2")), "complexity", runs=20).view
    assert view.degree.advice.text().startswith("Take degree 2")
    assert not view.tradeoff.isVisible()


def test_a_diverged_solver_is_explained_and_recovers(launch):
    app = launch(view="complexity", solver="gd", rate=50, runs=20, noise=2)
    assert app.view.degree.advice.text().startswith("No fit")
    assert app.view.degree.card.plot.figure is app.view.tradeoff.plot.figure is None
    app.type("rate", "auto")
    assert rules(app.view.degree.card) == {"now": 1, "best": 1}


def test_the_projector_gets_two_plots(launch):
    app = launch(view="complexity", runs=20)
    view = app.view
    view.present(True)
    cards = view.degree.card, view.ridge.card, view.tradeoff, view.fan
    assert [card.isVisible() for card in cards] == [True, False, True, False]
    app.choose("solver", "MAP (ridge)")
    assert [card.isVisible() for card in cards] == [False, True, False, True]
