"""The verdicts: on famous data, on sound and faulty samples, and on awkward ones."""

from dataclasses import replace

import numpy as np
import pytest

from linreg_gui.engine.analysis import Analyser
from linreg_gui.engine.dataset import Clock, Predictor
from linreg_gui.engine.document import Document
from linreg_gui.engine.fitting.fit import fit_model
from linreg_gui.engine.intervals.predictive import make_predictive
from linreg_gui.engine.source import with_table
from linreg_gui.engine.studies.diagnostics import verdicts
from linreg_gui.storage.examples import find_example, load_example
from tests.engine.diagnostics.cases import CASES, doubts, fitted, judged, rates


def example(name, **settings):
    about = find_example(name)
    document = with_table(Document(), load_example(name)).edit(x=about.x, y=about.y, **settings)
    return Analyser(1).infer(document).fit


def remedied(fit, key):
    return fit_model(fit.data, replace(fit.model, **judged(fit)[key].remedy.changes))


@pytest.mark.parametrize(
    ("name", "key", "words", "remedy"),
    [
        ("anscombe-2", "linearity", "bend with x", "Use degree 2"),
        ("anscombe-3", "normality", "One row (x = 13)", "Use a robust fit"),
        ("anscombe-4", "linearity", "One row (x = 19) decides the line", None),
        ("longley", "collinearity", "GNP nearly repeats", "Use a prior"),
    ],
)
def test_famous_tables_have_their_one_fault(name, key, words, remedy):
    fit = example(name)
    found = judged(fit)[key]
    assert doubts(fit) == {key}
    assert words in found.sentence
    assert (found.remedy and found.remedy.label) == remedy


def test_anscombes_first_set_is_sound():
    assert {verdict.state for verdict in verdicts(example("anscombe-1"))} == {"fine"}


def test_engel_spreads_out_and_its_richest_household_sways_the_line():
    found = judged(example("engel"))
    assert found["spread"].state == "doubtful"
    assert "grows with Income" in found["spread"].sentence
    assert "Income = 4,957.8" in found["linearity"].sentence
    assert found["normality"].state == "fine"


def test_mauna_loa_bends_first_and_has_its_seasons_after():
    line = example("mauna-loa")
    assert judged(line)["independence"].state == "untested"
    assert judged(line)["linearity"].remedy.changes == {"degree": 2}
    assert judged(example("mauna-loa", degree=3))["independence"].state == "doubtful"


@pytest.mark.parametrize("case", CASES)
def test_a_fault_is_caught_and_little_else_is_blamed(case):
    caught, others = rates(case, 150, 25)
    assert others <= 0.2
    assert caught >= 0.8 or CASES[case][1] is None


@pytest.mark.parametrize(("n", "samples"), [(10, 120), (40, 120), (10_000, 8)])
def test_sound_data_seldom_raises_any_alarm(n, samples):
    assert rates("sound, even x", n, samples, seed=n)[1] <= 0.09


def test_trivial_departures_in_many_rows_are_no_alarm():
    rng = np.random.default_rng(0)
    x = np.linspace(0, 1, 200_000)
    noise = rng.standard_t(40, len(x))
    noise[1:] += 0.04 * noise[:-1]
    fit = fitted(x, x + 0.6 * x**2 + noise * (1 + 0.1 * x))
    assert not doubts(fit)
    assert "too slight to matter" in judged(fit)["linearity"].sentence


def test_a_verdict_never_flatly_contradicts_the_automatic_interval():
    rng, seen = np.random.default_rng(5), set()
    for case in ["sound, even x", "SD proportional to x", "t noise, 3 df"] * 25:
        fit = fitted(*CASES[case][0](rng, 30))
        found, reason = judged(fit), make_predictive(fit, "auto").reason
        if "linearity" in doubts(fit):
            continue
        seen.add(reason.split()[0])
        if reason.startswith("Classical"):
            assert found["spread"].state == "fine"
            assert found["normality"].state == "fine" or "One row" in found["normality"].sentence
        elif "spread" in reason:
            assert "as wide everywhere" not in found["spread"].sentence
        else:
            assert "bell curve" not in found["normality"].sentence
    assert seen == {"Classical,", "Adaptive,"}


