"""The fit plot's content: points, truth, fit, fan and band along one predictor."""

from dataclasses import dataclass

import numpy as np

from linreg_gui.engine.analysis import Analysis
from linreg_gui.engine.arrays import Floats, Ints
from linreg_gui.engine.cancel import checkpoint
from linreg_gui.engine.dataset import Dataset
from linreg_gui.engine.fitting.equation import short_equation
from linreg_gui.engine.fitting.fit import Fit
from linreg_gui.engine.points import sweep
from linreg_gui.engine.summaries.cloud import (
    Cloud,
    Shade,
    Span,
    Window,
    cells,
    make_cloud,
    padded,
    span_of,
)
from linreg_gui.engine.summaries.distribution import Shares

FAN_LINES = 100
_COLUMNS = 161
_SHADE_ROWS = 360
# Runs that shape the band and the fan's shading. With these, chance moves an edge under a pixel.
_RUNS_WHILE_STREAMING, _RUNS_AT_REST = 2000, 30_000


@dataclass(frozen=True, eq=False)
class Points:
    cloud: Cloud
    rows: Ints  # Each dot's row in the table or the generated sample.
    data: Dataset
    heights: Floats  # Of all its rows, not only the dots.


@dataclass(frozen=True, eq=False)
class Scene:
    """Curves are (m,) on `grid`, in y's units."""

    analysis: Analysis
    equation: str
    grid: Floats
    y_span: Span  # What the plot should show.
    train: Points
    test: Points | None
    truth: Floats | None
    fit: Floats  # Of the sample shown, which is a run's if one is picked.
    lines: Floats  # (lines, m), for the runs in `line_runs`.
    line_runs: Ints
    shade: Shade | None  # Stands for all the other runs.
    band: Floats | None  # (2, m) low and high new observation.
    pinned_fit: Floats | None
    pinned_band: Floats | None

    @property
    def line_step(self) -> int:
        """How many columns a fitted curve may skip when drawn: a straight one, all but its ends."""
        analyses = filter(None, (self.analysis, self.analysis.comparable))
        degree = max(99 if a.fit.model.log_y else a.fit.model.degree for a in analyses)
        if self.analysis.source.predictors[self.analysis.along].levels:
            return 1
        return len(self.grid) - 1 if degree <= 1 else 4 if degree <= 3 else 1


def x_span(analysis: Analysis) -> Span:
    """What the x axis should show: the data and the cursor."""
    source, along = analysis.source, analysis.along
    if source.predictors[along].levels:
        return source.low[along] - 0.5, source.high[along] + 0.5
    cursor = analysis.cursor[along]
    return padded((min(source.low[along], cursor), max(source.high[along], cursor)), 0.04)


def make_scene(analysis: Analysis, span: Span, zoom: Span | None = None) -> Scene:
    """`span` is the x range on screen, and `zoom` the y range if the user has set one."""
    fit, source = analysis.shown_fit, analysis.source
    along, cursor = analysis.along, analysis.cursor
    grid = np.linspace(*span, _COLUMNS)
    x = sweep(cursor, along, grid, source.predictors[along])
    design = fit.basis.design(x)
    train, test, runs = source.train, source.test, analysis.runs
    if runs is not None and analysis.picked is not None:
        picked = runs.sampler.sample(analysis.picked)
        train, test = (train, test) if picked is None else (picked, None)
    samples = [(data, plotted_heights(fit, data, cursor, along)) for data in (train, test) if data]

    shares, pinned = analysis.document.question.shares, analysis.comparable
    band, pinned_band = _band(analysis, x, shares), _band(pinned, x, shares) if pinned else None
    truth = source.experiment.truth(x) if source.experiment else None
    solid = [heights for _, heights in samples]
    if source.experiment and truth is not None:
        # The room that any sample is likely to need, so that the axes hold still between them.
        inside = (grid >= source.low[along]) & (grid <= source.high[along])
        reach = 3 * source.experiment.profile(x) * source.experiment.recipe.noise
        solid += [(truth - reach)[inside], (truth + reach)[inside]]
    curve = fit.to_units(design @ fit.theta)
    y_span = _y_span(span_of(*solid), curve, truth, band, pinned_band)
    window = span, zoom or padded(y_span, 0.3)

    count = len(runs or ())
    line_runs = np.arange(min(FAN_LINES, count) if count > 1 else 0)  # One line is not yet a fan.
    lines = np.empty((0, _COLUMNS))
    if runs is not None:
        line_runs = line_runs[np.isfinite(runs.theta[0, line_runs])]
        lines = fit.to_units(runs.theta[:, line_runs].T @ design.T)
    points = [_points(data, heights, along, window) for data, heights in samples]
    return Scene(
        analysis,
        short_equation(fit),
        grid,
        y_span,
        points[0],
        points[1] if test else None,
        truth,
        curve,
        lines,
        line_runs,
        _shade(analysis, design, window),
        band,
        pinned.fit.to_units(pinned.fit.curve(x)) if pinned else None,
        pinned_band,
    )


