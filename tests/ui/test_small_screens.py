"""The smallest window, and a 4:3 projector."""

from linreg_gui.ui.plots.plot import Plot
from tests.ui.teaching.reader import begin, present


def resize(app, width, height):
    app.window.resize(width, height)
    app.settle()


def check_bar(bar):
    assert bar.menu_bar.width() >= bar.menu_bar.sizeHint().width()
    for each in bar.buttons.values():
        assert each.width() >= each.fontMetrics().horizontalAdvance(each.text()) + 8


def test_the_smallest_window_keeps_its_menus_and_a_readable_fit(app):
    resize(app, 960, 560)
    check_bar(app.window.bar)
    assert app.view.fit.plot.height() > 220
    resize(app, 1280, 720)
    assert app.view.joint.isVisible()


def test_a_narrow_projector_keeps_the_menus_and_the_answer_whole(app):
    present(app)
    answer = app.view.answer
    assert answer.bar.isVisible()
    resize(app, 1024, 768)
    check_bar(app.window.bar)
    for line in (answer.title, *answer.headings[:3], *answer.new_observation.cells[:3]):
        assert not line.is_shortened, line.text()


def test_a_narrow_projector_has_room_for_each_plot_of_the_descent(app):
    present(app)
    resize(app, 1024, 768)
    begin(app, "gradient-descent")
    plots = [plot for plot in app.view.findChildren(Plot) if plot.isVisible()]
    assert len(plots) == 3
    assert min(plot.width() for plot in plots) > 250
