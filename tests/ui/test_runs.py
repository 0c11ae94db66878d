import threading

import numpy as np
from PySide6.QtCore import Qt

from linreg_gui.engine.analysis import Analyser
from tests.ui.driver import spin


def start_long_run(app):
    app.type("points", "5000")
    app.patient = False
    app.type("runs", "10,000,000")
    app.wait_until(lambda: app.window.status.pause.isVisible() and app.window.playback.done > 1000)


def test_pause_resume_and_stop_keep_the_seeds_own_runs(app):
    start_long_run(app)
    app.patient = True
    app.press("Pause")
    paused = len(app.analysis.runs)
    spin(30)
    assert app.window.status.count.text().startswith(f"Paused at {paused:,} of 10,000,000")
    app.patient = False
    app.press("Resume")
    app.wait_until(lambda: len(app.analysis.runs) > paused)
    app.patient = True
    app.press("Stop")
    assert not app.window.status.stop.isVisible()
    assert paused < app.document.uncertainty.runs < 10_000_000
    assert (app.analysis.runs.theta == Analyser().analyse(app.document).runs.theta).all()


def test_adding_runs_keeps_the_earlier_ones(app):
    before = app.analysis.runs.theta.copy()
    app.command("add_one")
    assert app.view.fit.back.text().startswith("Run 1,001")
    app.command("add_hundred")
    assert app.control("runs").field.text() == "1,101"
    assert "1,101 repeated" in app.view.answer.title.text()
    assert (app.analysis.runs.theta[:, :1000] == before).all()


def test_animate_shows_sample_after_sample_and_can_pause(launch):
    app = launch(runs=12, pace=60)
    whole, seen = app.analysis.runs.theta.copy(), []
    app.workspace.results_changed.connect(
        lambda: seen.append((len(app.analysis.runs), app.analysis.picked))
    )
    app.patient = False
    app.command("animate")
    app.wait_until(lambda: app.window.playback.done == 12 and not app.window.playback.animating)
    assert seen == [(count, count - 1) for count in range(1, 13)]
    assert (app.analysis.runs.theta == whole).all()

    app.patient = True
    app.type("pace", "0.2")
    app.command("animate")
    app.command("animate")
    app.command("add_one")
    assert len(app.view.fit.scene.lines) == 2
    assert app.window.status.pause.text() == "Resume"
    app.command("finish")
    assert len(app.analysis.runs) == 12


def test_clicking_a_line_pauses_the_animation_on_its_sample(launch):
    app = launch(runs=5000, pace=30)
    fit, playback, animate = app.view.fit, app.window.playback, app.window.bar.buttons["animate"]
    assert "Click a blue line" in fit.points.hint.text()
    width, app.patient = animate.width(), False
    app.command("animate")
    app.wait_until(lambda: fit.scene.analysis.picked in range(3, 100))
    assert (animate.text(), animate.width()) == ("Pause", width)
    app.click_plot(fit.plot, 4.7, np.interp(4.7, fit.scene.grid, fit.scene.lines[0]))
    spin(150)
    app.settle()
    assert fit.back.text().startswith("Run 1 ")
    assert "one run's sample" in fit.points.hint.text()
    assert (animate.text(), app.window.status.pause.text()) == ("▶ Animate", "Resume")
    paused = playback.done
    app.command("animate")
    app.wait_until(lambda: playback.done > paused + 1, 10)


def test_the_pin_button_says_what_it_will_do(app):
    for text in ("Unpin", "Pin to compare"):
        app.command("pin")
        assert app.window.bar.buttons["pin"].text() == text


def test_the_newest_edit_wins(app):
    start_long_run(app)
    for name, text in (
        ("noise", "3"),
        ("degree", "4"),
        ("runs", "700"),
        ("points", "30"),
        ("degree", "2"),
    ):
        app.type(name, text)
    app.settle()
    assert app.view.fit.scene.analysis.document is app.document
    assert app.analysis.runs.theta.shape == (3, 700)


def test_closing_mid_run_leaves_no_thread(app):
    start_long_run(app)
    workers = [thread for thread in threading.enumerate() if thread.name == "worker"]
    app.window.close()
    assert workers
    assert not any(thread.is_alive() for thread in workers)


def test_hidden_views_do_no_work(app):
    overview = app.view
    scene = overview.fit.scene
    app.show("prediction")
    app.key(Qt.Key.Key_Space)
    assert overview.fit.scene is scene
    app.show("overview")
    assert overview.fit.scene.analysis.document is app.document
