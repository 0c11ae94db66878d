"""The Calibration view's figures."""

from dataclasses import dataclass

import numpy as np

from linreg_gui.engine.arrays import Flags, Floats
from linreg_gui.engine.figures import percent
from linreg_gui.engine.studies.calibration import LEVELS, Calibration, Record
from linreg_gui.engine.studies.calibration_chance import chance_range
from linreg_gui.engine.summaries.cloud import Span, padded, span_of
from linreg_gui.ui.plots.marks import Area, Axis, Curve, Dash, Dots, Figure, Key, Mark, Note, Rule
from linreg_gui.ui.theme import Role

_RUNGS = 60
CHANCE = Key("chance", "muted", "area")
_DASHES: dict[str, Dash] = {"classical": "dashed", "adaptive": "dotted", "auto": "solid"}
_CURVE_POINTS = 300


@dataclass(frozen=True, eq=False)
class Shown:
    """A result, and the interval that is in front."""

    result: Calibration
    interval: str
    role: Role

    @property
    def record(self) -> Record:
        return self.result.records[self.interval]

    @property
    def is_table(self) -> bool:
        return bool(np.isnan(self.result.truth))

    def key(self, interval: str) -> Key:
        return Key(interval, self.role if interval == self.interval else "data", _DASHES[interval])

    def curve(self, interval: str, x: Floats, y: Floats) -> list[Mark]:
        role, is_front = self.key(interval).role, interval == self.interval
        line = Curve(x, y, role, 2.8 if is_front else 1.5, _DASHES[interval])
        return [line, Dots(x, y, role, 7 if is_front else 4.5)] if len(x) < 13 else [line]

    @property
    def back_to_front(self) -> list[str]:
        return sorted(self.result.records, key=lambda name: name == self.interval)


def ladder_figure(shown: Shown, response: str, large: bool) -> Figure:
    """The latest samples' ranges; or a table's, spread over its rows and centred on the base."""
    result, record, count = shown.result, shown.record, len(shown.result.outcomes)
    most = (100 if shown.is_table else _RUNGS) // (3 if large else 1)
    rungs, name = np.arange(max(0, count - most), count), "sample"
    if shown.is_table:
        rungs = np.linspace(0, count - 1, min(count, most)).round().astype(np.intp)
        name = f"{'some rows' if len(rungs) < count else 'rows'}, by {result.predictor.name}"
        response = f"{response} − {result.question.labels[1]}"
    centre = record.cases[rungs, 1] * shown.is_table
    x, outcomes = result.numbers[rungs].astype(float), result.outcomes[rungs] - centre
    low, high = record.cases[rungs, 0] - centre, record.cases[rungs, 2] - centre
    hits, width = record.hits[rungs], 4.0 if len(rungs) <= _RUNGS else 2.5

    def bars(role: Role, which: Flags, opacity: float) -> Curve:
        y = np.column_stack([low, high, low * np.nan])[which].ravel()
        return Curve(np.repeat(x[which], 3), y, role, width, opacity=opacity)

    marks: list[Mark] = [
        bars(shown.role, hits, 0.65),
        bars("bad", ~hits, 0.55),
        Rule(result.truth, "truth", upright=False, width=1.4, dash="dashed"),
        Dots(x[hits], outcomes[hits], "data", 5),
        Dots(x[~hits], outcomes[~hits], "bad", 9, "cross"),
    ]
    last = x[-1] if shown.is_table else max(x[-1], most)
    across = Axis(name, padded((x[0] - 0.5, last + 0.5), 0.01), hold=False, whole=True)
    return Figure(across, Axis(response, padded(span_of(low, high, outcomes))), marks)


