"""Linearity: whether a term that the model lacks would explain its residuals."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import stdtr

from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.fitting.fit import Fit
from linreg_gui.engine.fitting.terms import ADD_INTERCEPT, MOST_CELLS, MOST_TERMS
from linreg_gui.engine.messages import Remedy
from linreg_gui.engine.studies.diagnostics.dependence import durbin_watson, follows_x
from linreg_gui.engine.studies.diagnostics.influence import deciding_row, swaying_row
from linreg_gui.engine.studies.diagnostics.normality import robust_remedy
from linreg_gui.engine.studies.diagnostics.residuals import Residuals, name_row
from linreg_gui.engine.studies.diagnostics.verdict import Evidence, Verdict, verdict

_HIGHEST_DEGREE = 15
_LEAST_DOF = 3
_DWARFED = 0.1
_TINY = 1e-8


@dataclass(frozen=True, eq=False)
class Bend:
    """A term that was tried: a predictor's power, the intercept (0) or the squared fit (2)."""

    predictor: int | None
    power: int
    evidence: Evidence
    mended: Residuals  # With this term and its companions in the model.
    cost: float  # Of the model that goes up to this term: the lower, the better.


def find_bends(fit: Fit, residuals: Residuals) -> list[Bend]:
    """Every term that could be tried, the weightiest first."""
    families, bends = list(_families(fit, residuals)), []
    for predictor, terms in families:
        mended, powers = residuals, []
        for power, column in terms:
            if mended.dof > _LEAST_DOF and (wider := mended.adding(column)):
                mended = wider
                powers.append(power)
        left = 1.0
        for place, power in enumerate(powers):
            found = added_term(residuals, mended, place)
            left -= found.share
            # Each further power gets half as much of the allowance for false alarms.
            tries = len(families) * 2 ** min(place + 1, len(powers) - 1)
            evidence = Evidence(found.p_value * tries, found.share)
            cost = _information(residuals, left, place + 1)
            bends.append(Bend(predictor, power, evidence, mended, cost))
    if bends and not any(bend.evidence.matters for bend in bends) and follows_x(residuals):
        # In few rows a bend may show only as a run of like residuals. The simpler story wins.
        correlation, run = durbin_watson(residuals)
        best = min(bends, key=lambda bend: bend.cost)
        is_simpler = best.cost < _information(residuals, 1 - correlation**2, 1)
        if run.matters and correlation > 0 and is_simpler:
            bends.append(replace(best, evidence=Evidence(run.p_value, best.evidence.share)))
    return sorted(bends, key=lambda bend: bend.evidence.rank)


def _information(residuals: Residuals, left: float, terms: int) -> float:
    """Schwarz's criterion for so many more terms, which leave this share of the squares."""
    return residuals.dof * math.log(max(left, 1e-300)) + terms * math.log(residuals.dof)


def unbent(bends: list[Bend]) -> Residuals | None:
    """The residuals once the largest bend is allowed for; None if no bend matters."""
    missed = [bend for bend in bends if bend.evidence.matters]
    return max(missed, key=lambda bend: bend.evidence.share).mended if missed else None


def added_term(residuals: Residuals, mended: Residuals, place: int) -> Evidence:
    """The t test of one of the columns that `mended` adds, by the larger of its standard errors.

    The classical one is exact for sound data. HC3 is not fooled by uneven spread or one wild row.
    """
    column = mended.columns[:, residuals.columns.shape[1] + place]
    effect, left = float(column @ residuals.values), mended.values
    share = effect**2 / float(residuals.values @ residuals.values)
    if not left.any():
        return Evidence(0.0, share)
    # Each row's own variance. One that only the new terms pin down owns all that they explain.
    own = np.where(mended.free > _TINY, left**2 / np.maximum(mended.free, _TINY), 0)
    alone = (mended.free <= _TINY) & (residuals.free > _TINY)
    own[alone] = (residuals.values[alone] / residuals.free[alone]) ** 2
    added = mended.columns[:, residuals.columns.shape[1] :][:, : place + 1]
    free = np.maximum(residuals.free - np.sum(added**2, axis=1), _TINY)
    variance = max(float(left @ left) / mended.dof, float(np.sum(column**2 * own / free)))
    # Linked errors wander, and wandering looks like a bend, unless the bend dwarfs it.
    correlation, linked = durbin_watson(mended)
    if linked.p_value < 0.05 and left @ left > _DWARFED * (residuals.values @ residuals.values):
        # Fitting smooth terms takes some of the link out of the residuals.
        correlation *= 1 + 2 * mended.columns.shape[1] / mended.dof
        carried = np.clip(correlation * (column[1:] @ column[:-1]), 0, 0.98)
        variance *= (1 + carried) / (1 - carried)
    p_value = 2 * stdtr(mended.dof, -abs(effect) / np.sqrt(variance))
    return Evidence(float(p_value), share)