def test_remedies_cure_what_they_are_offered_for():
    rng = np.random.default_rng(6)
    x, noise = np.linspace(1, 10, 120), rng.standard_normal(120)
    cubic = fitted(x, (x - 5.5) ** 3 + 5 * noise)
    assert judged(cubic)["linearity"].remedy.changes == {"degree": 3}
    assert not doubts(remedied(cubic, "linearity"))
    offset = fitted(x, 1.3 * (x - 3) + noise, intercept=False)
    assert judged(offset)["linearity"].remedy.label == "Add an intercept"
    growth = fitted(x, np.exp(0.3 * x + 0.4 * noise))
    assert not doubts(remedied(growth, "spread"))
    wild = fitted(x, x + rng.standard_t(2, 120))
    assert judged(remedied(wild, "normality"))["normality"].remedy is None


def test_a_remedy_that_cannot_work_is_not_offered():
    rng = np.random.default_rng(7)
    x = np.linspace(1, 10, 120)
    negative = judged(fitted(x, x * rng.standard_normal(120)))["spread"]
    assert (negative.state, negative.remedy) == ("doubtful", None)
    many = rng.standard_normal((14, 6))
    bent = judged(fitted(many, 50 * many[:, 0] ** 2 + rng.standard_normal(14)))["linearity"]
    assert (bent.state, bent.remedy) == ("doubtful", None)


@pytest.mark.parametrize(
    "y",
    [lambda x: 4 + 3 * x, lambda x: 1e9 + x / 3, lambda x: (32 + 1.8 * x).round(2), np.ones_like],
)
def test_rounding_is_not_tested_as_noise(y):
    x = np.linspace(0, 7, 50)
    assert [verdict.state for verdict in verdicts(fitted(x, y(x)))][:4] == ["untested"] * 4


def test_order_means_time_where_there_is_one_and_nothing_when_sorted_by_y():
    rng = np.random.default_rng(8)
    x, drift = np.arange(200.0), np.convolve(rng.standard_normal(202), np.ones(3), "valid")
    shuffle = rng.permutation(200)
    shuffled = fitted(x[shuffle], drift[shuffle])
    assert judged(shuffled)["independence"].state == "fine"
    dated = replace(shuffled.data, predictors=(Predictor("when", clock=Clock(0, "days", 86400)),))
    assert judged(fit_model(dated, shuffled.model))["independence"].state == "doubtful"
    ranked = fitted(rng.random(200), np.sort(rng.standard_normal(200)))
    assert judged(ranked)["independence"].state == "untested"


@pytest.mark.parametrize("seed", range(60))
def test_any_small_table_gets_five_verdicts_whatever_its_units(seed):
    rng = np.random.default_rng(seed)
    n, k = rng.choice([1, 2, 5, 7, 12, 40]), rng.integers(1, 4)
    x = rng.integers(1, rng.choice([2, 3, 5, 100]), (n, k)).astype(float)
    y = rng.choice([rng.integers(1, 3, n), np.exp(rng.standard_cauchy(n).clip(-30, 30))])
    model = {
        "degree": int(rng.choice([0, 1, 1, 2, 15])),
        "solver": rng.choice(["qr", "map", "mle"]),
        "likelihood": "laplace",
        "log_y": bool(seed % 3 == 0),
    }
    weights = rng.uniform(0.1, 10, n) if seed % 4 == 0 else None
    found = verdicts(fitted(x, y, weights, **model))
    assert len(found) == 5
    assert all(v.sentence.endswith(".") and not v.p_value < 0 and not v.p_value > 1 for v in found)
    scaled = verdicts(
        fitted(x * 2.0**200, y * (1 if model["log_y"] else 2.0**-300), weights, **model)
    )
    assert [v.state for v in scaled] == [v.state for v in found]
