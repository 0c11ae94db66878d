"""A view of the space of coefficients through two of them, or through the only one.

For each pair of values, the other coefficients take those that give the least squared error. So a
contour is the outline of the whole bowl as seen along them, and a path is its shadow.
"""

from dataclasses import dataclass, replace

import numpy as np

from linreg_gui.engine.analysis import Analysis
from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.fitting.fit import Fit
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.summaries.cloud import Span, padded
from linreg_gui.engine.summaries.coefficients import coefficient

_HALF_RING = 90
_CONTOURS = 9


@dataclass(frozen=True, eq=False)
class Plane:
    """k is 2, or 1 for a model with one coefficient."""

    terms: tuple[str, ...]  # (p,) every fitted term.
    chosen: tuple[int, ...]  # (k,) positions in `terms`: across, then up.
    origin: Floats  # (p,) the theta at the centre.
    rows: Floats  # (k, p): a theta lies at `rows @ theta`.
    directions: Floats  # (p, k) orthonormal moves of theta within the plane,
    root: Floats  # (k, k) and where they lead: lower triangular.

    @property
    def centre(self) -> Floats:
        return self.rows @ self.origin

    @property
    def widths(self) -> Floats:
        """(k,) how far each coefficient can go while the curve moves by 1, as an RMS."""
        return np.asarray(np.hypot.reduce(np.abs(self.root), axis=1))

    def moves_to(self, points: Floats) -> Floats:
        """(..., k) -> (..., k) along `directions`."""
        offsets = (points - self.centre) / self.widths
        return np.asarray(offsets @ np.linalg.inv(self.root / self.widths[:, None]).T)

    def theta_at(self, points: Floats) -> Floats:
        """(..., k) -> (..., p)."""
        return self.origin + self.moves_to(points) @ self.directions.T


@dataclass(frozen=True, eq=False)
class Landmarks:
    """Points (k,) of a plane; NaN where there is none."""

    truth: Floats
    pinned: Floats


def choose_terms(fit: Fit, names: tuple[str, ...]) -> tuple[int, ...]:
    """The two terms named, if the fit has them; else its first two slopes, or all that it has."""
    terms = [term.name for term in fit.basis.kept_terms]
    if len(terms) <= 2:
        return tuple(range(len(terms)))
    if len(set(names) & set(terms)) == 2:
        return tuple(terms.index(name) for name in names)
    first = int(fit.basis.has_intercept)
    return first, first + 1


def make_plane(fit: Fit, names: tuple[str, ...] = (), *, scaled: bool = False) -> Plane:
    """Centred on `fit`, in the user's units or else in those of the scaled columns."""
    basis, chosen = fit.basis, choose_terms(fit, names)
    rows = (np.eye(basis.size) if scaled else basis.to_user)[list(chosen)]
    directions, root = triangular_root(rows)
    if not (np.isfinite(root).all() and root.diagonal().all()):
        raise InputError("In these units, the coefficients are too large or too small to draw.")
    terms = tuple(term.name for term in basis.kept_terms)
    return Plane(terms, chosen, fit.theta, rows, directions, root)


def triangular_root(rows: Floats) -> tuple[Floats, Floats]:
    """(k, p) -> orthonormal (p, k) and lower triangular (k, k), with rows = lower @ first.T."""
    directions, upper = np.linalg.qr(rows.T)
    signs = np.where(upper.diagonal() < 0, -1.0, 1.0)
    return directions * signs, upper.T * signs


def ring(centre: Floats, root: Floats, span: Span) -> Floats:
    """(2, m): the ellipse centre + root @ (cos t, sin t), cut off a little outside `span`.

    The cut keeps the visible part smooth even if the ellipse is far longer than the plot.
    """
    edges = (np.array(padded(span)) - centre[0]) / root[0, 0]
    last, first = np.arccos(np.clip(edges, -1, 1))
    upper = np.linspace(first, last, _HALF_RING)
    angles = np.concatenate([upper, -upper[::-1], upper[:1]])
    return np.asarray(centre[:, None] + root @ np.array([np.cos(angles), np.sin(angles)]))


def cost_contours(plane: Plane, spans: tuple[Span, ...]) -> list[Floats]:
    """Outermost first. Around least squares the cost is quadratic, so they are exact ellipses."""
    corners = np.array([(x, y) for x in spans[0] for y in spans[1]])
    furthest = np.hypot(*plane.moves_to(corners).T).max()
    radii = furthest * (np.arange(_CONTOURS, 0, -1) / (_CONTOURS + 0.5)) ** 1.7
    return [ring(plane.centre, radius * plane.root, padded(spans[0], 0.8)) for radius in radii]


def landmarks(analysis: Analysis, plane: Plane) -> Landmarks:
    """The true coefficients and the pinned run's, in the user's units."""
    fit, pinned = analysis.fit, analysis.comparable
    alone = replace(analysis, pinned=None)
    truth = [coefficient(alone, fit.basis.kept[index]).truth for index in plane.chosen]
    known = {}
    if pinned is not None and pinned.fit.model.log_y == fit.model.log_y:
        names = (term.name for term in pinned.fit.basis.terms)
        known = dict(zip(names, pinned.fit.coefficients, strict=True))
    before = [known.get(plane.terms[index], np.nan) for index in plane.chosen]
    return Landmarks(np.array(truth), np.array(before))
