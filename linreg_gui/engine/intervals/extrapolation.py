"""Whether a prediction lies beyond what the data covers."""

from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.fitting.fit import Fit


def extrapolation(fit: Fit, x: Floats) -> list[str]:
    """For each row of x (m, k): "" inside the data, else one plain sentence that says why not."""
    outside = (x < fit.data.x.min(axis=0)) | (x > fit.data.x.max(axis=0))
    return ["This lies beyond the data." if row.any() else "" for row in outside]
