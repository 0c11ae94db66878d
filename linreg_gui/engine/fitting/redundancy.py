"""Which terms add nothing to the ones before them, and why."""

import numpy as np

from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.dataset import Dataset
from linreg_gui.engine.figures import counted
from linreg_gui.engine.fitting.terms import Term

# Less than this share of a column, left over from those before it, is taken for rounding.
RANK_TOLERANCE = 1e-11


def find_repeats(terms: list[Term], upper: Floats, blur: Floats) -> dict[int, tuple[int, ...]]:
    """For each column that earlier ones span, the positions of those that it is made of.

    `upper` is the R of the scaled columns. `blur` (terms,) is the share of each column that may
    be rounding in the stored x, which can pass for a difference between two predictors.
    """
    lengths = np.linalg.norm(upper, axis=0)
    floor = RANK_TOLERANCE + min(1e-4, 1e3 * blur.max())
    if len(upper) == len(terms) and (np.abs(upper.diagonal()) > floor * lengths).all():
        return {}
    repeats: dict[int, tuple[int, ...]] = {}
    kept: list[int] = []
    exhausted: set[int | None] = set()
    directions = np.zeros((len(upper), len(terms)))  # Orthonormal, one for each kept column.
    recipes = np.zeros((len(terms), len(terms)))  # directions = upper @ recipes
    for index, (term, column) in enumerate(zip(terms, upper.T, strict=True)):
        along = directions.T @ column
        rest = column - directions @ along
        rest -= directions @ (directions.T @ rest)
        length, recipe = np.linalg.norm(rest), recipes @ along
        shares = np.abs(recipe) * lengths
        parts = [i for i in kept if shares[i] > 1e-6 * lengths[index]]
        others = [i for i in parts if terms[i].predictor not in (None, term.predictor)]
        noise = shares[others] @ (blur[others] + blur[index])
        if term.numeric in exhausted:
            repeats[index] = ()
        elif length > RANK_TOLERANCE * lengths[index] + min(noise, 1e-4 * lengths[index]):
            recipe[index] = -1
            directions[:, index], recipes[:, index] = rest / length, -recipe / length
            kept.append(index)
        else:
            repeats[index] = tuple(parts)
            if term.numeric is not None and (not others or len(kept) == len(upper)):
                exhausted.add(term.numeric)
    return repeats


def explain_repeat(data: Dataset, size: int, term: Term, parts: list[Term]) -> str:
    """Why `term`, made of `parts`, is dropped from a basis of `size`: the end of a sentence."""
    assert term.predictor is not None  # The intercept comes first, so it repeats nothing.
    name, values = data.predictors[term.predictor].name, data.x[:, term.predictor]
    if size == len(data) and len(parts) == size:
        return f"{counted(len(data), 'row')} can settle only {counted(len(data), 'coefficient')}"
    if term.level is not None and not (values == term.level).any():
        return "no row that is fitted has that value"
    others = [part.name for part in parts if part.predictor not in (None, term.predictor)]
    if others:
        return f"it repeats {'a combination of ' if len(others) > 1 else ''}{listed(others)}"
    distinct = len(np.unique(values))
    if term.level is not None and distinct > 1:
        return f"no row that is fitted has the baseline value of {name}"
    if distinct == 1 or term.power == 1:
        return f"{name} does not vary, so the data cannot show its effect"
    if distinct <= term.power:
        return f"{name} has only {distinct} distinct values, too few for a higher power"
    return "these rows cannot tell it from the terms before it"


def listed(names: list[str]) -> str:
    if len(names) > 6:
        names = [*names[:5], f"{len(names) - 5} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
