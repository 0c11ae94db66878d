"""The cells of the coefficient table, and of the measures of fit beside it."""

import math
from collections.abc import Iterable

from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.figures import DASH, figure, figure_within, p_value
from linreg_gui.engine.summaries.distribution import Distribution
from linreg_gui.engine.summaries.estimates import LEVEL, Estimates
from linreg_gui.ui.theme import Role
from linreg_gui.ui.widgets.grid import Cell

Table = tuple[list[Cell], list[list[Cell]]]


def coefficient_table(found: Estimates, *, repeats: bool) -> Table:
    fit, terms = found.fit, found.terms
    reason = " ".join(notice.message for notice in fit.notices) or "This solver does not give one."
    columns: list[tuple[Cell, list[Cell]]] = []

    def add(heading: str, tip: str, cells: Iterable[Cell], role: Role = "muted") -> None:
        columns.append((Cell(heading, tip=tip, role=role), list(cells)))

    def number(value: float, digits: int = 3, text: str = "", role: Role = "ink") -> Cell:
        tip = repr(float(value)) if math.isfinite(value) else reason
        return Cell(text or figure(value, digits), value, tip, role)

    def span(low: float, high: float) -> Cell:
        ends = Cell("", low), Cell("", high)
        if not math.isfinite(low + high):
            return Cell(DASH, tip=reason, parts=ends)
        text = " to ".join(figure_within(end, (high - low) / 40) for end in (low, high))
        return Cell(text, tip=f"{low!r} to {high!r}", parts=ends)

    def add_spans(heading: str, tip: str, bounds: Floats, role: Role = "muted") -> None:
        ends = Cell(f"{heading} low"), Cell(f"{heading} high")
        cells = [span(low, high) for low, high in bounds.tolist()]
        columns.append((Cell(heading, tip=tip, role=role, parts=ends), cells))

    def moment(of: Distribution | None, name: str, role: Role = "ink") -> Cell:
        value = getattr(of, name, math.nan)
        return number(value, text=of.write(value) if of else DASH, role=role)

    level = f"{LEVEL:.0%}"
    add("Term", "", (Cell(term.name) for term in terms))
    add(
        "Estimate",
        "The coefficient fitted to this sample.",
        (number(b, 5) for b in fit.coefficients),
        "fit",
    )
    add(
        "Std error",
        "How far the estimate is likely to be off, judged from this sample.",
        map(number, fit.std_errors),
    )
    add_spans(f"{level} interval", "From the standard error and Student's t.", found.intervals)
    add(
        "p-value",
        "The chance of an estimate this far from zero, if the true value is zero.",
        (number(p, text=p_value(p)) for p in fit.p_values),
    )
    if not repeats and any(map(math.isfinite, found.hc3)):
        add(
            "HC3 error",
            "A standard error that holds when the spread is uneven.",
            map(number, found.hc3),
        )
    if any(math.isfinite(term.truth) for term in terms):
        add(
            "Truth", "The coefficient in the true curve.", (number(term.truth, 5) for term in terms)
        )
    if repeats:
        add(
            "Runs' mean",
            "The average over all runs.",
            (moment(t.simulated, "mean") for t in terms),
            "model",
        )
    add(
        "Runs' SD", "The spread over all runs.", (moment(t.simulated, "sd") for t in terms), "model"
    )
    if any(math.isfinite(term.theory_sd) for term in terms):
        add(
            "Theory SD",
            "The spread over endless repeats of the experiment.",
            (number(t.theory_sd, 4) for t in terms),
        )
    if found.percentile is not None:
        add_spans(
            f"Percentile {level}",
            f"The middle {level} of the runs.",
            found.percentile,
            "model",
        )
    if found.bca is not None:
        add_spans(
            f"BCa {level}",
            "The percentile interval, corrected for bias and skew.",
            found.bca,
            "model",
        )
    if any(term.pinned for term in terms):
        for heading, name in (("Pinned mean", "mean"), ("Pinned SD", "sd")):
            add(
                heading,
                "Over the pinned runs.",
                (moment(t.pinned, name, "pinned") for t in terms),
                "pinned",
            )
        ratios = [
            t.simulated.sd / t.pinned.sd if t.simulated and t.pinned and t.pinned.sd else math.nan
            for t in terms
        ]
        add(
            "SD ratio",
            "The runs' SD now, over the pinned one.",
            (number(r, 2, role="pinned") for r in ratios),
            "pinned",
        )
    headings, cells = zip(*columns, strict=True)
    return list(headings), [list(row) for row in zip(*cells, strict=True)]


def metrics_table(found: Estimates) -> Table:
    fit = found.fit
    headings = [
        Cell("Rows", role="muted"),
        Cell("Residual SD", tip="The estimated SD of the noise.", role="muted"),
    ]
    headings += [Cell(metric.label, tip=metric.help, role="muted") for metric in found.metrics]
    rows = [
        [Cell(f"{len(fit.data):,}", len(fit.data)), Cell(figure(fit.residual_sd), fit.residual_sd)]
    ]
    rows[0] += [Cell(figure(metric.value), metric.value, metric.reason) for metric in found.metrics]
    if found.pinned_metrics:
        # Matched by label: an uncentred R² is not to be ranked against a centred one.
        old = {metric.label: metric.value for metric in found.pinned_metrics}
        values = [old.get(metric.label, math.nan) for metric in found.metrics]
        rows.append([Cell("pinned", role="pinned"), Cell("")])
        rows[1] += [Cell(figure(value), value, role="pinned") for value in values]
    return headings, rows
