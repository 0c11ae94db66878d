"""The Complexity view's plots: errors against a setting, and bias against variance."""

import math
from typing import cast

import numpy as np
from PySide6.QtCore import Qt

from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.figures import counted, figure
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.studies.complexity import ErrorSweep, Knob
from linreg_gui.engine.studies.complexity_tradeoff import Tradeoff
from linreg_gui.engine.summaries.cloud import Span, padded, span_of
from linreg_gui.ui.plots.legend import PlotCard
from linreg_gui.ui.plots.marks import (
    Area,
    Axis,
    Curve,
    Dots,
    Figure,
    Key,
    Mark,
    Note,
    Rule,
    Shape,
)
from linreg_gui.ui.plots.tools import Pointer, Tool
from linreg_gui.ui.widgets.layout import row
from linreg_gui.ui.widgets.text import Line
from linreg_gui.workspace.workspace import Workspace

_FOLLOWED_OFF = ("cross-validated", "test", "total")  # The others would only crowd their labels.


class SweepCard(PlotCard, Tool):
    """A plot against a setting. A click, or a drag along it, adopts the nearest value."""

    def __init__(self, workspace: Workspace, knob: Knob, title: str, tip: str) -> None:
        super().__init__(title, tip)
        self._workspace, self.knob = workspace, knob
        self._values: Floats = np.empty(0)
        self.current = math.nan
        self.note = Line("", "muted", 12, fills=True)
        self.hint = Line("", "muted", 12)
        self.heading.removeWidget(self.legend)
        self.body.insertLayout(1, row(self.legend, 1))
        self.body.addLayout(row((self.note, 1), self.hint))
        self.plot.tools.append(self)

    def offer(self, pointer: Pointer) -> Qt.CursorShape:
        return Qt.CursorShape.PointingHandCursor

    def drag(self, pointer: Pointer) -> None:
        self.click(pointer)

    def click(self, pointer: Pointer) -> bool:
        self.adopt(self._values[np.abs(self._place(self._values) - pointer.x).argmin()])
        return True

    def adopt(self, value: float) -> None:
        self._workspace.edit(**{self.knob: float(value)})

    def _place(self, values: Floats) -> Floats:
        return values if self.knob == "degree" else np.log10(np.maximum(values, 1e-300))

    def _show(
        self, values: Floats, errors: Floats, best: int | None, y: Axis, marks: list[Mark]
    ) -> None:
        self._values, places = values, self._place(values)
        span = padded((places[0], places[-1]), 0.05)
        x = Axis("degree", span, hold=False, whole=True)
        now = float(self._place(np.array(self.current)))
        if self.knob == "ridge":
            x = Axis("λ (a narrower prior to the right)", span, hold=False, log=True)
        label = "now" if span[0] <= now <= span[1] else "← now" if now < span[0] else "now →"
        now = float(np.clip(now, *padded(span, -0.01)))
        # The two labels face away from each other, so that neither crosses the other's rule.
        side = -1 if best is not None and now < places[best] else 1
        marks = [Rule(now, "fit", width=2), *marks, Note(now, y.span[1], label, "fit", (side, -1))]
        if best is not None:
            marks += [
                Rule(places[best], "good", width=1.4, dash="dotted"),
                Dots(places[[best]], errors[[best]], "good", 16, "ring"),
                Note(places[best], y.span[1], "best", "good", (-side, -1)),
            ]
        self.plot.show_figure(Figure(x, y, marks))

    def _refuse(self, error: InputError) -> None:
        self.plot.show_message(str(error))
        self.legend.display([])
        for line in (self.note, self.hint, self.remark):
            line.setText("")


