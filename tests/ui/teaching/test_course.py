"""Plays every lesson, as on a projector."""

from PySide6.QtWidgets import QLabel

from linreg_gui.storage.lessons.course import COURSE
from linreg_gui.ui.panels.controls import Control
from linreg_gui.ui.plots.plot import Plot
from tests.ui.teaching.reader import DOWN, begin, present


def check_page(app, tutor, strip):
    window, place = app.window, f"{tutor.lesson.title}, page {tutor.page + 1}"
    assert not tutor.has_strayed, place
    assert not {"…", "—"} & set(strip.text.text()), place
    assert strip.height() <= 160, place
    assert not strip.heading.is_shortened, place
    for label in strip.findChildren(QLabel):
        assert not label.isVisible() or label.heightForWidth(label.width()) <= label.height(), place
    shown = {each.name for each in window.sidebar.findChildren(Control) if each.isVisible()}
    assert shown <= tutor.step.controls, place
    assert shown or not (tutor.is_revealed and tutor.step.controls), place
    assert window.sidebar.verticalScrollBar().maximum() == 0, place
    plots = [plot for plot in app.view.findChildren(Plot) if plot.isVisible()]
    assert app.view.height() > 340, place
    for plot in plots:
        assert window.rect().contains(plot.mapTo(window, plot.rect().bottomRight())), place


def test_every_step_is_whole_and_claims_what_the_engine_gives(app):
    present(app)
    for name in COURSE:
        tutor, strip = begin(app, name)
        for step in tutor.lesson.steps:
            assert tutor.step is step
            check_page(app, tutor, strip)
            # A notice would hint at the answer. These two lessons ask about what theirs say.
            assert not app.notices or name in ("normal-equation", "gradient-descent"), name
            app.click(strip.guesses[[guess.is_right for guess in step.guesses].index(True)])
            if step.reveal.animate:
                assert app.window.playback.animating
                app.command("finish")
            check_page(app, tutor, strip)
            assert step.mistakes(tutor.values) == [], f"{name}: {strip.text.text()}"
            assert strip.heading.text().startswith("✓ Right")
            assert not strip.warning.isVisible()
            app.key(DOWN)
        assert tutor.is_at_end
