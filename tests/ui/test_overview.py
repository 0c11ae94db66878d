from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication
from scipy import stats

from linreg_gui.engine.document import Document
from linreg_gui.engine.source import with_table
from linreg_gui.storage.scenarios import example_document
from linreg_gui.storage.tables import read_pasted
from linreg_gui.ui.plots.marks import Boxes, Curve
from linreg_gui.ui.plots.plot import Plot
from linreg_gui.ui.views import TABS
from linreg_gui.ui.widgets.text import Line
from tests.ui.driver import number


def cases(row):
    return [number(cell.text()) for cell in row.cells[:3]]


def test_the_card_gives_the_known_answer(launch):
    card = launch(runs=200_000).view.answer
    assert card.title.text() == "At x = 5, over 200,000 repeated experiments"
    assert cases(card.new_observation) == pytest.approx([-8.48, 19, 46.48], abs=0.25)
    assert cases(card.mean_response) == pytest.approx([9.08, 19, 28.92], abs=0.1)
    assert card.parts["model"].text().endswith("13%")
    assert card.badge.isVisible()


def test_dragging_the_cursor_moves_the_answer_but_not_the_runs(app):
    runs, plot = app.analysis.runs, app.view.fit.plot
    app.drag_plot(plot, (5, -50), (4, -50), (2, -50))
    assert app.analysis.cursor[0] == pytest.approx(2, abs=0.02)
    assert cases(app.view.answer.mean_response)[1] == pytest.approx(10, abs=0.4)
    assert not app.view.answer.badge.isVisible()
    assert app.analysis.runs is runs
    app.command("undo")
    assert app.control("cursor x").field.text() == "5"


def test_a_typed_cursor_far_out_comes_into_view(app):
    app.type("cursor x", "40")
    assert app.view.fit.plot.shown_window[0][1] > 40
    assert cases(app.view.answer.mean_response)[1] == pytest.approx(124, abs=10)


def test_clicking_a_fan_line_shows_the_sample_behind_it(app):
    fit = app.view.fit
    own = fit.equation.text()
    heights = [np.interp(4.7, fit.scene.grid, line) for line in fit.scene.lines]
    lowest = int(np.argmin(heights))
    app.click_plot(fit.plot, 4.7, heights[lowest] - 1)
    points = fit.scene.train.cloud
    line = np.polyval(np.polyfit(points.x, points.y, 1), fit.scene.grid)
    assert fit.scene.fit == pytest.approx(line)
    assert fit.scene.lines[lowest] == pytest.approx(line)
    app.click(fit.back)
    assert fit.equation.text() == own


def test_space_draws_new_samples_while_the_axes_hold_still(app):
    windows, equations = set(), set()
    for _ in range(6):
        app.key(Qt.Key.Key_Space)
        windows.add(app.view.fit.plot.shown_window)
        equations.add(app.view.fit.equation.text())
    assert len(equations) == 6
    assert len(windows) <= 2
    assert app.control("seed").field.text() == str(Document().sampling.seed + 6)


def test_space_still_works_after_typing_a_number(app):
    app.type("seed", "40")
    app.key(Qt.Key.Key_Space)
    assert app.document.sampling.seed == 41


def test_axes_follow_content_that_shrinks(app):
    app.type("noise", "0.5")
    assert np.ptp(app.view.fit.plot.shown_window[1]) < 30


def test_no_noise_draws_no_bars(launch):
    view = launch("noise-free").view
    assert [card.remark.text().split() for card in view.terms] == [
        ["mean", value, "SD", "0"] for value in "43"
    ]
    assert not any(isinstance(mark, Boxes) for mark in view.terms[0].plot.figure.marks)


def test_the_wheel_zooms_and_the_button_goes_back(app):
    plot = app.view.fit.plot
    before, at = plot.shown_window, QPointF(app.pixel(plot, 2, 10))
    wheel = QWheelEvent(
        at, plot.mapToGlobal(at), QPoint(), QPoint(0, 360), Qt.MouseButton.NoButton,
        Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False,
    )  # fmt: skip
    QApplication.sendEvent(plot.viewport(), wheel)
    app.settle()
    assert np.ptp(plot.shown_window[0]) < 0.6 * np.ptp(before[0])
    assert app.view.fit.scene.grid[[0, -1]] == pytest.approx(plot.shown_window[0])
    assert number(plot.readout(at).split()[1]) == pytest.approx(2, abs=0.03)
    app.press("Reset zoom")
    assert plot.shown_window[0] == pytest.approx(before[0])


