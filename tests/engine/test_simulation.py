from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from linreg_gui.engine.analysis import Analyser
from linreg_gui.engine.document import METHODS, Document
from linreg_gui.engine.fitting.fit import fit_model
from linreg_gui.engine.solvers import SOLVERS
from linreg_gui.engine.source import with_table
from linreg_gui.engine.summaries.answer import answer_at
from linreg_gui.engine.summaries.coefficients import coefficient
from linreg_gui.engine.summaries.notices import all_notices
from linreg_gui.storage.tables import read_pasted


def analysed(**changes):
    return Analyser().analyse(Document().edit(**changes))


def ols(analysis):
    data = analysis.fit.data
    return sm.OLS(data.y, sm.add_constant(data.x)).fit()


def spreads(analysis):
    return [coefficient(analysis, index).simulated.sd for index in (0, 1)]


@settings(max_examples=25)
@given(
    st.sampled_from(list(METHODS)),
    st.sampled_from(["even", "redrawn"]),
    st.lists(st.integers(1, 3000), max_size=4),
    st.integers(1, 4),
)
def test_runs_do_not_depend_on_pauses_increments_or_cores(method, spacing, stops, threads):
    document = Document().edit(method=method, spacing=spacing, points=200, runs=3000)
    piecemeal = Analyser(threads)
    for count in stops:
        next(piecemeal.stream(document, count))  # Abandoned after its first result,
        list(piecemeal.stream(document, count))  # and then taken up again.
    first, second = piecemeal.analyse(document).runs, Analyser(1).analyse(document).runs
    assert (first.theta == second.theta).all()
    assert (first.shocks == second.shocks).all()


@pytest.mark.parametrize("method", ["repeat", "pairs", "residual", "wild", "parametric"])
@pytest.mark.parametrize("run", [0, 2999])
def test_each_run_is_the_fit_of_a_sample_that_can_be_drawn_again(method, run):
    analysis = analysed(method=method, spacing="redrawn", degree=2, runs=3000)
    sample = analysis.runs.sampler.sample(run)
    expected = np.polynomial.polynomial.polyfit(sample.x[:, 0], sample.y, 2)
    np.testing.assert_allclose(analysis.picking(run).shown_fit.coefficients, expected, rtol=1e-8)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("solver", SOLVERS)
def test_every_solver_works_in_every_simulation(method, solver):
    analysis = analysed(method=method, solver=solver, noise=2, runs=400, points=60)
    assert analysis.runs.fitted == 400
    assert spreads(analysis) == pytest.approx(ols(analysis).bse, rel=0.3)


@pytest.mark.parametrize(
    ("method", "errors"),
    [("parametric", "bse"), ("residual", "bse"), ("wild", "HC2_se"), ("pairs", "HC0_se")],
)
def test_each_bootstrap_tends_to_its_own_standard_error(method, errors):
    analysis = analysed(method=method, points=400, growth=20, runs=20_000)
    assert spreads(analysis) == pytest.approx(getattr(ols(analysis), errors), rel=0.02)


def test_posterior_draws_give_the_classical_interval():
    analysis = analysed(method="posterior", interval="classical", points=6, runs=300_000)
    expected = ols(analysis).get_prediction([1, 5]).conf_int(obs=True, alpha=0.2)[0]
    drawn = answer_at(analysis, np.array([5.0])).simulated.new_observation
    assert drawn.cases[::2] == pytest.approx(expected, abs=0.005 * np.ptp(expected))


def test_a_bootstrapped_observation_takes_the_noise_at_its_x():
    analysis = analysed(
        method="pairs", points=2000, x_from=1, x_to=10, growth=10, noise=5.5, runs=4000
    )
    for x in (1.5, 9.5):
        answer = answer_at(analysis, np.array([x]))
        assert answer.simulated.new_observation.sd == pytest.approx(x, rel=0.12)
        assert answer.simulated.new_observation.cases == pytest.approx(
            answer.quoted.new_observation.cases, abs=0.12 * x
        )


def test_theory_holds_for_uneven_skewed_noise_but_claims_no_normal_curve():
    analysis = analysed(growth=8, noise_shape="skewed", outliers=3, runs=60_000)
    slope = coefficient(analysis, 1)
    assert slope.theory_sd == pytest.approx(slope.simulated.sd, rel=0.015)
    assert slope.theory is None
    assert np.isnan(coefficient(analysed(spacing="redrawn"), 1).theory_sd)


def test_degenerate_resamples_are_counted_and_left_out():
    table = read_pasted("dose,effect\n1,2.1\n1,2.6\n1,1.8\n1,2.4\n1,2.2\n4,7.9")
    analysis = Analyser().analyse(with_table(Document(), table).edit(runs=20_000))
    assert 1 - analysis.runs.fitted / 20_000 == pytest.approx((5 / 6) ** 6, abs=0.01)
    assert coefficient(analysis, 1).simulated.cases[0] > 1.7
    assert "degenerate-resamples" in [notice.code for notice in all_notices(analysis)]


def test_samples_without_a_logarithm_are_counted():
    analysis = analysed(truth="6", noise=2, log_y=True, runs=20_000, seed=1)
    assert analysis.runs.fitted / 20_000 == pytest.approx(stats.norm.cdf(3) ** 50, abs=0.006)
    assert any("no logarithm" in notice.message for notice in all_notices(analysis))


def test_a_question_leaves_the_runs_alone():
    analyser, document = Analyser(), Document()
    before = analyser.analyse(document)
    assert analyser.analyse(document.edit(cursor=9, level=95, reserves=True)).runs is before.runs


def test_a_pinned_run_has_the_same_draws():
    pinned = Document().edit(noise=20)
    analysis = Analyser().analyse(replace(pinned.edit(noise=5), pinned=pinned))
    slope = coefficient(analysis, 1)
    assert slope.pinned.sd == pytest.approx(4 * slope.simulated.sd, rel=1e-9)
    assert "new observation 75% narrower" in answer_at(analysis, analysis.cursor).comparison


def test_runs_that_memory_cannot_hold_are_bounded_before_they_are_tried():
    document = Document().edit(predictors=20, degree=3, points=100, runs=10_000_000)
    first = next(Analyser().stream(document))
    assert first.obstacle.code == "runs-limited"
    assert first.obstacle.remedy.changes["runs"] * 62 * 8 < 1.5e9


def test_the_gain_from_more_points_is_what_more_points_give():
    def answer(points):
        analysis = analysed(points=points, runs=200_000)
        return answer_at(analysis, np.array([8.0]))

    predicted = answer(100).widths(np.array([4.0]))[0]
    assert predicted == pytest.approx(np.ptp(answer(400).quoted.new_observation.cases), rel=0.01)


def test_new_observations_get_the_same_noise_whatever_the_number_of_points():
    few, many = (analysed(points=points, runs=9000).runs.shocks for points in (20, 700))
    assert (few == many).all()


def test_a_costly_model_is_fitted_a_few_runs_at_a_time():
    analysis = analysed(solver="mle", likelihood="t", predictors=20, degree=5, points=600, runs=9)
    sampler = analysis.runs.sampler
    assert sampler.batch <= 8 < sampler.size
    alone = fit_model(sampler.sample(8), analysis.fit.model).coefficients
    np.testing.assert_allclose(
        analysis.picking(8).shown_fit.coefficients, alone, rtol=1e-3, atol=1e-3
    )
