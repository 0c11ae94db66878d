"""Shapes of noise. Each has mean 0 and SD 1, so that Noise SD means the same for all."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from linreg_gui.engine.arrays import Floats


@dataclass(frozen=True)
class NoiseShape:
    label: str
    draw: Callable[[np.random.Generator, tuple[int, ...]], Floats]


NOISE_SHAPES = {
    "normal": NoiseShape("Normal", lambda rng, size: rng.standard_normal(size)),
    "uniform": NoiseShape("Uniform", lambda rng, size: rng.uniform(-(3**0.5), 3**0.5, size)),
    "heavy": NoiseShape("Heavy-tailed", lambda rng, size: rng.standard_t(3, size) / 3**0.5),
    "skewed": NoiseShape("Skewed", lambda rng, size: rng.standard_exponential(size) - 1),
}
