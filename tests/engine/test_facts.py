import math

import numpy as np
import pytest
import statsmodels.api as sm

from linreg_gui.engine.analysis import Analyser
from linreg_gui.engine.document import Document
from linreg_gui.engine.studies.facts import FACTS, find_facts
from linreg_gui.storage.scenarios import example_document, scenarios

NOISY = scenarios()["noisy-line"].document


def test_one_samples_facts_match_statsmodels():
    analysis = Analyser(1).analyse(NOISY.edit(method="pairs", interval="classical", runs=50))
    x, y = analysis.fit.data.x[:, 0], analysis.fit.data.y
    peer = sm.OLS(y, sm.add_constant(x)).fit()
    at_five = peer.get_prediction([1, 5])
    (new_low, new_high), (mean_low, mean_high) = (
        at_five.conf_int(o, 0.2)[0] for o in (True, False)
    )
    expected = {
        "intercept": peer.params[0], "slope": peer.params[1], "intercept_se": peer.bse[0],
        "slope_se": peer.bse[1], "r_squared": peer.rsquared, "mse": peer.ssr / 50,
        "log_likelihood": peer.llf, "residual_sd": peer.scale**0.5, "x": 5, "truth": 19,
        "fitted": at_five.predicted_mean[0], "new_low": new_low, "new_high": new_high,
        "mean_width": mean_high - mean_low, "truth_mse": np.mean((y - 4 - 3 * x) ** 2),
        "worst_share": max(peer.resid**2) / peer.ssr, "points": 50, "runs": 50,
        "most_leverage": peer.get_influence().hat_matrix_diag.max(),
    }  # fmt: skip
    assert find_facts(analysis, expected) == pytest.approx(expected)


def test_the_runs_facts_match_theory():
    analysis = Analyser(1).analyse(NOISY.edit(runs=100_000))
    expected = {
        "slope_mean": 3, "slope_sd": 2.401, "slope_miss": 2.401, "intercept_sd": 5.573,
        "slope_negative": math.erfc(3 / 2.401 / 2**0.5) / 2, "correlation": -0.862,
        "mean_sd": 7.738, "new_sd": 21.44, "noise_share": 400 / 21.44**2,
    }  # fmt: skip
    assert find_facts(analysis, expected) == pytest.approx(expected, rel=0.02)


@pytest.mark.parametrize(
    ("document", "undefined"),
    [
        (NOISY.edit(points=2), "slope_se"),
        (NOISY.edit(noise=0), "worst_share"),
        (NOISY.edit(degree=0), "slope_negative"),
        (NOISY.edit(intercept=False), "correlation"),
        (NOISY.edit(solver="gd", rate=9), "slope_sd"),
        (NOISY.edit(predictors=2, correlation=1, split=True), "ridge"),
        (example_document(Document(), "longley").edit(log_y=True), "noise"),
    ],
)
def test_every_fact_copes_with_awkward_documents(document, undefined):
    with np.errstate(all="ignore"):  # As on the window's workers.
        values = find_facts(Analyser(1).analyse(document.edit(runs=20)), FACTS)
    assert math.isnan(values[undefined])
    assert values["degree"] == document.model.degree
