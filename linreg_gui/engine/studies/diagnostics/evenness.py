"""Constant spread: Glejser's test, along each thing that the spread might follow."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import fdtrc

from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.cancel import checkpoint
from linreg_gui.engine.fitting.fit import Fit, fit_model
from linreg_gui.engine.intervals.spread import learn_spread, list_axes
from linreg_gui.engine.messages import Remedy
from linreg_gui.engine.studies.diagnostics.curvature import find_bends, unbent
from linreg_gui.engine.studies.diagnostics.residuals import Residuals, gather, lack_of_noise
from linreg_gui.engine.studies.diagnostics.verdict import Evidence

_TREND_ALLOWANCE = 0.75  # Of false alarms; the rest goes to a spread that is odd in the middle.


@dataclass(frozen=True)
class Unevenness:
    phrase: str  # "grows with income"
    evidence: Evidence


def find_unevenness(fit: Fit, residuals: Residuals) -> Unevenness | None:
    """The likeliest way in which the spread changes; None if there is nothing for it to follow."""
    axes = list_axes(fit.basis, residuals.x[None], residuals.fitted[None])
    sizes, rows, found = np.abs(residuals.evened), residuals.informative, []
    for axis in axes:
        checkpoint()
        values, name = residuals.fitted[rows], "the fitted value"
        if axis.predictor is not None:
            values = residuals.x[rows, axis.predictor]
            name = fit.data.predictors[axis.predictor].name
        for verb, allowance, explained, terms in _patterns(values, sizes, bool(axis.levels)):
            share = explained / (np.sum((sizes - sizes.mean()) ** 2) + 1e-20 * sizes @ sizes)
            if (dof := len(rows) - terms - 1) > 0:
                p_value = fdtrc(terms, dof, share / max(1 - share, 1e-12) * dof / terms)
                evidence = Evidence(float(p_value) * len(axes) / allowance, float(share))
                found.append(Unevenness(f"{verb} {name}", evidence))
    return min(found, key=lambda each: each.evidence.rank, default=None)


def _patterns(
    values: Floats, sizes: Floats, is_text: bool
) -> Iterator[tuple[str, float, float, int]]:
    """(verb, share of the false alarms, sum of squares explained, terms used)."""
    _, which, counts = np.unique(values, return_inverse=True, return_counts=True)
    centred = sizes - sizes.mean()
    if len(counts) < 2:
        return
    if is_text:
        yield "differs by", 1, np.sum(np.bincount(which, centred) ** 2 / counts), len(counts) - 1
        return
    # Ranks, so that one far x cannot make a trend by itself.
    ranks = (np.cumsum(counts) - counts / 2)[which] - len(values) / 2
    trend = ranks @ centred / np.linalg.norm(ranks)
    yield "grows with" if trend > 0 else "shrinks with", _TREND_ALLOWANCE, trend**2, 1
    if len(counts) > 2:
        bowl = ranks**2 - np.mean(ranks**2)
        yield "varies with", 1 - _TREND_ALLOWANCE, (bowl @ centred) ** 2 / (bowl @ bowl), 1


def evened_out(fit: Fit, residuals: Residuals) -> Residuals:
    """With the spread learnt as the adaptive interval learns it, and divided out."""
    x, fitted, rows = residuals.x[None], residuals.fitted[None], residuals.informative
    axes = list_axes(fit.basis, x, fitted)
    bins = [np.rint(axis.place(x, fitted)[:, rows]).astype(np.intp) for axis in axes]
    evened, scale = residuals, np.ones(len(residuals.values))
    for _ in range(3):
        sizes = np.abs(evened.values[rows]) / np.sqrt(np.maximum(evened.free[rows], 1e-9))
        sizes = (sizes + 1e-9 * sizes.max())[None]
        dispersion = np.full((1, 1), max(sizes.var() / sizes.mean() ** 2, 0.5))
        spread = learn_spread(axes, bins, sizes * scale[rows], np.ones_like(sizes), dispersion)
        scale = spread.at(x, fitted)[0]
        evened = residuals.over(scale)
    return evened


def log_remedy(fit: Fit, residuals: Residuals, uneven: Unevenness) -> Remedy | None:
    """Taking or dropping the logarithm, if a trial shows that it evens the spread."""
    log_y = not fit.model.log_y
    if log_y and (fit.data.y.min() <= 0 or not fit.basis.has_intercept):
        return None
    model = replace(fit.model, log_y=log_y, solver="qr", raw_columns=False)
    trial = fit_model(fit.data.take(residuals.rows), model)
    after = None
    if not lack_of_noise(trial):
        # Any bend that the change brings gets its own verdict, and its own remedy.
        plain = gather(trial)
        after = find_unevenness(trial, unbent(find_bends(trial, plain)) or plain)
    if after and after.evidence.matters and after.evidence.share > uneven.evidence.share / 2:
        return None
    return Remedy("Fit log y" if log_y else "Fit y itself", {"log_y": log_y})
