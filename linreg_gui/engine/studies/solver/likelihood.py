"""The likelihood around its peak, and what any one curve makes of the errors."""

import math
from dataclasses import dataclass

import numpy as np

from linreg_gui.engine.analysis import Analysis
from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.fitting.fit import Fit
from linreg_gui.engine.fitting.likelihood import log_likelihood
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.solvers.mle import ERRORS
from linreg_gui.engine.studies.solver.backdrop import Backdrop, make_backdrop
from linreg_gui.engine.studies.solver.plane import Landmarks, Plane, landmarks, make_plane, ring
from linreg_gui.engine.summaries.cloud import Span, padded, span_of

# How many times less likely than the peak each contour is, outermost first.
ODDS = (1e6, 1e4, 1000.0, 100.0, 10.0, 2.0)
_FRAMED = ODDS.index(1e4)
_MOST_WORK = 4_000_000  # Rows times curves.
_MOST_TICKS = 300
_FURTHEST = 15  # Scales of the errors. A wider plot would squeeze their density to a spike.


@dataclass(frozen=True, eq=False)
class Surface:
    backdrop: Backdrop
    plane: Plane
    landmarks: Landmarks
    spans: tuple[Span, ...]  # (k,)
    contours: list[Floats]  # Each (2, m), one for each of ODDS; with one coefficient, the curve.
    peak: float  # The greatest log-likelihood.
    density: Floats  # (2, m) errors, and the density that the model gives them.


@dataclass(frozen=True, eq=False)
class Trial:
    """One choice of coefficients. Residuals are those of a row of average weight."""

    surface: Surface
    place: Floats  # (k,)
    log_likelihood: float
    curve: Floats  # (m,)
    edges: Floats  # (bins + 1,) of the residuals' histogram,
    heights: Floats  # (bins,) as a density.
    beyond: int  # How many rows lie outside the histogram.
    residuals: Floats  # (2, rows) each row's residual and its density; empty if there are many.


def likelihood_surface(analysis: Analysis, names: tuple[str, ...] = ()) -> Surface:
    """The errors' scale is held at its most likely value."""
    fit = analysis.fit
    sigma, peak = fit.details.sigma, float(log_likelihood(fit, fit.theta))
    if not math.isfinite(peak):
        raise InputError(
            "The rows leave no noise around this curve, so the likelihood is an endless spike."
        )
    plane, unit = make_plane(fit, names), sigma / math.sqrt(len(fit.data))
    if len(plane.chosen) == 1:
        moves = np.linspace(-5 * unit, 5 * unit, np.clip(_MOST_WORK // len(fit.data), 20, 400) | 1)
        heights = log_likelihood(fit, fit.theta + moves[:, None] @ plane.directions.T)
        contours = [np.array([plane.centre + moves * plane.root[0], heights])]
        spans: tuple[Span, ...] = (padded(span_of(contours[0][0]), 0),)
    else:
        contours = _contours(fit, plane, unit, peak)
        spans = tuple(padded(span_of(values), 0.03) for values in contours[_FRAMED])
    errors = span_of(fit.residuals * np.sqrt(fit.design.shares), (-4 * sigma, 4 * sigma))
    low, high = np.clip(errors, -_FURTHEST * sigma, _FURTHEST * sigma)
    grid = np.union1d(np.linspace(*padded((low, high)), 200), np.linspace(-4, 4, 161) * sigma)
    density = np.array([grid, _density(fit, grid)])
    backdrop = make_backdrop(analysis, fit)
    return Surface(backdrop, plane, landmarks(analysis, plane), spans, contours, peak, density)


def try_place(surface: Surface, place: Floats | None = None) -> Trial:
    """At `place` (k,) in the plane, or at the peak."""
    fit, plane = surface.backdrop.scene.analysis.fit, surface.plane
    place = plane.centre if place is None else place
    theta = plane.theta_at(place)
    residuals = (fit.residuals - fit.design.fitted(theta - fit.theta)) * np.sqrt(fit.design.shares)
    bins = int(np.clip(3 * math.sqrt(len(residuals)), 12, 80))
    counts, edges = np.histogram(residuals, bins, span_of(surface.density[0]))
    few = residuals if len(residuals) <= _MOST_TICKS else residuals[:0]
    return Trial(
        surface,
        place,
        float(log_likelihood(fit, theta)),
        surface.backdrop.curves(theta),
        edges,
        counts / len(residuals) / np.diff(edges),
        len(residuals) - int(counts.sum()),
        np.array([few, _density(fit, few)]),
    )


def _density(fit: Fit, errors: Floats) -> Floats:
    sigma, model = fit.details.sigma, fit.model
    return np.exp(ERRORS[model.likelihood].log_density(errors / sigma, model.t_dof)) / sigma


def _contours(fit: Fit, plane: Plane, unit: float, peak: float) -> list[Floats]:
    drops = np.log(ODDS)
    if fit.model.likelihood == "normal":
        everywhere = -np.finfo(float).max / 4, np.finfo(float).max / 4
        return [ring(plane.centre, r * unit * plane.root, everywhere) for r in np.sqrt(2 * drops)]
    # Rays go out from the peak in units that make a normal likelihood round. Many rows make any
    # likelihood nearly that, so fewer rays then do.
    budget = _MOST_WORK // len(fit.data)
    radii = np.geomspace(0.05, 3000, 64) if budget > 4000 else np.geomspace(0.5, 32, 7)
    rays = np.linspace(0, 2 * np.pi, np.clip(budget // len(radii), 8, 240), endpoint=False)
    moves = unit * radii[:, None, None] * np.column_stack([np.cos(rays), np.sin(rays)])
    falls = peak - log_likelihood(fit, fit.theta + moves @ plane.directions.T)
    falls = np.log(np.maximum.accumulate(np.maximum(falls, 1e-9)))
    reached = np.exp([np.interp(np.log(drops), fall, np.log(radii)) for fall in falls.T])
    angles = np.linspace(0, 2 * np.pi, 241)
    circle = unit * plane.root @ np.array([np.cos(angles), np.sin(angles)])
    return [
        plane.centre[:, None] + circle * np.interp(angles, rays, each, period=2 * np.pi)
        for each in reached.T
    ]
