"""Values from sampling theory, and from a published classroom run."""

import numpy as np
import pytest
from pytest import approx  # noqa: PT013

from linreg_gui.engine.analysis import Analyser
from linreg_gui.engine.solvers import solve
from linreg_gui.engine.solvers.problem import Problem
from linreg_gui.engine.summaries.answer import answer_at
from linreg_gui.engine.summaries.coefficients import coefficient, joint
from linreg_gui.engine.summaries.scene import make_scene, x_span
from linreg_gui.storage.scenarios import scenarios


def analysed(name, **settings):
    return Analyser().analyse(scenarios()[name].document.edit(**settings))


@pytest.fixture(scope="module")
def noisy():
    return analysed("noisy-line", runs=400_000)


def test_noise_free_gives_the_truth_with_no_spread():
    analysis = analysed("noise-free")
    terms = [coefficient(analysis, index).simulated for index in (0, 1)]
    assert [term.mean for term in terms] == approx([4, 3], abs=1e-12)
    assert all(term.sd == 0 and term.bars is None for term in terms)
    assert answer_at(analysis, analysis.cursor).quoted.new_observation.cases == approx([19] * 3)


def test_noisy_lines_coefficients(noisy):
    terms = [coefficient(noisy, index) for index in (0, 1)]
    assert [term.simulated.sd for term in terms] == approx([5.573, 2.401], rel=0.004)
    assert [term.theory_sd for term in terms] == approx([5.573, 2.401], abs=5e-4)
    assert joint(noisy, *terms).correlation == approx(-0.862, abs=0.002)


def test_noisy_lines_predictions(noisy):
    answer = answer_at(noisy, noisy.cursor)
    for outcomes, slack in ((answer.quoted, 0.008), (answer.theory, 0.0007)):
        mean, new = outcomes.mean_response, outcomes.new_observation
        assert (mean.sd, *mean.cases) == approx((7.738, 9.08, 19, 28.92), abs=slack * 7.7)
        assert (new.sd, *new.cases) == approx((21.44, -8.48, 19, 46.48), abs=slack * 21)
    assert answer.split.model / answer.split.total == approx(7.738**2 / 21.44**2, abs=0.002)
    assert answer.split.bias == 0
    assert answer.beyond


def test_the_band_passes_through_the_cards_values(noisy):
    scene = make_scene(noisy, x_span(noisy))
    assert [np.interp(5, scene.grid, edge) for edge in scene.band] == approx(
        [-8.48, 46.48], abs=0.6
    )


def test_a_missing_intercept_bends_the_slope():
    assert coefficient(analysed("missing-intercept"), 0).simulated.mean == approx(0.92, abs=0.005)


def test_a_line_through_a_parabola_is_called_tight_and_wrong():
    analysis = analysed("parabola", runs=20_000)
    answer = answer_at(analysis, np.array([4.0]))
    assert (answer.quoted.mean_response.mean, answer.truth) == approx((1.52, 3.30), abs=0.006)
    assert answer.split.bias == approx(1.78**2, rel=0.01)
    assert answer.advice.startswith("Tight but wrong")


@pytest.mark.parametrize("solver", ["normal", "qr", "svd", "gd", "mle"])
def test_the_classroom_run_replays(solver):
    fit = Analyser().infer(scenarios()["noisy-line"].document.edit(solver=solver)).fit
    noise, truth = np.random.RandomState(0).randn(413, 50), 4 + 3 * np.linspace(0, 4, 50)

    def fits(rows, sd):
        return (
            solve(Problem(fit.design, truth + sd * noise[rows]), fit.model).theta
            @ fit.basis.to_user.T
        )

    loud = fits(slice(313, None), 20)
    assert loud[0] == approx([11.8824348, -0.3734248], abs=1e-7)
    assert [*loud.mean(axis=0), *loud.std(axis=0)] == approx([4.99, 2.73, 5.66, 2.29], abs=0.005)
    at_five = fits(slice(109, 209), 1) @ [1, 5]
    assert np.percentile(at_five, [10, 50, 90]) == approx([18.53, 19.04, 19.44], abs=0.005)


@pytest.mark.parametrize("name", scenarios())
def test_every_scenario_runs_whole(name):
    analysis = analysed(name)
    assert analysis.runs.fitted == 1000
    assert {notice.code for notice in analysis.fit.notices} <= {"exact-fit"}
