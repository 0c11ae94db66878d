"""Random numbers that depend on the seed alone, never on timing or the number of cores."""

from enum import IntEnum

import numpy as np


class Purpose(IntEnum):
    """Each use has its own stream, so that changing one setting leaves other draws as they are.

    Saved projects rely on these numbers.
    """

    X = 0
    NOISE = 1
    OUTLIERS = 2
    RESAMPLE = 3
    FRESH_NOISE = 4
    FRESH_OUTLIERS = 5
    SPLIT = 6
    SOLVER = 7
    FOLDS = 8


# The block of the one sample on screen. Simulated runs use blocks 0, 1, 2 and so on.
SHOWN = -1


def stream(seed: int, purpose: Purpose, block: int = SHOWN) -> np.random.Generator:
    return np.random.Generator(np.random.SFC64([seed, int(purpose), block + 1]))


def block_size(points: float) -> int:
    """Runs drawn together: about a megabyte of noise, which stays in a core's cache."""
    return min(4096, power_of_two_within(200_000 / points))


def power_of_two_within(most: float) -> int:
    """At least 1. Sizes of this kind divide one another."""
    return 1 << (max(1, int(most)).bit_length() - 1)
