"""MAP's prior, likelihood and posterior. With the noise held at its estimate, each is normal."""

import math
from dataclasses import dataclass, replace

import numpy as np

from linreg_gui.engine.analysis import Analysis
from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.fitting.fit import Fit, fit_model
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.solvers.ridge import column_sds, lacks_prior
from linreg_gui.engine.studies.solver.backdrop import Backdrop, accurate_fit, make_backdrop
from linreg_gui.engine.studies.solver.plane import (
    Landmarks,
    Plane,
    landmarks,
    make_plane,
    ring,
    triangular_root,
)
from linreg_gui.engine.summaries.cloud import Span, padded, span_of

_RADII = (2.0, 1.0)  # In SDs.
_ZERO_IN_SIGHT = 40  # SDs of the likelihood. Further off, showing zero would shrink it to a dot.


@dataclass(frozen=True, eq=False)
class Belief:
    """One of the three, for the plane's coefficients whatever the others are."""

    centre: Floats  # (k,)
    sds: Floats  # (k,) infinite where it is flat.
    contours: list[Floats]  # Each (2, m), outermost first.
    profile: Floats  # (2, m) along the last coefficient, with a peak of 1.


@dataclass(frozen=True, eq=False)
class Beliefs:
    backdrop: Backdrop
    plane: Plane
    landmarks: Landmarks
    spans: tuple[Span, ...]  # (k,)
    prior: Belief
    likelihood: Belief
    posterior: Belief
    least_squares: Floats  # (m,) the curve at the likelihood's peak.


def weigh_beliefs(analysis: Analysis, names: tuple[str, ...] = ()) -> Beliefs:
    fit = analysis.fit
    if not fit.details.sigma > 0:
        raise InputError(
            "The rows leave no noise around this curve, so the likelihood is a spike that no "
            "prior can move. Set λ to force one."
        )
    plane, best = make_plane(fit, names), accurate_fit(fit)
    peak, unit = plane.rows @ best.theta, fit.details.sigma / math.sqrt(len(fit.data))
    spans = []
    for at, mode, sd in zip(peak, plane.centre, unit * plane.widths, strict=True):
        zero = 0.0 if abs(at) < _ZERO_IN_SIGHT * sd else at
        ends = np.add.outer([at, mode, zero], [-sd, sd]) + np.outer([2, 1, 0], [-sd, sd])
        spans.append(padded(span_of(ends)))
    backdrop = make_backdrop(analysis, fit)
    # The picture is of one prior, whereas an automatic λ's ranges allow for others.
    given = replace(fit.model, ridge=fit.details.ridge)
    root = (fit if given == fit.model else fit_model(fit.data, given, fit.seed)).root
    return Beliefs(
        backdrop,
        plane,
        landmarks(analysis, plane),
        tuple(spans),
        _prior(_prior_sds(fit)[list(plane.chosen)], spans),
        _normal(peak, unit * plane.root, spans),
        _normal(plane.centre, triangular_root(plane.rows @ root)[1], spans),
        backdrop.curves(best.theta),
    )


def _prior_sds(fit: Fit) -> Floats:
    """(p,) in the user's units."""
    sds = column_sds(fit.problem)
    flat = lacks_prior(sds)
    widths = fit.basis.times_reach(fit.details.tau / np.where(flat, 1, sds[0]), -1)
    return np.where(flat, np.inf, widths)


def _prior(sds: Floats, spans: list[Span]) -> Belief:
    centre = np.zeros(len(sds))
    if np.isfinite(sds).all():
        return _normal(centre, np.diag(sds), spans)
    # Where it is flat, an ellipse becomes a band that runs off the plot.
    beyond = np.array([9 * max(abs(low), abs(high)) for low, high in spans])
    square = np.array([[-1, 1, 1, -1, -1], [-1, -1, 1, 1, -1]])
    bands = [square * np.minimum(r * sds, beyond)[:, None] for r in _RADII if len(sds) == 2]
    return Belief(centre, sds, bands, _profile(0, sds[-1], spans[-1]))


def _normal(centre: Floats, root: Floats, spans: list[Span]) -> Belief:
    sds = np.hypot.reduce(np.abs(root), axis=1)
    wide = padded(spans[0], 1.5)  # The plot may hold on to a wider range than is asked for.
    rings = [ring(centre, r * root, wide) for r in _RADII if len(centre) == 2]
    return Belief(centre, sds, rings, _profile(centre[-1], sds[-1], spans[-1]))


def _profile(centre: float, sd: float, span: Span) -> Floats:
    wide = padded(span, 1.5)
    near = centre + min(sd, wide[1] - wide[0]) * np.linspace(-4, 4, 121)
    values = np.union1d(np.linspace(*wide, 121), np.clip(near, *wide))
    return np.array([values, np.exp(-0.5 * ((values - centre) / sd) ** 2)])
