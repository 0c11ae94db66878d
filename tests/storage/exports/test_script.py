import ast
import re
import subprocess
import sys

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats

from linreg_gui.engine.analysis import Analyser
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.summaries.answer import answer_at
from linreg_gui.storage.exports.method import places
from linreg_gui.storage.exports.script import script_pieces
from linreg_gui.storage.scenarios import example_document, scenarios
from tests.storage.exports.cases import AWKWARD, MODELS, awkward_document, columns, document

SOLVERS = {
    "svd": {"solver": "svd"},
    "normal, raw": {"solver": "normal", "raw_columns": True},
    "gd": {"solver": "gd"},
    "mini-batches": {"solver": "gd", "descent": "mini"},
    "laplace": {"solver": "mle", "likelihood": "laplace"},
    "t": {"solver": "mle", "likelihood": "t"},
    "map": {"solver": "map"},
    "ridge": {"solver": "map", "ridge": 3},
}


def script(analysis):
    return "".join(script_pieces(analysis))


def run(analysis, capsys):
    exec(script(analysis), {})
    return capsys.readouterr().out


def numbers(pattern, printed):
    return np.array([found.split() for found in re.findall(pattern, printed, re.M)], float)


def assert_reproduces(analysis, printed):
    fit, kept = analysis.fit, list(analysis.fit.basis.kept)
    errors = numbers(r"\(standard error (\S+)\)$", printed)[:, 0]
    values = numbers(r": (\S+) \(standard", printed)[:, 0]
    assert errors == pytest.approx(fit.std_errors[kept], rel=1e-5, abs=0)
    assert np.abs((values - fit.coefficients[kept]) / errors).max() < 1e-4
    for kind in ("mean_response", "new_observation"):
        found = numbers(rf"{kind.replace('_', ' ')}, {analysis.predictive.kind}: (.*)", printed)
        card = [getattr(answer_at(analysis, x).quoted, kind).cases for x in places(analysis)]
        assert found == pytest.approx(np.array(card), rel=1e-6)


@pytest.mark.parametrize("interval", ["classical", "adaptive"])
@pytest.mark.parametrize("model", MODELS)
def test_it_gives_the_cards_numbers(model, interval, capsys):
    listed = [{"size": 10.5, "year": 2025, "kind": "plain", "when": "2024-05-01"}]
    settings = MODELS[model] | {"interval": interval, "listed": listed, "level": 95}
    analysis = Analyser().infer(document(**settings))
    assert analysis.predictive.kind == interval
    assert_reproduces(analysis, run(analysis, capsys))


@pytest.mark.parametrize("model", ["line", "years cubed", "weights", "log y"])
@pytest.mark.parametrize("solver", SOLVERS)
def test_every_solver_is_reproduced(solver, model, capsys):
    analysis = Analyser().infer(document(**MODELS[model], **SOLVERS[solver]))
    printed = run(analysis, capsys)
    if np.isfinite(analysis.fit.root).all():
        assert_reproduces(analysis, printed)
    else:
        fit = analysis.fit.to_units(analysis.fit.curve(analysis.cursor))
        assert numbers(r"fit (\S+)$", printed)[0, 0] == pytest.approx(fit)


def test_by_itself_it_agrees_with_statsmodels_and_takes_nothing_as_given(tmp_path):
    text = script(Analyser().infer(document(interval="classical", cursor=4)))
    assert text.count("GIVEN") == 1  # Where the word is explained.
    (tmp_path / "fit.py").write_text(text, "utf-8")
    done = subprocess.run(
        [sys.executable, "-W", "error", tmp_path / "fit.py"], capture_output=True, text=True
    )
    peer = sm.OLS(columns()["y"], sm.add_constant(columns()["size"])).fit()
    low, high = peer.get_prediction([1, 4]).conf_int(obs=True, alpha=0.2)[0]
    found = numbers("new observation, classical: (.*)", done.stdout)[0]
    assert found == pytest.approx([low, (low + high) / 2, high], rel=1e-8)


@pytest.mark.parametrize("dof", [0.6, 1, 2.5, 30, 1e6])
def test_its_student_quantiles_are_scipys(dof):
    names, shares = {}, np.array([0.0005, 0.1, 0.975])
    exec(script(Analyser().infer(document())), names)
    assert names["student"](shares, dof) == pytest.approx(stats.t.ppf(shares, dof), rel=1e-6)


@pytest.mark.parametrize("example", ["engel", "longley", "mauna-loa"])
def test_the_examples_are_reproduced(example, capsys):
    analysis = Analyser().infer(example_document(document(), example))
    assert_reproduces(analysis, run(analysis, capsys))


def test_names_stay_text(capsys):
    analysis = Analyser().infer(awkward_document())
    imports = [n for n in ast.walk(ast.parse(script(analysis))) if isinstance(n, ast.Import)]
    assert [node.names[0].name for node in imports] == ["numpy"]
    printed = run(analysis, capsys)
    assert all(name in printed for name in AWKWARD[:3])


@pytest.mark.parametrize("settings", [{}, {"points": 2}, {"solver": "mle", "likelihood": "t"}])
def test_an_exact_fit(settings, capsys):
    analysis = Analyser().infer(scenarios()["noise-free"].document.edit(**settings))
    assert numbers(r"^(?:Intercept|x): (\S+)", run(analysis, capsys))[:, 0].tolist() == [4, 3]


def test_a_diverged_fit_is_refused():
    with pytest.raises(InputError, match="no fit"):
        script(Analyser().infer(document(solver="gd", rate=50)))
