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
from linreg_gui.storage.tables.options import DECIMAL_MARKS, MEANINGS

_CLEAR_MAJORITY = 4
_SHORT_YEAR = re.compile(r"\s*\d\d([-/.])\d\d?\1\d\d(?!\d)")


@dataclass(frozen=True)
class Convention:
    """Two rival ways to write a value."""

    option: str
    proofs: dict[str, Form]  # Each choice, and the form that only it can read.
    open_forms: tuple[Form, ...]  # Those that both can read, differently.
    subject: str

    def shown_by(self, census: Ints) -> set[str]:
        """The choices that a column's cells prove, given how many have each form."""
        counts = {choice: int(census[form]) for choice, form in self.proofs.items()}
        most = max(counts.values())
        return {choice for choice, count in counts.items() if count * _CLEAR_MAJORITY > most}

    def agreed(self, censuses: Iterable[Ints]) -> set[str]:
        return set().union(*map(self.shown_by, censuses))

    def ask(
        self, line: int, cell: str, name: str, problem: str, meanings: dict[str, str]
    ) -> Question:
        words = {mark: word for word, mark in DECIMAL_MARKS.items()}
        flags = (f"--{self.option.replace('_', '-')} {words.get(c, c)}" for c in meanings)
        cause = f"Line {line:,}: “{cell.strip()}” in {name} {problem}."
        advice = f"Choose the {self.subject}: {' or '.join(flags)}."
        return Question(cause, advice, self.option, meanings)

    def in_general(self, *choices: str) -> dict[str, str]:
        return {choice: MEANINGS[self.option][choice] for choice in choices}


DECIMAL = Convention(
    "decimal",
    {".": Form.POINT, ",": Form.COMMA},
    (Form.POINT_OR_GROUP, Form.COMMA_OR_GROUP),
    "decimal mark",
)
DATE_ORDER = Convention(
    "date_order",
    {"dmy": Form.DAY_FIRST, "mdy": Form.MONTH_FIRST},
    (Form.EITHER_FIRST,),
    "date order",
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


def readings(cell: str, value: float, form: int) -> dict[str, tuple[str, str]]:
    """By choice: what a cell of an open form would be, and why."""
    if form != Form.EITHER_FIRST:
        name = "comma" if form == Form.COMMA_OR_GROUP else "point"
        other = "." if name == "comma" else ","
        return {
            DECIMAL_MARKS[name]: (f"{value:g}", f"the {name} marks decimals"),
            other: (f"{value * 1000:.0f}", f"the {name} marks thousands"),
        }
    day = EPOCH + timedelta(seconds=value)
    swapped = EPOCH + timedelta(seconds=_swapped(np.array([value]))[0])
    found = {
        "dmy": (f"{day.day} {day:%B}", "day first"),
        "mdy": (f"{swapped.day} {swapped:%B}", "month first"),
    }
    if _SHORT_YEAR.match(cell) and 1 <= day.year % 100 <= 31:
        found["ymd"] = f"{day.year % 100} {day:%B} {2000 + day.day}", "year first"
    return found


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
