"""Each sample reduced to the triangle of its QR factorisation.

The working columns are nearly orthogonal in almost every sample, so the Cholesky factor of XᵀWX
is that triangle to full accuracy, and much quicker to find. The other samples are factorised by
Householder reflections. The batch is the last axis here, so that numpy's loops run along it.
"""

from dataclasses import dataclass

import numpy as np

from linreg_gui.engine.arrays import EPSILON, Flags, Floats
from linreg_gui.engine.fitting.redundancy import RANK_TOLERANCE
from linreg_gui.engine.memo import remembered
from linreg_gui.engine.solvers.problem import Design, Problem

_WORST_GRAM = 1e5  # The condition number of XᵀWX up to which Cholesky is trusted.
_MOST_PRODUCTS = 2**22


@dataclass(frozen=True, eq=False)
class Reduction:
    """A sample's weighted RSS is |upper @ theta - target|² plus a constant."""

    upper: Floats  # (p, p, B or 1); the identity where degenerate.
    target: Floats  # (p, B); NaN where degenerate.

    def solve(self, target: Floats | None = None) -> Floats:
        """(B, p) the theta that reaches `target`, by default the least-squares one."""
        return back_substitute(self.upper, self.target if target is None else target).T

    @property
    def triangles(self) -> Floats:
        """(B or 1, p, p)."""
        return self.upper.transpose(2, 0, 1)


@dataclass(frozen=True, eq=False)
class SharedFactors:
    """The QR of a shared design: Qᵀ√W y is `y @ left @ mix`."""

    left: Floats  # (n, p)
    mix: Floats  # (p, p); NaN if the design is degenerate.
    upper: Floats  # (p, p)
    gram: Floats | None  # XᵀWX if it is well conditioned; then `left` is WX.


def has_one_matrix(problem: Problem) -> bool:
    return problem.counts is None and problem.design.shared


def reduce_samples(problem: Problem) -> Reduction:
    if has_one_matrix(problem):
        factors = shared_factors(problem.design)
        return Reduction(factors.upper[..., None], factors.mix.T @ (problem.y @ factors.left).T)
    upper, target, doubtful = _cholesky(_moments(problem))
    if doubtful.any():
        triangles, targets = _householder(problem.take(doubtful))
        upper[..., doubtful], target[:, doubtful] = triangles.transpose(1, 2, 0), targets.T
    return Reduction(upper, target)


@remembered
def shared_factors(design: Design) -> SharedFactors:
    columns, (rows, size) = design.columns, design.columns.shape
    weighted = columns if design.weights is None else columns * design.shares[:, None]
    gram = weighted.T @ columns
    if rows >= size and np.isfinite(gram).all():
        spectrum = np.linalg.eigvalsh(gram)
        if spectrum[0] * _WORST_GRAM > max(spectrum[-1], rows):
            upper = np.asarray(np.linalg.cholesky(gram, upper=True))
            return SharedFactors(weighted, np.asarray(np.linalg.inv(upper)), upper, gram)
        root = np.sqrt(design.shares)[:, None]
        q, upper = np.linalg.qr(columns * root)
        if not _degenerate(Problem(design, np.empty((1, rows))), upper[None])[0]:
            signs = np.sign(upper.diagonal())
            return SharedFactors(q * root, np.diag(signs), upper * signs[:, None], None)
    return SharedFactors(np.zeros_like(columns), np.full_like(gram, np.nan), np.eye(size), None)


def back_substitute(upper: Floats, target: Floats) -> Floats:
    """(p, p, B or 1) and (p, B) -> (p, B)."""
    answer = target.copy()
    for row in reversed(range(len(answer))):
        answer[row] /= upper[row, row]
        answer[:row] -= upper[:row, row] * answer[row]
    return answer


@remembered
def _products(design: Design) -> Floats:
    """(p (p + 1) / 2, n): each pair of columns multiplied, and weighted."""
    first, second = np.triu_indices(design.basis.size)
    return design.columns.T[first] * design.columns.T[second] * design.shares


