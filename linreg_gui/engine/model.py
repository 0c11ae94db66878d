"""The settings that say what is fitted, and how."""

from dataclasses import dataclass

from linreg_gui.engine.settings import Choice, Number, Switch, declare
from linreg_gui.engine.solvers import SOLVERS
from linreg_gui.engine.solvers.ridge import LARGEST_RIDGE


@dataclass(frozen=True)
class Model:
    intercept: bool = declare(
        True,
        Switch(
            "Intercept (bias term)",
            "A column of ones, which lets the curve miss the origin.",
        ),
    )
    degree: int = declare(
        1,
        Number(
            "Degree",
            "The highest power of x in the model: 1 is a line, 2 a parabola.",
            0,
            15,
            whole=True,
            slider=(0, 15),
        ),
    )
    solver: str = declare(
        "qr",
        Choice(
            "Solver",
            "The method that finds the coefficients.",
            {name: solver.label for name, solver in SOLVERS.items()},
        ),
    )
    log_y: bool = declare(
        False,
        Switch("Fit log y", "Fit the natural logarithm of y, for noise that grows with y."),
    )
    raw_columns: bool = declare(
        False,
        Switch(
            "Raw columns, as in the textbook",
            "Solve on plain powers of x, without centring or scaling, to see what that costs.",
        ),
    )
    likelihood: str = declare(
        "normal",
        Choice(
            "Errors",
            "The distribution that maximum likelihood assumes for the errors.",
            {"normal": "Normal", "laplace": "Laplace (MAE)", "t": "Student-t (robust)"},
        ),
    )
    t_dof: float = declare(
        4.0,
        Number(
            "Tails (df)",
            "The Student-t's degrees of freedom: the fewer, the less an outlier pulls the fit.",
            1,
            1000,
            slider=(1, 100),
            log=True,
        ),
    )
    ridge: float | None = declare(
        None,
        Number(
            "Prior λ",
            "How hard the prior pulls coefficients towards zero; auto maximises the evidence.",
            0,
            LARGEST_RIDGE,
            slider=(1e-3, 1e5),
            log=True,
            unset="auto",
        ),
    )
    descent: str = declare(
        "full",
        Choice(
            "Each step uses",
            "How many rows gradient descent looks at before each step.",
            {"full": "All rows", "mini": "A mini-batch", "stochastic": "One row"},
        ),
    )
    batch_size: int = declare(
        16,
        Number("Batch size", "Rows in a mini-batch.", 1, 100_000, whole=True),
    )
    rate: float | None = declare(
        None,
        Number(
            "Rate",
            "The learning rate: the size of a step, per unit of gradient.",
            1e-300,
            1e6,
            slider=(1e-9, 10),
            log=True,
            unset="auto",
        ),
    )
    steps: int | None = declare(
        None,
        Number(
            "Steps",
            "How many steps gradient descent takes; auto runs until it converges.",
            1,
            1_000_000,
            whole=True,
            slider=(1, 10_000),
            log=True,
            unset="auto",
        ),
    )
    momentum: float = declare(
        0.0,
        Number(
            "Momentum",
            "The share of the previous step that is carried into the next.",
            0,
            0.999,
            slider=(0, 0.99),
        ),
    )
