"""The statistics behind the verdicts and the plots, against statsmodels, scipy and theory."""

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats
from statsmodels.stats.outliers_influence import variance_inflation_factor
from statsmodels.stats.stattools import durbin_watson as their_durbin_watson

from linreg_gui.engine.analysis import Analyser
from linreg_gui.engine.dataset import Dataset, Predictor
from linreg_gui.engine.document import Document
from linreg_gui.engine.fitting.fit import fit_model
from linreg_gui.engine.model import Model
from linreg_gui.engine.studies.diagnostics import charts
from linreg_gui.engine.studies.diagnostics.curvature import added_term
from linreg_gui.engine.studies.diagnostics.dependence import durbin_watson
from linreg_gui.engine.studies.diagnostics.evenness import find_unevenness
from linreg_gui.engine.studies.diagnostics.influence import (
    cook_contour,
    farthest_of_all,
    measure_influence,
)
from linreg_gui.engine.studies.diagnostics.overlap import overlap_of
from linreg_gui.engine.studies.diagnostics.residuals import gather
from tests.engine.diagnostics.cases import fitted


@pytest.mark.parametrize("weighted", [False, True])
def test_influence_and_the_outlier_test_match_statsmodels(weighted):
    rng = np.random.default_rng(1)
    x, weights = rng.standard_normal((40, 2)), rng.uniform(1, 9, 40) if weighted else None
    y = x @ [1, 2] + rng.standard_t(3, 40)
    root = np.sqrt(weights) if weighted else np.ones(40)
    theirs = sm.OLS(y * root, sm.add_constant(x) * root[:, None]).fit()
    fit = fitted(x, y, weights)
    ours, influence = measure_influence(fit), theirs.get_influence()
    assert ours.standardised == pytest.approx(influence.resid_studentized_internal)
    assert ours.cook == pytest.approx(influence.cooks_distance[0])
    assert cook_contour(ours.cook[7], fit.leverage[7], 3) == pytest.approx(
        abs(ours.standardised[7])
    )
    row, evidence = farthest_of_all(fit)
    unadjusted = theirs.outlier_test()[:, 1]
    assert (row, evidence.p_value) == (unadjusted.argmin(), pytest.approx(40 * unadjusted.min()))


@pytest.mark.parametrize("seed", range(4))
def test_an_added_term_takes_the_larger_of_the_classical_and_hc3_errors(seed):
    rng = np.random.default_rng(seed)
    x = rng.uniform(0, 4, 60)
    y = 0.3 * x**2 + rng.standard_normal(60) * (1 + seed * abs(x - 2))
    model = sm.OLS(y, np.vander(x, 3))
    expected = max(model.fit().pvalues[0], model.fit(cov_type="HC3", use_t=True).pvalues[0])
    residuals = gather(fitted(x, y))
    assert added_term(residuals, residuals.adding(x**2), 0).p_value == pytest.approx(expected)


def test_the_spread_test_is_a_regression_of_residual_sizes_on_ranks():
    rng = np.random.default_rng(2)
    x = rng.uniform(1, 10, 50).round()
    y = x * rng.standard_normal(50)
    influence = sm.OLS(y, sm.add_constant(x)).fit().get_influence()
    expected = stats.linregress(stats.rankdata(x), abs(influence.resid_studentized_internal))
    fit = fitted(x, y)
    found = find_unevenness(fit, gather(fit))
    assert found.phrase == "grows with x"
    assert found.evidence.p_value == pytest.approx(expected.pvalue / 0.75)
    assert found.evidence.share == pytest.approx(expected.rvalue**2)


def test_durbin_watson_matches_its_simulated_distribution():
    rng = np.random.default_rng(3)
    x = np.sort(rng.uniform(size=25))
    y = np.convolve(rng.standard_normal(26), [1, 0.7], "valid")
    design = sm.add_constant(x)
    statistic = their_durbin_watson(sm.OLS(y, design).fit().resid)
    noise = rng.standard_normal((25, 100_000))
    chance = their_durbin_watson(noise - design @ np.linalg.pinv(design) @ noise)
    correlation, evidence = durbin_watson(gather(fitted(x, y)))
    assert correlation == pytest.approx((chance.mean() - statistic) / 2, abs=0.003)
    assert evidence.p_value == pytest.approx(2 * np.mean(chance < statistic), rel=0.12)


def test_overlap_matches_statsmodels_whatever_the_degree():
    longley = sm.datasets.longley.load_pandas()
    x = longley.exog.to_numpy()
    centred = sm.add_constant(stats.zscore(x))
    for degree in (1, 2):
        overlap = overlap_of(fitted(x, longley.endog.to_numpy(), degree=degree))
        expected = [variance_inflation_factor(centred, j) for j in range(1, 7)]
        assert overlap.inflation == pytest.approx(expected, rel=1e-6)
        assert overlap.correlation == pytest.approx(np.corrcoef(x.T))


def test_a_text_predictor_overlaps_as_in_an_analysis_of_variance():
    rng = np.random.default_rng(4)
    group = rng.integers(0, 3, 60)
    size = np.array([0, 5, 1])[group] + rng.standard_normal(60)
    predictors = Predictor("kind", ("a", "b", "c")), Predictor("size")
    data = Dataset(predictors, "y", np.column_stack([group, size]), rng.random(60), np.arange(60))
    explained = sm.OLS(size, sm.add_constant(np.eye(3)[group][:, 1:])).fit().rsquared
    overlap = overlap_of(fit_model(data, Model()))
    assert overlap.correlation[0, 1] == pytest.approx(np.sqrt(explained))
    assert overlap.inflation == pytest.approx([1 / (1 - explained)] * 2)


def test_normal_noise_keeps_to_the_envelope_and_heavy_tails_leave_it():
    def outside(shape, seed):
        analysis = Analyser(1).infer(Document().edit(points=200, noise_shape=shape, seed=seed))
        chart = charts.make_chart(analysis, charts.normal_quantiles)
        at, edges = np.split(chart.envelope.x, 2)[0], np.split(chart.envelope.y, 2)
        low, high = (np.interp(chart.train.x, at, edge) for edge in (edges[0], edges[1][::-1]))
        return np.mean((chart.train.y < low) | (chart.train.y > high))

    assert np.mean([outside("normal", seed) for seed in range(40)]) < 0.05
    assert np.mean([outside("heavy", seed) for seed in range(10)]) > 0.1


def test_a_lone_outlier_stays_a_dot_among_many_rows():
    document = Document().edit(points=50_000, outliers=0.01)
    chart = charts.make_chart(Analyser(1).infer(document), charts.residuals_against_fitted)
    assert chart.train.cloud.shade is not None
    assert abs(chart.train.cloud.y).max() == abs(chart.train.y).max() > 100
