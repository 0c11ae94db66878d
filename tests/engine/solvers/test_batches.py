from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from linreg_gui.engine import solvers
from linreg_gui.engine.cancel import Cancelled, is_cancelled
from linreg_gui.engine.dataset import Predictor
from linreg_gui.engine.fitting.basis import make_basis
from linreg_gui.engine.fitting.fit import fit_model
from linreg_gui.engine.model import Model
from linreg_gui.engine.solvers import is_least_squares, settings_in_use, solve
from linreg_gui.engine.solvers.problem import Problem, Status, make_design
from tests.engine.fitting.known import NOISY_SETTINGS, SOLVER_SETTINGS, dataset, noisy

EVERY = {**SOLVER_SETTINGS, **NOISY_SETTINGS}


def batch(shape, data, degree, runs=4):
    """A problem of that shape, and each of its samples as data of its own."""
    rng, rows = np.random.default_rng(3), len(data)
    basis = make_basis(data, degree, True)
    if shape == "counts":
        picks = rng.integers(rows, size=(runs, rows))
        counts = np.array([np.bincount(pick, minlength=rows) for pick in picks], float)
        problem = Problem(make_design(basis, data.x, data.weights), data.y[None], counts)
        return problem, [data.take(pick) for pick in picks]
    y = data.y + rng.normal(size=(runs, rows))
    x = data.x if shape == "shared" else data.x + rng.normal(size=(runs, *data.x.shape))
    each = np.broadcast_to(x, (runs, *data.x.shape))
    samples = [replace(data, x=one, y=row) for one, row in zip(each, y, strict=True)]
    return Problem(make_design(basis, x, data.weights), y), samples


@pytest.mark.parametrize(("predictors", "weighted"), [(1, False), (1, True), (3, True)])
@pytest.mark.parametrize("shape", ["shared", "stacked", "counts"])
@pytest.mark.parametrize("name", EVERY)
def test_a_batch_gives_what_each_sample_gives_alone(name, shape, predictors, weighted):
    model, data = Model(degree=2, **EVERY[name]), noisy(41, predictors, weighted=weighted)
    problem, samples = batch(shape, data, 2)
    solution = solve(problem, model)
    assert not solution.status.any()
    for theta, sample in zip(solution.theta, samples, strict=True):
        alone = fit_model(sample, Model(degree=2) if name in NOISY_SETTINGS else model)
        tolerance = 0.1 if name in NOISY_SETTINGS else 1e-6
        curve = problem.design.basis.design(sample.x) @ theta
        assert_allclose(curve, alone.curve(sample.x), atol=tolerance)


@pytest.mark.parametrize("name", SOLVER_SETTINGS)
def test_counts_can_leave_rows_out(name):
    model, data = Model(**EVERY[name]), noisy(weighted=True)
    kept = data.rows >= 13
    design = make_design(make_basis(data, 1, True), data.x, data.weights)
    (theta,) = solve(Problem(design, data.y[None], 1.0 * kept[None]), model).theta
    alone = fit_model(data.take(kept), model)
    assert_allclose(design.basis.to_user @ theta, alone.coefficients, rtol=1e-6)


@pytest.mark.parametrize("shape", ["stacked", "counts"])
@pytest.mark.parametrize("name", EVERY)
def test_a_degenerate_sample_is_marked_and_spares_the_rest(name, shape):
    data = dataset([1, 1, 1, 1.1, 4], [2.1, 2.6, 1.8, 2.4, 7.9])
    basis, picks = make_basis(data, 1, True), np.array([[0, 1, 2, 2, 1], [0, 1, 2, 3, 4], [4] * 5])
    problem = Problem(make_design(basis, data.x[picks]), data.y[picks])
    if shape == "counts":
        counts = np.array([np.bincount(pick, minlength=5) for pick in picks], float)
        problem = Problem(make_design(basis, data.x), data.y[None], counts)
    model = Model(**EVERY[name])
    solution = solve(problem, model)
    assert_array_equal(solution.status, [Status.DEGENERATE, Status.SOLVED, Status.DEGENERATE])
    assert_array_equal(np.isnan(solution.theta), [[1, 1], [0, 0], [1, 1]])
    assert (solve(problem.take(np.array([0, 2])), model).status == Status.DEGENERATE).all()


