"""Normal errors: the skew and tails of the residuals, and the farthest single row."""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr, stdtr

from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.fitting.fit import Fit
from linreg_gui.engine.intervals.samples import FULL_LEVERAGE
from linreg_gui.engine.intervals.shape import shape_scores
from linreg_gui.engine.studies.diagnostics.residuals import (
    Residuals,
    least_squares_residuals,
    name_row,
)
from linreg_gui.engine.studies.diagnostics.verdict import Evidence

_TRIES = 3


@dataclass(frozen=True)
class Oddity:
    clause: str  # "the residuals have heavy tails"
    evidence: Evidence
    pulls: bool  # Whether it is of a kind that a robust fit resists.
    is_one_row: bool = False


def find_oddity(fit: Fit, residuals: Residuals, adjusted: bool) -> Oddity:
    """The plainest departure. `adjusted` residuals allow for a bend or for uneven spread."""
    if adjusted:
        place, far = farthest_row(residuals.values, residuals.free, residuals.dof)
        row = int(residuals.rows[place])
    else:
        every = least_squares_residuals(fit) * np.sqrt(fit.design.shares)
        row, far = farthest_row(every, 1 - fit.leverage, len(every) - fit.basis.size)
    shape = _shape(residuals.evened)
    if far.matters:
        alone = np.where(residuals.rows == row, 1.0, 0.0)
        others = residuals.adding(alone) or residuals
        # One row bends the whole shape, so the shape is blamed only if it is odd without that row.
        if far.share > 0.75 or not _shape(others.evened).evidence.matters:
            return Oddity(f"one row ({name_row(fit, row)}) lies far from the rest", far, True, True)
    return shape


def farthest_row(residuals: Floats, free: Floats, dof: int) -> tuple[int, Evidence]:
    """The Bonferroni test of the largest studentised residual. `free` is 1 minus leverage."""
    informative = free > 1 - FULL_LEVERAGE
    squares = (residuals / np.abs(residuals).max()) ** 2
    shares = np.where(informative, squares / np.where(informative, free, 1), 0) / squares.sum()
    row = int(np.argmax(shares))
    score = np.sqrt((dof - 1) * shares[row] / max(1 - shares[row], 1e-16))
    p_value = 2 * stdtr(dof - 1, -score) * informative.sum()
    return row, Evidence(float(p_value) * _TRIES, float(shares[row]))


def _shape(values: Floats) -> Oddity:
    count = len(values)
    ordered = np.sort(values / (np.abs(values).max() or 1))[None]
    skew, tails = (float(score[0]) for score in shape_scores(ordered, np.full((1, 1), count)))
    score = max(abs(skew), abs(tails))
    evidence = Evidence(float(2 * ndtr(-score)) * _TRIES, score**2 / count)
    if abs(skew) > 0.75 * abs(tails):
        clause = f"the residuals are skewed to the {'high' if skew > 0 else 'low'} side"
        return Oddity(clause, evidence, False)
    clause = f"the residuals have {'heavy' if tails > 0 else 'short'} tails"
    return Oddity(clause, evidence, tails > 0)
