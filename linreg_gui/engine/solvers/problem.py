"""What every solver takes and gives: a batch of B samples, each with n rows and p columns."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.fitting.basis import Basis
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


def make_design(basis: Basis, x: Floats, weights: Floats | None = None) -> Design:
    return Design(basis, x, basis.design(x), weights)


@dataclass(frozen=True, eq=False)
class Problem:
    design: Design
    y: Floats  # (B, n), on the fitted scale. With `counts` it is shared: (1, n).
    counts: Floats | None = None  # (B, n): how often each row of a shared design is in a sample.
    seed: int = 0  # With `block`, names the stream of a solver that draws random numbers.
    block: int = SHOWN


class Status(IntEnum):
    SOLVED = 0
    NOT_CONVERGED = 1
    DIVERGED = 2
    DEGENERATE = 3  # The sample does not determine every coefficient.


@dataclass(frozen=True, eq=False)
class Solution:
    theta: Floats  # (B, p) in the working basis; NaN where diverged or degenerate.
    status: NDArray[np.int8]  # (B,) of Status.


def direct_solution(theta: Floats) -> Solution:
    """For solvers that do not iterate: a row of NaN marks a degenerate sample."""
    degenerate = np.isnan(theta[:, 0])
    return Solution(theta, degenerate.astype(np.int8) * np.int8(Status.DEGENERATE))


@dataclass(frozen=True)
class Solver:
    label: str
    solve: Callable[[Problem, "Model"], Solution]
    settings: tuple[str, ...] = ()  # The model settings that apply to this solver alone.
