"""What the diagnostic plots show."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np
from scipy.special import betaincinv, ndtri

from linreg_gui.engine.analysis import Analysis
from linreg_gui.engine.arrays import Floats, Ints
from linreg_gui.engine.cancel import checkpoint
from linreg_gui.engine.dataset import Dataset, Predictor
from linreg_gui.engine.figures import counted, figure
from linreg_gui.engine.fitting.fit import Fit
from linreg_gui.engine.intervals.samples import some_rows
from linreg_gui.engine.studies.diagnostics.influence import cook_contour, measure_influence
from linreg_gui.engine.studies.diagnostics.residuals import has_failed, lack_of_noise
from linreg_gui.engine.studies.scatter import Scatter
from linreg_gui.engine.summaries.cloud import Cloud, Span, Window, make_cloud, padded, span_of

_TREND_POINTS = 40
_LEAST_FOR_TREND = 10
_ENVELOPE = np.array([[0.025], [0.975]])


@dataclass(frozen=True, eq=False)
class Guide:
    x: Floats
    y: Floats
    label: str = ""


@dataclass(frozen=True, eq=False)
class Chart:
    across: Predictor  # Names the x axis.
    upward: str
    window: Window
    train: Scatter
    test: Scatter | None = None
    pinned: Cloud | None = None
    guides: tuple[Guide, ...] = ()  # Where the points should lie, or should not stray past.
    trend: Guide | None = None  # Where they do lie.
    envelope: Guide | None = None  # An outline.
    remark: str = ""


@dataclass(frozen=True, eq=False)
class _Draft:
    """A chart before its window is known, which a pinned run has a say in."""

    across: Predictor
    upward: str
    x: Floats
    y: Floats
    test: tuple[Floats, Floats] | None = None
    guides: tuple[Guide, ...] = ()
    has_trend: bool = False
    envelope: Guide | None = None
    remark: str = ""
    room: Window = field(default=((np.nan, np.nan), (np.nan, np.nan)))  # To show as well.


Drafter = Callable[[Analysis], _Draft | str]


def make_chart(analysis: Analysis, drafter: Drafter) -> Chart | str:
    """A chart, or a sentence on why there is none."""
    if has_failed(analysis.fit):
        return "The fit failed, so there is nothing to plot."
    draft, pinned = drafter(analysis), analysis.comparable
    if isinstance(draft, str):
        return draft
    other = drafter(pinned) if pinned and not has_failed(pinned.fit) else ""
    points = [(draft.x, draft.y), *([draft.test] if draft.test else [])]
    names = draft.across, draft.upward
    earlier = [] if isinstance(other, str) or (other.across, other.upward) != names else [other]
    everything = [*points, *((each.x, each.y) for each in earlier), draft.room]
    x_span, y_span = (padded(span_of(*parts)) for parts in zip(*everything, strict=True))
    if draft.across.levels:
        x_span = -0.5, len(draft.across.levels) - 0.5
    window, source = (x_span, y_span), analysis.source
    scatters = [
        Scatter(x, y, data.rows, _cloud(x, y, window))
        for (x, y), data in zip(points, filter(None, (source.train, source.test)), strict=False)
    ]
    return Chart(
        *names,
        window,
        scatters[0],
        scatters[1] if draft.test else None,
        _cloud(earlier[0].x, earlier[0].y, window) if earlier else None,
        draft.guides,
        _trend(draft.x, draft.y) if draft.has_trend and not draft.across.levels else None,
        draft.envelope,
        draft.remark,
    )


def residuals_against_fitted(analysis: Analysis) -> _Draft | str:
    return _residuals(analysis, _fitted_axis(analysis.fit), lambda _, fitted: fitted)


def residuals_against(predictor: int | None, analysis: Analysis) -> _Draft | str:
    """None stands for the order of the rows."""
    if predictor is None:
        return _residuals(analysis, Predictor("row"), lambda data, _: data.rows.astype(float) + 1)
    across = analysis.source.predictors[predictor]
    return _residuals(analysis, across, lambda data, _: data.x[:, predictor])


def normal_quantiles(analysis: Analysis) -> _Draft | str:
    if reason := lack_of_noise(analysis.fit):
        return reason
    values = measure_influence(analysis.fit).standardised
    count = int(np.isfinite(values).sum())
    scores = np.full(len(values), np.nan)
    order = np.argsort(values)[:count]
    checkpoint()
    scores[order] = _normal_scores(np.arange(1, count + 1), count)
    # Ranks that are evenly spaced along the axis, so that the tails are as smooth as the middle.
    even = np.searchsorted(scores[order], np.linspace(*span_of(scores), 80))
    ranks = np.unique(even.clip(0, count - 1)) + 1
    low, high = ndtri(betaincinv(ranks, count + 1 - ranks, _ENVELOPE))
    at = _normal_scores(ranks, count)
    outline = Guide(np.concatenate([at, at[::-1]]), np.concatenate([low, high[::-1]]))
    return _Draft(
        Predictor("expected if normal"),
        "residual in SDs",
        scores,
        values,
        guides=(Guide(at[[0, -1]], at[[0, -1]]),),
        envelope=outline,
        room=(span_of(at), span_of(at)),
    )


def scale_location(analysis: Analysis) -> _Draft | str:
    fit = analysis.fit
    if reason := lack_of_noise(fit):
        return reason
    sizes = np.sqrt(np.abs(measure_influence(fit).standardised))
    draft = _Draft(_fitted_axis(fit), "√ residual size", _fitted(fit), sizes, has_trend=True)
    return replace(draft, room=(draft.room[0], (0, 1.5)))


def leverage(analysis: Analysis) -> _Draft | str:
    fit = analysis.fit
    if reason := lack_of_noise(fit):
        return reason
    influence, most = measure_influence(fit), float(fit.leverage.max())
    at = np.linspace(most / 200, min(1.05 * most, 1), 80)
    guides = tuple(
        Guide(at, sign * cook_contour(distance, at, fit.basis.size), f"{distance:g}")
        for distance in (0.5, 1)
        for sign in (1, -1)
    )
    remark = f"Cook's D up to {figure(float(np.nanmax(influence.cook)), 2)}"
    if alone := int(np.isnan(influence.cook).sum()):
        remark = f"{counted(alone, 'row')} at 1"
    return _Draft(
        Predictor("leverage"),
        "residual in SDs",
        fit.leverage,
        np.nan_to_num(influence.standardised),
        guides=guides,
        remark=remark,
        room=((0, most), (-2.5, 2.5)),
    )


def predicted_against_actual(analysis: Analysis) -> _Draft | str:
    fit, test = analysis.fit, analysis.source.test
    predicted, name = fit.to_units(_fitted(fit)), fit.data.response_label
    both = span_of(fit.data.y, predicted)
    return _Draft(
        Predictor(f"actual {name}"),
        "predicted",
        fit.data.y,
        predicted,
        (test.y, fit.to_units(fit.curve(test.x))) if test else None,
        (Guide(np.array(both), np.array(both)),),
        room=(both, both),
    )


def _residuals(
    analysis: Analysis, across: Predictor, place: Callable[[Dataset, Floats], Floats]
) -> _Draft | str:
    """`place` gives the x axis's values, from some rows and their fitted values."""
    fit, test, held_out = analysis.fit, analysis.source.test, None
    if fit.exact:
        return "The fit is exact, so every residual is zero."
    if test:
        fitted = fit.curve(test.x)
        y = np.log(np.where(test.y > 0, test.y, np.nan)) if fit.model.log_y else test.y
        held_out = place(test, fitted), _weighted(y - fitted, test, fit)
    x, y = place(fit.data, _fitted(fit)), _weighted(fit.residuals, fit.data, fit)
    name = "residual" if fit.data.weights is None else "weighted residual"
    zero = Guide(np.array(padded(span_of(x), 2)), np.zeros(2))
    return _Draft(across, name + " of log" * fit.model.log_y, x, y, held_out, (zero,), True)


