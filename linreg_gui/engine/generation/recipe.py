"""The settings that describe generated data."""

from dataclasses import dataclass

from linreg_gui.engine.generation.noise import NOISE_SHAPES
from linreg_gui.engine.generation.polynomial import MOST_PREDICTORS
from linreg_gui.engine.generation.truth import check_truth
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.settings import Choice, Number, Parsed, check_name, declare


@dataclass(frozen=True)
class Recipe:
    truth: str = declare(
        "4 + 3x",
        Parsed(
            "True curve",
            "The curve that the data comes from: type a polynomial, or pick a shape.",
            check_truth,
        ),
    )
    points: int = declare(
        50,
        Number(
            "Points",
            "How many points each sample has.",
            2,
            1_000_000,
            whole=True,
            slider=(2, 2000),
            log=True,
        ),
    )
    x_from: float = declare(0.0, Number("x from", "Where the x values start.", -1e15, 1e15))
    x_to: float = declare(4.0, Number("x to", "Where the x values end.", -1e15, 1e15))
    spacing: str = declare(
        "even",
        Choice(
            "x values",
            "Where the x values lie, and whether each run draws them afresh.",
            {"even": "Evenly spaced", "random": "Random, fixed", "redrawn": "Random each run"},
        ),
    )
    noise: float = declare(
        20.0,
        Number(
            "Noise SD",
            "The standard deviation of the noise that is added to the true curve.",
            0,
            1e15,
            slider=(0, 50),
        ),
    )
    noise_shape: str = declare(
        "normal",
        Choice(
            "Noise shape",
            "The distribution of the noise; every shape has the same SD.",
            {name: shape.label for name, shape in NOISE_SHAPES.items()},
        ),
    )
    growth: float = declare(
        1.0,
        Number(
            "Spread grows",
            "How many times wider the noise is at the right end than at the left; 1 is even.",
            0.01,
            100,
            slider=(0.1, 10),
            log=True,
        ),
    )
    outliers: float = declare(
        0.0,
        Number(
            "Outliers %",
            "The chance that a point is thrown 6 to 10 noise SDs up or down.",
            0,
            50,
            slider=(0, 25),
        ),
    )
    predictors: int = declare(
        1,
        Number(
            "Predictors",
            "How many x columns there are; the true curve calls them x1, x2 and so on.",
            1,
            MOST_PREDICTORS,
            whole=True,
            slider=(1, MOST_PREDICTORS),
        ),
    )
    correlation: float = declare(
        0.0,
        Number(
            "Correlation",
            "How closely each further predictor follows x1.",
            -1,
            1,
            slider=(-1, 1),
        ),
    )
    x_name: str = declare("x", Parsed("x name", "What the x axis is called.", check_name))
    y_name: str = declare("y", Parsed("y name", "What the y axis is called.", check_name))

    def __post_init__(self) -> None:
        if self.x_to <= self.x_from:
            raise InputError("The x range must end above where it starts.")
        if self.x_to - self.x_from < max(1e-100, 1e-12 * abs(self.x_to)):
            raise InputError("The x range is too narrow to tell its points apart.")
