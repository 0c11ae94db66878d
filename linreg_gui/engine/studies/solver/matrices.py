"""The textbook's matrices for a least-squares fit, and how well conditioned they are."""

import math
from dataclasses import dataclass

import numpy as np

from linreg_gui.engine.analysis import Analysis
from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.fitting.chunks import row_chunks
from linreg_gui.engine.fitting.fit import Fit
from linreg_gui.engine.studies.solver.backdrop import Backdrop, accurate_fit, make_backdrop

DIGITS = 16  # That a float holds.
_MOST_ROWS = 24
_WORST_SVD = 1e12  # Beyond this condition number, the small singular values are only rounding.


@dataclass(frozen=True, eq=False)
class Matrices:
    """On raw columns. With weights, each row counts by its weight, scaled to a mean of 1."""

    backdrop: Backdrop
    fit: Fit
    design: Floats  # (r, p) the first rows of X, and its last;
    y: Floats  # (r,) of y,
    weights: Floats | None  # (r,) and of the weights.
    gram: Floats  # (p, p) XᵀX
    moment: Floats  # (p,) Xᵀy
    inverse: Floats  # (p, p) (XᵀX)⁻¹
    triangle: Floats  # (p, p) R of X = QR
    rotated: Floats  # (p,) Qᵀy
    singular: tuple[Floats, Floats, Floats] | None  # V, Σ's diagonal and Uᵀy of X = UΣVᵀ.
    beta: Floats  # (p,) as the chosen solver found it.
    raw_condition: float  # Of X; that of XᵀX is its square.
    scaled_condition: float


def write_out(analysis: Analysis) -> Matrices:
    fit = analysis.fit
    best = accurate_fit(fit) if fit.model.raw_columns else fit
    basis, count, shares = fit.basis, len(fit.data), fit.design.shares
    gram, moment = np.zeros((basis.size, basis.size)), np.zeros(basis.size)
    for part in row_chunks(count, basis.size):
        columns = basis.raw_design(fit.data.x[part])
        weighted = columns.T * shares[part]
        gram += weighted @ columns
        moment += weighted @ fit.y[part]
    # The working columns are √n Q, so the basis already holds R and its inverse, accurately.
    triangle = math.sqrt(count) * basis.times_reach(basis.from_reach, 1)
    back, rotated = basis.to_user / math.sqrt(count), math.sqrt(count) * best.theta
    condition, singular = _norm(triangle) * _norm(back), None
    if condition < _WORST_SVD:
        left, values, right = np.linalg.svd(triangle)
        signs = np.where(right.diagonal() < 0, -1.0, 1.0)
        singular = right.T * signs, values, rotated @ left * signs
    shown = np.append(np.arange(min(count, _MOST_ROWS) - 1), count - 1)
    return Matrices(
        make_backdrop(analysis, best),
        fit,
        basis.raw_design(fit.data.x[shown]),
        fit.y[shown],
        None if fit.data.weights is None else shares[shown],
        _without_rounding(gram),
        moment,
        _without_rounding(back @ back.T),
        np.where(np.abs(triangle) < 1e-14 * np.abs(triangle).max(axis=0), 0, triangle),
        rotated,
        singular,
        fit.coefficients[list(basis.kept)],
        condition,
        float(np.linalg.cond(basis.rotation)),
    )


def digits_at_risk(condition: float, *, squared: bool) -> int:
    """How many of DIGITS rounding can cost a method that works with X, or with XᵀX."""
    return round(min(DIGITS, (1 + squared) * math.log10(max(condition, 1))))


def _norm(matrix: Floats) -> float:
    usable = np.isfinite(matrix).all() and matrix.any(axis=0).all()
    return float(np.linalg.norm(matrix, 2)) if usable else math.inf


def _without_rounding(products: Floats) -> Floats:
    """A sum that cancels, such as that of x over −10 to 10, is written as the zero that it is."""
    sizes = np.sqrt(products.diagonal())
    return np.where(np.abs(products) / sizes / sizes[:, None] < 1e-14, 0, products)
