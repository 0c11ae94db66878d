"""Normal errors: the skew and tails of the residuals, and the farthest single row."""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr

from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.fitting.fit import Fit
from linreg_gui.engine.intervals.shape import shape_scores
from linreg_gui.engine.messages import Remedy
from linreg_gui.engine.studies.diagnostics.influence import farthest_of_all, farthest_row
from linreg_gui.engine.studies.diagnostics.residuals import (
    Residuals,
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
        row, far = farthest_of_all(fit)
    far = Evidence(far.p_value * _TRIES, far.share)
    shape = _shape(residuals.evened)
    stray = Oddity(f"one row ({name_row(fit, row)}) lies far from the rest", far, True, True)
    if not far.matters:
        return stray if far.is_real and not shape.evidence.is_real else shape
    others = residuals.adding(np.where(residuals.rows == row, 1.0, 0.0)) or residuals
    # One row bends the whole shape, so the shape is blamed only if it is odd without that row.
    return shape if far.share < 0.75 and _shape(others.evened).evidence.matters else stray


def robust_remedy(fit: Fit) -> Remedy | None:
    """None if the fit is robust already."""
    if fit.model.solver == "mle" and fit.model.likelihood != "normal":
        return None
    return Remedy("Use a robust fit", {"solver": "mle", "likelihood": "t"})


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
