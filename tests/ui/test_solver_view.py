import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QPushButton

from linreg_gui.engine.source import with_table
from linreg_gui.storage.scenarios import scenarios
from linreg_gui.storage.tables import read_pasted
from linreg_gui.ui.plots.marks import Boxes, Curve, Dots
from linreg_gui.ui.plots.plot import Plot
from tests.ui.driver import number

close = np.testing.assert_allclose
TABLE = "size,day,kind,price,w\n" + "\n".join(
    f"{50 + 7 * i},2024-01-{1 + i * i % 28:02},{'abc'[i % 3]},{9 + 20 * i + i % 11},{1 + i % 4}"
    for i in range(30)
)


@pytest.fixture
def solver(launch):
    return lambda start="noisy-line", **settings: launch(start, "solver", runs=10, **settings)


def marks(plot, kind, role):
    return [mark for mark in plot.figure.marks if isinstance(mark, kind) and mark.role == role]


def line_in(plot):
    """The intercept and slope of the vermilion line."""
    (curve,) = marks(plot, Curve, "fit")
    return np.polyfit(curve.x, curve.y, 1)[::-1]


def sample(app):
    data = app.analysis.fit.data
    return data.x[:, 0], data.y


def test_the_buttons_and_the_setting_choose_the_page(solver):
    app = solver()
    for _ in range(2):
        app.press("Fit by hand")
        assert app.document.question.solver_page == "hand"
        assert [each.isChecked() for each in app.view.buttons.values()] == [False, True, False]
    app.workspace.edit(solver_page="compare")
    app.settle()
    assert app.view.buttons["compare"].isChecked()
    assert app.view.page.grid.isVisible()


def test_the_matrices_follow_the_sample_on_show(solver):
    app = solver()
    formula = app.view.page.normal.formula
    assert formula.accessibleDescription().startswith("XᵀX [50 100; 100 269.4]")
    app.command("new_sample")
    x, y = sample(app)
    close(formula.pieces[-1].values, [y.sum(), x @ y])
    app.command("add_one")
    close(formula.pieces[-1].values[0], app.analysis.runs.sampler.sample(10).y.sum())


def test_raw_powers_of_large_numbers_are_called_badly_conditioned(solver):
    app = solver()
    card = app.view.page.condition
    assert card.verdict.text().startswith("Well conditioned")
    app.workspace.edit(x_from=2000, x_to=2020, degree=3)
    app.settle()
    assert card.verdict.text().startswith("Badly conditioned as written")
    assert card.cells[0][2].text() == "risks all digits"


def test_line_path_and_cost_move_together(solver):
    app = solver(solver="gd", steps=12, rate=0.5)
    page, (x, y) = app.view.page, sample(app)
    best = np.polyfit(x, y, 1)[::-1]

    def check(step):
        beta = best * (1 - 0.5**step)  # On a round bowl each step goes half of the way.
        assert page.step.text() == f"step {step} of 12"
        close(line_in(page.rows.plot), beta, atol=1e-9)
        here, cost = (marks(card.plot, Dots, "fit")[-1] for card in (page.plane, page.costs))
        close([here.x[0], here.y[0]], beta, atol=1e-9)
        close(cost.y[0], np.mean((y - beta[0] - beta[1] * x) ** 2) / 2)

    check(12)
    app.press("← Back")
    check(11)
    app.click(page.transport.slider, QPoint(1, 8))
    check(0)
    app.press("Step →")
    check(1)
    app.press("▶ Play")
    app.wait_until(lambda: page.transport.frame > 1)
    app.press("Pause")
    assert not page.transport.is_playing
    check(page.transport.frame)


def test_a_click_or_a_key_moves_the_start(solver):
    app = solver(solver="gd")
    page = app.view.page
    window = page.plane.plot.shown_window
    app.click_plot(page.plane.plot, -12, 11)
    close(page.descent.places[:, 0], [-12, 11], atol=0.1)
    assert page.plane.plot.shown_window == window
    app.press("Start from zero")
    page.plane.plot.setFocus()
    app.key(Qt.Key.Key_Up)
    close(page.descent.places[:, 0], [0, np.ptp(window[1]) / 40], atol=1e-9)


def test_too_large_a_rate_diverges_in_sight(solver):
    app = solver(solver="gd")
    app.type("rate", "2.5")
    page = app.view.page
    assert page.verdict.text().startswith("Diverged")
    assert page.verdict.text().endswith("largest stable rate is 2.")
    assert page.costs.plot.figure.y.log
    app.press("Use the automatic rate")
    assert page.verdict.text().startswith("Converged")


@pytest.mark.parametrize("large", [False, True])
def test_house_prices_look_flat_on_raw_columns_and_scaling_cures_it(solver, large):
    app = solver("house-prices", raw_columns=True, rate=1e-8, steps=300)
    page = app.view.page
    costs = page.descent.path.costs
    assert costs[-100] - costs[-1] < 1e-6 * costs[0]
    assert abs(line_in(page.rows.plot)[0]) < 1
    assert page.verdict.text().startswith("Not converged after 300 steps: the intercept is at 0.0")
    app.window.tabs.present(large)
    buttons = [each for each in app.window.findChildren(QPushButton) if each.isVisible()]
    app.click(next(each for each in buttons if each.text() == "Scale the columns"))
    assert page.verdict.text().startswith("Converged")
    close(line_in(page.rows.plot), np.polyfit(*sample(app), 1)[::-1])


def test_a_pinned_descent_shows_its_cost_beside_the_new_one(solver):
    app = solver(solver="gd", rate=0.1, steps=30)
    (before,) = marks(app.view.page.costs.plot, Curve, "fit")
    app.command("pin")
    app.type("rate", "0.5")
    close(marks(app.view.page.costs.plot, Curve, "pinned")[0].y, before.y)


