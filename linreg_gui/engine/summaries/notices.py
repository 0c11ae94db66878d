"""Everything that the user should know about an analysis, in one list."""

from linreg_gui.engine.analysis import Analysis
from linreg_gui.engine.intervals.trust import bootstrap_notices
from linreg_gui.engine.messages import Notice
from linreg_gui.engine.simulation.runs import Runs
from linreg_gui.engine.solvers.problem import Status


def all_notices(analysis: Analysis) -> list[Notice]:
    selection, runs = analysis.source.selection, analysis.runs
    notices = [*analysis.fit.notices, *(selection.notices if selection else ())]
    if analysis.obstacle:
        notices.append(analysis.obstacle)
    if analysis.pinned and not analysis.comparable:
        message = "The pinned run has other predictors, so only its measures of fit are shown."
        notices.append(Notice("pinned-apart", message))
    if runs is not None:
        known = {notice.code for notice in notices}
        notices += [notice for notice in _about_runs(analysis, runs) if notice.code not in known]
    return notices


def _about_runs(analysis: Analysis, runs: Runs) -> list[Notice]:
    def some(status: Status, code: str, fate: str) -> list[Notice]:
        count = runs.tally[status]
        return [Notice(code, f"{count:,} of {len(runs):,} runs {fate}.")] if count else []

    notices = some(Status.DIVERGED, "diverged", "diverged, and are left out")
    notices += some(Status.NOT_CONVERGED, "not-converged", "stopped before they converged")
    if analysis.document.method == "pairs":
        degenerate = int(runs.tally[Status.DEGENERATE])
        return [*notices, *bootstrap_notices(analysis.fit, len(runs), degenerate)]
    cause = "had a y with no logarithm" if analysis.fit.model.log_y else "did not determine a fit"
    notices += some(Status.DEGENERATE, "degenerate-runs", f"{cause}, and are left out")
    if analysis.document.method in ("residual", "wild"):
        notices += bootstrap_notices(analysis.fit, len(runs), 0)
    return notices
