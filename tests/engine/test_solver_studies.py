from fractions import Fraction

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import optimize, stats
from sklearn.linear_model import Ridge

from linreg_gui.engine.analysis import Analyser
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.solvers.problem import Status
from linreg_gui.engine.source import with_table
from linreg_gui.engine.studies.solver.by_hand import score, set_board
from linreg_gui.engine.studies.solver.comparison import CONTENDERS, compare_solvers
from linreg_gui.engine.studies.solver.descent import follow_descent
from linreg_gui.engine.studies.solver.likelihood import ODDS, likelihood_surface, try_place
from linreg_gui.engine.studies.solver.matrices import digits_at_risk, write_out
from linreg_gui.engine.studies.solver.plane import ring
from linreg_gui.engine.studies.solver.posterior import weigh_beliefs
from linreg_gui.storage.scenarios import scenarios
from linreg_gui.storage.tables import read_pasted

close = np.testing.assert_allclose


def analysed(start="noisy-line", **settings):
    return Analyser().infer(scenarios()[start].document.edit(**settings))


def from_table(text, **settings):
    document = with_table(scenarios()["noisy-line"].document, read_pasted(text))
    return Analyser().infer(document.edit(**settings))


def system(analysis):
    data = analysis.fit.data
    return np.vander(data.x[:, 0], analysis.fit.model.degree + 1, increasing=True), data.y


@pytest.mark.parametrize("degree", [1, 3])
def test_each_written_equation_holds(degree):
    analysis = analysed(degree=degree)
    (x, y), shown = system(analysis), write_out(analysis)
    beta = np.linalg.lstsq(x, y)[0]
    close(shown.design[[0, 1, -1]], x[[0, 1, -1]])
    close(shown.gram, x.T @ x)
    close(shown.moment, x.T @ y)
    close(shown.inverse, np.linalg.inv(x.T @ x))
    close(np.abs(shown.triangle), np.abs(np.linalg.qr(x)[1]))
    close(shown.triangle @ beta, shown.rotated)
    turn, stretches, turned = shown.singular
    close(turn @ (turned / stretches), beta)
    close(shown.raw_condition, np.linalg.cond(x))
    scaled = np.polynomial.chebyshev.chebvander(x[:, 1] / 2 - 1, degree)
    close(shown.scaled_condition, np.linalg.cond(scaled))


def test_weights_enter_the_normal_equation():
    text = "x,y,w\n1,2,1\n2,3,2\n3,7,3\n4,8,2"
    shown = write_out(from_table(text, x=["x"], y="y", weights="w"))
    close(shown.gram, [[4, 11], [11, 34]])
    close(shown.moment, [22.5, 70.5])
    close(shown.gram @ shown.beta, shown.moment)


def test_the_condition_number_is_right_where_floats_cannot_invert_the_matrix():
    x = [10**9 + i for i in range(5)]
    analysis = from_table("x,y\n" + "\n".join(f"{v},{v % 3}" for v in x), x=["x"], y="y")
    trace, determinant = 5 + sum(v * v for v in x), 5 * sum(v * v for v in x) - sum(x) ** 2
    # For eigenvalues this far apart, the larger is the trace.
    close(write_out(analysis).raw_condition ** 2, float(Fraction(trace**2, determinant)))
    assert (digits_at_risk(1e5, squared=True), digits_at_risk(1e5, squared=False)) == (10, 5)


def test_the_path_is_the_textbook_one_from_any_start():
    analysis = analysed(solver="gd", raw_columns=True, rate=0.1, steps=20)
    (x, y), beta = system(analysis), np.array([10.0, -2.0])
    descent = follow_descent(analysis, start=beta)
    for step in range(21):
        close(descent.places[:, step], beta)
        close(descent.curves[step], beta[0] + beta[1] * descent.backdrop.scene.grid)
        beta = beta - 0.1 * x.T @ (x @ beta - y) / len(y)


@pytest.mark.parametrize("seed", range(3))
def test_a_contour_has_one_cost_once_the_other_coefficients_do_their_best(seed):
    analysis = analysed(solver="gd", degree=3, seed=seed)
    (x, y), descent = system(analysis), follow_descent(analysis, ("x³", "Intercept"))
    rest = y[:, None] - x[:, [3, 0]] @ descent.contours[-2]
    costs = np.linalg.lstsq(x[:, 1:3], rest)[1]
    close(costs, costs[0])
    assert costs[0] > np.linalg.lstsq(x, y)[1][0] * 1.0001


def test_a_very_long_ellipse_keeps_its_points_in_sight():
    x, y = ring(np.zeros(2), np.array([[1e9, 0], [0, 1.0]]), (-1, 1))
    assert np.abs(x).max() < 1.2
    close(np.abs(y), 1)


