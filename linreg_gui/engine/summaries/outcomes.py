"""The mean response and a new observation at one x: by simulation, and from one sample."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from linreg_gui.engine.analysis import Analysis
from linreg_gui.engine.arrays import EPSILON, Floats
from linreg_gui.engine.fitting.chunks import chunks
from linreg_gui.engine.fitting.fit import Fit
from linreg_gui.engine.simulation.theory import sampling_theory
from linreg_gui.engine.solvers import SOLVERS
from linreg_gui.engine.summaries.distribution import (
    Distribution,
    Shares,
    from_draws,
    from_quantiles,
    normal,
)

DECILES = (0.1, 0.5, 0.9)


@dataclass(frozen=True)
class Outcomes:
    """In y's units. None where undefined."""

    mean_response: Distribution | None = None
    new_observation: Distribution | None = None


def rounding(fit: Fit, row: Floats) -> float:
    """How much of `row @ theta` may be rounding error."""
    y = fit.y[:: 1 + len(fit.y) // 999]
    size, spread = float(np.abs(y).max()), float(np.ptp(y))
    if fit.exact:
        slack = 256 * EPSILON * size + 1e-9 * spread * SOLVERS[fit.model.solver].iterates
    else:
        # Noise can be real, and yet only in the last few digits of a large offset.
        slack = EPSILON * (256 * spread + 8 * size)
    return float(np.abs(row).sum()) * slack


def simulated(
    analysis: Analysis, x: Floats, shares: Shares = DECILES, threshold: float | None = None
) -> Outcomes:
    """What the runs give at x (k,)."""
    fit, draws = analysis.fit, analysis.draws()
    if analysis.runs is None or draws is None:
        return Outcomes()
    row, observe = fit.basis.design(x), analysis.runs.sampler.observer(x[None])
    # One array serves both kinds in turn, and is filled in pieces that stay in the cache.
    values, theta, shocks = np.empty(len(draws)), draws.theta, draws.shocks
    slope = float(fit.to_units(fit.curve(x))) if fit.model.log_y else 1.0

    def summary(piece: Callable[[slice], Floats], sd: float) -> Distribution | None:
        for part in chunks(len(values), 2**15):
            values[part] = piece(part)
        blur = rounding(fit, row) * slope
        return from_draws(
            values, shares, threshold=threshold, rounding=blur, expected_sd=sd * slope
        )

    model_sd, noise_sd = one_sample_sds(analysis, x)
    return Outcomes(
        summary(lambda part: fit.to_units(row @ theta[:, part]), model_sd),
        summary(
            lambda part: observe(row[None] @ theta[:, part], shocks[part])[0],
            math.hypot(model_sd, noise_sd),
        ),
    )


def inferred(
    analysis: Analysis, x: Floats, shares: Shares = DECILES, threshold: float | None = None
) -> Outcomes:
    """What the one sample's interval gives at x (k,)."""
    fit, predictive = analysis.fit, analysis.predictive
    centre = float(fit.curve(x))

    def summary(
        quantiles: Callable[[Floats, Floats], Floats], mean: float, sd: float, is_bell: bool
    ) -> Distribution | None:
        def in_units(at: Floats) -> Floats:
            return fit.to_units(quantiles(x[None], at)[0])

        moments = mean, sd
        # The exponential of Student's t has no mean, so its own tails cannot be averaged.
        if fit.model.log_y:
            moments = _lognormal(mean, sd) if is_bell else _smeared(in_units, len(fit.data))
        return from_quantiles(
            in_units,
            shares,
            threshold=threshold,
            moments=moments,
            smoothing=0.6 * len(fit.data) ** -0.2 if predictive.kind == "adaptive" else 0.0,
        )

    model_sd, noise_sd = one_sample_sds(analysis, x)
    return Outcomes(
        summary(predictive.mean_response, centre, model_sd, True),
        summary(
            predictive.new_observation,
            centre + float(predictive.noise_mean(x[None])[0]),
            math.hypot(model_sd, noise_sd),
            predictive.kind == "classical",
        ),
    )


@np.errstate(over="ignore", invalid="ignore")
def _lognormal(mean: float, sd: float) -> tuple[float, float]:
    """The mean and SD of the exponential of a normal."""
    average = np.exp(mean + sd * sd / 2)
    return float(average), float(average * np.sqrt(np.expm1(sd * sd)))


@np.errstate(over="ignore", invalid="ignore")
def _smeared(quantiles: Callable[[Floats], Floats], rows: int) -> tuple[float, float]:
    """The mean and SD of one value for each row, so that no tail reaches past the evidence."""
    count = min(rows, 2000)
    values = quantiles((np.arange(count) + 0.5) / count)
    return float(values.mean()), float(values.std())


def theoretical(analysis: Analysis, x: Floats, shares: Shares = DECILES) -> Outcomes:
    """What endless repeats of the experiment would give, where that is known exactly."""
    experiment = analysis.source.experiment
    theory = sampling_theory(analysis.fit, experiment)
    if experiment is None or theory is None or not theory.is_normal:
        return Outcomes()
    mean, sd = theory.of(analysis.fit.basis.design(x))
    total_sd = math.hypot(sd, float(experiment.noise_sd(x)))
    return Outcomes(normal(mean, sd, shares), normal(mean, total_sd, shares))


def one_sample_sds(analysis: Analysis, x: Floats) -> tuple[float, float]:
    """The model's and the noise's SD at x (k,), on the fitted scale."""
    predictive = analysis.predictive
    return float(predictive.model_sd(x[None])[0]), float(predictive.noise_sd(x[None])[0])
