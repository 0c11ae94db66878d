"""Collinearity: how far the predictors repeat one another."""

from dataclasses import dataclass

import numpy as np
from scipy.special import fdtrc

from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.figures import figure
from linreg_gui.engine.fitting.chunks import row_chunks
from linreg_gui.engine.fitting.fit import Fit
from linreg_gui.engine.fitting.terms import list_terms, scaled_columns
from linreg_gui.engine.memo import remembered
from linreg_gui.engine.messages import Remedy
from linreg_gui.engine.studies.diagnostics.verdict import Evidence, Verdict, verdict

HIGH_INFLATION = 10
_REPEATS = 1e10


@dataclass(frozen=True, eq=False)
class Overlap:
    """Of the k predictors that vary. Powers are left out: they overlap by design."""

    names: tuple[str, ...]
    correlation: Floats  # (k, k); with a text predictor, the largest that any coding of it gives.
    inflation: Floats  # (k,) variance inflation factors; infinite for an exact repeat.
    p_values: Floats  # (k,) that the other predictors say nothing about this one.


@remembered
def overlap_of(fit: Fit) -> Overlap | None:
    """None unless the model has two predictors that vary."""
    if len({term.predictor for term in fit.basis.terms} - {None}) < 2:
        return None
    owners, products = _products(fit)
    if len(kept := np.unique(owners)) < 2:
        return None
    # Each predictor's own columns are made orthonormal, so that only overlap between them remains.
    whiten = np.zeros_like(products)
    groups = [np.flatnonzero(owners == owner) for owner in kept]
    for group in groups:
        sizes, directions = np.linalg.eigh(products[np.ix_(group, group)])
        scales = np.where(sizes > 1e-10 * sizes[-1], 1 / np.sqrt(np.abs(sizes) + 1e-300), 0)
        whiten[np.ix_(group, group)] = directions * scales
    joint = whiten.T @ products @ whiten
    np.fill_diagonal(joint, 1)
    sizes, directions = np.linalg.eigh(joint)
    inverse = directions / np.maximum(sizes, 1e-15) @ directions.T
    inflation = np.array([np.linalg.eigvalsh(inverse[np.ix_(g, g)])[-1] for g in groups])
    firsts = np.array([group[0] for group in groups], dtype=np.intp)
    correlation = joint[np.ix_(firsts, firsts)]
    for index, group in enumerate(groups):
        if fit.data.predictors[kept[index]].levels:
            sizes = np.array([np.linalg.norm(joint[np.ix_(group, other)], 2) for other in groups])
            correlation[index] = correlation[:, index] = sizes
    others = np.maximum([len(owners) - len(group) for group in groups], 1)
    dof = np.maximum(len(fit.data) - others - 1, 1)
    p_values = fdtrc(others, dof, np.maximum(inflation - 1, 0) * dof / others)
    names = tuple(fit.data.predictors[owner].name for owner in kept)
    inflation = np.where(inflation > _REPEATS, np.inf, np.maximum(inflation, 1))
    return Overlap(names, np.clip(correlation, -1, 1), inflation, p_values)


def _products(fit: Fit) -> tuple[Floats, Floats]:
    """For the c first-degree columns that vary: their predictors (c,) and covariance (c, c)."""
    data, basis = fit.data, fit.basis
    terms = list_terms(data, 1, intercept=True)
    shares = np.broadcast_to(fit.design.shares, len(data))
    sums = np.zeros((len(terms), len(terms)))
    for part in row_chunks(len(data), len(terms)):
        columns = scaled_columns(terms, basis.centre, basis.scale, data.x[part])
        sums += (columns * shares[part]) @ columns.T
    products = sums[1:, 1:] - np.outer(sums[0, 1:], sums[0, 1:]) / sums[0, 0]
    varies = products.diagonal() > 1e-11 * sums[0, 0]
    owners = np.array([term.predictor for term in terms[1:]])
    return owners[varies], products[np.ix_(varies, varies)]


def judge_collinearity(fit: Fit) -> Verdict:
    if (overlap := overlap_of(fit)) is None:
        return verdict("collinearity", "fine", "There is no second predictor to overlap with.")
    worst = int(np.argmax(overlap.inflation))
    name, inflation = overlap.names[worst], overlap.inflation[worst]
    evidence = Evidence(overlap.p_values[worst] * len(overlap.names), 1 - 1 / inflation)
    size = f"variance inflation {figure(inflation, 2)}"
    if inflation <= HIGH_INFLATION:
        sentence = f"Each predictor says something of its own ({size} at most)."
        return verdict("collinearity", "fine", sentence)
    if not evidence.is_real:
        sentence = "With so few rows, any predictors would seem to overlap."
        return verdict("collinearity", "untested", sentence)
    if np.isinf(inflation):
        name = overlap.names[np.flatnonzero(np.isinf(overlap.inflation))[-1]]
        sentence = (
            f"{name} repeats other predictors exactly, so their effects cannot be told apart."
        )
        return verdict("collinearity", "doubtful", sentence, evidence)
    sentence = f"{name} nearly repeats other predictors ({size}), so its coefficient is shaky."
    remedy = Remedy("Use a prior", {"solver": "map", "ridge": None})
    return verdict(
        "collinearity",
        "doubtful",
        sentence,
        evidence,
        None if fit.model.solver == "map" else remedy,
    )
