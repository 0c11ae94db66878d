"""Gradient descent's path over its cost, with the curve at every step."""

from dataclasses import dataclass

import numpy as np

from linreg_gui.engine.analysis import Analysis
from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.figures import counted, figure
from linreg_gui.engine.fitting.fit import Fit
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.solvers.descent import Path, descent_path
from linreg_gui.engine.solvers.problem import Status
from linreg_gui.engine.solvers.stepping import rows_per_step
from linreg_gui.engine.studies.solver.backdrop import Backdrop, accurate_fit, make_backdrop
from linreg_gui.engine.studies.solver.plane import Plane, cost_contours, make_plane
from linreg_gui.engine.summaries.cloud import Span, padded


@dataclass(frozen=True, eq=False)
class Descent:
    backdrop: Backdrop  # Its fit is the least-squares one.
    plane: Plane
    path: Path
    places: Floats  # (k, steps) the path in the plane.
    in_sight: int  # How many of them come before it runs off the plot for good.
    curves: Floats  # (steps, m)
    spans: tuple[Span, ...]  # (k,) of the plane.
    contours: list[Floats]  # Each (2, m), outermost first; with one coefficient, the cost curve.
    verdict: str
    pinned: Path | None


def follow_descent(
    analysis: Analysis,
    names: tuple[str, ...] = (),
    start: Floats | None = None,
    *,
    scaled: bool = False,
) -> Descent:
    """`start` is the coefficients (p,) in the user's units; by default they are all zero."""
    fit, best = analysis.fit, accurate_fit(analysis.fit)
    plane = make_plane(best, names, scaled=scaled)
    first = None if start is None else fit.basis.from_user(start)
    path = descent_path(fit.problem, fit.model, first)
    if not len(path.steps) or path.status == Status.DEGENERATE:
        raise InputError("In these units the cost is too large for a computer's numbers.")
    spans, backdrop = _spans(best, plane, path, scaled), make_backdrop(analysis, best)
    pinned = analysis.comparable and analysis.comparable.fit
    alike = pinned and (pinned.model.solver, pinned.model.log_y) == ("gd", fit.model.log_y)
    places = plane.rows @ path.theta.T
    far = (np.abs(places.T - plane.centre) > 0.75 * np.ptp(spans, axis=1)).any(axis=1)
    far &= path.status == Status.DIVERGED
    return Descent(
        backdrop,
        plane,
        path,
        places,
        int(far.argmax()) + 1 if far.any() else len(far),
        backdrop.curves(path.theta),
        spans,
        _contours(plane, path, spans),
        _verdict(best, path),
        descent_path(pinned.problem, pinned.model) if pinned and alike else None,
    )


def _spans(best: Fit, plane: Plane, path: Path, scaled: bool) -> tuple[Span, ...]:
    """Around the optimum, with room for zero and the path, or the start of one that runs away.

    Any start that can be clicked lies within them already, so choosing one leaves them be.
    """
    gaps = np.hypot.reduce(np.abs(path.theta - best.theta), axis=1)
    size = float(np.hypot.reduce(np.abs(best.theta))) or 1.0
    error = np.sqrt(2 * path.best_cost / len(best.data))
    least = plane.widths * np.clip(4 * error, 0.03 * size, 0.6 * size)
    half = np.maximum(np.abs(plane.centre) * 1.3, least)
    near = path.theta[gaps <= 3 * max(gaps[0], size)]
    reach = np.abs(near @ plane.rows.T - plane.centre).max(axis=0)
    half = np.where(reach > half, 1.1 * reach, half)
    if scaled:
        half[:] = half.max()  # Both have one unit, and the bowl should look as round as it is.
    return tuple(padded((at - by, at + by), 0) for at, by in zip(plane.centre, half, strict=True))


def _contours(plane: Plane, path: Path, spans: tuple[Span, ...]) -> list[Floats]:
    if len(spans) == 1:
        values = np.linspace(*spans[0], 161)
        return [np.array([values, path.best_cost + plane.moves_to(values[:, None])[:, 0] ** 2 / 2])]
    return cost_contours(plane, spans)


def _verdict(best: Fit, path: Path) -> str:
    steps, rate = counted(int(path.steps[-1]), "step"), figure(path.rate)
    is_noisy = rows_per_step(best.model, len(best.data)) < len(best.data)
    limit = "A safely stable rate is about" if is_noisy else "The largest stable rate is"
    limit += f" {figure(path.stable_rate)}."
    if path.status == Status.DIVERGED:
        return f"Diverged: a rate of {rate} overshoots. {limit}"
    if path.status == Status.SOLVED:
        near = " to within the noise" * is_noisy
        return f"Converged{near}: {steps} at a rate of {rate}. {limit}"
    basis, reached = best.basis, path.coefficients[-1]
    wanted = best.coefficients[list(basis.kept)]
    worst = int(
        np.nan_to_num(np.abs(reached - wanted) / (np.abs(wanted) + np.abs(reached))).argmax()
    )
    digits = next(
        (n for n in range(3, 12) if figure(reached[worst], n) != figure(wanted[worst], n)), 12
    )
    term = basis.kept_terms[worst]
    name = "the intercept" if term.predictor is None else f"the coefficient of {term.name}"
    return (
        f"Not converged after {steps}: {name} is at {figure(reached[worst], digits)}, "
        f"and its best value is {figure(wanted[worst], digits)}."
    )