def plotted_heights(fit: Fit, data: Dataset, cursor: Floats, along: int) -> Floats:
    """y, moved along the fit to where the predictors that are not shown are held."""
    if len(cursor) == 1 or not np.isfinite(fit.theta).all():
        return data.y
    held = sweep(cursor, along, data.x[:, along], data.predictors[along])
    shift = fit.curve(held) - fit.curve(data.x)
    return data.y * np.exp(shift) if fit.model.log_y else data.y + shift


def _points(data: Dataset, heights: Floats, along: int, window: Window) -> Points:
    checkpoint()
    cloud = make_cloud(data.x[:, along], heights, window)
    return Points(cloud, data.rows[cloud.index], data, heights)


def _y_span(solid: Span, *curves: Floats | None) -> Span:
    """All the points, and as much of the curves as does not squash them."""
    limit = padded(solid, 0.75)
    low, high = span_of(solid, *(curve for curve in curves if curve is not None))
    return padded((max(low, limit[0]), min(high, limit[1])), 0.04)


def _most_runs(analysis: Analysis) -> int:
    return _RUNS_AT_REST if analysis.complete else _RUNS_WHILE_STREAMING


def _band(analysis: Analysis, x: Floats, shares: Shares) -> Floats | None:
    fit, ends = analysis.fit, np.array(shares[::2])
    if not analysis.repeats:
        return fit.to_units(analysis.predictive.new_observation(x, ends).T)
    draws = analysis.runs and analysis.runs.draws(_most_runs(analysis))
    if not analysis.runs or not draws or len(draws) < 10:
        return None
    # The band bends no more than the fit does, so a low degree needs few columns.
    step = 1 if fit.model.degree > 3 else 4
    curves = fit.basis.design(x[::step]) @ draws.theta
    observations = analysis.runs.sampler.observer(x[::step])(curves, draws.shocks)
    observations.sort(axis=1)
    rank = ends * (len(draws) - 1)
    below = rank.astype(np.intp)
    edges = observations[:, below] * (1 - rank + below) + observations[:, below + 1] * (
        rank - below
    )
    columns = np.arange(len(x))
    return np.array([np.interp(columns, columns[::step], edge) for edge in edges.T])


def _shade(analysis: Analysis, design: Floats, window: Window) -> Shade | None:
    draws = analysis.runs and analysis.runs.draws(_most_runs(analysis))
    if not draws or len(draws) <= FAN_LINES:
        return None
    span = window[1]
    offsets = np.arange(_COLUMNS)[:, None] * (_SHADE_ROWS + 2)
    counts = np.zeros(_COLUMNS * (_SHADE_ROWS + 2), np.intp)
    for start in range(0, len(draws), 1000):
        checkpoint()
        curves = analysis.fit.to_units(design @ draws.theta[:, start : start + 1000])
        counts += np.bincount(
            (cells(curves, span, _SHADE_ROWS) + offsets).ravel(), None, len(counts)
        )
    image = counts.reshape(_COLUMNS, -1)[:, 1:-1].T.astype(np.float32)
    for _ in range(2):
        image[1:-1] += (image[2:] + image[:-2] - 2 * image[1:-1]) / 3
    densest = np.median(image.max(axis=0))
    if densest == 0:
        return None
    # As dark as overlapping translucent lines would be; it fades in as the runs build up.
    darkest = 190 * min(1, np.log10(len(draws) / FAN_LINES) + 0.1)
    half_column = (window[0][1] - window[0][0]) / (_COLUMNS - 1) / 2
    columns = window[0][0] - half_column, window[0][1] + half_column
    return Shade((darkest * -np.expm1(-1.1 * image / densest)).astype(np.uint8), (columns, span))
