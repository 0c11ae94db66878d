"""The numbers that a model is fitted to, and what they stand for."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from linreg_gui.engine.arrays import Flags, Floats, Ints
from linreg_gui.engine.figures import figure
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.typed import parse_number

EPOCH = datetime(1970, 1, 1)


@dataclass(frozen=True)
class Clock:
    """How dates became numbers: so many `unit` since `origin`."""

    origin: float  # Seconds since 1970, with no time zone.
    unit: str  # Plural, such as "days".
    seconds: float  # In one unit.

    def moment(self, value: float) -> datetime:
        """The date of a value, held within the years that a calendar can name."""
        seconds = min(max(self.origin + value * self.seconds, -62e9), 253e9)
        return EPOCH + timedelta(seconds=round(seconds, 3))

    def value(self, moment: datetime) -> float:
        return ((moment - EPOCH).total_seconds() - self.origin) / self.seconds

    def write(self, value: float) -> str:
        moment = self.moment(value)
        text = moment.isoformat(" ", "milliseconds" if moment.microsecond else "seconds")
        return text.removesuffix(" 00:00:00")


@dataclass(frozen=True)
class Predictor:
    """An x column. A text predictor's values are positions in its sorted `levels`."""

    name: str
    levels: tuple[str, ...] = ()
    clock: Clock | None = None

    def read(self, value: float | str) -> float:
        """The number for a typed value: a level's name, a date or a number."""
        if self.levels:
            folded = [level.casefold() for level in self.levels]
            if value in self.levels:
                return self.levels.index(value)
            if str(value).strip().casefold() in folded:
                return folded.index(str(value).strip().casefold())
            known = ", ".join(self.levels[:12])
            raise InputError(f"{self.name} has no value “{value}”. It has: {known}.")
        if not isinstance(value, str):
            return float(value)
        if self.clock is None:
            return parse_number(value)
        try:
            return self.clock.value(datetime.fromisoformat(value.strip()).replace(tzinfo=None))
        except ValueError:
            raise InputError(
                f"“{value}” is not a date. Type it as 2024-08-01 or 2024-08-01 14:30."
            ) from None

    def write(self, value: float, digits: int = 10) -> str:
        """The value as the user knows it."""
        if self.levels:
            return self.levels[round(value)]
        return self.clock.write(value) if self.clock else figure(value, digits)


@dataclass(frozen=True, eq=False)
class Dataset:
    """Complete rows only: every value is finite, and every weight is positive."""

    predictors: tuple[Predictor, ...]
    response: str
    x: Floats  # (n, k)
    y: Floats  # (n,), in the user's units even when log y is fitted.
    rows: Ints  # (n,) each row's position in its table, or in the generated sample.
    weights: Floats | None = None  # (n,) inverse variances, up to a factor.

    def __len__(self) -> int:
        return len(self.y)

    def take(self, chosen: Ints | Flags) -> "Dataset":
        weights = None if self.weights is None else self.weights[chosen]
        return replace(
            self, x=self.x[chosen], y=self.y[chosen], rows=self.rows[chosen], weights=weights
        )