def test_the_plane_goes_through_two_chosen_coefficients(solver):
    app = solver(solver="mle", degree=3)
    card = app.view.page.plane
    assert card.note.text() == "A plane through 2 of 4 coefficients"
    app.choose_in(card.lists[1], "x³")
    app.choose_in(card.lists[0], "x³")
    figure = card.plot.figure
    assert (figure.x.name, figure.y.name) == ("coefficient of x³", "coefficient of x")
    peak = marks(card.plot, Dots, "fit")[0]
    close([peak.x[0], peak.y[0]], np.polyfit(*sample(app), 3)[[0, 2]])


def test_dragging_on_the_likelihood_tries_another_line(solver):
    app = solver(solver="mle")
    page, (x, y) = app.view.page, sample(app)
    app.drag_plot(page.plane.plot, (0, 5), (5, 6), (10, 6))
    intercept, slope = line_in(page.rows.plot)
    close([intercept, slope], [10, 6], atol=0.2)
    close(marks(page.errors.plot, Dots, "data")[0].x, y - intercept - slope * x)
    assert "times less probable" in page.verdict.text()
    app.press("Back to the peak")
    close(line_in(page.rows.plot), np.polyfit(x, y, 1)[::-1])


def test_a_narrower_prior_pulls_the_slope_to_zero(solver):
    app = solver(solver="map")
    page, slope = app.view.page, np.polyfit(*sample(app), 1)[0]
    for share in (0.8, 0.4, 0.1):
        app.click(page.slider, QPoint(round(share * page.slider.width()), 8))
        close(line_in(page.rows.plot)[1], slope * 50 / (50 + app.document.model.ridge))
    assert app.document.model.ridge > 1000
    app.press("Auto")
    assert app.document.model.ridge is None


def test_a_line_by_hand_has_true_squares_and_its_own_errors(solver):
    app = solver(solver_page="hand")
    page, (x, y) = app.view.page, sample(app)
    right = page.board.handles[1]
    app.drag_plot(page.plot, (right, y.mean()), (right, 20), (right, 30))
    page.plot.setFocus()
    app.key(Qt.Key.Key_Left)
    app.key(Qt.Key.Key_Down)
    close(page.heights, [y.mean() - np.ptp(page.plot.shown_window[1]) / 100, 30], atol=0.4)
    intercept, slope = line_in(page.plot)
    residuals = y - intercept - slope * x
    close(number(page.scores["mse"].yours.text()), np.mean(residuals**2), rtol=1e-3)
    close(number(page.scores["mae"].yours.text()), np.abs(residuals).mean(), rtol=1e-3)
    for size in ((1280, 720), (1000, 900)):
        app.window.resize(*size)
        app.settle()
        app.window.grab()
        (boxes,), frame = marks(page.plot, Boxes, "noise"), page.plot.frame
        heights = np.abs(frame.down(y) - frame.down(y - residuals))
        close(np.abs(frame.across(boxes.x1) - frame.across(boxes.x0)), heights)
    app.click(page.scores["mse"].jump)
    close(line_in(page.plot), np.polyfit(x, y, 1)[::-1])
    assert page.scores["mse"].gap.text() == "No line does better."
    assert page.scores["mae"].gap.text().endswith("above the best")


def test_a_solver_is_adopted_from_the_comparison(solver):
    app = solver(solver_page="compare")
    page = app.view.page
    rows, comparison = page.grid.rows()[1:], page.comparison
    index = [cells[0].text for cells in rows].index("MLE, Laplace")
    app.click(
        page.grid.viewport(), page.grid.visualRect(page.grid.model().index(index, 0)).center()
    )
    app.press("Use this solver")
    assert (app.document.model.solver, app.document.model.likelihood) == ("mle", "laplace")
    close([cell.value for cell in rows[index][1:3]], app.analysis.fit.coefficients)
    assert page.comparison is comparison


@pytest.mark.parametrize(
    "settings",
    [
        {"degree": 0},
        {"degree": 15, "raw_columns": True, "steps": 50},
        {"intercept": False, "rate": 1e6},
        {"noise": 0},
        {"truth": "0", "noise": 0},
        {"points": 2},
        {"predictors": 20, "split": True},
        {"x": ["kind", "day", "size"], "weights": "w", "log_y": True},
        {"x": ["kind"], "intercept": False},
    ],
    ids=str,
)
def test_every_page_has_a_picture_or_a_reason(solver, settings):
    document = scenarios()["noisy-line"].document
    if "x" in settings:
        document = with_table(document, read_pasted(TABLE)).edit(y="price")
    app = solver(document, **{"likelihood": "t", "steps": 50} | settings)
    pages = [{"solver": name} for name in ("svd", "gd", "mle", "map")]
    for changes in (*pages, {"solver_page": "hand"}, {"solver_page": "compare"}):
        app.workspace.edit(**changes)
        app.settle()
        app.view.grab()
        plots = [plot for plot in app.view.findChildren(Plot) if plot.isVisible()]
        assert plots
        for plot in plots:
            assert plot.figure is None or np.isfinite(plot.shown_window).all()
            assert plot.figure or plot._message.endswith(".")


def test_the_first_step_of_a_descent_is_in_sight(solver):
    plot = solver("house-prices", rate=0.1, steps=1).view.page.rows.plot
    (curve,) = marks(plot, Curve, "fit")
    low, high = plot.shown_window[1]
    assert low < curve.y.min() < curve.y.max() < high


def test_a_start_far_from_the_rows_does_not_squash_them(solver):
    plot = solver(solver="gd", truth="1000 + 3x").view.page.rows.plot
    assert plot.shown_window[1][0] > 800
