"""When a bootstrap should not be believed."""

import numpy as np

from linreg_gui.engine.figures import counted, figure, percent
from linreg_gui.engine.fitting.fit import Fit
from linreg_gui.engine.messages import Notice

_MOST_DEGENERATE = 0.01
_HIGH_LEVERAGE = 0.5
_LEAST_DOF = 15


def bootstrap_notices(fit: Fit, runs: int, degenerate: int) -> tuple[Notice, ...]:
    """`runs` counts every resample, the `degenerate` ones too."""
    notices = []
    rows, size = len(fit.data), fit.basis.size
    if degenerate:
        message = (
            f"{degenerate:,} of {counted(runs, 'resample')} ({percent(degenerate / runs)}) could "
            f"not determine every coefficient and {'was' if degenerate == 1 else 'were'} left out."
        )
        if degenerate == runs:
            message += " Nothing is left to show."
        elif degenerate > _MOST_DEGENERATE * runs:
            message += " The rest are not a fair sample, so do not trust their spread."
        notices.append(Notice("degenerate-resamples", message))
    if fit.exact:
        return tuple(notices)
    row = int(np.argmax(fit.leverage))
    if fit.leverage[row] > max(_HIGH_LEVERAGE, min(2 * size / rows, 0.99)):
        values = zip(fit.data.predictors[:3], fit.data.x[row], strict=False)
        place = ", ".join(f"{predictor.name} = {predictor.write(x, 6)}" for predictor, x in values)
        message = (
            f"One row ({place}) largely decides the fit near it: its leverage is "
            f"{figure(fit.leverage[row], 2)}. Resampling cannot tell how noisy that row is, so do "
            "not trust the bootstrap's spread."
        )
        notices.append(Notice("bootstrap-leverage", message))
    if rows - size < _LEAST_DOF:
        message = (
            f"With only {counted(rows, 'row')} for {counted(size, 'coefficient')}, the bootstrap "
            "has little to resample, and its ranges can be far too narrow or too wide."
        )
        notices.append(Notice("bootstrap-few-rows", message))
    return tuple(notices)
