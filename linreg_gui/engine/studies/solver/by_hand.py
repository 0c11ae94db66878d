"""A straight line placed by hand, scored against the best lines."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from linreg_gui.engine.analysis import Analysis
from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.fitting.fit import Fit, fit_model
from linreg_gui.engine.fitting.metrics import measure
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.model import Model
from linreg_gui.engine.studies.solver.plane import Plane, cost_contours, make_plane
from linreg_gui.engine.summaries.cloud import Cloud, Span, Window, make_cloud, padded, span_of

_MOST_SQUARES, _SAMPLED_SQUARES = 300, 100
_HANDLES = np.array([0.15, 0.85])  # Shares of the way along x.


@dataclass(frozen=True, eq=False)
class Score:
    heights: Floats  # (2,) of a line at the handles.
    errors: dict[str, float]  # Its "mse" and "mae".


@dataclass(frozen=True, eq=False)
class Board:
    """One predictor against y, on the fitted scale."""

    fit: Fit  # The least-squares line.
    window: Window
    cloud: Cloud
    squared: Floats  # (2, rows) the points whose squares are drawn.
    handles: Floats  # (2,) their x.
    level: float  # The mean of y, where a line starts out.
    plane: Plane  # Of the intercept and the slope,
    spans: tuple[Span, ...]  # over these ranges,
    contours: list[Floats]  # with the MSE's contours.
    best: dict[str, Score]  # The line with the least "mse", and once it is found, "mae".

    def line(self, heights: Floats, x: Floats) -> Floats:
        return np.asarray(heights[0] + (x - self.handles[0]) * self.slope(heights))

    def slope(self, heights: Floats) -> float:
        return float((heights[1] - heights[0]) / (self.handles[1] - self.handles[0]))


def set_board(analysis: Analysis) -> Iterator[Board]:
    """Twice: on many rows, the line of least absolute error takes much the longer."""
    source, along, data = analysis.source, analysis.along, analysis.fit.data
    if data.predictors[along].levels:
        along = source.along("")
    predictor = data.predictors[along]
    if predictor.levels:
        raise InputError("A line needs a number or a date for x, and every predictor here is text.")
    data = replace(data, predictors=(predictor,), x=data.x[:, [along]])
    model = Model(log_y=analysis.fit.model.log_y)
    fit, x = fit_model(data, model), data.x[:, 0]
    if fit.basis.size < 2:
        raise InputError(f"A line needs two different values of {predictor.name}.")
    low, high = source.low[along], source.high[along]
    window = padded((low, high), 0.08), padded(span_of(fit.y), 0.15)
    count = len(x) if len(x) <= _MOST_SQUARES else _SAMPLED_SQUARES
    some = np.linspace(0, len(x) - 1, count).round().astype(np.intp)
    squared, handles = np.array([x[some], fit.y[some]]), low + _HANDLES * (high - low)
    plane = make_plane(fit)
    reach = plane.widths * max(abs(fit.theta[1]), (window[1][1] - window[1][0]) / 15) * 1.3
    spans = tuple(padded((at - by, at + by), 0) for at, by in zip(plane.centre, reach, strict=True))
    cloud, contours = make_cloud(x, fit.y, window), cost_contours(plane, spans)
    level = float(fit.theta[0])
    board = Board(fit, window, cloud, squared, handles, level, plane, spans, contours, {})
    board = _with_best(board, "mse", fit)
    yield board
    yield _with_best(
        board, "mae", fit_model(data, replace(model, solver="mle", likelihood="laplace"))
    )


def _with_best(board: Board, aim: str, fit: Fit) -> Board:
    found = Score(fit.curve(board.handles[:, None]), mean_errors(fit))
    return replace(board, best=board.best | {aim: found})


def score(board: Board, heights: Floats) -> Score:
    for best in board.best.values():
        if np.array_equal(best.heights, heights):
            return best  # Spares an exact fit the rounding of a second calculation.
    fit = board.fit
    residuals = fit.y - board.line(heights, fit.data.x[:, 0])
    return Score(heights, mean_errors(replace(fit, residuals=residuals)))


def mean_errors(fit: Fit) -> dict[str, float]:
    return {metric.key: metric.value for metric in measure(fit) if metric.key in ("mse", "mae")}
