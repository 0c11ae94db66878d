"""How each coefficient varies from run to run."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.special import stdtrit

from linreg_gui.engine.analysis import Analysis
from linreg_gui.engine.cancel import checkpoint
from linreg_gui.engine.fitting.basis import Term
from linreg_gui.engine.simulation.theory import sampling_theory
from linreg_gui.engine.summaries.cloud import Cloud, Window, make_cloud, padded
from linreg_gui.engine.summaries.distribution import (
    Distribution,
    Shares,
    certain,
    from_draws,
    from_quantiles,
    normal,
)
from linreg_gui.engine.summaries.outcomes import DECILES, rounding

_MOST_IN_CLOUD = 2**18


@dataclass(frozen=True)
class Coefficient:
    """In the user's units; NaN or None where unknown."""

    name: str
    estimate: float  # Of the fit on screen.
    truth: float
    simulated: Distribution | None = None
    inferred: Distribution | None = None  # By this one sample's standard error.
    theory_sd: float = math.nan
    theory: Distribution | None = None
    pinned: Distribution | None = None


@dataclass(frozen=True)
class Joint:
    cloud: Cloud
    window: Window
    correlation: float


def coefficient(analysis: Analysis, index: int, shares: Shares = DECILES) -> Coefficient:
    """`index` counts through all the terms, dropped ones too."""
    checkpoint()
    fit, draws = analysis.fit, analysis.draws()
    term = fit.basis.terms[index]
    estimate, error = float(fit.coefficients[index]), float(fit.std_errors[index])
    truth = _true_value(analysis, term)
    if index not in fit.basis.kept:
        return Coefficient(term.name, estimate, truth)
    row = fit.basis.to_user[fit.basis.kept.index(index)]
    theory = sampling_theory(fit, analysis.source.experiment)
    theory_mean, theory_sd = theory.of(row) if theory else (math.nan, math.nan)
    expected_sd = theory_sd if theory and analysis.repeats else error
    blur, by_runs = rounding(fit, row), None
    if draws:
        by_runs = from_draws(row @ draws.theta, shares, rounding=blur, expected_sd=expected_sd)
    # Runs are not refined, so where they only repeat the fit, it has the better digits.
    if fit.exact and by_runs and by_runs.is_certain and abs(by_runs.mean - estimate) <= blur:
        by_runs = certain(estimate)
    return Coefficient(
        term.name,
        float(analysis.shown_fit.coefficients[index]),
        truth,
        by_runs,
        from_quantiles(lambda at: estimate + error * stdtrit(fit.dof, at), shares)
        if analysis.document.question.overlay and analysis.repeats
        else None,
        theory_sd,
        normal(theory_mean, theory_sd, shares) if theory and theory.is_normal else None,
        _pinned(analysis, term, shares),
    )


def joint(analysis: Analysis, first: Coefficient, second: Coefficient) -> Joint | None:
    """Two coefficients of the same runs, one against the other."""
    basis, draws = analysis.fit.basis, analysis.draws()
    if draws is None or first.simulated is None or second.simulated is None:
        return None
    names = [term.name for term in basis.kept_terms]
    rows = basis.to_user[[names.index(first.name), names.index(second.name)]]
    x, y = rows @ draws.first(_MOST_IN_CLOUD).theta
    window = padded(first.simulated.span), padded(second.simulated.span)
    varies = len(x) > 2 and first.simulated.sd > 0 and second.simulated.sd > 0
    standard = (x / first.simulated.sd, y / second.simulated.sd) if varies else None
    correlation = float(np.corrcoef(*standard)[0, 1]) if standard else math.nan
    return Joint(make_cloud(x, y, window, most_dots=1500), window, correlation)


def _pinned(analysis: Analysis, term: Term, shares: Shares) -> Distribution | None:
    pinned = analysis.comparable
    names = [each.name for each in pinned.fit.basis.terms] if pinned else []
    if (
        pinned is None
        or term.name not in names
        or pinned.fit.model.log_y != analysis.fit.model.log_y
    ):
        return None
    return coefficient(pinned, names.index(term.name), shares).simulated


def _true_value(analysis: Analysis, term: Term) -> float:
    experiment = analysis.source.experiment
    if experiment is None or experiment.truth.polynomial is None or analysis.fit.model.log_y:
        return math.nan
    monomial = () if term.predictor is None else (term.predictor,) * term.power
    return experiment.truth.polynomial.get(monomial, 0.0)
