"""Coverage on repeats and on held-out rows, against statsmodels, scipy.stats and theory."""

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats

from linreg_gui.engine.analysis import Analyser
from linreg_gui.engine.document import Document
from linreg_gui.engine.fitting.fit import fit_model
from linreg_gui.engine.intervals.predictive import make_predictive
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.source import with_table
from linreg_gui.engine.studies.calibration import (
    ABOVE,
    BELOW,
    INTERVALS,
    LEVELS,
    calibrate,
    held_out_verdict,
)
from linreg_gui.engine.studies.calibration_chance import chance_range
from linreg_gui.storage.tables import read_pasted


def infer(**settings):
    return Analyser(1).infer(Document().edit(**settings))


def table(columns, **settings):
    rows = (",".join(map(str, row)) for row in zip(*columns.values(), strict=True))
    document = with_table(Document(), read_pasted("\n".join([",".join(columns), *rows])))
    return Analyser(1).infer(document.edit(**{"x": ("x",), "y": "y"} | settings))


def line(rows, seed=0):
    x = np.linspace(1, 10, rows)
    return {"x": x, "y": 20 + 2 * x + np.random.default_rng(seed).normal(size=rows)}


def result(analysis, runs=1000, **options):
    return list(calibrate(analysis, runs, **options))[-1]


def textbook(x, y, at):
    prediction = sm.OLS(y, sm.add_constant(x)).fit().get_prediction([[1, at]])
    return prediction.conf_int(obs=True, alpha=0.2)[0]


@pytest.mark.parametrize("doubt", [0.05, 0.001])
def test_the_chance_range_is_the_binomials(doubt):
    trials = np.array([*range(1, 130), 999, 5000])[:, None]
    shares = np.array([0.0005, 0.01, 0.1, 0.37, 0.8, 0.99, 0.9993])
    expected = [stats.binom.ppf(tail, trials, shares) for tail in (doubt / 2, 1 - doubt / 2)]
    assert_array_equal(chance_range(trials, shares, doubt), expected)


@pytest.mark.parametrize("mean_response", [False, True])
def test_the_textbook_range_holds_at_every_level_under_its_own_assumptions(mean_response):
    found = result(infer(points=8, cursor=5), 5000, mean_response=mean_response)
    record = found.records["classical"]
    assert_allclose(record.by_level, LEVELS, atol=0.025)
    assert_allclose(record.by_place / 5000, 0.1, atol=0.015)
    assert np.all(found.outcomes == 19) == mean_response


def test_growing_spread_breaks_the_textbook_range_and_not_the_default():
    found = result(infer(points=100, x_from=1, x_to=10, growth=10, cursor=6), 3000)
    classical, auto = (found.records[name].by_place / 3000 for name in ("classical", "auto"))
    # The range is 1.29 root mean square SDs to each side, and the SD is proportional to x.
    expected = stats.norm.sf(1.29 * np.sqrt(37) / found.places)
    assert_allclose(classical, np.column_stack([expected, expected]), atol=0.025)
    assert_allclose(auto, 0.1, atol=0.025)
    text, holds = found.judgement("classical")
    assert "is off near x = " in text
    assert holds is False
    assert found.judgement("auto") == ("The 80% range holds.", True)


def test_the_tails_are_told_apart():
    found = result(infer(points=100, noise_shape="skewed"))
    misses = found.records["classical"].misses.mean(axis=0)
    assert misses[BELOW] < 0.02 < 0.08 < misses[ABOVE]
    assert found.judgement("classical") == ("The 80% range is too wide.", False)


def test_a_wrong_model_is_called_too_narrow():
    found = result(infer(truth="x^2", noise=0.5, cursor=4), 200)
    assert found.judgement("auto") == ("The 80% range is too narrow.", False)


