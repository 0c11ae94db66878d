"""Kinds of setting. One declaration serves a setting's control, its option and its validation."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from linreg_gui.engine.messages import InputError
from linreg_gui.engine.typed import parse_number

Value = TypeVar("Value")


@dataclass(frozen=True)
class Setting:
    label: str
    help: str

    def check(self, value: object) -> object:
        """`value` as the document stores it. Text is read as a user would type it."""
        raise NotImplementedError


@dataclass(frozen=True)
class Number(Setting):
    low: float
    high: float
    whole: bool = False
    slider: tuple[float, float] | None = None
    log: bool = False  # The slider moves by ratios.
    unset: str | None = None  # If given, the value may be None, and this word stands for it.

    def check(self, value: object) -> float | None:
        if self.unset and (value is None or str(value).strip().lower() in ("", self.unset)):
            return None
        if isinstance(value, str):
            value = parse_number(value, whole=self.whole)
        if isinstance(value, bool) or not isinstance(value, int | float):
            raise InputError(f"{self.label} must be a number.")
        if not self.low <= value <= self.high:
            raise InputError(
                f"{self.label} must be from {self.write(self.low)} to {self.write(self.high)}."
            )
        if self.whole and value != int(value):
            raise InputError(f"{self.label} must be a whole number.")
        return int(value) if self.whole else float(value)

    def write(self, value: float | None) -> str:
        """Text that `check` reads back as the same value."""
        if value is None:
            return self.unset or ""
        return f"{int(value):,}" if self.whole else f"{value:.15g}"


@dataclass(frozen=True)
class Choice(Setting):
    choices: Mapping[str, str]  # Stored name -> label.

    def check(self, value: object) -> str:
        if not isinstance(value, str) or value not in self.choices:
            raise InputError(f"{self.label} must be one of: {', '.join(self.choices)}.")
        return value


@dataclass(frozen=True)
class Switch(Setting):
    def check(self, value: object) -> bool:
        if not isinstance(value, bool):
            raise InputError(f"{self.label} must be true or false.")
        return value


@dataclass(frozen=True)
class Parsed(Setting):
    """Anything else: `parse` returns the stored value or raises `InputError`."""

    parse: Callable[[object], object]

    def check(self, value: object) -> object:
        return self.parse(value)


def declare(default: Value, setting: Setting) -> Value:
    """A dataclass field that is a setting."""
    return field(default=default, metadata={"setting": setting})


def check_name(value: object) -> str:
    if not isinstance(value, str):
        raise InputError("A name must be text.")
    return value
