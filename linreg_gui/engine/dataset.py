"""The numbers that a model is fitted to, and what they stand for."""

import re
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

import numpy as np

from linreg_gui.engine.arrays import Flags, Floats, Ints
from linreg_gui.engine.figures import figure, is_year
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.typed import parse_number

EPOCH = datetime(1970, 1, 1)
_DAY = 86_400.0
# Each unit, its seconds, and how many of them the data must span for it to be used.
_UNITS = (
    ("years", 365.25 * _DAY, 5),
    ("days", _DAY, 3),
    ("hours", 3600.0, 3),
    ("minutes", 60.0, 3),
)


@dataclass(frozen=True)
class Clock:
    """How dates became numbers: so many `unit` since `origin`."""

    origin: float  # Seconds since 1970, with no time zone.
    unit: str  # Plural, such as "days".
    seconds: float  # In one unit.
    dated: bool = True  # False for bare times of day, which are held as times on 1 January 1970.

    def moment(self, value: float) -> datetime:
        """The date of a value, held within the years that a calendar can name."""
        seconds = min(max(self.origin + value * self.seconds, -62e9), 253e9)
        return EPOCH + timedelta(seconds=round(seconds, 3))

    def value(self, moment: datetime) -> float:
        return ((moment - EPOCH).total_seconds() - self.origin) / self.seconds

    def write(self, value: float) -> str:
        moment = self.moment(value)
        text = moment.isoformat(" ", "milliseconds" if moment.microsecond else "seconds")
        if not self.dated and moment.date() == EPOCH.date():
            return text.partition(" ")[2]
        return text.removesuffix(" 00:00:00")

    def read(self, text: str) -> float:
        """The value of a typed date or time. One with a time zone is taken to UTC, as in files."""
        text = text.strip()
        if not self.dated and "-" not in text:
            text = f"{EPOCH.date()} {'0' if text[1:2] == ':' else ''}{text}"
        moment = datetime.fromisoformat(text)
        return self.value(moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment)


def clock_for(times: Floats) -> Clock:
    """A clock that starts at the earliest of `times`, in a unit that suits their span."""
    known = times[np.isfinite(times)]
    first, last = (float(known.min()), float(known.max())) if len(known) else (0.0, 0.0)
    dated = not (first >= 0 and last <= _DAY)
    span = last - first
    if dated and span < 3 * _DAY and not (known % _DAY).any():
        return Clock(first, "days", _DAY)
    fitting = ((unit, seconds) for unit, seconds, least in _UNITS if span >= least * seconds)
    return Clock(first, *next(fitting, ("seconds", 1.0)), dated)


def with_unit(name: str, unit: str) -> str:
    """`Depth (m)`, unless the name already gives its unit."""
    is_given = re.search(rf"(?<![^\W_]){re.escape(unit)}(?![^\W_])", name)
    return f"{name} ({unit})" if unit and not is_given else name


@dataclass(frozen=True)
class Predictor:
    """An x column. A text predictor's values are positions in its sorted `levels`."""

    name: str
    levels: tuple[str, ...] = ()
    clock: Clock | None = None
    unit: str = ""

    @property
    def label(self) -> str:
        """For an axis or a heading."""
        return with_unit(self.name, self.unit)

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
            return self.clock.read(value)
        except (ValueError, OverflowError):
            if not self.clock.dated:
                raise InputError(f"“{value}” is not a time of day. Type it as 14:30.") from None
            raise InputError(
                f"“{value}” is not a date. Type it as 2024-08-01 or 2024-08-01 14:30."
            ) from None

    def write(self, value: float, digits: int = 10) -> str:
        """The value as the user knows it."""
        if self.levels:
            return self.levels[round(value)]
        text = self.clock.write(value) if self.clock else figure(value, digits)
        return text.replace(",", "") if is_year(value) else text


@dataclass(frozen=True, eq=False)
class Dataset:
    """Complete rows only: every value is finite, and every weight is positive."""

    predictors: tuple[Predictor, ...]
    response: str
    x: Floats  # (n, k)
    y: Floats  # (n,), in the user's units even when log y is fitted.
    rows: Ints  # (n,) each row's position in its table, or in the generated sample.
    weights: Floats | None = None  # (n,) inverse variances, up to a factor.
    unit: str = ""  # Of y.

    @property
    def response_label(self) -> str:
        """For an axis or a heading."""
        return with_unit(self.response, self.unit)

    def __len__(self) -> int:
        return len(self.y)

    def take(self, chosen: Ints | Flags) -> "Dataset":
        weights = None if self.weights is None else self.weights[chosen]
        return replace(
            self, x=self.x[chosen], y=self.y[chosen], rows=self.rows[chosen], weights=weights
        )
