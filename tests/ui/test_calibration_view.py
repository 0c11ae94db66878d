"""The Calibration view, through its real controls."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint

from linreg_gui.engine.document import Document
from linreg_gui.engine.source import with_table
from linreg_gui.engine.studies.calibration import ABOVE, BELOW, held_out_verdict
from linreg_gui.storage.examples import load_example
from linreg_gui.ui.plots.marks import Curve, Dots, Note


def marks(card, kind):
    return [mark for mark in card.plot.figure.marks if isinstance(mark, kind)]


def outcomes(view):
    """The heights of the ladder's dots, and of its crosses."""
    by_shape = {dots.shape: dots.y for dots in marks(view.ladder, Dots)}
    return by_shape["dot"], by_shape["cross"]


def test_crosses_mark_just_the_outcomes_outside_their_bars(launch):
    view = launch(view="calibration", runs=40).view
    hits, misses = outcomes(view)
    assert view.verdict.text() == f"{len(hits)} of 40 fell inside; 27 to 37 is to be expected."
    for bars, heights, inside in zip(
        marks(view.ladder, Curve), (hits, misses), (True, False), strict=True
    ):
        low, high, _ = bars.y.reshape(-1, 3).T
        assert set((low <= heights) & (heights <= high)) == {inside}


def test_animating_and_adding_build_the_ladder_up(launch):
    app = launch(view="calibration", pace=0.2)
    first = app.view.result.outcomes[:3]
    app.command("animate")
    assert sum(map(len, outcomes(app.view))) == 1
    app.command("add_one")
    app.command("add_one")
    assert sorted(np.concatenate(outcomes(app.view))) == sorted(first)


def test_the_textbook_range_is_seen_to_fail_under_growing_spread(launch):
    app = launch(view="calibration", points=100, growth=10, cursor=1)
    view = app.view
    app.click_plot(view.tails[ABOVE].plot, 3.8, 0.05)
    assert app.analysis.cursor[0] == pytest.approx(3.8, abs=0.03)
    assert view.judgement.text() == "The 80% range holds."
    for card in view.tails.values():
        assert [note.text.split()[0] for note in marks(card, Note)] == ["classical"]
    app.choose_in(view.interval.dropdown, "Classical")
    assert view.judgement.text() == "The 80% range is too narrow."


def test_it_follows_the_level_and_the_reserves_convention(launch):
    app = launch(view="calibration")
    app.type("level", "50")
    app.toggle("reserves")
    assert app.view.verdict.text().endswith("469 to 531 is to be expected.")
    assert app.view.tails[BELOW].title.text() == "Below P75"


def test_the_mean_response_is_tested_on_the_truth(launch):
    app = launch(view="calibration")
    app.click(app.view.of_mean, QPoint(8, 8))
    assert set(np.concatenate(outcomes(app.view))) == {19}


def test_a_table_shows_what_the_report_says(launch):
    app = launch(with_table(Document(), load_example("engel")), "calibration", runs=20)
    view = app.view
    lines = view.used, view.verdict, view.judgement
    assert " ".join(line.text() for line in lines) == held_out_verdict(app.analysis)
    assert " of 235 fell inside" in view.verdict.text()
    assert not view.of_mean.isVisible()


def test_a_pinned_run_is_drawn_beside_the_current_one(launch):
    app = launch("parabola", "calibration", cursor=4, runs=200)
    app.command("pin")
    app.type("degree", "2")
    rates = {curve.role: curve.y[-1] for curve in marks(app.view.running, Curve)}
    assert rates["pinned"] < 0.5 < 0.7 < rates["noise"]


def test_no_noise_is_explained_and_recovers(launch):
    app = launch("noise-free", "calibration", runs=30)
    assert "no width" in app.view.verdict.text()
    assert app.view.ladder.plot.figure is None
    app.type("noise", "2")
    assert sum(map(len, outcomes(app.view))) == 30


def test_the_projector_gets_a_shorter_ladder_and_the_tails_side_by_side(launch):
    app = launch(view="calibration")
    app.view.present(True)
    app.settle()
    assert sum(map(len, outcomes(app.view))) == 20
    assert app.view.tails[ABOVE].y() == app.view.tails[BELOW].y()
    assert not app.view.running.isVisible()
