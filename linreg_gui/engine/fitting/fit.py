"""One sample's fit: the batch of one, with inference added."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import stdtr

from linreg_gui.engine.arrays import EPSILON, Floats
from linreg_gui.engine.dataset import Dataset
from linreg_gui.engine.fitting.basis import Basis, make_basis
from linreg_gui.engine.messages import Notice
from linreg_gui.engine.model import Model
from linreg_gui.engine.solvers import solve
from linreg_gui.engine.solvers.problem import Design, Problem, make_design


@dataclass(frozen=True, eq=False)
class Fit:
    """Undefined values are NaN, and a notice gives the reason.

    With log y, everything here is on the log scale: `to_units` leads back.
    """

    data: Dataset
    model: Model
    seed: int
    design: Design
    y: Floats  # (n,) on the fitted scale.
    theta: Floats  # (p,) in the working basis.
    root: Floats  # (p, p): theta's covariance, by this estimator's own theory, is root @ root.T.
    residuals: Floats  # (n,) y minus the fit, not weighted; all zero for an exact fit.
    dof: float  # Residual degrees of freedom.
    residual_sd: float  # Of a row with weight 1.
    exact: bool
    coefficients: Floats  # (terms,) in the user's units.
    std_errors: Floats  # (terms,)
    p_values: Floats  # (terms,)
    notices: tuple[Notice, ...]

    @property
    def basis(self) -> Basis:
        return self.design.basis

    @cached_property
    def leverage(self) -> Floats:
        """(n,) the diagonal of the least-squares hat matrix."""
        weights = 1.0 if self.data.weights is None else self.data.weights / self.data.weights.mean()
        columns = self.design.columns
        return np.asarray(np.einsum("ij,ij->i", columns, columns) * weights / len(self.data))

    def curve(self, x: Floats) -> Floats:
        """The fitted curve on the fitted scale: (..., k) -> (...)."""
        return self.basis.design(x) @ self.theta

    def to_units(self, values: Floats) -> Floats:
        """From the fitted scale to y's own units."""
        return np.exp(values) if self.model.log_y else values


def fit_model(data: Dataset, model: Model, seed: int = 0) -> Fit:
    basis = make_basis(data, model.degree, model.intercept)
    design = make_design(basis, data.x, data.weights)
    y = np.log(data.y) if model.log_y else data.y
    theta = solve(Problem(design, y[None], seed=seed), model).theta[0]
    residuals = y - design.columns @ theta
    exact = bool(np.abs(residuals).max() <= 32 * EPSILON * np.abs(y).max())
    if exact:
        residuals = np.zeros_like(y)
    weights = np.ones(len(y)) if data.weights is None else data.weights
    dof = len(y) - basis.size
    residual_sd = float(np.sqrt(weights @ residuals**2 / dof)) if dof else np.nan
    root = np.eye(basis.size) * residual_sd / np.sqrt(weights.sum())
    coefficients, std_errors, p_values = np.full((3, len(basis.terms)), np.nan)
    coefficients[list(basis.kept)] = basis.to_user @ theta
    std_errors[list(basis.kept)] = np.linalg.norm(basis.to_user @ root, axis=1)
    if not exact:
        p_values = 2 * stdtr(dof, -np.abs(coefficients / std_errors))
    return Fit(
        data, model, seed, design, y, theta, root, residuals, dof, residual_sd, exact,
        coefficients, std_errors, p_values, (),
    )  # fmt: skip
