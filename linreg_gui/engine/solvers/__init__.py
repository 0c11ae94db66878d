"""The table of solvers. Each is written once, for a batch of samples."""

from typing import TYPE_CHECKING

from linreg_gui.engine.solvers.normal import solve_normal
from linreg_gui.engine.solvers.problem import Problem, Solution, Solver
from linreg_gui.engine.solvers.qr import solve_qr
from linreg_gui.engine.solvers.svd import solve_svd

if TYPE_CHECKING:
    from linreg_gui.engine.model import Model

SOLVERS = {
    "qr": Solver("QR (accurate)", solve_qr, ("raw_columns",)),
    "svd": Solver("SVD", solve_svd, ("raw_columns",)),
    "normal": Solver("Normal equation", solve_normal, ("raw_columns",)),
}


def solve(problem: Problem, model: "Model") -> Solution:
    return SOLVERS[model.solver].solve(problem, model)


def is_least_squares(model: "Model") -> bool:
    """Whether the model's answer is the least-squares one, so that its theory applies."""
    return model.solver in ("qr", "svd", "normal")
