"""Dates and times as files spell them, read as seconds since 1970."""

import re

import numpy as np

from linreg_gui.engine.arrays import Floats
from linreg_gui.storage.tables.forms import Bytes, Form, Recipe, whole_numbers

DAY = 86_400.0
# English, German, French, Spanish, Italian, Portuguese and Dutch. Three letters are enough.
_MONTHS = (
    "january januar jänner janvier enero gennaio janeiro januari",
    "february februar février febrero febbraio fevereiro februari",
    "march märz mrz mars marzo março maart mrt",
    "april avril abril aprile",
    "may mai mayo maggio maio mei",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august août agosto augustus",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember décembre diciembre dicembre dezembro",
)
_NAME = r"(?P<name>[^\W\d_]{3,10})\.?"
_CLOCK = (
    r"(?P<hour>00?):(?P<minute>00)(?::(?P<second>00)(?:[.,](?P<fraction>0{1,9}))?)?"
    r" ?(?P<half>[ap]\.?m\.?)? ?(?P<zone>z|utc|gmt|(?P<east>[-+])(?P<zh>00):?(?P<zm>00)?)?"
)
_DATES = (
    r"(?P<year>0000)(?P<by>[-/.])(?P<month>00?)(?P=by)(?P<day>00?)",
    r"(?P<year>0000)[年년] ?(?P<month>00?)[月월](?: ?(?P<day>00?)[日일])?",
    r"(?P<first>00?)(?P<by>[-/.]) ?(?P<middle>00?)(?P=by) ?(?P<year>0000|00)",
    rf"(?P<day>00?)(?:st|nd|rd|th|\.)?[-/ ]?{_NAME}[-/, ]*(?P<year>0000|00)",
    rf"{_NAME}[- ](?P<day>00?)(?:st|nd|rd|th)?[-, ]+(?P<year>0000|00)",
    rf"(?P<year>0000)[-/ ]{_NAME}(?:[-/ ](?P<day>00?))?",
    rf"{_NAME}(?:[-/ ](?=0000)|-)(?P<year>0000|00)",
    r"(?P<year>0000)[-/m](?P<month>00)",
    r"(?P<month>00?)[-/](?P<year>0000)",
    r"(?P<year>0000)[- ]?q(?P<quarter>0)",
    r"q(?P<quarter>0)[-/ ](?P<year>0000)",
)
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
# Left to `re` to compile on first use, as most files hold no dates.
_PATTERNS = (
    *(rf"\s*{_WEEKDAY}{date}(?:(?:t|,? +){_CLOCK})?\s*" for date in _DATES),
    rf"\s*{_CLOCK}\s*",
)
# Turns most labels away before the patterns are tried one by one.
_LIKELY = re.compile(
    r"\s*(?:[^\W\d_]{3,10}[-.,/ ]+){0,2}(?:[qQ]0|0{1,4}(?:[-/.: 年년qQmM]|[^\W\d_]{2}))"
    r"|\s*[^\W\d_]{3,10}[-./ ]+00"
)


def date_recipe(shape: str, year_first: bool) -> Recipe | None:
    """How to read the cells of this shape, if they are dates or times of day."""
    if not _LIKELY.match(shape):
        return None
    matches = (re.fullmatch(pattern, shape, re.IGNORECASE) for pattern in _PATTERNS)
    cell = next(filter(None, matches), None)
    if not cell:
        return None
    parts = {name: text for name, text in cell.groupdict().items() if text}
    named_month = _month(parts["name"]) if "name" in parts else 1
    if not named_month:
        return None

    def read(characters: Bytes) -> tuple[Floats, Bytes | Form]:
        def field(name: str, default: float = 0) -> Floats:
            if name not in parts:
                return np.full(len(characters), float(default))
            return whole_numbers(characters[:, slice(*cell.span(name))])

        hour, minute, second = field("hour"), field("minute"), field("second")
        if "half" in parts:
            afternoon = parts["half"][0] in "pP"
            hour = np.where(hour > 12, hour if afternoon else np.nan, hour % 12 + 12 * afternoon)
        clock = np.where(
            (hour * 60 + minute <= 1440) & (minute < 60) & (second <= 60),
            hour * 3600 + minute * 60 + second,
            np.nan,
        )
        clock += field("fraction") / 10 ** len(parts.get("fraction", ""))
        clock -= (field("zh") * 3600 + field("zm") * 60) * (-1 if parts.get("east") == "-" else 1)
        year = field("year", 1970)
        short_year = len(parts.get("year", "")) == 2
        if "first" in parts and short_year and year_first:
            return midnight(full_year(field("first")), field("middle"), year) + clock, Form.TIME
        if short_year:
            year = full_year(year)
        if "first" in parts:
            days, forms = _either_order(field("first"), field("middle"), year)
            return days + clock, forms
        month = field("quarter") * 3 - 2 if "quarter" in parts else field("month", named_month)
        if "day" not in parts:
            # Without a day, 4711-03 is more likely a part number than a month.
            year = np.where((year >= 1600) & (year <= 2200), year, 0)
        return midnight(year, month, field("day", 1)) + clock, Form.TIME

    return Recipe(read, "UTC" if "zone" in parts else "")


def midnight(year: Floats, month: Floats, day: Floats) -> Floats:
    """The start of each date, or NaN where the calendar has no such date."""
    months = ((year - 1970) * 12 + month - 1).astype(np.int64).astype("M8[M]")
    first, following = (
        start.astype("M8[D]").astype(np.int64)
        for start in (months, months + np.timedelta64(1, "M"))
    )
    exists = (year >= 1) & (month >= 1) & (month <= 12) & (day >= 1) & (day <= following - first)
    return np.where(exists, (first + day - 1) * DAY, np.nan)


def calendar_fields(seconds: Floats) -> tuple[Floats, Floats, Floats]:
    """The year, month and day of each finite time."""
    days = (seconds // DAY).astype(np.int64).astype("M8[D]")
    months = days.astype("M8[M]")
    year, month = np.divmod(months.astype(np.int64), 12)
    return year + 1970.0, month + 1.0, (days - months).astype(np.int64) + 1.0


def full_year(two_digits: Floats) -> Floats:
    return two_digits + np.where(two_digits < 50, 2000, 1900)


def _either_order(first: Floats, middle: Floats, year: Floats) -> tuple[Floats, Bytes]:
    day_first, month_first = midnight(year, middle, first), midnight(year, first, middle)
    forms = np.select(
        [np.isnan(day_first), np.isnan(month_first), first == middle],
        [Form.MONTH_FIRST, Form.DAY_FIRST, Form.TIME],
        Form.EITHER_FIRST,
    )
    return np.where(np.isnan(day_first), month_first, day_first), forms.astype(np.uint8)


def _month(name: str) -> int | None:
    start = f" {name.casefold()}"
    found = [number for number, names in enumerate(_MONTHS, 1) if start in f" {names}"]
    return found[0] if len(found) == 1 else None
