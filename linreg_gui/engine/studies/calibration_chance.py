"""How many hits chance alone would give."""

import numpy as np
from scipy.special import bdtr, ndtri

from linreg_gui.engine.arrays import Floats, Ints

DOUBT = 0.05  # The chance that a range which holds is found outside its chance range.


def chance_range(trials: Ints | int, share: Floats | float, doubt: float = DOUBT) -> Ints:
    """(2, ...) the binomial quantiles that leave `doubt` / 2 on each side."""
    count, chance = (each[..., None] for each in np.broadcast_arrays(trials, share))
    ends = []
    for tail in (doubt / 2, 1 - doubt / 2):
        # The normal approximation is never more than a few hits off.
        guess = count * chance + ndtri(tail) * np.sqrt(count * chance * (1 - chance))
        near = np.clip(np.round(guess) + np.arange(-5, 6), 0, count)
        ends.append(np.where(bdtr(near, count, chance) >= tail, near, count).min(axis=-1))
    return np.array(ends, np.intp)
