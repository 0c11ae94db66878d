"""The least-squares residuals that the tests look at, whichever solver made the fit."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from linreg_gui.engine.arrays import EPSILON, Floats, Ints
from linreg_gui.engine.cancel import checkpoint
from linreg_gui.engine.fitting.fit import Fit, least_squares_residuals
from linreg_gui.engine.intervals.samples import FULL_LEVERAGE, orthonormalise, some_rows
from linreg_gui.engine.memo import remembered
from linreg_gui.engine.solvers.problem import Status

_STRETCH = 20  # Rows that stay together when a large table is thinned, so that neighbours remain.
_MOST_STRETCHES = 1000


@dataclass(frozen=True, eq=False)
class Residuals:
    """Of m rows, in time order if a predictor is a date, and otherwise as they were given."""

    rows: Ints  # (m,) positions in the fit's data.
    x: Floats  # (m, k)
    fitted: Floats  # (m,)
    root_weights: Floats  # (m,)
    columns: Floats  # (m, p) weighted and orthonormal.
    values: Floats  # (m,) weighted, orthogonal to `columns`, and in units of about 1.

    @cached_property
    def free(self) -> Floats:
        """(m,) one minus each row's leverage."""
        return np.asarray(np.maximum(1 - np.einsum("ij,ij->i", self.columns, self.columns), 0))

    @property
    def dof(self) -> int:
        return round(float(self.free.sum()))

    @property
    def informative(self) -> Ints:
        """Positions of the rows that the curve is not bound to pass through."""
        return np.flatnonzero(self.free > 1 - FULL_LEVERAGE)

    @property
    def evened(self) -> Floats:
        """The informative rows' residuals, with the same variance whatever their leverage."""
        return np.asarray(self.values[self.informative] / np.sqrt(self.free[self.informative]))

    def adding(self, column: Floats) -> "Residuals | None":
        """With one more term, as the last of `columns`; None if it adds nothing."""
        checkpoint()
        weighted = column * self.root_weights
        new = _without(self.columns, _without(self.columns, weighted))
        if not np.linalg.norm(new) > 1e-7 * np.linalg.norm(weighted):
            return None
        new /= np.linalg.norm(new)
        values = self.values - new * (new @ self.values)
        return replace(self, columns=np.column_stack([self.columns, new]), values=values)

    def over(self, scale: Floats) -> "Residuals":
        """Of a refit in which each row's noise is taken to have the SD `scale` (m,)."""
        columns = orthonormalise((self.columns / scale[:, None])[None])[0][0]
        values = _without(columns, self.values / scale)
        return replace(self, root_weights=self.root_weights / scale, columns=columns, values=values)


def _without(columns: Floats, values: Floats) -> Floats:
    return np.asarray(values - columns @ (values @ columns))


def time_predictor(fit: Fit) -> int | None:
    return next((j for j, each in enumerate(fit.data.predictors) if each.clock), None)


def gather(fit: Fit) -> Residuals:
    """For a fit that is not exact. Of a large table, stretches of rows from all over it."""
    count, time = len(fit.data), time_predictor(fit)
    rows = np.arange(count) if time is None else np.argsort(fit.data.x[:, time], kind="stable")
    if count >= _STRETCH * (_MOST_STRETCHES + 1):
        stretches = rows[: count - count % _STRETCH].reshape(-1, _STRETCH)
        rows = stretches[some_rows(len(stretches), _MOST_STRETCHES)].ravel()
    root_weights = np.sqrt(np.broadcast_to(fit.design.shares, count)[rows])
    columns = orthonormalise((fit.design.columns[rows] * root_weights[:, None])[None])[0][0]
    residuals = least_squares_residuals(fit)[rows]
    values = _without(columns, residuals / (np.abs(residuals).max() or 1) * root_weights)
    fitted = fit.y[rows] - residuals
    return Residuals(rows, fit.data.x[rows], fitted, root_weights, columns, values)


def has_failed(fit: Fit) -> bool:
    return fit.status == Status.DIVERGED or not np.isfinite(fit.residuals).all()


@remembered
def lack_of_noise(fit: Fit) -> str | None:
    """Why the residuals of a fit that has not failed say nothing about noise, if they do not."""
    if fit.exact or len(fit.data) <= fit.basis.size:
        return "The fit is exact, so there is no noise to test."
    if _is_rounding(fit, least_squares_residuals(fit)):
        return "The residuals are no more than rounding, so there is no noise to test."
    return None


def _is_rounding(fit: Fit, residuals: Floats) -> bool:
    """Whether `residuals` are no more than a computer's rounding, or that of y's last digit."""
    largest = float(np.abs(residuals).max())
    if largest <= 1000 * EPSILON * np.abs(fit.y).max():
        return True
    if fit.model.log_y:
        return False
    # Rounding to this step errs by half of it, and the fitted curve by a little more.
    step = 10.0 ** np.ceil(np.log10(largest / 0.75))
    steps = fit.y[some_rows(len(fit.y))] / step
    return bool(np.ptp(steps) >= 20 and np.abs(steps - np.rint(steps)).max() < 1e-6)


def name_row(fit: Fit, row: int) -> str:
    """`x = 19`, for a position in the fit's data."""
    values = zip(fit.data.predictors[:2], fit.data.x[row], strict=False)
    return ", ".join(f"{predictor.name} = {predictor.write(x, 5)}" for predictor, x in values)
