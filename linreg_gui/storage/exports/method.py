"""How the results were made, in words that travel with them."""

from dataclasses import replace

import numpy as np

from linreg_gui.engine.analysis import Analysis
from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.document import METHODS, SETTINGS, Document, Question
from linreg_gui.engine.edits import excluded_rows, table_of
from linreg_gui.engine.figures import counted, figure
from linreg_gui.engine.settings import Choice, Number
from linreg_gui.engine.solvers import SOLVERS, settings_in_use
from linreg_gui.engine.summaries.predictions import asked_places

_MOST_LINES = 20


def as_it_stands(analysis: Analysis) -> Analysis:
    """The document's own sample and every run so far, whatever the window is showing."""
    return replace(analysis, complete=True, picked=None, pinned=None)


def places(analysis: Analysis) -> Floats:
    """(m, k): the cursor, set or not, then the listed places and the rows that have no y."""
    return np.vstack([analysis.cursor, asked_places(analysis, with_cursor=False)])


def runs_held(analysis: Analysis) -> str:
    """`1,000 runs`, or `300 of the 1,000 runs asked for`."""
    count, wanted = len(analysis.runs or ()), analysis.document.uncertainty.runs
    return (
        f"{count:,} of the {wanted:,} runs asked for" if count < wanted else counted(count, "run")
    )


def origin(analysis: Analysis) -> str:
    document, recipe = analysis.document, analysis.document.recipe
    if document.table is not None and not document.is_generated:
        return document.table.name
    return f"Generated from {recipe.truth}, with noise of SD {figure(recipe.noise, 6)}"


def method_facts(analysis: Analysis) -> list[tuple[str, str]]:
    document = analysis.document
    interval = analysis.predictive.reason
    if analysis.repeats:
        interval = "Percentiles of the repeated experiments, each drawn from the known truth."
    return [
        ("Data", _data(analysis)),
        ("Model", _model(analysis)),
        ("Solver", _solver(analysis)),
        ("Range", interval),
        ("Runs", f"{METHODS[document.method]}: {runs_held(analysis)}."),
        ("Seed", str(document.sampling.seed)),
        ("Percentiles", _convention(document.question)),
    ]


def _data(analysis: Analysis) -> str:
    source = analysis.source
    counts = {"held out for testing": len(source.test or ())}
    if source.selection:
        counts["skipped"] = len(source.selection.skipped)
        counts["excluded by hand"] = len(analysis.document.columns.excluded)
    others = "".join(f", {count:,} {fate}" for fate, count in counts.items() if count)
    rows = f"{counted(len(source.train), 'row')} fitted{others}{_excluded(analysis.document)}"
    units = [(p.name, p.unit) for p in source.predictors]
    units.append((source.data.response, source.data.unit))
    measured = "".join(f" {name} is in {unit}." for name, unit in units if unit)
    return f"{origin(analysis)}. {rows}.{measured}"


def _excluded(document: Document) -> str:
    """` (lines 13, 27)`: a reader must be able to see what was left out."""
    rows = excluded_rows(document)
    if not len(rows):
        return ""
    lines = ", ".join(map(str, table_of(document).lines[rows[:_MOST_LINES]]))
    return f" (line{'s' * (len(rows) > 1)} {lines}{' and more' * (len(rows) > _MOST_LINES)})"


def _model(analysis: Analysis) -> str:
    model, data = analysis.fit.model, analysis.fit.data
    parts = [f"Degree {model.degree}, {'with' if model.intercept else 'without'} an intercept"]
    if model.log_y:
        parts.append("Coefficients are for the natural logarithm of y")
    if data.weights is not None:
        parts.append(f"Weighted by {analysis.document.columns.weights}")
    parts += [
        f"{p.name} is counted in {p.clock.unit} since {p.clock.write(0)}"
        for p in data.predictors
        if p.clock
    ]
    return ". ".join(parts) + "."


def _solver(analysis: Analysis) -> str:
    fit = analysis.fit
    parts = [SOLVERS[fit.model.solver].label]
    for name in settings_in_use(fit.model):
        setting, value = SETTINGS[name], getattr(fit.model, name)
        if isinstance(setting, Choice):
            parts.append(f"{setting.label}: {setting.choices[value]}")
        elif isinstance(setting, Number):
            found = f" ({figure(getattr(fit.details, name))})" if value is None else ""
            parts.append(f"{setting.label}: {setting.write(value)}{found}")
        elif value:
            parts.append(setting.label)
    return ". ".join(parts) + "."


def _convention(question: Question) -> str:
    low, _, high = question.labels
    below, _, above = (figure(100 * share, 6) for share in question.shares)
    if question.reserves:
        return (
            f"Reserves convention: {low} is the low case, with a {above}% chance of exceeding it."
        )
    return f"{low} is the low case, with {below}% of outcomes below it; {high} is the high case."
