"""What there is to say about a fit, whichever solver made it."""

import math
from collections.abc import Iterator

import numpy as np

from linreg_gui.engine.arrays import EPSILON, Floats
from linreg_gui.engine.dataset import Dataset
from linreg_gui.engine.figures import counted, figure
from linreg_gui.engine.fitting.basis import Basis
from linreg_gui.engine.fitting.redundancy import explain_repeat, listed
from linreg_gui.engine.fitting.refinement import Answer
from linreg_gui.engine.messages import Notice, Remedy
from linreg_gui.engine.model import Model

_SCALE = Remedy("Scale the columns", {"raw_columns": False})


def is_constant(y: Floats) -> bool:
    """To rounding: 0.1 + 0.2 and 0.3 are one value."""
    low, high = y.min(), y.max()
    return bool(high / 2 - low / 2 <= EPSILON / 2 * max(abs(low), abs(high)))


def dropped_terms(data: Dataset, basis: Basis, model: Model) -> Iterator[Notice]:
    """One notice for all the terms that share a reason."""
    reasons: dict[str, list[str]] = {}
    latest: dict[int | None, str] = {}
    for index, parts in basis.repeats.items():
        term = basis.terms[index]
        if parts or term.numeric is None or term.numeric not in latest:
            made_of = [basis.terms[part] for part in parts]
            latest[term.numeric] = explain_repeat(data, basis.size, term, made_of)
        reasons.setdefault(latest[term.numeric], []).append(term.name)
    highest = max((term.power for term in basis.kept_terms if term.numeric is not None), default=0)
    remedy = None
    if 0 < highest < model.degree:
        remedy = Remedy(f"Use degree {highest}", {"degree": highest})
    for reason, names in reasons.items():
        verb = "is" if len(names) == 1 else "are"
        yield Notice("redundant-term", f"{listed(names)} {verb} dropped: {reason}.", remedy)
    for index, predictor in enumerate(data.predictors):
        if len(predictor.levels) == 1 and all(term.predictor != index for term in basis.terms):
            yield Notice("redundant-term", f"{predictor.name} is dropped: it does not vary.")


def lack_of_noise(data: Dataset, model: Model, exact: bool, dof: float) -> Iterator[Notice]:
    if len(data) > 1 and is_constant(data.y):
        message = f"{data.response} is the same in every row, so there is nothing to explain."
        yield Notice("constant-response", message)
    if dof <= 0:
        message = (
            f"With as many coefficients as rows ({len(data):,}), the curve can pass through every "
            "point. Nothing is left to measure the noise by, so there are no standard errors, "
            "p-values or intervals."
        )
        lower = min(model.degree, len(data) - 1) - 1
        remedy = Remedy(f"Use degree {lower}", {"degree": lower}) if lower > 0 else None
        yield Notice("no-residual-df", message, remedy if len(data.predictors) == 1 else None)
    elif exact:
        message = "The fit is exact: every row lies on the curve, so there is no noise to test."
        yield Notice("exact-fit", message)


def out_of_range(names: list[str]) -> Notice:
    return Notice(
        "out-of-range",
        f"In these units, the figures for {listed(names)} are too large or too small for a "
        "computer's numbers. The curve and its predictions are not affected.",
    )


def raw_failure() -> Notice:
    return Notice(
        "raw-columns",
        "On raw columns this method finds no answer: the powers of x overflow, or round to a "
        "singular matrix.",
        _SCALE,
    )


def raw_accuracy(basis: Basis, raw: Answer, accurate: Answer) -> Notice:
    with np.errstate(all="ignore"):
        # A true zero has no digits to agree with, so it is judged by the size of the whole curve.
        curve = basis.times_reach(np.full(basis.size, np.abs(accurate.theta).max()), -1)
        sizes = np.where(accurate.coefficients == 0, curve, np.abs(accurate.coefficients))
        error = np.nan_to_num(np.abs(raw.coefficients - accurate.coefficients) / sizes).max()
    digits = max(0, math.floor(-math.log10(max(error, 1e-15))))
    agreement = f"agree with the accurate answer to {counted(digits, 'digit')}"
    if not digits:
        agreement = "are wrong from the first digit"
    gap = figure(math.hypot(*(raw.theta - accurate.theta)), 2)
    message = f"On raw columns the coefficients {agreement}; the curve is typically {gap} off."
    return Notice("raw-columns", message, _SCALE)


def stopped_short() -> Notice:
    return Notice(
        "no-inference",
        "Standard errors and intervals are left out: least-squares theory does not hold this far "
        "from the least-squares answer.",
    )