def _moments(problem: Problem) -> Floats:
    """(p, p + 2, B): the upper half of XᵀWX, then XᵀWy, then room for `_cholesky`'s probe."""
    design, y, counts = problem.design, problem.y, problem.counts
    rows, size = design.columns.shape[-2:]
    moments = np.zeros((size, size + 2, len(problem)))
    if counts is not None and design.shared and rows * size * size <= _MOST_PRODUCTS:
        products, weighted = _products(design), design.columns.T * design.shares
        if len(y) == 1:
            sums = (counts @ np.vstack([products, weighted * y]).T).T
            moments[:, size] = sums[-size:]
        else:
            sums = products @ counts.T
            moments[:, size] = weighted @ (counts * y).T
        start = 0
        for row in range(size):
            moments[row, row:size] = sums[start : start + size - row]
            start += size - row
        return moments
    columns = design.columns.T[:, None] if design.shared else design.columns.transpose(2, 0, 1)
    plain = counts is None and design.weights is None
    weighted = columns if plain else columns * problem.weights
    if size <= 4:
        for row in range(size):
            moments[row, row:size] = np.vecdot(weighted[row], columns[row:])
    else:
        gram = weighted.transpose(1, 0, 2) @ columns.transpose(1, 2, 0)
        moments[:, :size] = np.triu(gram).transpose(1, 2, 0)
    moments[:, size] = np.vecdot(weighted, y)
    return moments


def _cholesky(moments: Floats) -> tuple[Floats, Floats, Flags]:
    """In place: the triangles, the targets, and which samples are too ill-conditioned for it."""
    size = len(moments)
    largest = np.einsum("iib->ib", moments[:, :size]).max(axis=0)
    # Pivots alone can hide a small singular value; solving for an irregular vector shows it.
    moments[:, -1] = np.sin(np.arange(1.0, size + 1) ** 2)[:, None]
    with np.errstate(all="ignore"):
        for row in range(size):
            rest = moments[row, row:]
            if row:
                rest -= np.einsum("kb,kjb->jb", moments[:row, row], moments[:row, row:])
            rest /= np.sqrt(rest[0])
        pivot = np.einsum("iib->ib", moments[:, :size]).min(axis=0)
        growth = np.einsum("ib,ib->b", moments[:, -1], moments[:, -1]) + pivot**-2
        trusted = growth * np.maximum(largest, 1) < _WORST_GRAM
    return moments[:, :size], moments[:, size], ~trusted


def _householder(problem: Problem) -> tuple[Floats, Floats]:
    """The triangles (B, p, p) and targets (B, p)."""
    rows, size = problem.design.columns.shape[-2:]
    joined = np.zeros((len(problem), max(rows, size), size + 1))
    joined[:, :rows, :size], joined[:, :rows, size] = problem.design.columns, problem.y
    joined[:, :rows] *= np.sqrt(problem.weights)[..., None]
    reduced = np.asarray(np.linalg.qr(joined, mode="r"))[:, :size]
    reduced[~np.isfinite(reduced).all(axis=(1, 2))] = 0
    reduced *= np.sign(np.einsum("bii->bi", reduced[..., :size]))[..., None]
    upper, target = reduced[..., :size], reduced[..., size]
    degenerate = _degenerate(problem, upper)
    upper[degenerate], target[degenerate] = np.eye(size), np.nan
    return upper, target


def _degenerate(problem: Problem, upper: Floats) -> Flags:
    """(B,) from the triangles (B, p, p)."""
    design, basis = problem.design, problem.design.basis
    if design.x.shape[-1] == 1 and basis.kept_terms[-1].numeric is not None:
        # For one polynomial the rank is a count, so no tolerance has to guess at it.
        x = design.x[..., 0]
        used = (problem.repeats > 0) & (basis.has_intercept | (x != 0))
        values = np.sort(np.where(used, x, np.nan))
        apart = np.diff(values) > 4 * EPSILON * np.abs(values[:, 1:])
        distinct = used.any(axis=1) + apart.sum(axis=1)
        return np.asarray((distinct < basis.size) | ~np.einsum("bii->bi", upper).all(axis=1))
    spectrum = np.linalg.svd(upper, compute_uv=False)
    blur = 8 * EPSILON * basis.condition * np.max(basis.reach / basis.scale, initial=1)
    tolerance = min(max(RANK_TOLERANCE, blur), 1e-5)
    return np.asarray(spectrum[:, -1] <= tolerance * np.maximum(spectrum[:, 0], 1))