@pytest.mark.parametrize("name", EVERY)
def test_a_shared_design_can_be_degenerate_too(name):
    basis = make_basis(noisy(), 2, True)
    for x in ([[1.0], [2.0], [2.0], [1.0]], [[1.0], [2.0]]):
        problem = Problem(make_design(basis, np.array(x)), np.ones((3, len(x))))
        assert (solve(problem, Model(**EVERY[name])).status == Status.DEGENERATE).all()


def test_a_resample_without_a_level_is_degenerate():
    x = np.column_stack([np.arange(8) ** 1.3, [0, 0, 0, 1, 1, 1, 1, 2]])
    predictors = [Predictor("x"), Predictor("kind", ("a", "b", "c"))]
    problem, samples = batch("counts", dataset(x, np.cos(x[:, 0]), None, predictors), 1, 200)
    ranks = [np.linalg.matrix_rank(problem.design.basis.raw_design(s.x)) for s in samples]
    assert_array_equal(solve(problem, Model()).status == Status.DEGENERATE, np.less(ranks, 4))


@pytest.mark.parametrize("name", ["qr", "normal", "svd", "gd"])
def test_ill_conditioned_resamples_are_solved_accurately(name):
    x = np.linspace(0, 1, 20)
    problem, samples = batch("counts", dataset(x, np.cos(40 * x)), 11, 60)
    solution = solve(problem, Model(**EVERY[name]))
    distinct = np.array([len(np.unique(sample.x)) for sample in samples])
    assert_array_equal(solution.status, np.where(distinct < 12, Status.DEGENERATE, Status.SOLVED))
    for theta, sample in zip(solution.theta, samples, strict=True):
        if not np.isnan(theta[0]):
            expected = np.polynomial.Chebyshev.fit(sample.x[:, 0], sample.y, 11)(sample.x[:, 0])
            assert_allclose(problem.design.basis.design(sample.x) @ theta, expected, atol=1e-8)


@pytest.mark.parametrize("shape", ["shared", "stacked", "counts"])
def test_a_large_batch_is_solved_in_pieces_with_the_same_answers(shape, monkeypatch):
    problem, _ = batch(shape, noisy(), 1, 7)
    whole = solve(problem, Model(solver="map"))
    monkeypatch.setattr(solvers, "_MOST_CELLS", 250)
    monkeypatch.setattr(solvers.reduction, "_MOST_PRODUCTS", 0)
    pieces = solve(problem, Model(solver="map"))
    assert_allclose(pieces.theta, whole.theta)
    assert_allclose(pieces.found["ridge"], whole.found["ridge"])


def test_the_published_classroom_run():
    x = np.linspace(0, 4, 50)
    y = 4 + 3 * x + 20 * np.random.RandomState(0).randn(413, 50)[313:]
    basis = make_basis(dataset(x, y[0]), 1, True)
    theta = solve(Problem(make_design(basis, x[:, None]), y), Model(solver="normal")).theta
    lines = theta @ basis.to_user.T
    assert_allclose(lines[0], [11.8824348, -0.3734248], atol=1e-7)
    assert_allclose(
        [lines.mean(axis=0), lines.std(axis=0)], [[4.99, 2.73], [5.66, 2.29]], atol=5e-3
    )


@pytest.mark.parametrize("name", ["gd", "stochastic", "laplace", "t"])
def test_iterative_solvers_can_be_cancelled(name):
    token = is_cancelled.set(lambda: True)
    try:
        with pytest.raises(Cancelled):
            solve(batch("shared", noisy(), 1)[0], Model(**EVERY[name]))
    finally:
        is_cancelled.reset(token)


def test_which_models_are_least_squares():
    others = {name for name, chosen in EVERY.items() if not is_least_squares(Model(**chosen))}
    assert others == {"laplace", "t", "map", "ridge", "mini", "stochastic"}
    assert not is_least_squares(Model(solver="gd", steps=3))


def test_a_setting_without_effect_is_not_in_use():
    assert settings_in_use(Model(solver="mle")) == ("likelihood",)
    assert "batch_size" in settings_in_use(Model(solver="gd", descent="mini"))
