import json
import os
import subprocess
import sys

import numpy as np
import pytest
import statsmodels.api as sm
from PySide6.QtGui import QImage

from linreg_gui.cli.main import run

X = np.arange(1.0, 13)
Y = 5 + 2 * X + np.array([1, -2, 0.5, 3, -1, -0.5, 2, -3, 1, 0, -1.5, 2.5])


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "wells.csv"
    rows = "".join(f"{x},{y}\n" for x, y in zip(X, Y, strict=True))
    path.write_text(f"Depth,Cost\n{rows}13,tbd\n")
    return str(path)


@pytest.fixture
def call(capsys):
    def parsed(*words):
        assert run([*words, "--json"]) == 0
        return json.loads(capsys.readouterr().out, parse_constant=pytest.fail)

    return parsed


def process(*words, **variables):
    environment = {
        k: v for k, v in os.environ.items() if "DISPLAY" not in k and k != "QT_QPA_PLATFORM"
    }
    command = [sys.executable, *words]
    return subprocess.run(
        command, env=environment | variables, capture_output=True, encoding="utf-8"
    )


def test_fit_agrees_with_statsmodels(call, table):
    result = call(
        "fit", table, "--x", " depth", "--y", "COST", "--at", "20", "--interval", "classical"
    )
    peer = sm.OLS(Y, sm.add_constant(X)).fit()
    assert result["terms"] == ["Intercept", "Depth"]
    for key, expected in (
        ("coefficients", peer.params),
        ("std_errors", peer.bse),
        ("p_values", peer.pvalues),
    ):
        assert result[key] == pytest.approx(expected, rel=1e-9, abs=0)
    asked, open_row = result["predictions"]
    for key, is_new in (("mean_response", False), ("new_observation", True)):
        expected = peer.get_prediction([1, 20]).conf_int(obs=is_new, alpha=0.2)[0]
        assert [asked[key]["p10"], asked[key]["p90"]] == pytest.approx(expected)
    assert open_row["at"] == {"Depth": 13}
    assert [row["line"] for row in result["rows_skipped"]] == [14]
    assert {"rows-skipped", "extrapolation"} <= {notice["code"] for notice in result["notices"]}


def test_p10_stays_the_tenth_percentile_at_any_level_and_convention(call, table):
    plain, other = (
        call("fit", table, "--at", "5", *more)["predictions"][0]["new_observation"]
        for more in ((), ("--level", "98", "--reserves", "--threshold", "1e6"))
    )
    assert other["low"] < other["p10"] == plain["p10"] < plain["p90"] < other["high"]
    assert other["chance_above"] < 1e-4


def test_naming_only_y_swaps_the_suggested_columns(call, table):
    assert call("fit", table, "--y", "depth")["terms"] == ["Intercept", "Cost"]


def test_simulate_gives_the_opening_scenarios_known_spreads(call):
    result = call("simulate", "--runs", "100,000")
    assert (result["runs"], result["runs_degenerate"]) == (100_000, 0)
    assert [each["sd"] for each in result["coefficients"]] == pytest.approx(
        [5.573, 2.401], rel=0.01
    )
    assert result["predictions"][0]["new_observation"]["p90"] == pytest.approx(46.48, abs=0.4)


def test_at_replaces_a_scenarios_own_place_and_repeats(call):
    result = call("simulate", "--scenario", "noise-free", "--at", "-1", "--at", "x=2")
    assert [each["mean_response"]["p50"] for each in result["predictions"]] == pytest.approx(
        [1, 10]
    )


def test_a_table_is_bootstrapped(call, table):
    result = call("simulate", table)
    assert result["method"] == "pairs"
    assert result["coefficients"][1]["mean"] == pytest.approx(np.polyfit(X, Y, 1)[0], abs=0.03)


def test_undefined_values_are_null(call):
    result = call("fit", "--points", "2")
    assert result["std_errors"] == [None, None]
    assert result["predictions"][0]["new_observation"]["p10"] is None
    assert call("simulate", "--runs", "1")["coefficients"][0]["sd"] is None


@pytest.mark.parametrize("command", ["fit", "simulate"])
def test_readable_tables(capsys, command):
    assert run([command, "--scenario", "noise-free", "--reserves"]) == 0
    rows = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert ["New", "observation", "19", "0", "19", "19", "19"] in rows
    assert any(row[-6:] == ["P90", "low", "P50", "base", "P10", "high"] for row in rows)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("fit --degree 16", "--degree: Degree must be from 0 to 15"),
        ("fit --noise abc", "“abc” is not a number"),
        ("fit --scenario nope", "noisy-line"),
        ("fit --frobnicate", "--frobnicate"),
        ("fit --ridge 5", "--ridge needs --solver map"),
        ("fit --x a", "--x needs a FILE"),
        ("fit --at z=1", "not a predictor"),
        ("fit missing.csv", "missing.csv"),
        ("fit FILE --x depht", "Depth"),
        ("fit FILE --save FILE", "must end in .linreg"),
        ("missing.csv", "missing.csv"),
        ("fit FILE --noise 1", "for generated data"),
        ("fit FILE --scenario parabola", "only one"),
        ("simulate FILE --method repeat", "known truth"),
        ("simulate --points 2 --method pairs", "as many"),
    ],
)
def test_bad_input_exits_2_with_one_line_that_names_the_cause(capsys, table, words, cause):
    assert run([table if word == "FILE" else word for word in words.split()]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err


@pytest.mark.parametrize("command", ["fit", "simulate"])
def test_printing_loads_no_qt_and_survives_a_narrow_encoding(command):
    done = process("-X", "importtime", "-m", "linreg_gui", command, PYTHONIOENCODING="ascii")
    assert done.returncode == 0
    assert "−" in done.stdout
    assert not any(name in done.stderr for name in ("PySide6", "pandas", "scipy.stats"))


def test_a_screenshot_needs_no_display(tmp_path):
    path = tmp_path / "window.png"
    done = process("-m", "linreg_gui", "--view", "prediction", "--screenshot", str(path))
    assert (done.returncode, done.stderr) == (0, "")
    image = QImage(str(path))
    amber = sum(
        image.pixelColor(x, y).name() == "#e69f00"
        for x in range(700, 1280)
        for y in range(100, 350)
    )
    assert amber > 200  # The cumulative curve is drawn.
