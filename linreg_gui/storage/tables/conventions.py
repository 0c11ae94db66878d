"""Decides the decimal mark and the date order for whole columns, or says what to ask."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta

import numpy as np

from linreg_gui.engine.arrays import Floats, Ints
from linreg_gui.engine.dataset import EPOCH
from linreg_gui.engine.table import Question
from linreg_gui.storage.tables.dates import DAY, calendar_fields, full_year, midnight
from linreg_gui.storage.tables.forms import Bytes, Form

_CLEAR_MAJORITY = 4
_SHORT_YEAR = re.compile(r"\s*\d\d([-/.])\d\d?\1\d\d(?!\d)")


@dataclass(frozen=True)
class Convention:
    """Two rival ways to write a value."""

    option: str
    proofs: dict[str, Form]  # Each choice, and the form that only it can read.
    open_forms: tuple[Form, ...]  # Those that both can read, differently.
    advice: str

    def shown_by(self, census: Ints) -> set[str]:
        """The choices that a column's cells prove, given how many have each form."""
        counts = {choice: int(census[form]) for choice, form in self.proofs.items()}
        most = max(counts.values())
        return {choice for choice, count in counts.items() if count * _CLEAR_MAJORITY > most}

    def agreed(self, censuses: Iterable[Ints]) -> set[str]:
        return set().union(*map(self.shown_by, censuses))

    def ask(self, line: int, cell: str, name: str, problem: str, *choices: str) -> Question:
        message = f"Line {line:,}: “{cell.strip()}” in {name} {problem}. {self.advice}"
        return Question(message, self.option, choices or tuple(self.proofs))


DECIMAL = Convention(
    "decimal",
    {".": Form.POINT, ",": Form.COMMA},
    (Form.POINT_OR_GROUP, Form.COMMA_OR_GROUP),
    "Choose the decimal mark: --decimal point or --decimal comma.",
)
DATE_ORDER = Convention(
    "date_order",
    {"dmy": Form.DAY_FIRST, "mdy": Form.MONTH_FIRST},
    (Form.EITHER_FIRST,),
    "Choose the date order: --date-order dmy, mdy or ymd.",
)


def apply_choice(choice: str, values: Floats, forms: Bytes) -> None:
    """Change `values` in place to what they are under `choice`: NaN for those it cannot read."""
    convention = DECIMAL if choice in DECIMAL.proofs else DATE_ORDER
    for rival, form in convention.proofs.items():
        if rival != choice:
            values[forms == form] = np.nan
    if convention is DECIMAL:
        grouped = forms == (Form.COMMA_OR_GROUP if choice == "." else Form.POINT_OR_GROUP)
        values[grouped] = np.rint(values[grouped] * 1000)
    elif choice != "dmy":
        either = forms == Form.EITHER_FIRST
        values[either] = _swapped(values[either]) if choice == "mdy" else np.nan


def both_readings(value: float, form: int) -> str:
    if form != Form.EITHER_FIRST:
        return f"could be {value:g} or {value * 1000:.0f}"
    days = (EPOCH + timedelta(seconds=s) for s in (value, *_swapped(np.array([value]))))
    return "could be " + " or ".join(f"{day.day} {day:%B}" for day in days)


def may_be_year_first(cell: str, values: Floats, choice: str) -> bool:
    """Whether dates such as 24-03-15 lie closer together when their first number is the year."""
    times = values[np.isfinite(values)]
    if not _SHORT_YEAR.match(cell) or not len(times):
        return False
    year, month, day = calendar_fields(times)
    first, middle = (month, day) if choice == "mdy" else (day, month)
    rival = midnight(full_year(first), middle, year % 100)
    return bool(np.ptp(rival) < np.ptp(times))


def _swapped(seconds: Floats) -> Floats:
    year, month, day = calendar_fields(seconds)
    return midnight(year, day, month) + seconds % DAY
