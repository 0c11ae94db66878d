"""Named numbers about an analysis, which a lesson can quote and make claims about."""

import math
from collections import deque
from collections.abc import Callable, Iterable
from functools import cached_property, partial

import numpy as np

from linreg_gui.engine.analysis import Analysis
from linreg_gui.engine.cancel import checkpoint
from linreg_gui.engine.fitting.metrics import measure
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.solvers.problem import Status
from linreg_gui.engine.studies.calibration import ABOVE, BELOW, Record, calibrate
from linreg_gui.engine.studies.complexity import sweep_errors
from linreg_gui.engine.studies.diagnostics import verdicts
from linreg_gui.engine.studies.diagnostics.verdict import TITLES
from linreg_gui.engine.summaries.answer import Answer, answer_at
from linreg_gui.engine.summaries.coefficients import Coefficient, coefficient, joint
from linreg_gui.engine.summaries.distribution import Distribution


class Findings:
    """What facts are read from. Each part is worked out once, and only if it is asked for."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis, self.fit = analysis, analysis.fit

    @cached_property
    def answer(self) -> Answer:
        return answer_at(self.analysis, self.analysis.cursor)

    @cached_property
    def metrics(self) -> dict[str, float]:
        return {each.key: each.value for each in measure(self.fit, self.analysis.source.test)}

    @cached_property
    def terms(self) -> dict[str, tuple[int, Coefficient]]:
        """Those that the model has of the intercept and the first predictor's slope."""
        names = {(None, 0): "intercept", (0, 1): "slope"}
        return {
            names[term.predictor, term.power]: (index, coefficient(self.analysis, index))
            for index, term in enumerate(self.fit.basis.terms)
            if (term.predictor, term.power) in names
        }

    @cached_property
    def record(self) -> Record:
        """How the chosen interval does in the Calibration view."""
        uncertainty = self.analysis.document.uncertainty
        result = deque(calibrate(self.analysis, uncertainty.runs), maxlen=1)[0]
        return result.records[uncertainty.interval]


Fact = Callable[[Findings], float]  # NaN where it is undefined.


def find_facts(analysis: Analysis, names: Iterable[str]) -> dict[str, float]:
    findings, values = Findings(analysis), {}
    for name in names:
        checkpoint()
        try:
            values[name] = float(FACTS[name](findings))
        except InputError:  # A study that does not suit this data; its own view says why.
            values[name] = math.nan
    return values


def _of_term(name: str, read: Callable[[Coefficient], float], found: Findings) -> float:
    return read(found.terms[name][1]) if name in found.terms else math.nan


def _std_error(name: str, found: Findings) -> float:
    return float(found.fit.std_errors[found.terms[name][0]]) if name in found.terms else math.nan


def _negative_share(name: str, found: Findings) -> float:
    basis, draws = found.fit.basis, found.analysis.draws()
    if draws is None or name not in found.terms or found.terms[name][0] not in basis.kept:
        return math.nan
    row = basis.to_user[basis.kept.index(found.terms[name][0])]
    return float(np.mean(row @ draws.theta < 0))


def _miss(term: Coefficient) -> float:
    runs = term.simulated
    return math.hypot(runs.mean - term.truth, runs.sd) if runs else math.nan


def _term_facts(name: str) -> dict[str, Fact]:
    readers: dict[str, Callable[[Coefficient], float]] = {
        "": lambda term: term.estimate,
        "_truth": lambda term: term.truth,
        "_mean": lambda term: term.simulated.mean if term.simulated else math.nan,
        "_sd": lambda term: term.simulated.sd if term.simulated else math.nan,
        "_theory_sd": lambda term: term.theory_sd,
        "_miss": _miss,
    }
    return {
        **{name + ending: partial(_of_term, name, read) for ending, read in readers.items()},
        f"{name}_se": partial(_std_error, name),
        f"{name}_negative": partial(_negative_share, name),
    }


def _of_outcome(kind: str, read: Callable[[Distribution], float], found: Findings) -> float:
    outcome = getattr(found.answer.quoted, kind)
    return read(outcome) if outcome else math.nan