def test_a_diverged_descent_gives_the_limit_from_the_largest_eigenvalue():
    analysis = analysed(solver="gd", raw_columns=True, rate=0.5)
    x, _ = system(analysis)
    descent = follow_descent(analysis)
    assert descent.verdict.endswith(f"{2 / np.linalg.eigvalsh(x.T @ x / 50).max():.4f}.")
    assert np.ptp(descent.spans[1]) < 100
    assert descent.in_sight < len(descent.path.steps)


@pytest.mark.parametrize(
    ("likelihood", "errors"),
    [("normal", stats.norm), ("laplace", stats.laplace), ("t", stats.t(4))],
)
@pytest.mark.parametrize("points", [30, 5000])
def test_likelihood_contours_lie_at_their_odds(likelihood, errors, points):
    analysis = analysed(solver="mle", likelihood=likelihood, points=points, outliers=5)
    (x, y), surface = system(analysis), likelihood_surface(analysis)
    sigma = analysis.fit.details.sigma

    def log_likelihood(beta):
        return (errors.logpdf((y[:, None] - x @ beta) / sigma) - np.log(sigma)).sum(axis=0)

    for odds, contour in zip(ODDS, surface.contours, strict=True):
        close(surface.peak - log_likelihood(contour[:, ::7]), np.log(odds), rtol=0.1)
    trial = try_place(surface, np.array([1.0, 2.0]))
    close(trial.log_likelihood, log_likelihood(np.array([[1.0], [2.0]])))
    close(surface.density[1], errors.pdf(surface.density[0] / sigma) / sigma)


@pytest.mark.parametrize("ridge", [0.5, 50, 5000])
def test_the_posterior_is_the_prior_times_the_likelihood(ridge):
    analysis = analysed(solver="map", ridge=ridge)
    (x, y), beliefs = system(analysis), weigh_beliefs(analysis)
    prior, likelihood, posterior = beliefs.prior, beliefs.likelihood, beliefs.posterior
    spread = x[:, 1].std()
    close(posterior.centre[1], Ridge(ridge).fit(x[:, 1:] / spread, y).coef_[0] / spread)
    close(likelihood.centre, np.linalg.lstsq(x, y)[0])
    close(posterior.sds[1] ** -2, prior.sds[1] ** -2 + likelihood.sds[1] ** -2)
    assert prior.sds[0] == np.inf


@pytest.mark.parametrize(("solver", "study"), [("mle", likelihood_surface), ("map", weigh_beliefs)])
def test_without_noise_there_is_a_reason_in_place_of_a_surface(solver, study):
    with pytest.raises(InputError, match="no noise"):
        study(analysed("noise-free", solver=solver))


def test_a_line_by_hand_is_scored_against_the_best_of_each_loss():
    analysis = analysed(degree=4)
    x, y = system(analysed())
    *_, board = set_board(analysis)
    residuals = y - x @ [4, 3]
    yours = score(board, 4 + 3 * board.handles).errors
    close([yours["mse"], yours["mae"]], [np.mean(residuals**2), np.abs(residuals).mean()])
    close(board.best["mse"].errors["mse"], sm.OLS(y, x).fit().ssr / 50)
    # The dual of least absolute deviations, as a linear programme.
    least = -optimize.linprog(-y, A_eq=x.T, b_eq=[0, 0], bounds=(-1, 1)).fun / 50
    close(board.best["mae"].errors["mae"], least)


@pytest.mark.parametrize(
    ("text", "cause"), [("x,y\na,1\nb,2\na,4", "is text"), ("x,y\n1,1\n1,2\n1,4", "two different")]
)
def test_a_line_by_hand_needs_an_x_that_varies(text, cause):
    with pytest.raises(InputError, match=cause):
        next(set_board(from_table(text, x=["x"], y="y")))


def test_solvers_arrive_one_by_one_and_those_with_one_aim_agree():
    analysis = analysed()
    (x, y), steps = system(analysis), list(compare_solvers(analysis))
    assert [len(step.entries) for step in steps] == list(range(len(CONTENDERS) + 1))
    best, entries = np.linalg.lstsq(x, y)[0], steps[-1].entries
    for entry in entries.values():
        gap = np.sqrt(np.mean((x @ (entry.coefficients - best)) ** 2))
        close(entry.distance, gap, atol=1e-12)
        close(entry.errors["mse"], np.mean((y - x @ entry.coefficients) ** 2))
    agreeing = {label for label, entry in entries.items() if entry.distance < 1e-6}
    assert agreeing == {"Normal equation", "QR", "SVD", "MLE, normal", "Descent, all rows"}
    assert min(entries, key=lambda label: entries[label].errors["mae"]) == "MLE, Laplace"


def test_the_comparison_keeps_the_rate_that_was_set():
    *_, last = compare_solvers(analysed(rate=3))
    assert last.entries["Descent, all rows"].status == Status.DIVERGED
    assert last.entries["QR"].status == Status.SOLVED
