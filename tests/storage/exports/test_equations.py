import math
import re
from dataclasses import replace
from datetime import datetime

import pytest

from linreg_gui.engine.analysis import Analyser
from linreg_gui.engine.dataset import Clock, Predictor
from linreg_gui.engine.fitting.fit import fit_model
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.model import Model
from linreg_gui.storage.exports.equations import as_formula, as_latex, as_text
from tests.engine.fitting.known import dataset
from tests.storage.exports.cases import MODELS, awkward_document, columns, document


def spreadsheet(formula, *cells):
    """A formula's value with these cells in row 2."""

    def serial(cell):
        is_date = isinstance(cell, datetime)
        return (cell - datetime(1899, 12, 30)).total_seconds() / 86400 if is_date else cell

    code = re.sub(r'"((?:[^"]|"")*)"', lambda m: repr(m[1].replace('""', '"')), formula[1:])
    names = {"EXP": math.exp, "EXACT": str.__eq__, "CHAR": chr}
    names |= {f"{column}2": serial(cell) for column, cell in zip("ABC", cells, strict=False)}
    return eval(code.replace("^", "**").replace("&", "+"), names)


def latex(text, **values):
    code = text.partition(" = ")[2].partition(r" \quad")[0]
    code = re.sub(
        r"\[\\text\{kind\} = \\text\{(.*?)\}\]",
        lambda m: str(m[1].replace(r"\textbackslash{}", "\\") == values["kind"]),
        code,
    )
    code = re.sub(r"\\text\{(\w+)\}", r"\1", re.sub(r" \\times 10\^\{(.*?)\}", r"e\1", code))
    code = re.sub(r"\\left|\\right", "", re.sub(r"\^\{(\d+)\}", r"**\1", code))
    return eval(code.replace(r"\cdot", "*").replace(r"\exp", "exp"), {"exp": math.exp, **values})


@pytest.mark.parametrize("model", MODELS)
def test_each_form_reproduces_the_fit(model):
    fit, given = Analyser().infer(document(**MODELS[model])).fit, columns()
    formula, tex = as_formula(fit), as_latex(fit)
    for row, expected in zip(fit.data.rows, fit.to_units(fit.y - fit.residuals), strict=True):
        values = {p.name: given[p.name][row] for p in fit.data.predictors}
        assert spreadsheet(formula, *values.values()) == pytest.approx(expected, rel=1e-9)
        if "when" in values:
            assert f"when in days since {given['when'][0]}" in tex
            values["when"] = (values["when"] - given["when"][0]).total_seconds() / 86400
        assert latex(tex, **values) == pytest.approx(expected, rel=1e-9)


@pytest.mark.parametrize(
    ("clock", "cell"),
    [
        (Clock(0, "years", 365.25 * 86400), datetime(1974, 1, 1)),
        (Clock(86400 + 1800, "hours", 3600), datetime(1970, 1, 2, 4, 30)),
        (Clock(6 * 3600, "hours", 3600, dated=False), 10 / 24),
    ],
)
def test_a_formula_takes_the_spreadsheets_own_dates_and_times(clock, cell):
    data = dataset([0, 1, 2], [1, 3, 5], predictors=[Predictor("t", clock=clock)])
    assert spreadsheet(as_formula(fit_model(data, Model())), cell) == pytest.approx(9)


def test_a_formula_keeps_to_one_cell_and_follows_the_decimal_mark():
    data = dataset([0, 1], [1.5, 4], predictors=[Predictor("k", ("A", "a.\nb"))])
    fit = fit_model(data, Model())
    assert spreadsheet(as_formula(fit), "a.\nb") == 4
    assert as_formula(fit, ",") == '=1,5 + 2,5*EXACT(A2;"a."&CHAR(10)&"b")'


def test_latex_escapes_names_and_writes_extreme_units():
    tex = as_latex(Analyser().infer(awkward_document()).fit)
    assert r"\text{\textless{}r\textgreater{}温度 \& 100\%" in tex
    assert r"\textbackslash{}n' import os}" in tex
    fit = fit_model(dataset([1e150, 2e150], [3, 5]), Model())
    assert r"\frac{(x - 1.5 \times 10^{150})}{1 \times 10^{149}}" in as_latex(fit)
    assert spreadsheet(as_formula(fit), 3e150) == pytest.approx(7)


def test_what_cannot_be_written_is_refused():
    diverged = Analyser().infer(document(solver="gd", rate=50)).fit
    for form in (as_text, as_latex, as_formula):
        with pytest.raises(InputError, match="no fit"):
            form(diverged)
    levels = tuple(f"{level:0100}" for level in range(90))
    data = replace(dataset(range(90), range(90)), predictors=(Predictor("k", levels),))
    with pytest.raises(InputError, match="Excel allows"):
        as_formula(fit_model(data, Model()))