def _outcome_facts(prefix: str, kind: str) -> dict[str, Fact]:
    readers: dict[str, Callable[[Distribution], float]] = {
        "low": lambda of: of.cases[0],
        "base": lambda of: of.cases[1],
        "high": lambda of: of.cases[2],
        "width": lambda of: of.cases[2] - of.cases[0],
        "sd": lambda of: of.sd,
        "above": lambda of: of.above,
    }
    return {f"{prefix}_{part}": partial(_of_outcome, kind, read) for part, read in readers.items()}


def _share(part: str, found: Findings) -> float:
    split = found.answer.split
    return getattr(split, part) / split.total if split and split.total else math.nan


def _correlation(found: Findings) -> float:
    terms = [term for _, term in found.terms.values()]
    cloud = joint(found.analysis, *terms) if len(terms) == 2 else None
    return cloud.correlation if cloud else math.nan


def _setting(name: str, found: Findings) -> float:
    document = found.analysis.document
    return float(document.get(name)) if document.is_generated else math.nan


def _metric(key: str, found: Findings) -> float:
    return found.metrics.get(key, math.nan)


def _detail(name: str, found: Findings) -> float:
    return float(getattr(found.fit.details, name))


def _has_status(status: Status, found: Findings) -> float:
    return found.fit.status == status


def _truth_mse(found: Findings) -> float:
    experiment, data = found.analysis.source.experiment, found.fit.data
    return float(np.mean((data.y - experiment.truth(data.x)) ** 2)) if experiment else math.nan


def _worst_share(found: Findings) -> float:
    squares = found.fit.residuals**2 * found.fit.design.shares
    return float(squares.max() / squares.sum()) if squares.any() else math.nan


def _best_degree(found: Findings) -> float:
    sweep = deque(sweep_errors(found.fit, found.analysis.source.test, "degree"), maxlen=1)[0]
    return math.nan if sweep.best is None else float(sweep.values[sweep.best])


def _is_doubted(key: str, found: Findings) -> float:
    state = next(each.state for each in verdicts(found.fit) if each.key == key)
    return math.nan if state == "untested" else state == "doubtful"


_METRICS = ("r_squared", "mse", "rmse", "mae", "test_rmse", "test_mae", "log_likelihood")
_DETAILS = ("sigma", "ridge", "tau", "steps", "rate", "stable_rate")

# docs/lessons.md says what each means.
FACTS: dict[str, Fact] = {
    "points": lambda found: len(found.fit.data),
    "test_points": lambda found: len(found.analysis.source.test or ()),
    "degree": lambda found: found.fit.model.degree,
    "runs": lambda found: found.analysis.runs.fitted if found.analysis.runs else 0,
    **{name: partial(_setting, name) for name in ("noise", "outliers")},
    **_term_facts("intercept"),
    **_term_facts("slope"),
    "correlation": _correlation,
    "x": lambda found: found.analysis.cursor[found.analysis.along],
    "fitted": lambda found: float(
        found.fit.to_units(found.analysis.shown_fit.curve(found.analysis.cursor))
    ),
    "truth": lambda found: found.answer.truth,
    **_outcome_facts("mean", "mean_response"),
    **_outcome_facts("new", "new_observation"),
    **{f"{part}_share": partial(_share, part) for part in ("model", "noise", "bias")},
    **{key: partial(_metric, key) for key in _METRICS},
    "residual_sd": lambda found: found.fit.residual_sd,
    "residual_mean": lambda found: float(np.mean(found.fit.residuals)),
    "truth_mse": _truth_mse,
    "worst_share": _worst_share,
    "most_leverage": lambda found: float(found.fit.leverage.max()),
    **{name: partial(_detail, name) for name in _DETAILS},
    "converged": partial(_has_status, Status.SOLVED),
    "diverged": partial(_has_status, Status.DIVERGED),
    "best_degree": _best_degree,
    **{f"doubt_{key}": partial(_is_doubted, key) for key in TITLES},
    "inside": lambda found: float(found.record.hits.mean()),
    "below": lambda found: float(found.record.misses[:, BELOW].mean()),
    "above": lambda found: float(found.record.misses[:, ABOVE].mean()),
}
