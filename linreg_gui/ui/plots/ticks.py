"""Where an axis's ticks go, and what they say.

pyqtgraph's own axes add SI factors, stop at six digits and read names as HTML.
"""

import math
from datetime import datetime

from linreg_gui.engine.dataset import Clock
from linreg_gui.engine.figures import figure, figure_within, is_year, round_step, superscript
from linreg_gui.engine.summaries.cloud import Span
from linreg_gui.ui.plots.marks import Axis

Ticks = list[tuple[float, str]]

_DAY = 86_400
_CLOCK_STEPS = (1, 2, 5, 15, 30, 60, 120, 300, 900, 1800, 3600, 10_800, 21_600, 43_200)


def ticks(axis: Axis, span: Span, most: int) -> Ticks:
    """At most about `most` ticks."""
    least = (span[1] - span[0]) / max(most, 1)
    if not axis.ticks or not 0 < least < math.inf:
        return []
    if axis.clock is not None:
        return [tick for tick in _dates(axis.clock, span, least) if span[0] <= tick[0] <= span[1]]
    by_ones = axis.whole or axis.levels or (axis.log and span[1] - span[0] >= 2)
    step = round_step(max(least, 1) if by_ones else least)
    values = _multiples(step, span)
    if len(values) < 2 and most < 12 and not by_ones:  # One tick gives no scale.
        return ticks(axis, span, most + 1)
    if axis.levels:
        values = [value for value in values if 0 <= value < len(axis.levels)]
    return [(value, write(axis, value, step)) for value in values]


def write(axis: Axis, value: float, step: float) -> str:
    """`value` with enough digits to tell it from one `step` away."""
    if axis.levels:
        name = " ".join(axis.levels[min(max(round(value), 0), len(axis.levels) - 1)].split())
        return name if len(name) <= 18 else f"{name[:17]}…"
    if axis.clock is not None:
        whole = axis.clock.moment(value).isoformat(" ", "seconds")
        return whole[:10] if step * axis.clock.seconds > _DAY / 4 else whole
    if axis.log:
        if value == round(value) and not -3 <= value <= 4:
            return f"10{superscript(round(value))}"
        return figure(10 ** min(max(value, -300), 300), 2 if step > 0.05 else 5)
    if axis.percent:
        return f"{figure_within(value * 100, step * 100.001)}%"
    text = figure_within(value, step * 1.00001) if value else "0"
    return text.replace(",", "") if step <= 50 and is_year(value) else text


def _multiples(step: float, span: Span) -> list[float]:
    first, last = math.ceil(span[0] / step - 1e-9), math.floor(span[1] / step + 1e-9)
    return [index * step for index in range(first, min(last, first + 100) + 1)]


def _dates(clock: Clock, span: Span, least: float) -> Ticks:
    seconds = least * clock.seconds
    if seconds <= 14 * _DAY:
        step = next(s for s in (*_CLOCK_STEPS, *(d * _DAY for d in (1, 2, 7, 14))) if s >= seconds)
        start, end = (clock.origin + value * clock.seconds for value in span)
        values = [(at - clock.origin) / clock.seconds for at in _multiples(step, (start, end))]
        form = "%d %b %Y" if step >= _DAY else "%d %b %H:%M" if step >= 60 else "%H:%M:%S"
        return [(value, clock.moment(value).strftime(form)) for value in values]
    months = seconds / (30.5 * _DAY)
    step = next(
        (m for m in (1, 2, 3, 6) if m >= months), 12 * round(round_step(max(months / 12, 1)))
    )
    first, last = (clock.moment(value) for value in span)
    counts = _multiples(step, (12 * first.year + first.month - 1, 12 * last.year + last.month))
    starts = [datetime(int(n // 12), int(n % 12) + 1, 1) for n in counts if 12 <= n < 120_000]
    return [(clock.value(at), at.strftime("%b %Y" if step < 12 else "%Y")) for at in starts]
