"""What the residuals say about the noise, with no assumption that it is normal or even."""

from dataclasses import dataclass

import numpy as np

from linreg_gui.engine.arrays import Flags, Floats, Ints
from linreg_gui.engine.cancel import checkpoint
from linreg_gui.engine.intervals.samples import (
    FULL_LEVERAGE,
    Frame,
    Samples,
    frame_of,
    orthonormalise,
    some_rows,
)
from linreg_gui.engine.intervals.shape import Shape, learn_shape, shape_scores
from linreg_gui.engine.intervals.spread import Spread, learn_spread, list_axes
from linreg_gui.engine.intervals.weights import weight_sd

LEAST_DOF = 8  # A line on 10 rows: with fewer, P10 and P90 lie past the most extreme residuals.
_LARGEST_SIZE = 3.5  # Times the sizes' upper quartile: 4 SDs of normal noise.


@dataclass(frozen=True, eq=False)
class Noise:
    """Values mean something only where `known`."""

    known: Flags  # (B,)
    spread: Spread
    level: Floats  # (B,) the noise's SD over `spread` and the weights' trend.
    shape: Shape
    root: Floats  # (B, p, p) as `Samples.root`, allowing for uneven spread.
    skewness: Floats  # (B,) standard scores, as if the spread were even.
    kurtosis: Floats  # (B,)
    left_out: Ints  # (B,) rows of leverage 1, whose residuals are zero whatever the noise is.


def can_adapt(samples: Samples) -> Flags:
    """(B,) whether there are enough residuals, and any noise in them."""
    rows = samples.residuals.shape[1]
    free = rows - np.sum(frame_of(samples.design).leverage >= FULL_LEVERAGE, axis=1)
    enough = (np.minimum(samples.dof, free) >= LEAST_DOF) & (samples.residual_sd > 0)
    return np.asarray(enough & np.isfinite(samples.root).all(axis=(1, 2)))


def learn_noise(samples: Samples, known: Flags) -> Noise:
    """`known` is `can_adapt(samples)`, and is true for at least one sample."""
    frame, rows = frame_of(samples.design), samples.residuals.shape[1]
    # The other samples go through the motions on harmless numbers, and are ignored afterwards.
    sd = np.where(known, samples.residual_sd, 1.0)[:, None]
    residuals = np.where(known[:, None], samples.residuals * frame.root_weights / sd, 1.0)
    theta = np.where(known[:, None], samples.theta, 0.0)
    fitted = samples.design.fitted(theta)
    used = ((frame.leverage < FULL_LEVERAGE) | ~known[:, None]).astype(np.float64)
    count = used.sum(axis=1, keepdims=True)
    # A prior spends fewer degrees of freedom than there are terms.
    spent = (rows - samples.dof[:, None]) / samples.design.basis.size
    pull = np.where(known[:, None] & (spent > 0), np.minimum(spent, 1), 1.0)

    spread = _settle_spread(samples, residuals, fitted, used)
    scale = spread.at(frame.x, fitted)
    scaled = _standardise(frame, residuals, scale, pull) * used
    even = residuals / np.sqrt(np.maximum(1 - pull * (2 - pull) * frame.leverage, 1e-9))

    # A new observation's own weight is unknown, so what the trend leaves of it counts as noise.
    unweigh = 1 / (frame.root_weights * weight_sd(samples.design, frame.x))
    noise = scaled * unweigh
    mean = noise.sum(axis=1, keepdims=True) / count
    level = np.sqrt(np.vecdot((noise - mean) ** 2, used)[:, None] / count) + 1e-12
    # Residuals are more even than new noise will be, since the spread was fitted to them.
    optimism = 1 + (2.5 / np.maximum(rows - samples.design.basis.size, LEAST_DOF)) ** 2
    return Noise(
        known,
        spread,
        (level * sd)[:, 0] * optimism,
        learn_shape(_in_order(noise / level, used), count, (mean / level)[:, 0]),
        _sandwich(samples, known, _variances(samples, scale, scaled, used)),
        *shape_scores(_in_order(even * unweigh, used), count),
        (rows - count[:, 0]).astype(np.intp),
    )


