import csv
from contextvars import copy_context
from datetime import datetime

import numpy as np
import openpyxl
import pandas as pd
import pytest
import statsmodels.api as sm

from linreg_gui.engine.analysis import Analyser
from linreg_gui.engine.cancel import Cancelled, is_cancelled
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.summaries.answer import answer_at
from linreg_gui.storage.exports import saving, tables
from linreg_gui.storage.exports.method import as_it_stands
from linreg_gui.storage.scenarios import scenarios
from tests.storage.exports.cases import AWKWARD, awkward_document, columns, document

BOTH = pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])


def save(start, path, table=None, progress=lambda share: None):
    return saving.save_tables(Analyser().analyse(start), path, table, progress)


def read(path):
    if path.suffix == ".csv":
        return pd.read_csv(path, keep_default_na=False, na_values=[""])
    return pd.read_excel(path, engine="openpyxl")


@BOTH
def test_coefficients_agree_with_statsmodels(name, tmp_path):
    save(document(), tmp_path / name)
    found = read(tmp_path / name)
    peer = sm.OLS(columns()["y"], sm.add_constant(columns()["size"])).fit()
    assert found["Term"].tolist() == ["Intercept", "size"]
    expected = np.column_stack([peer.params, peer.bse, peer.conf_int(), peer.pvalues, peer.HC3_se])
    assert found.iloc[:, 1:7].to_numpy() == pytest.approx(expected, rel=1e-10, abs=0)


@BOTH
def test_runs_keep_every_digit_and_give_the_cards_answer(name, tmp_path):
    analysis = Analyser().analyse(scenarios()["noisy-line"].document.edit(runs=3000))
    saving.save_tables(analysis, tmp_path / name, "runs", lambda share: None)
    found = read(tmp_path / name)
    assert found["Run"].tolist() == list(range(1, 3001))
    assert found["x"].tolist() == (analysis.fit.basis.to_user @ analysis.runs.theta)[1].tolist()
    card = answer_at(analysis, analysis.cursor).quoted.new_observation.cases
    assert found["New observation at x = 5"].quantile([0.1, 0.5, 0.9]).tolist() == pytest.approx(
        card
    )


@BOTH
def test_predictions_follow_the_question(name, tmp_path):
    start = document(
        x=["when"],
        listed=["2025-01-01"],
        level=90,
        reserves=True,
        threshold=50,
        cursor="2024-03-09",
    )
    save(start, tmp_path / name, "predictions")
    found, analysis = read(tmp_path / name), Analyser().infer(start)
    card = answer_at(analysis, analysis.cursor).quoted.new_observation
    assert pd.to_datetime(found["when"]).tolist() == [datetime(2024, 3, 9), datetime(2025, 1, 1)]
    assert found["New observation P95 low"][0] == pytest.approx(card.cases[0])
    assert found["Chance of a new observation above 50"][0] == pytest.approx(card.above)
    assert found["Extrapolation"].isna().tolist() == [True, False]


def test_names_stay_text_in_a_workbook(tmp_path):
    save(awkward_document(), tmp_path / "out.xlsx")
    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    assert book.sheetnames == ["Coefficients", "Predictions", "Runs", "About"]
    assert [cell.value for cell in book["Predictions"][1][:3]] == AWKWARD[:3]
    assert not any(cell.data_type == "f" for sheet in book for row in sheet for cell in row)
    save(awkward_document().edit(x=AWKWARD[3:], y="year"), tmp_path / "out.xlsx", "predictions")
    assert read(tmp_path / "out.xlsx").columns[0] == AWKWARD[3]


def test_names_stay_text_in_csv_that_excel_reads_as_utf8(tmp_path):
    save(awkward_document().edit(x=AWKWARD, y="year"), tmp_path / "out.csv", "predictions")
    with (tmp_path / "out.csv").open(encoding="utf-8", newline="") as file:
        assert file.read(1) == "\ufeff"
        assert next(csv.reader(file))[:4] == ["'=A1+1", *AWKWARD[1:]]


@BOTH
def test_what_is_undefined_is_left_empty(name, tmp_path):
    save(document(x=["size", "twice"]), tmp_path / name)
    assert read(tmp_path / name)["Estimate"].isna().tolist() == [False, False, True]


def test_a_partial_simulation_says_how_many_runs_it_holds(tmp_path):
    analysis = as_it_stands(list(Analyser().stream(document(), 70))[-1])
    said = saving.save_tables(analysis, tmp_path / "out.xlsx", None, lambda share: None)
    book = pd.read_excel(tmp_path / "out.xlsx", None, index_col=0, engine="openpyxl")
    assert "70 of the 200 runs" in said
    assert "70 of the 200 runs" in book["About"].loc["Runs"].iloc[0]
    assert len(book["Runs"]) == 70


def test_nothing_is_cut_at_excels_limit(tmp_path, monkeypatch):
    for module in (tables, saving):
        monkeypatch.setattr(module, "EXCEL_ROWS", 200)
    with pytest.raises(InputError, match="200 runs are more than the 199"):
        save(document(), tmp_path / "out.xlsx")
    assert "Excel would show only" in save(document(), tmp_path / "out.csv", "runs")
    assert [path.name for path in tmp_path.iterdir()] == ["out.csv"]
    assert len(read(tmp_path / "out.csv")) == 200


@BOTH
def test_cancelling_leaves_the_old_file(name, tmp_path):
    (tmp_path / name).write_text("old")

    def cancel(share):
        is_cancelled.set(lambda: True)

    with pytest.raises(Cancelled):
        copy_context().run(save, document(), tmp_path / name, "runs", cancel)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
