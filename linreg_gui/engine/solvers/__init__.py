"""The table of solvers. Each is written once, for a batch of samples."""

from typing import TYPE_CHECKING

import numpy as np

from linreg_gui.engine.fitting.chunks import chunks
from linreg_gui.engine.solvers.classical import infer_least_squares
from linreg_gui.engine.solvers.descent import infer_descent, solve_descent
from linreg_gui.engine.solvers.mle import infer_mle, solve_mle
from linreg_gui.engine.solvers.normal import solve_normal
from linreg_gui.engine.solvers.problem import Problem, Solution, Solver
from linreg_gui.engine.solvers.qr import solve_qr
from linreg_gui.engine.solvers.ridge import infer_map, solve_map
from linreg_gui.engine.solvers.svd import solve_svd

if TYPE_CHECKING:
    from linreg_gui.engine.model import Model

SOLVERS = {
    "qr": Solver("QR (accurate)", solve_qr, infer_least_squares, ("raw_columns",)),
    "svd": Solver("SVD", solve_svd, infer_least_squares, ("raw_columns",)),
    "normal": Solver("Normal equation", solve_normal, infer_least_squares, ("raw_columns",)),
    "gd": Solver(
        "Gradient descent",
        solve_descent,
        infer_descent,
        ("descent", "batch_size", "rate", "steps", "momentum", "raw_columns"),
        iterates=True,
    ),
    "mle": Solver(
        "Maximum likelihood",
        solve_mle,
        infer_mle,
        ("likelihood", "t_dof"),
        least_squares=lambda model: model.likelihood == "normal",
    ),
    "map": Solver(
        "MAP (ridge)",
        solve_map,
        infer_map,
        ("ridge",),
        least_squares=lambda model: model.ridge == 0,
    ),
}

# Settings that apply only while another has this value.
_NEEDS = {"batch_size": ("descent", "mini"), "t_dof": ("likelihood", "t")}
_MOST_CELLS = 2**22  # Samples times rows times columns in one piece: 32 MB an array.


def solve(problem: Problem, model: "Model") -> Solution:
    solver, (rows, size) = SOLVERS[model.solver], problem.design.columns.shape[-2:]
    most = _MOST_CELLS // max(rows * size, size * size)
    if len(problem) <= max(most, 1):
        return solver.solve(problem, model)
    parts = [solver.solve(problem.take(part), model) for part in chunks(len(problem), most)]
    names = set.intersection(*(set(part.found) for part in parts))
    return Solution(
        np.concatenate([part.theta for part in parts]),
        np.concatenate([part.status for part in parts]),
        {name: np.concatenate([part.found[name] for part in parts]) for name in names},
    )


def settings_in_use(model: "Model") -> tuple[str, ...]:
    """Those of the solver's own settings that have an effect as the others stand."""
    return tuple(
        name
        for name in SOLVERS[model.solver].settings
        if name not in _NEEDS or getattr(model, _NEEDS[name][0]) == _NEEDS[name][1]
    )


def is_slow(model: "Model") -> bool:
    """Whether each fit may take hundreds of steps."""
    return not is_least_squares(model) and "ridge" not in settings_in_use(model)


def is_least_squares(model: "Model") -> bool:
    """Whether the model's answer is the least-squares one, so that its theory applies.

    Gradient descent counts only where it is sure to arrive: full batch, scaled and automatic.
    """
    solver = SOLVERS[model.solver]
    sure = model.descent == "full" and not (model.rate or model.steps or model.raw_columns)
    return solver.least_squares(model) and (sure or not solver.iterates)
