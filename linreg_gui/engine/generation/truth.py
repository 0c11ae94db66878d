"""The true curve: a typed polynomial, or a shape that no polynomial matches exactly."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.generation.polynomial import Polynomial, parse_polynomial
from linreg_gui.engine.messages import InputError

# Each takes the position along the x range, from 0 to 1, so that it suits any range.
SHAPES: dict[str, Callable[[Floats], Floats]] = {
    "sine": lambda u: 50 * np.sin(2 * np.pi * u),
    "exponential": lambda u: 5 * np.exp(np.minimum(3 * u, 200)),
    "s-curve": lambda u: 50 + 50 * np.tanh(6 * (u - 0.5)),
    "bump": lambda u: 100 / (1 + 100 * (u - 0.5) ** 2),
    "step": lambda u: np.where(u < 0.5, 0.0, 100.0),
}


@dataclass(frozen=True, eq=False)
class Truth:
    polynomial: Polynomial | None  # None for a shape.
    shape: Callable[[Floats], Floats] | None
    low: float
    high: float

    @property
    def predictors(self) -> int:
        """How many predictors the curve needs."""
        return 1 + max((i for monomial in self.polynomial or () for i in monomial), default=0)

    def __call__(self, x: Floats) -> Floats:
        """(..., k) -> (...)."""
        if self.shape is not None:
            return self.shape((x[..., 0] - self.low) / (self.high - self.low))
        total = np.zeros(x.shape[:-1])
        for monomial, coefficient in (self.polynomial or {}).items():
            term: Floats | float = coefficient
            for index in monomial:
                term = term * x[..., index]
            total += term
        return total


def make_truth(text: str, low: float, high: float) -> Truth:
    shape = SHAPES.get(text.strip().lower())
    return Truth(None if shape else parse_polynomial(text), shape, low, high)


def check_truth(value: object) -> str:
    if not isinstance(value, str):
        raise InputError("The true curve must be text.")
    make_truth(value, 0, 1)
    return value.strip()