class ErrorCard(SweepCard):
    def __init__(self, workspace: Workspace, knob: Knob) -> None:
        super().__init__(
            workspace,
            knob,
            f"Error against {'degree' if knob == 'degree' else 'λ'}",
            "Training error is measured on the rows that were fitted, so it flatters a flexible "
            "model. Cross-validated error predicts each row from a fit made without it.",
        )
        self.sweep: ErrorSweep | None = None
        self.pinned: ErrorSweep | None = None

    def refuse(self, error: InputError) -> None:
        self.sweep = None
        self._refuse(error)

    def draw(self) -> None:
        if (sweep := self.sweep) is None:
            return
        x, span = self._place(sweep.values), _error_span(sweep)
        pinned = self.pinned if self.pinned and self.pinned.measure == sweep.measure else None
        series: list[tuple[Key, Floats, Floats | None]] = [
            (Key("training", "data", "ring"), x, sweep.training),
            (Key("test", "test", "diamond"), x, sweep.test),
            (Key("cross-validated", "model", "dot"), x, sweep.validated),
        ]
        if pinned:
            series.append(
                (Key("pinned", "pinned", "plus"), self._place(pinned.values), pinned.validated)
            )
            span = span_of(span, _error_span(pinned))
        marks: list[Mark] = []
        for key, places, errors in series:
            if errors is not None:
                marks += _series(places, errors, key, span[1])
        y = Axis(sweep.measure, span, hold=False)
        self._show(sweep.values, sweep.validated, sweep.best, y, marks)
        self.legend.display([key for key, _, errors in series if errors is not None])
        self.note.setText(sweep.used)
        self.hint.setText("click to adopt")
        if not np.isfinite(sweep.training).any() and sweep.complete:
            self._refuse(InputError("The solver found no fit."))


class TradeoffCard(SweepCard):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(
            workspace,
            "degree",
            "Bias against variance",
            "A new observation's expected squared miss, averaged over x, has three parts. Bias²: "
            "the average fit is off the truth. Variance: fits differ from sample to sample. "
            "Noise: no model removes it. The best degree here is the best on average over samples.",
        )
        self.tradeoff: Tradeoff | None = None
        self.pinned: Tradeoff | None = None
        self.note.hide()
        self.hint.hide()

    def refuse(self, error: InputError) -> None:
        self.tradeoff = None
        self._refuse(error)

    def draw(self) -> None:
        if (parts := self.tradeoff) is None:
            return
        if not np.isfinite(parts.total).any() and parts.complete:
            self._refuse(InputError("Too few of the runs have a fit."))
            return
        x, pinned = parts.degrees, self.pinned
        top = max(_ceiling(each.total, 1.5, 6) for each in (parts, pinned or parts)) * 1.2 or 1
        keys = [Key("bias²", "bad", "diamond"), Key("variance", "model", "dot")]
        total = Key("total", "ink", "ring")
        floor = np.array([0, parts.noise, parts.noise, 0])
        marks: list[Mark] = [
            Area(np.repeat([x[0] - 9, x[-1] + 9], 2), floor, "noise", 0.17),
            Rule(parts.noise, "noise", upright=False, width=1.6),
            *_series(x, parts.variance, keys[1], top),
            *_series(x, parts.bias, keys[0], top),
            *_series(x, parts.total, total, top),
        ]
        keys += [Key("noise", "noise", "area"), total]
        if pinned:
            keys.append(Key("pinned", "pinned", "plus"))
            marks += _series(pinned.degrees, pinned.total, keys[-1], top)
        y = Axis("squared error", (-0.05 * top, top), hold=False)
        self._show(x, parts.total, parts.best, y, marks)
        self.legend.display(keys)
        self.remark.setText(f"{counted(parts.runs, 'run')} a degree")


def _ceiling(errors: Floats, least: float, most: float) -> float:
    """How high to look: at the fall towards the lowest error, not at the explosion beyond it."""
    known = errors[np.isfinite(errors)]
    if not len(known):
        return 0.0
    lowest, ends = known.min(), sorted(known[[0, -1]])
    if lowest == 0:
        return float(known[: known.argmin() + 1].max() or known.max())
    fall = known[0] if known[0] <= most * lowest else max(ends[0], most * lowest)
    return float(min(max(fall, least * lowest), most * lowest, known.max()))


def _error_span(sweep: ErrorSweep) -> Span:
    series = [each for each in (sweep.training, sweep.test, sweep.validated) if each is not None]
    low, high = span_of(*series)[0], max(_ceiling(each, 1.5, 4) for each in series)
    width = (high or 1.0) - low or high
    return max(low - 0.08 * width, -0.03 * width), low + 1.15 * width


def _series(x: Floats, y: Floats, key: Key, top: float) -> list[Mark]:
    """A line with symbols, and how far it goes off the top."""
    role, shape = key.role, cast(Shape, key.look)
    marks: list[Mark] = [
        Curve(x, np.minimum(y, 10 * top), role, 2.4 if key.look == "dot" else 1.5),
        Dots(x, y, role, 5.5 if key.look == "ring" else 7.5, shape),
    ]
    if (y > top).any() and key.label in _FOLLOWED_OFF:
        peak = np.nanargmax(y)
        height = figure(float(f"{y[peak]:.2g}"), 2)
        marks.append(Note(x[peak], top, f"↑ {height}", role, (0, -1)))
    return marks
