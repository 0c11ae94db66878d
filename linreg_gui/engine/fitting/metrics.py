"""How well a fit describes its rows, and rows that it has not seen."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.dataset import Dataset
from linreg_gui.engine.fitting.basis import relative_weights
from linreg_gui.engine.fitting.fit import Fit, fitted_scale
from linreg_gui.engine.fitting.likelihood import log_likelihood
from linreg_gui.engine.fitting.notices import is_constant
from linreg_gui.engine.solvers import settings_in_use
from linreg_gui.engine.solvers.classical import root_mean_square
from linreg_gui.engine.solvers.problem import Status


@dataclass(frozen=True)
class Metric:
    key: str  # Its name in JSON.
    label: str
    help: str
    value: float  # NaN if undefined.
    reason: str = ""  # Why it is undefined.


def measure(fit: Fit, test: Dataset | None = None) -> tuple[Metric, ...]:
    """On the fitted scale. Means are weighted, with weights that average 1."""
    metrics = [*_explained(fit), *_errors(fit.residuals, fit.design.shares), *_likelihood(fit)]
    if test is not None and len(test):
        shares = np.ones(1) if test.weights is None else relative_weights(test.weights)
        with np.errstate(all="ignore"):
            y = fitted_scale(test, fit.model)
            residuals = y - fit.curve(test.x)
            if fit.exact and np.abs(residuals).max() <= 1e-13 * np.abs(y).max():
                residuals[:] = 0
            metrics += [
                Metric(
                    f"test_{metric.key}",
                    f"Test {metric.label}",
                    f"{metric.help.removesuffix('.')}, on rows that were held out of the fit.",
                    metric.value,
                )
                for metric in _errors(residuals, shares)
            ]
    return tuple(_finished(metric, fit) for metric in metrics)


def _finished(metric: Metric, fit: Fit) -> Metric:
    if fit.model.log_y:
        note = "It is measured on ln y, so it cannot be compared with a fit to y itself."
        metric = replace(metric, help=f"{metric.help} {note}")
    reason = metric.reason
    if fit.status >= Status.DIVERGED:
        reason = "The solver found no fit."
    elif not reason and not math.isfinite(metric.value):
        reason = "In these units it is too large or too small for a computer's numbers."
    return replace(metric, value=math.nan, reason=reason) if reason else metric


def _explained(fit: Fit) -> Iterator[Metric]:
    shares, centred, y = fit.design.shares, fit.basis.has_intercept, fit.y
    if centred:
        y = y - y[0]  # First the offset, which would cost the mean its last digits.
        y -= np.mean(y * shares)
    roots, share, reason = np.sqrt(shares), math.nan, ""
    if is_constant(fit.y) if centred else not y.any():
        reason = f"{fit.data.response} does not vary, so there is nothing to explain."
    elif centred and fit.basis.size == 1 and abs(np.mean(fit.residuals * shares)) < 1e-8 * y.max():
        share = 1.0  # The mean explains exactly nothing.
    else:
        ratio = float(root_mean_square(fit.residuals * roots)) / float(root_mean_square(y * roots))
        share = ratio * ratio
    suffix, meaning = "", "The share of y's variation about its mean that the fit explains."
    if not centred:
        suffix = " (uncentred)"
        meaning = (
            "The share of y's variation about zero that the fit explains. It cannot be compared "
            "with the R² of a model that has an intercept."
        )
    yield Metric("r_squared", f"R²{suffix}", meaning, 1 - share, reason)
    yield Metric(
        "adjusted_r_squared",
        f"Adjusted R²{suffix}",
        "R² less what so many coefficients would explain by chance.",
        1 - share * (len(y) - centred) / fit.dof if fit.dof > 0 else math.nan,
        reason or ("" if fit.dof > 0 else "There are as many coefficients as rows."),
    )


def _errors(residuals: Floats, shares: Floats) -> Iterator[Metric]:
    rmse = float(root_mean_square(residuals * np.sqrt(shares)))
    mse = math.nan if 0 < rmse < 1e-153 else rmse * rmse
    yield Metric("mse", "MSE", "Mean squared error: the average squared miss.", mse)
    yield Metric("rmse", "RMSE", "Root mean squared error: a typical miss, in y's units.", rmse)
    # Weights are inverse variances, so their roots weigh a distance. Laplace errors minimise this.
    roots = np.sqrt(shares)
    mae = float(np.mean(np.abs(residuals) * roots) / roots.mean())
    yield Metric("mae", "MAE", "Mean absolute error: the average miss, in y's units.", mae)


def _likelihood(fit: Fit) -> Iterator[Metric]:
    # MAP's own σ belongs to its posterior; these figures take the most likely one.
    sigma = fit.details.sigma
    if "likelihood" not in settings_in_use(fit.model):
        sigma = float(root_mean_square(fit.residuals * np.sqrt(fit.design.shares)))
    value = float(log_likelihood(fit, fit.theta, sigma))
    reason = "With no noise, the likelihood has no upper limit." if sigma == 0 else ""
    count = len(fit.y) - fit.dof + 1  # The scale is estimated too.
    yield Metric(
        "log_likelihood",
        "Log-likelihood",
        "How probable the fit makes these rows, as a logarithm: higher is better.",
        value,
        reason,
    )
    yield Metric(
        "aic",
        "AIC",
        "Akaike's criterion weighs fit against the number of parameters: lower is better.",
        2 * count - 2 * value,
        reason,
    )
    yield Metric(
        "bic",
        "BIC",
        "The Bayesian criterion is like AIC, but harder on extra parameters: lower is better.",
        math.log(len(fit.y)) * count - 2 * value,
        reason,
    )