def _families(
    fit: Fit, residuals: Residuals
) -> Iterator[tuple[int | None, list[tuple[int, Floats]]]]:
    """For each predictor, or None, the (power, column) of the terms to try together."""
    basis, degree = fit.basis, fit.model.degree
    ones = np.ones(len(residuals.values))
    if not basis.has_intercept:
        yield None, [(0, ones)]
    further = int(np.clip(residuals.dof // 4, 1, 4))
    for index, predictor in enumerate(fit.data.predictors):
        if predictor.levels:
            continue
        x = residuals.x[:, index]
        angle = np.arccos(np.clip((x - basis.centre[index]) / basis.scale[index], -1, 1))
        factor, used = (ones, 0) if basis.has_intercept else (x / basis.reach[index], 1)
        powers = range(degree + 1, degree + further + 1)
        yield index, [(power, factor * np.cos((power - used) * angle)) for power in powers]
    centred = residuals.fitted - np.median(residuals.fitted)
    if len(fit.data.predictors) > 1 and degree and centred.any():
        yield None, [(2, (centred / np.abs(centred).max()) ** 2)]


def judge_linearity(fit: Fit, bends: list[Bend]) -> Verdict:
    curve = "line" if fit.model.degree <= 1 and len(fit.data.predictors) == 1 else "curve"
    if bends and bends[0].evidence.matters:
        return _missed(fit, bends, curve)
    if (row := deciding_row(fit)) is not None:
        sentence = (
            f"One row ({name_row(fit, row)}) decides the {curve}, and no other is near enough "
            "to check it."
        )
        return verdict("linearity", "doubtful", sentence)
    if found := swaying_row(fit):
        row, evidence = found
        sentence = f"One far row ({name_row(fit, row)}) does not follow the {curve} of the others"
        remedy = robust_remedy(fit)
        ending = ", and sways it." if remedy else "."
        return verdict("linearity", "doubtful", sentence + ending, evidence, remedy)
    if not bends:
        return verdict("linearity", "untested", "There are too few x values to look for a bend.")
    sentence = f"The residuals show no bend that the {curve} misses."
    if bends[0].evidence.is_real:
        sentence = f"The {curve} misses a bend, but one too slight to matter beside the noise."
    return verdict("linearity", "fine", sentence, bends[0].evidence)


def _missed(fit: Fit, bends: list[Bend], curve: str) -> Verdict:
    found = [bend for bend in bends if bend.evidence.matters]
    best = max(found, key=lambda bend: bend.evidence.share)
    # A power of x can imitate part of a missing intercept, or of the squared fit.
    for bend in found:
        if bend.power == 0 and bend.evidence.share > best.evidence.share / 2:
            sentence = f"Forcing the {curve} through the origin pulls it away from the rows."
            return verdict("linearity", "doubtful", sentence, bend.evidence, ADD_INTERCEPT)
    powers = [bend for bend in found if bend.predictor is not None]
    if not powers:
        sentence = "The residuals bend with the fitted value: the predictors do not simply add up."
        return verdict("linearity", "doubtful", sentence, best.evidence)
    best = max(powers, key=lambda bend: bend.evidence.share)
    name = fit.data.predictors[best.predictor or 0].name
    sentence = f"The residuals bend with {name}, so the {curve} misses part of the pattern."
    if best.power == 1:
        sentence = f"The residuals follow {name}, which a flat line leaves out."
    return verdict("linearity", "doubtful", sentence, best.evidence, _raise(fit, best.power))


def _raise(fit: Fit, degree: int) -> Remedy | None:
    numeric = sum(not predictor.levels for predictor in fit.data.predictors)
    terms, rows = len(fit.basis.terms) + numeric * (degree - fit.model.degree), len(fit.data)
    if degree > _HIGHEST_DEGREE or terms > min(rows - _LEAST_DOF, MOST_TERMS, MOST_CELLS / rows):
        return None
    return Remedy(f"Use degree {degree}", {"degree": degree})
