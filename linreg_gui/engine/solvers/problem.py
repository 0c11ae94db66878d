"""What every solver takes and gives: a batch of B samples, each with n rows and p columns."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from linreg_gui.engine.arrays import Flags, Floats, Ints
from linreg_gui.engine.fitting.basis import Basis, relative_weights
from linreg_gui.engine.messages import Notice
from linreg_gui.engine.streams import SHOWN

if TYPE_CHECKING:
    from linreg_gui.engine.model import Model


@dataclass(frozen=True, eq=False)
class Design:
    """Where the rows lie. A simulation reuses one, so what is `remembered` about it is kept."""

    basis: Basis
    x: Floats  # (n, k) when every sample shares it, else (B, n, k).
    columns: Floats  # The working columns: (n, p) or (B, n, p).
    weights: Floats | None = None  # (n,) inverse variances, up to a factor.

    @property
    def shared(self) -> bool:
        return self.columns.ndim == 2

    @cached_property
    def shares(self) -> Floats:
        """(n,) the weights scaled to a mean of 1, which are the ones that solvers use."""
        if self.weights is None:
            return np.broadcast_to(1.0, self.columns.shape[-2])
        return relative_weights(self.weights)

    def fitted(self, theta: Floats) -> Floats:
        """(B, p) -> (B, n)."""
        return theta @ self.columns.T if self.shared else np.matvec(self.columns, theta)

    def project(self, values: Floats) -> Floats:
        """Each column's product with a sample's values: (B, n) -> (B, p)."""
        return values @ self.columns if self.shared else np.vecmat(values, self.columns)

    def take(self, samples: slice | Ints | Flags) -> "Design":
        if self.shared:
            return self
        return replace(self, x=self.x[samples], columns=self.columns[samples])


def make_design(basis: Basis, x: Floats, weights: Floats | None = None) -> Design:
    return Design(basis, x, basis.design(x), weights)


@dataclass(frozen=True, eq=False)
class Problem:
    design: Design
    y: Floats  # (B, n), on the fitted scale. With `counts` it may be shared: (1, n).
    counts: Floats | None = None  # (B, n): how often each row of the design is in a sample.
    seed: int = 0  # With `block`, names the stream of a solver that draws random numbers.
    block: int = SHOWN

    def __len__(self) -> int:
        return len(self.y if self.counts is None else self.counts)

    @property
    def repeats(self) -> Floats:
        """(B or 1, n) `counts`, or ones."""
        return np.ones((1, self.y.shape[1])) if self.counts is None else self.counts

    @property
    def weights(self) -> Floats:
        """(B or 1, n) each row's weight in a sum of squares."""
        return self.repeats * self.design.shares

    def take(self, samples: slice | Ints | Flags) -> "Problem":
        y = self.y[samples] if len(self.y) == len(self) else self.y
        counts = None if self.counts is None else self.counts[samples]
        return replace(self, design=self.design.take(samples), y=y, counts=counts)


class Status(IntEnum):
    SOLVED = 0
    NOT_CONVERGED = 1
    DIVERGED = 2
    DEGENERATE = 3  # The sample does not determine every coefficient.


@dataclass(frozen=True, eq=False)
class Solution:
    theta: Floats  # (B, p) in the working basis; NaN where diverged or degenerate.
    status: NDArray[np.int8]  # (B,) of Status.
    # What a solver found on its way, each (B, ...). Under "coefficients" are those in the user's
    # units, where it has them more exactly than theta can give them.
    found: Mapping[str, Floats] = field(default_factory=dict)


def direct_solution(theta: Floats, **found: Floats) -> Solution:
    """A row of NaN marks a degenerate sample, and every other is solved."""
    degenerate = np.isnan(theta[:, 0])
    return Solution(theta, degenerate.view(np.int8) * np.int8(Status.DEGENERATE), found)


@dataclass(frozen=True)
class Details:
    """What a solver used or found besides the coefficients. NaN where it does not apply.

    Scales are those of a row of average weight.
    """

    sigma: float = math.nan  # The errors' scale by maximum likelihood, or MAP's noise SD.
    ridge: float = math.nan  # λ
    tau: float = math.nan  # The prior's SD, σ / √λ.
    t_dof: float = math.nan
    steps: float = math.nan
    rate: float = math.nan
    stable_rate: float = math.nan  # The largest.


@dataclass(frozen=True, eq=False)
class Inference:
    """What an estimator's own theory says about one sample."""

    root: Floats  # (p, p): theta's covariance is root @ root.T.
    dof: float
    details: Details = field(default_factory=Details)
    notices: tuple[Notice, ...] = ()
    std_errors: Floats | None = None  # (p,) where they are known better than `root` gives them.
    tests: bool = True  # Whether p-values mean anything.


@dataclass(frozen=True)
class Solver:
    label: str
    solve: Callable[[Problem, "Model"], Solution]
    # Takes a batch of one, its solution, and its residuals (n,) times the roots of their shares.
    infer: Callable[[Problem, "Model", Solution, Floats], Inference]
    settings: tuple[str, ...] = ()  # The model settings that apply to this solver alone.
    least_squares: Callable[["Model"], bool] = lambda model: True  # Whether that is its aim.
    iterates: bool = False  # It only approaches its aim, and its answer is left as it is.
