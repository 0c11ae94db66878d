"""How well a fit describes its rows, and rows that it has not seen."""

from dataclasses import dataclass

import numpy as np

from linreg_gui.engine.dataset import Dataset
from linreg_gui.engine.fitting.fit import Fit


@dataclass(frozen=True)
class Metric:
    key: str  # Its name in JSON.
    label: str
    help: str
    value: float  # NaN if undefined.
    reason: str = ""  # Why it is undefined.


def measure(fit: Fit, test: Dataset | None = None) -> tuple[Metric, ...]:
    total = np.sum((fit.y - fit.y.mean()) ** 2)
    r_squared = 1 - np.sum(fit.residuals**2) / total if total else np.nan
    return (Metric("r_squared", "R²", "The share of y's variation that is explained.", r_squared),)
