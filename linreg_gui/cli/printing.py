"""The same results as readable tables."""

import math

from linreg_gui.cli.results import Result
from linreg_gui.engine.analysis import Analysis
from linreg_gui.engine.document import METHODS, Question
from linreg_gui.engine.figures import chance, counted, figure, figure_within, p_value
from linreg_gui.engine.fitting.equation import short_equation
from linreg_gui.engine.fitting.metrics import measure
from linreg_gui.engine.summaries.distribution import Shares, case_error
from linreg_gui.engine.summaries.outcomes import DECILES

_MOST_SKIPPED = 20
_FORMULA_RUNS = 10_000  # A formula's answer is written with the digits of this many runs.


def fit_text(analysis: Analysis, result: Result) -> str:
    columns = zip(
        *(result[k] for k in ("terms", "coefficients", "std_errors", "p_values")), strict=True
    )
    terms = [[name, figure(b, 7), figure(se), p_value(p)] for name, b, se, p in columns]
    measures = [["Rows used", f"{result['rows_used']:,}"]]
    unit = "" if analysis.fit.data.weights is None else " at weight 1"
    measures += [[f"Residual SD{unit}", figure(result["residual_sd"])]]
    measures += [[m.label, figure(m.value)] for m in measure(analysis.fit, analysis.source.test)]
    skipped = [f"Skipped line {row['line']}: {row['reason']}" for row in result["rows_skipped"]]
    if len(skipped) > _MOST_SKIPPED:
        skipped[_MOST_SKIPPED:] = [f"and {len(skipped) - _MOST_SKIPPED:,} more; --json lists all."]
    return _paragraphs(
        short_equation(analysis.fit),
        _table([["Term", "Coefficient", "Std error", "p-value"], *terms]),
        _table(measures),
        *_predictions(analysis, result, runs=_FORMULA_RUNS),
        result["interval_reason"] if result["predictions"] else "",
        _notices(result),
        "\n".join(skipped),
    )


def simulate_text(analysis: Analysis, result: Result) -> str:
    assert analysis.runs is not None
    runs = analysis.runs.fitted
    headings = Question(reserves=analysis.document.question.reserves).headings
    pairs = zip(result["terms"], result["coefficients"], strict=True)
    terms = [[name, *_cells(spread, runs)] for name, spread in pairs]
    return _paragraphs(
        f"{METHODS[result['method']]}: {counted(runs, 'run')}, seed {result['seed']}",
        _table([["Term", "Mean", "SD", *headings], *terms]),
        *_predictions(analysis, result, runs),
        _notices(result),
    )


def _predictions(analysis: Analysis, result: Result, runs: int) -> list[str]:
    question, tables = analysis.document.question, []
    for prediction in result["predictions"]:
        place = ", ".join(
            f"{name} = {value if isinstance(value, str) else figure(value, 10)}"
            for name, value in prediction["at"].items()
        )
        rows = [[f"At {place}", "Mean", "SD", *question.headings]]
        if question.threshold is not None:
            rows[0].append(f"Above {figure(question.threshold, 10)}")
        for key in ("mean_response", "new_observation"):
            spread, name = prediction[key], key.replace("_", " ").capitalize()
            rows.append([name, *_cells(spread, runs, question.shares)])
            if question.threshold is not None:
                counted_from = runs if analysis.runs and spread["sd"] != 0 else 0
                rows[-1].append(chance(spread.get("chance_above", math.nan), counted_from))
        tables.append(_table(rows))
    return tables


def _cells(spread: Result, runs: int, shares: Shares = DECILES) -> list[str]:
    low, high = ("low", "high") if "low" in spread else ("p10", "p90")
    error = case_error((spread["p90"] - spread["p10"]) / 2.5, max(runs, 1), shares)
    return [figure_within(spread[key], error) for key in ("mean", "sd", low, "p50", high)]


def _notices(result: Result) -> str:
    return "\n".join(f"Note: {notice['message']}" for notice in result["notices"])


def _paragraphs(*parts: str) -> str:
    return "\n\n".join(part for part in parts if part)


def _table(rows: list[list[str]]) -> str:
    rows = [[" ".join(cell.split()) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows
    )