def running_figure(shown: Shown, pinned: Shown | None) -> Figure:
    """The share of hits so far, which should stay within the narrowing chance range."""
    level = shown.result.level
    counts, rates = _running(shown)
    ends = chance_range(counts.astype(np.intp), level) / counts
    marks: list[Mark] = [_band(counts, ends), Rule(level, "muted", upright=False)]
    if pinned:
        marks.append(Curve(*_running(pinned), "pinned", 1.8))
    marks += [Curve(counts, rates, shown.role, 2.4), Dots(counts[-1:], rates[-1:], shown.role)]
    settled = len(counts) // 10
    finals = [_running(each)[1][-1:] for each in (shown, pinned or shown)]
    span = padded(span_of(ends[:, settled:], rates[settled:], *finals), 0.08)
    across = (0.0, 1.03 * (counts[-1] if shown.is_table else max(counts[-1], _RUNGS)))
    return Figure(
        Axis("rows" if shown.is_table else "samples", across, hold=False, whole=True),
        Axis("inside so far", span, percent=True),
        marks,
    )


def levels_figure(shown: Shown, pinned: Shown | None) -> Figure:
    result, count = shown.result, len(shown.result.outcomes)
    levels = np.linspace(0.001, 0.999, 50)
    marks: list[Mark] = [
        _band(levels, chance_range(count, levels) / count),
        Curve(levels, levels, "muted", 1),
    ]
    if pinned:
        marks.append(Curve(LEVELS, pinned.record.by_level, "pinned", 1.8))
    for name in shown.back_to_front:
        marks += shown.curve(name, LEVELS, result.records[name].by_level)[:1]
    marks.append(Dots(np.array([result.level]), shown.record.hits.mean(keepdims=True), "ink"))
    x, y = (Axis(name, (0, 1.08), hold=False, percent=True) for name in ("promised", "inside"))
    return Figure(x, y, marks)


def tail_figure(shown: Shown, pinned: Shown | None, side: int, cursor: float) -> Figure:
    """The share of outcomes past one end of the range, along x."""
    result, predictor = shown.result, shown.result.predictor
    places, count, span = result.places, result.place_trials, _place_span(result)
    ends = chance_range(count, result.tail) / count
    marks: list[Mark] = [
        _band(np.array([span[0], *places, span[1]]), np.pad(ends, ((0, 0), (1, 1)), "edge")),
        Rule(result.tail, "muted", upright=False),
    ]
    shares = {name: each.by_place / count[:, None] for name, each in result.records.items()}
    heights = [*shares.values(), ends]
    if pinned:
        heights.append(pinned.record.by_place / pinned.result.place_trials[:, None])
        marks.append(Curve(pinned.result.places, heights[-1][:, side], "pinned", 1.8))
    for name in shown.back_to_front:
        share, failing = shares[name][:, side], result.failing(name)[:, side]
        marks += shown.curve(name, places, share)
        marks.append(Dots(places[failing], share[failing], "bad", 8, "cross"))
        if failing.any() and name in ("classical", shown.interval):
            worst = np.argmax(np.abs(share - result.tail) * failing)
            label = f"{name} {percent(share[worst])}"
            inwards = 1 if worst < len(places) / 2 else -1
            marks.append(Note(places[worst], share[worst], f"  {label}  ", "bad", (inwards, 1)))
    marks.append(Rule(cursor, "ink", grip=True))
    top = max(2.2 * result.tail, 1.25 * span_of(*heights)[1])
    return Figure(
        Axis(predictor.label, span, levels=predictor.levels, clock=predictor.clock),
        Axis("share", (-0.05 * top, top), percent=True),
        marks,
    )


def _place_span(result: Calibration) -> Span:
    low, high = span_of(result.places)
    return (low - 0.5, high + 0.5) if result.predictor.levels else padded((low, high))


def _running(shown: Shown) -> tuple[Floats, Floats]:
    """Some counts of trials, and the share of hits by then."""
    hits = np.cumsum(shown.record.hits)
    counts = np.unique(np.linspace(1, len(hits), _CURVE_POINTS).round())
    return counts, hits[counts.astype(np.intp) - 1] / counts


def _band(x: Floats, ends: Floats) -> Area:
    return Area(np.concatenate([x, x[::-1]]), np.concatenate([ends[0], ends[1, ::-1]]), "muted")