def _weighted(residuals: Floats, data: Dataset, fit: Fit) -> Floats:
    if data.weights is None or fit.data.weights is None:
        return residuals
    return np.asarray(residuals * np.sqrt(data.weights / np.mean(fit.data.weights)))


def _fitted(fit: Fit) -> Floats:
    # Not y minus the residual, whose rounding would scatter a flat line's one value.
    return np.asarray(fit.design.columns @ fit.theta)


def _fitted_axis(fit: Fit) -> Predictor:
    return Predictor(f"fitted {'log ' * fit.model.log_y}{fit.data.response_label}")


def _normal_scores(ranks: Ints, count: int) -> Floats:
    """Blom's approximation to the expected order statistics of normal noise."""
    return np.asarray(ndtri((ranks - 0.375) / (count + 0.25)))


def _cloud(x: Floats, y: Floats, window: Window) -> Cloud:
    checkpoint()
    return make_cloud(x, y, window)


def _trend(x: Floats, y: Floats) -> Guide | None:
    """Local straight lines, each through the nearest half or so of the rows."""
    some = some_rows(len(x), 4000)
    known = np.isfinite(x[some] + y[some])
    x, y = x[some][known], y[some][known]
    if len(x) < _LEAST_FOR_TREND or len(np.unique(x)) < 4:
        return None
    # It stops short of a lone far row, which it could only chase.
    span: Span = span_of(np.quantile(x, [0.01, 0.99], method="nearest"))
    at = np.linspace(*span, _TREND_POINTS)
    apart = (x - at[:, None]) / np.ptp(x)
    reach = np.quantile(np.abs(apart), 0.8 if len(x) < 40 else 0.5, axis=1, keepdims=True)
    weights = np.maximum(1 - np.abs(apart / (reach * 1.01 + 1e-9)) ** 3, 0) ** 3
    weights /= weights.sum(axis=1, keepdims=True)
    middle = np.vecdot(weights, apart)
    centred = apart - middle[:, None]
    slope = (
        (weights * centred) @ y / (np.vecdot(weights, centred**2) + 1e-4 * reach[:, 0] ** 2 + 1e-18)
    )
    return Guide(at, weights @ y - slope * middle)
