"""Everything that the user has chosen, as one frozen value."""

from dataclasses import dataclass, field, fields, replace
from typing import Any

from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.generation.recipe import Recipe
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.model import Model
from linreg_gui.engine.points import Point, check_point, check_points
from linreg_gui.engine.settings import Choice, Number, Parsed, Setting, Switch, check_name, declare
from linreg_gui.engine.table import Table

MOST_RUNS = 10_000_000
MOST_SEED = 2**32 - 1
METHODS = {
    "repeat": "Repeat experiment",
    "pairs": "Pairs bootstrap",
    "residual": "Residual bootstrap",
    "wild": "Wild bootstrap",
    "parametric": "Parametric",
    "posterior": "Posterior draws",
}


def _check_names(value: object) -> tuple[str, ...]:
    if not isinstance(value, list | tuple):
        raise InputError("The x columns must be a list of names.")
    return tuple(check_name(name) for name in value)


def _check_optional_name(value: object) -> str | None:
    return None if value is None else check_name(value)


def _check_rows(value: object) -> frozenset[int]:
    if not isinstance(value, list | tuple | set | frozenset) or set(map(type, value)) - {int}:
        raise InputError("Excluded rows must be a list of row numbers.")
    return frozenset(value)


@dataclass(frozen=True)
class Columns:
    source: str = declare(
        "generated",
        Choice(
            "Source",
            "Where the data comes from: a known truth, or your own table.",
            {"generated": "Generated", "table": "Table"},
        ),
    )
    x: tuple[str, ...] = declare((), Parsed("x", "The columns to predict from.", _check_names))
    y: str = declare("", Parsed("y", "The column to predict.", check_name))
    weights: str | None = declare(
        None,
        Parsed(
            "Weights",
            "A column of inverse variances: a row with weight 2 counts as twice as precise.",
            _check_optional_name,
        ),
    )
    excluded: frozenset[int] = declare(
        frozenset(), Parsed("Excluded rows", "Rows that are kept out of the fit.", _check_rows)
    )


@dataclass(frozen=True)
class Sampling:
    seed: int = declare(
        9,
        Number("Seed", "The same seed always gives the same random draws.", 0, MOST_SEED, True),
    )
    split: bool = declare(
        False,
        Switch("Hold out a test set", "Fit on some rows, and measure the error on the others."),
    )
    test_share: float = declare(
        20.0, Number("Test %", "The share of rows that is held out.", 1, 90, slider=(5, 50))
    )


@dataclass(frozen=True)
class Uncertainty:
    method: str = declare(
        "repeat",
        Choice(
            "Method",
            "How each run gets its sample: afresh from the truth, or from the one sample in hand.",
            METHODS,
        ),
    )
    runs: int = declare(
        1000,
        Number(
            "Runs",
            "How many samples are drawn and fitted. More runs sharpen the picture, not the fit.",
            1,
            MOST_RUNS,
            whole=True,
            slider=(1, MOST_RUNS),
            log=True,
        ),
    )
    interval: str = declare(
        "auto",
        Choice(
            "Interval",
            "Classical assumes normal, even noise; adaptive does not; auto asks the residuals.",
            {"auto": "Auto", "classical": "Classical", "adaptive": "Adaptive"},
        ),
    )


@dataclass(frozen=True)
class Question:
    """What is asked of the results. Changing any of it leaves the fit and the runs as they are."""

    cursor: Point = declare((), Parsed("Predict at", "Where to predict.", check_point))
    listed: tuple[Point, ...] = declare(
        (), Parsed("Also predict at", "Further places to predict at.", check_points)
    )
    along: str = declare(
        "", Parsed("Plot along", "The predictor on the plot's x axis.", check_name)
    )
    level: float = declare(
        80.0,
        Number(
            "Range %",
            "The share of outcomes between the low and the high case: 80 gives P10 to P90.",
            1,
            99.9,
            slider=(50, 99),
        ),
    )
    threshold: float | None = declare(
        None,
        Number(
            "Threshold",
            "A value of y, to see the chance that it is exceeded.",
            -1e300,
            1e300,
            unset="none",
        ),
    )
    reserves: bool = declare(
        False,
        Switch(
            "P90 is the low case (reserves)",
            "Label each case by the chance of exceeding it, as in oil and gas reserves.",
        ),
    )
    overlay: bool = declare(
        False,
        Switch(
            "Overlay this sample's estimate",
            "Draw what the one sample on screen says over what repeating the experiment shows.",
        ),
    )

    solver_page: str = declare(
        "work",
        Choice(
            "Show",
            "What the Solver view shows.",
            {"work": "At work", "hand": "Fit by hand", "compare": "All solvers"},
        ),
    )
    pace: float = declare(
        3.0,
        Number("Pace", "Samples a second, while animating.", 0.2, 60, slider=(0.5, 30), log=True),
    )

    @property
    def shares(self) -> tuple[float, float, float]:
        """The chance of falling below the low, base and high case."""
        return (100 - self.level) / 200, 0.5, (100 + self.level) / 200

    @property
    def labels(self) -> tuple[str, ...]:
        """("P10", "P50", "P90") for the low, base and high case."""
        shares = self.shares[::-1] if self.reserves else self.shares
        return tuple(f"P{100 * share:.6g}" for share in shares)

    @property
    def headings(self) -> tuple[str, ...]:
        """("P10 low", "P50 base", "P90 high"), which no convention can mislead about."""
        return tuple(map("{} {}".format, self.labels, ("low", "base", "high")))


@dataclass(frozen=True, eq=False)
class SavedSample:
    """A project's generated sample, which outlives any change in numpy's random streams."""

    recipe: Recipe
    seed: int
    x: Floats
    y: Floats


@dataclass(frozen=True)
class Document:
    recipe: Recipe = field(default_factory=Recipe)
    columns: Columns = field(default_factory=Columns)
    sampling: Sampling = field(default_factory=Sampling)
    model: Model = field(default_factory=Model)
    uncertainty: Uncertainty = field(default_factory=Uncertainty)
    question: Question = field(default_factory=Question)
    table: Table | None = None  # Kept while the source is generated, so that nothing is lost.
    saved_sample: SavedSample | None = None
    pinned: "Document | None" = None

    @property
    def is_generated(self) -> bool:
        return self.table is None or self.columns.source == "generated"

    @property
    def method(self) -> str:
        """The simulation method in effect: a table has no truth to repeat."""
        method = self.uncertainty.method
        return "pairs" if method == "repeat" and not self.is_generated else method

    def get(self, name: str) -> Any:
        return getattr(getattr(self, _GROUP_OF[name]), name)

    def edit(self, /, **changes: object) -> "Document":
        """A copy with settings changed by name. Raises `InputError` for a bad name or value."""
        groups: dict[str, dict[str, object]] = {}
        for name, value in changes.items():
            if name not in SETTINGS:
                raise InputError(f"There is no setting called “{name}”.")
            groups.setdefault(_GROUP_OF[name], {})[name] = SETTINGS[name].check(value)
        return replace(self, **{g: replace(getattr(self, g), **new) for g, new in groups.items()})


_GROUPS = {
    "recipe": Recipe,
    "columns": Columns,
    "sampling": Sampling,
    "model": Model,
    "uncertainty": Uncertainty,
    "question": Question,
}
_GROUP_OF = {each.name: group for group, kind in _GROUPS.items() for each in fields(kind)}
SETTINGS: dict[str, Setting] = {
    each.name: each.metadata["setting"] for kind in _GROUPS.values() for each in fields(kind)
}