@pytest.mark.parametrize(
    "settings",
    [
        {"growth": 4},
        {"spacing": "redrawn", "degree": 2},
        {"spacing": "redrawn", "solver": "map", "growth": 4, "degree": 2, "noise": 2},
        {"solver": "mle", "likelihood": "t", "log_y": True, "truth": "200 + x"},
        {"predictors": 3, "split": True},
    ],
)
def test_each_rung_is_what_the_app_would_say_of_that_runs_sample(settings):
    analysis = Analyser(1).analyse(Document().edit(runs=12, cursor=3.5, level=90, **settings))
    found, x = result(analysis, 12), analysis.cursor[None]
    for run in (0, 11):
        fit = fit_model(analysis.runs.sampler.sample(run), analysis.fit.model)
        for name in INTERVALS:
            cases = make_predictive(fit, name).new_observation(x, np.array([0.05, 0.5, 0.95]))
            assert_allclose(found.records[name].cases[run], fit.to_units(cases[0]), rtol=1e-6)
    experiment = analysis.source.experiment
    fresh = experiment.truth(x) + experiment.profile(x) * analysis.runs.shocks
    assert_allclose(found.outcomes, fresh)


def test_more_runs_extend_the_same_picture():
    analysis = infer(points=400)
    few, more, afresh = result(analysis, 7), result(analysis, 900), result(infer(points=400), 900)
    assert_array_equal(few.records["auto"].cases, more.records["auto"].cases[:7])
    assert_array_equal(more.records["auto"].cases, afresh.records["auto"].cases)
    assert len(np.unique(more.outcomes)) == 900


def test_what_was_left_out_is_said():
    found = result(infer(points=20, truth="45", log_y=True, seed=2), 10**6)
    assert "Only the first 5,000 of 1,000,000 runs" in found.used
    assert f"{5000 - len(found.outcomes):,} samples gave no range" in found.used
    assert len(found.outcomes) / 5000 == pytest.approx(stats.norm.cdf(45 / 20) ** 20, abs=0.02)


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"noise": 0}, "exact"),
        ({"points": 2}, "no range"),
        ({"solver": "gd", "rate": 9}, "no range"),
    ],
)
def test_nothing_to_test_is_refused_with_the_reason(settings, reason):
    with pytest.raises(InputError, match=reason):
        result(infer(**settings), 5)


def test_a_small_table_is_left_out_a_row_at_a_time():
    columns = line(40)
    x, y = columns.values()
    ends = np.array([textbook(np.delete(x, i), np.delete(y, i), x[i]) for i in range(40)])
    analysis = table(columns, interval="classical")
    assert_allclose(result(analysis).records["classical"].cases[:, ::2], ends)
    hits = np.sum((ends[:, 0] <= y) & (y <= ends[:, 1]))
    assert held_out_verdict(analysis) == (
        "40 rows were held out one row at a time, and tested on ranges made without them. "
        f"{hits} of 40 fell inside; 27 to 37 is to be expected. The 80% range holds."
    )


@pytest.mark.parametrize("rows", [25, 150])
def test_a_row_takes_no_part_in_the_range_that_judges_it(rows):
    columns = line(rows)
    before = result(table(columns, solver="map"))
    columns["y"][9] += 500
    after = result(table(columns, solver="map"))
    for name in INTERVALS:
        assert_allclose(after.records[name].cases[9], before.records[name].cases[9])
        assert after.records[name].misses[9].tolist() == [False, True]


def test_test_rows_are_judged_by_the_fit_on_screen():
    analysis = table(line(30), split=True)
    train, test = analysis.source.train, analysis.source.test
    expected = [textbook(train.x, train.y, at) for at in test.x[:, 0]]
    assert_allclose(result(analysis).records["classical"].cases[test.rows, ::2], expected)


def test_a_lone_text_value_is_not_judged():
    columns = line(21) | {"g": ["lone", *"ab" * 10]}
    found = result(table(columns, x=("x", "g"), along="g"))
    assert found.used.startswith("20 of 21 rows")
    assert found.place_trials.tolist() == [10, 10]


def test_a_large_table_is_tested_on_a_bounded_number_of_rows():
    found = result(table(line(30_000)))
    assert found.used.startswith("5,000 of 30,000 rows were held out at random")
    assert found.records["auto"].hits.mean() == pytest.approx(0.8, abs=0.02)
    assert found.place_trials.sum() == 5000


def test_the_report_gets_a_reason_when_there_is_no_verdict():
    assert "no width" in held_out_verdict(table({"x": range(9), "y": range(0, 18, 2)}))
