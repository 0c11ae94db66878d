"""What a report says, as plain text in blocks. PDF and HTML set the same blocks."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from linreg_gui import __version__
from linreg_gui.engine.analysis import Analysis
from linreg_gui.engine.figures import DASH, figure, figure_within, p_value, percent
from linreg_gui.engine.fitting.equation import short_equation
from linreg_gui.engine.fitting.metrics import measure
from linreg_gui.engine.points import describe
from linreg_gui.engine.studies.calibration import held_out_verdict
from linreg_gui.engine.studies.diagnostics import Verdict, verdicts
from linreg_gui.engine.summaries.answer import Answer, answer_at
from linreg_gui.engine.summaries.distribution import Distribution
from linreg_gui.engine.summaries.estimates import LEVEL
from linreg_gui.engine.summaries.notices import all_notices
from linreg_gui.engine.summaries.predictions import predict
from linreg_gui.storage.exports.method import method_facts, origin, places

Style = Literal[
    "title",
    "heading",
    "lead",
    "body",
    "small",
    "warning",
    "equation",
    "big",
    "label",
    "good",
    "bad",
]

MOST_ROWS = 30
_LONGEST_NAME, _LONGEST_TEXT = 60, 400
_QUOTED_METRICS = ("r_squared", "rmse", "test_rmse")


@dataclass(frozen=True)
class Text:
    text: str
    style: Style = "body"


@dataclass(frozen=True)
class Table:
    widths: Sequence[float]  # Shares of the page.
    rows: Sequence[Sequence[Text]]
    headings: Sequence[str] = ()
    figures: bool = False  # Columns after the first are set flush right.
    count: int = 0  # For a list that may be cut: the rows that there are in all.
    rest: str = ""  # Where the rows that are cut can be found.

    @property
    def footnote(self) -> str:
        more = self.count - len(self.rows)
        return f"And {more:,} more. {self.rest}".strip() if more > 0 else ""


@dataclass(frozen=True)
class Plots:
    kind: Literal["fit", "details"]


Block = Text | Table | Plots
_STATES = {
    "fine": Text("fine", "good"),
    "doubtful": Text("doubtful", "bad"),
    "untested": Text("untested", "label"),
}


@dataclass(frozen=True)
class Report:
    title: str
    footer: str
    answer: Answer
    blocks: Sequence[Block]

    def cut(self, most: int) -> "Report":
        """With at most so many rows in each list."""
        blocks = [
            replace(b, rows=b.rows[:most]) if isinstance(b, Table) and b.count else b
            for b in self.blocks
        ]
        return replace(self, blocks=blocks)


def make_report(analysis: Analysis) -> Report:
    data, answer = analysis.fit.data, answer_at(analysis, analysis.cursor)
    names = [_short(predictor.label) for predictor in data.predictors]
    against = " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))
    if len(names) > 2 and len(against) > _LONGEST_NAME:
        against = f"{len(names)} predictors"
    judged = verdicts(analysis.fit)
    title = f"{_short(data.response_label)} against {against}"
    blocks = [
        Text(title, "title"),
        Text(_short(origin(analysis), _LONGEST_TEXT), "small"),
        *_answer(analysis, answer),
        *_cautions(analysis, answer, judged),
        Plots("fit"),
        Plots("details"),
        *_places(analysis),
        *_coefficients(analysis),
        *_checks(analysis, judged),
        Text("Method", "heading"),
        Table((0.14, 0.86), [_row(name, fact) for name, fact in method_facts(analysis)]),
        *_skipped(analysis),
    ]
    return Report(title, f"Regression Lab {__version__}", answer, blocks)


def _short(text: str, most: int = _LONGEST_NAME) -> str:
    """The end is kept, since a term's power or level stands there."""
    text = " ".join(text.split())
    return text if len(text) <= most else f"{text[: most - 13]}…{text[-12:]}"


def _row(label: str, *cells: str) -> list[Text]:
    return [Text(_short(label, 100), "label"), *(Text(_short(c, _LONGEST_TEXT)) for c in cells)]


def _answer(analysis: Analysis, answer: Answer) -> Iterator[Block]:
    question, quoted = answer.question, answer.quoted
    yield Text(_headline(_short(analysis.fit.data.response_label), answer), "lead")
    headings = [answer.basis[0].upper() + answer.basis[1:], *question.headings]
    if question.threshold is not None:
        headings.append(f"above {figure(question.threshold, 6)}")

    def row(name: str, of: Distribution | None, style: Style) -> list[Text]:
        cells = [*map(of.write, of.cases), of.chance] if of else [DASH] * 4
        return [Text(name, "label"), *(Text(cell, style) for cell in cells[: len(headings) - 1])]

    yield Table(
        (0.34, *[0.66 / (len(headings) - 1)] * (len(headings) - 1)),
        [
            row("New observation (curve plus noise)", quoted.new_observation, "big"),
            row("Mean response (curve alone)", quoted.mean_response, "body"),
        ],
        headings,
        figures=True,
    )
    remarks = [f"At {_short(answer.place, _LONGEST_TEXT)}."] * (len(answer.x) > 2)
    remarks += [answer.method, _variance(answer), answer.advice]
    if words := " ".join(remarks).split():
        yield Text(" ".join(words), "small")