def test_level_convention_and_threshold(launch):
    app = launch(runs=100_000)
    app.type("level", "90")
    app.toggle("reserves")
    app.type("threshold", "40")
    card, law = app.view.answer, stats.norm(19, 21.44)
    assert [each.text() for each in card.headings] == ["P95 low", "P50 base", "P5 high", "above 40"]
    assert cases(card.new_observation) == pytest.approx(law.ppf([0.05, 0.5, 0.95]), abs=0.4)
    assert number(card.new_observation.cells[3].text()) == pytest.approx(100 * law.sf(40), abs=1)


def test_a_tables_card_and_band_give_the_same_answer_and_the_reason(launch):
    app = launch(example_document(Document(), "engel"), cursor=2000)
    card, scene = app.view.answer, app.view.fit.scene
    assert card.title.text() == "At Income = 2000, from this one sample of 235"
    assert card.method.text().startswith("Adaptive")
    edges = [np.interp(2000, scene.grid, edge) for edge in scene.band]
    assert cases(card.new_observation)[::2] == pytest.approx(edges, abs=1.5)
    app.choose("interval", "Classical")
    assert card.method.text().startswith("Classical")


def test_pinning_shows_both_runs_and_their_difference(app):
    card = app.view.answer
    before = cases(card.mean_response)
    app.command("pin")
    app.type("noise", "10")
    assert cases(card.pinned_response) == before
    assert "mean response 50% narrower" in card.advice.text()
    assert "pinned" in [key.label for key in app.view.fit.legend.keys]
    app.command("pin")
    assert not card.pinned_response.name.isVisible()


def test_names_stay_text(launch):
    table = read_pasted("a<b & c,<i>y</i>\n1,2\n2,4.5\n3,5\n4,9\n")
    app = launch(with_table(Document(), table))
    assert app.view.fit.equation.text().endswith("a<b & c")
    assert app.control("x").button.text().strip() == "a<b && c"
    assert app.view.fit.plot.figure.y.name == "<i>y</i>"


def test_dark_colours_reach_the_plots(app):
    def ground():
        return app.view.fit.plot.grab().toImage().pixelColor(2, 2).lightness()

    light = ground()
    app.command("dark")
    assert ground() < 60 < 240 < light


@pytest.mark.parametrize("view", TABS)
def test_each_view_is_whole_at_1280_by_720_with_named_axes(launch, view):
    app = launch(view=view)
    least = app.window.layout().minimumSize()
    assert least.width() <= 1280
    assert least.height() <= 720
    assert not [
        line.text()
        for line in app.window.findChildren(Line)
        if line.isVisible() and line.is_shortened
    ]
    figures = [
        plot.figure for plot in app.view.findChildren(Plot) if plot.isVisible() and plot.figure
    ]
    assert all(axis.name or not axis.ticks or axis.levels for f in figures for axis in (f.x, f.y))


def test_two_rows_give_a_line_and_no_range(launch):
    app = launch(with_table(Document(), read_pasted("x,y\n1,3\n2,5\n")))
    assert app.view.fit.equation.text() == "ŷ = 1 + 2 x"
    assert app.view.answer.new_observation.cells[0].text() == "—"


def test_a_fault_in_painting_is_reported_and_survived(app, qtbot):
    plot = app.view.fit.plot
    with qtbot.capture_exceptions() as faults:
        plot.show_figure(replace(plot.figure, marks=[Boxes(np.zeros(2), np.zeros(3), 1, 1, "ink")]))
        app.wait_until(lambda: faults)
    assert faults[0][0] is ValueError


def test_a_single_run_does_not_flatten_the_curves_beside_the_fit(launch):
    app = launch(example_document(Document(), "anscombe-3"), runs=1)
    marks = app.view.fit.side.figure.marks
    assert not any(isinstance(mark, Boxes) for mark in marks)
    assert max(mark.x.max() for mark in marks if isinstance(mark, Curve)) == pytest.approx(1)


@pytest.mark.parametrize(
    ("name", "text"), [("anscombe-1", "✓ No doubts"), ("anscombe-2", "▲ 1 doubt")]
)
def test_the_card_says_whether_the_checks_doubt_the_model(launch, name, text):
    app = launch(example_document(Document(), name))
    app.press(text)
    assert app.window.tabs.name == "diagnostics"


def test_units_reach_the_card_and_the_axes(launch):
    table = read_pasted("Depth,Cost\nm,kg\n1,2\n2,4.5\n3,5\n4,9\n")
    view = launch(with_table(Document(), table)).view
    assert view.answer.subject.text() == view.fit.plot.figure.y.name == "Cost (kg)"
    assert view.fit.plot.figure.x.name == "Depth (m)"