def _settle_spread(samples: Samples, residuals: Floats, fitted: Floats, used: Floats) -> Spread:
    frame, some = frame_of(samples.design), some_rows(residuals.shape[1])
    axes = list_axes(samples.design.basis, frame.x, fitted)
    x, columns = frame.x[:, some], frame.columns[:, some]
    residuals, fitted, used = residuals[:, some], fitted[:, some], used[:, some]
    bins = [np.rint(axis.place(x, fitted)).astype(np.intp) for axis in axes]

    def learn(scale: Floats) -> Spread:
        sizes = _sizes(columns / scale[..., None], residuals / scale) * used
        return learn_spread(axes, bins, sizes * scale, used, _dispersion(sizes, used))

    spread = learn(np.ones((1, 1)))
    for _ in range(2):
        spread = learn(spread.at(x, fitted))
    return spread


def _meat(frame: Frame, variances: Floats) -> Floats:
    """(B, p, p) the covariance of the orthonormal columns' coefficients."""
    checkpoint()
    return (frame.columns.mT * variances[:, None]) @ frame.columns


def _standardise(frame: Frame, residuals: Floats, scale: Floats, pull: Floats) -> Floats:
    """Each residual over the SD that it would have if the noise's SD were `scale`."""
    variances = scale**2
    of_fit = np.einsum("bnp,bnp->bn", frame.columns @ _meat(frame, variances), frame.columns)
    expected = variances * (1 - 2 * pull * frame.leverage) + pull**2 * of_fit
    return np.asarray(residuals / np.sqrt(np.maximum(expected, 1e-9 * variances)))


def _sizes(columns: Floats, residuals: Floats) -> Floats:
    """(B, n) absolute, studentised residuals of a refit on rows that are weighted by the spread.

    Where the noise is small, an unweighted fit's residuals are mostly that fit's own error.
    """
    sizes = np.abs(residuals)
    typical = np.partition(sizes, sizes.shape[1] * 3 // 4, axis=1)[:, sizes.shape[1] * 3 // 4, None]
    # The cap keeps an outlier from bending the refit, or the spread.
    cap = _LARGEST_SIZE * np.maximum(typical, 1e-6 * sizes.max(axis=1, keepdims=True))
    residuals, basis = np.clip(residuals, -cap, cap), orthonormalise(columns)[0]
    residuals -= np.matvec(basis, np.vecmat(residuals, basis))
    free = np.maximum(1 - np.einsum("bnp,bnp->bn", basis, basis), 1e-9)
    return np.asarray(np.abs(residuals) / np.sqrt(free) + 1e-9 * cap + 1e-30)


def _dispersion(sizes: Floats, used: Floats) -> Floats:
    """(B, 1) the squared coefficient of variation."""
    count = used.sum(axis=1, keepdims=True)
    squares = np.vecdot(sizes, sizes)[:, None] * count / sizes.sum(axis=1, keepdims=True) ** 2
    # Ten imaginary rows of normal noise keep a small sample from seeming more regular than it is.
    return np.asarray((count * (squares - 1) + 10 * (np.pi / 2 - 1)) / (count + 10))


def _in_order(values: Floats, used: Floats) -> Floats:
    return np.sort(np.where(used, values, values.max(axis=1, keepdims=True)), axis=1)


def _variances(samples: Samples, scale: Floats, scaled: Floats, used: Floats) -> Floats:
    """(B, n) each row's variance, over the one variance that the classical theory gives them."""
    if not samples.least_squares:
        return np.asarray(scale**2 / np.mean(scale**2, axis=1, keepdims=True))
    rows = scaled.shape[1]
    typical = np.vecdot(scaled, scaled)[:, None] / used.sum(axis=1, keepdims=True)
    # The smooth spread is steadier; each row's own residual is right in the long run.
    own = (1 - frame_of(samples.design).leverage) ** 2 * rows / (rows + 200)
    return np.asarray(scale**2 * (typical + own * (scaled**2 - typical)))


def _sandwich(samples: Samples, known: Flags, variances: Floats) -> Floats:
    """The estimator's own covariance, stretched in the directions where the noise is larger."""
    frame = frame_of(samples.design)
    stretches, directions = np.linalg.eigh(_meat(frame, variances))
    left, sizes, _ = np.linalg.svd(frame.factor @ np.where(known[:, None, None], samples.root, 0))
    symmetric = (left * sizes[:, None]) @ left.mT
    stretch = directions * np.sqrt(np.maximum(stretches, 0))[:, None]
    return np.asarray(frame.inverse @ symmetric @ stretch)