def _headline(response: str, answer: Answer) -> str:
    place = _short(answer.place, 150) if len(answer.x) < 3 else "the values below"
    if (of := answer.quoted.new_observation) is None:
        return f"At {place}, there is no range for {response}."
    low, base, high = map(of.write, of.cases)
    if of.is_certain:
        return f"At {place}, {response} is {base}."
    return (
        f"At {place}, expect {response} of about {base}, with {answer.question.level:g}% of "
        f"outcomes between {low} and {high}."
    )


def _variance(answer: Answer) -> str:
    if not (split := answer.split) or not split.total:
        return ""
    bias = f", bias {percent(split.bias / split.total)}" * (split.bias > 0)
    model, noise = percent(split.model / split.total), percent(split.noise / split.total)
    return f"Of the variance, doubt about the curve makes up {model}{bias} and noise {noise}."


def _cautions(analysis: Analysis, answer: Answer, judged: Sequence[Verdict]) -> Iterator[Block]:
    cautions = [f"Extrapolation. {answer.beyond}"] * bool(answer.beyond)
    # How dates are counted is no caution, and the method says it.
    cautions += [each.message for each in all_notices(analysis) if each.code != "elapsed-time"]
    if doubts := [verdict.title.lower() for verdict in judged if verdict.state == "doubtful"]:
        cautions.append(f"The checks below raise doubt about: {', '.join(doubts)}.")
    if cautions:
        yield Text("\n".join(_short(caution, 300) for caution in cautions), "warning")


def _places(analysis: Analysis) -> Iterator[Block]:
    x = places(analysis)[1:]
    if not len(x):
        return
    found, rows = predict(analysis, x[:MOST_ROWS]), []
    for place, cases, beyond in zip(found.x, found.new_observation, found.beyond, strict=True):
        error = (cases[2] - cases[0]) / 70
        row = _row(describe(place, analysis.source.predictors))
        row += [Text(figure_within(case, error)) for case in cases]
        rows.append([*row, Text("beyond the data" * bool(beyond), "bad")])
    yield Text("New observations at other places", "heading")
    headings = ["At", *analysis.document.question.headings, ""]
    rest = "The exported predictions list them all."
    yield Table((0.38, 0.15, 0.15, 0.15, 0.17), rows, headings, True, len(x), rest)


def _coefficients(analysis: Analysis) -> Iterator[Block]:
    fit, rows = analysis.fit, []
    for term, value, error, (low, high), chance in zip(
        fit.basis.terms[:MOST_ROWS],
        fit.coefficients,
        fit.std_errors,
        fit.intervals(LEVEL),
        fit.p_values,
        strict=False,
    ):
        start, end = (figure_within(each, error / 10) for each in (low, high))
        span = f"{start} to {end}" if math.isfinite(low + high) else DASH
        rows.append(
            _row(_short(term.name), figure(value, 6), figure(error, 3), span, p_value(chance))
        )
    yield Text("Coefficients", "heading")
    yield Text(_short(short_equation(fit), 240), "equation")
    headings = ["Term", "Estimate", "Std error", f"{LEVEL:.0%} interval", "p-value"]
    rest = "The exported coefficients list them all."
    yield Table((0.27, 0.16, 0.15, 0.3, 0.12), rows, headings, True, len(fit.basis.terms), rest)
    measures = [("Residual SD", fit.residual_sd)]
    measures += [
        (m.label, m.value) for m in measure(fit, analysis.source.test) if m.key in _QUOTED_METRICS
    ]
    yield Text("  ·  ".join(f"{name} {figure(value)}" for name, value in measures), "small")


def _checks(analysis: Analysis, judged: Sequence[Verdict]) -> Iterator[Block]:
    rows = [
        [Text(v.title, "label"), _STATES[v.state], Text(_short(v.sentence, _LONGEST_TEXT))]
        for v in judged
    ]
    yield Text("Checks", "heading")
    yield Table((0.19, 0.11, 0.7), rows)
    if not analysis.repeats:
        yield Text(_short(f"Does the range hold? {held_out_verdict(analysis)}", _LONGEST_TEXT))


def _skipped(analysis: Analysis) -> Iterator[Block]:
    selection = analysis.source.selection
    if selection and len(selection.skipped):
        rows = [_row(f"Line {line}", reason) for line, reason in selection.skipped[:MOST_ROWS]]
        yield Text("Skipped rows", "heading")
        yield Table((0.14, 0.86), rows, count=len(selection.skipped))
