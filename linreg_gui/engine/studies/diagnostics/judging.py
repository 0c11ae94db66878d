"""The five verdicts, in an order that keeps one fault from being reported as another."""

from linreg_gui.engine.fitting.fit import Fit
from linreg_gui.engine.intervals.batch import Finding
from linreg_gui.engine.intervals.predictive import make_predictive
from linreg_gui.engine.memo import remembered
from linreg_gui.engine.studies.diagnostics.curvature import find_bends, judge_linearity, unbent
from linreg_gui.engine.studies.diagnostics.dependence import judge_independence
from linreg_gui.engine.studies.diagnostics.evenness import evened_out, find_unevenness, log_remedy
from linreg_gui.engine.studies.diagnostics.normality import find_oddity, robust_remedy
from linreg_gui.engine.studies.diagnostics.overlap import judge_collinearity
from linreg_gui.engine.studies.diagnostics.residuals import (
    Residuals,
    gather,
    has_failed,
    lack_of_noise,
)
from linreg_gui.engine.studies.diagnostics.verdict import Verdict, verdict

_LEAST_DOF = 4
_OF_ERRORS = ("spread", "normality", "independence")
_BEND_ASIDE = "Apart from the missed bend, "


@remembered
def verdicts(fit: Fit) -> tuple[Verdict, ...]:
    """On linearity, spread, normality, independence and collinearity, in that order."""
    if reason := _obstacle(fit):
        judged = [verdict(key, "untested", reason) for key in ("linearity", *_OF_ERRORS)]
    else:
        judged = _judge_residuals(fit)
    return *judged, judge_collinearity(fit)


def _obstacle(fit: Fit) -> str | None:
    if has_failed(fit):
        return "The fit failed, so there are no residuals to test."
    if len(fit.data) - fit.basis.size < _LEAST_DOF:
        return "There are too few rows to spare for a test."
    return lack_of_noise(fit)


def _judge_residuals(fit: Fit) -> list[Verdict]:
    plain = residuals = gather(fit)
    if not plain.values.any():
        reason = "Nearly every row lies on the curve, so there is no noise to test."
        return [verdict(key, "untested", reason) for key in ("linearity", *_OF_ERRORS)]
    bends = find_bends(fit, plain)
    linearity = judge_linearity(fit, bends)
    if mended := unbent(bends):
        residuals = mended
        left = residuals.values @ residuals.values / (plain.values @ plain.values)
        if left < 0.01 or residuals.dof < _LEAST_DOF:
            reason = "Mend the curve first: the residuals show little but its misfit."
            return [linearity, *(verdict(key, "untested", reason) for key in _OF_ERRORS)]
    bent = mended is not None
    intervals = make_predictive(fit, "auto").intervals
    finding = None if bent or intervals.noise is None else Finding(intervals.findings[0])
    spread = _judge_spread(fit, residuals, bent, finding)
    # Uneven spread makes heavy tails, and lets the noisiest rows decide every test.
    uneven = spread.state == "doubtful" or finding == Finding.UNEVEN
    evened = evened_out(fit, residuals) if uneven else residuals
    normality = _judge_normality(fit, evened, bent, uneven, finding)
    return [linearity, spread, normality, judge_independence(fit, evened, bent)]


def _judge_spread(fit: Fit, residuals: Residuals, bent: bool, finding: Finding | None) -> Verdict:
    """`finding` is what the automatic interval made of these residuals, on a lower bar."""
    uneven = find_unevenness(fit, residuals)
    if uneven is None:
        return verdict("spread", "untested", "There are too few x values to compare spreads.")
    evidence = uneven.evidence
    if evidence.matters and finding != Finding.NONE:
        clause = f"the spread {uneven.phrase}, so one range cannot suit every row."
        sentence = _sentence(clause, _BEND_ASIDE * bent)
        return verdict("spread", "doubtful", sentence, evidence, log_remedy(fit, residuals, uneven))
    if evidence.is_real and not evidence.matters:
        sentence = f"The spread {uneven.phrase}, but too little to matter."
    elif evidence.is_real or finding == Finding.UNEVEN:
        sentence = "There is a hint of uneven spread, too weak to be sure of."
    else:
        sentence = _sentence("the residuals are about as wide everywhere.", _BEND_ASIDE * bent)
    return verdict("spread", "fine", sentence, evidence)


def _judge_normality(
    fit: Fit, residuals: Residuals, bent: bool, uneven: bool, finding: Finding | None
) -> Verdict:
    oddity = find_oddity(fit, residuals, bent or uneven)
    evidence = oddity.evidence
    opening = _BEND_ASIDE if bent else "Allowing for their spread, " * uneven
    if evidence.matters and (finding != Finding.NONE or oddity.is_one_row):
        remedy, ending = None, ", so a bell-shaped range would mislead."
        if oddity.pulls:
            remedy = robust_remedy(fit)
            ending = ", which can pull the fit." if remedy else ", which this robust fit resists."
        sentence = _sentence(oddity.clause + ending, _BEND_ASIDE * bent)
        return verdict("normality", "doubtful", sentence, evidence, remedy)
    if evidence.is_real and not evidence.matters:
        excuse = "it counts for little among so many" if oddity.is_one_row else "only slightly"
        sentence = _sentence(f"{oddity.clause}, but {excuse}.")
    elif evidence.is_real or finding not in (None, Finding.NONE, Finding.UNEVEN):
        sentence = f"There is a hint that {oddity.clause}, too weak to be sure of."
    else:
        sentence = _sentence("the residuals could well come from a bell curve.", opening)
    return verdict("normality", "fine", sentence, evidence)


def _sentence(clause: str, opening: str = "") -> str:
    return opening + clause if opening else clause[0].upper() + clause[1:]
