"""The choices that a user can make about how a file is read."""

from dataclasses import dataclass
from typing import Literal

DateOrder = Literal["dmy", "mdy", "ymd"]
DATE_ORDERS: tuple[DateOrder, ...] = ("dmy", "mdy", "ymd")
# A space stands for any run of spaces and tabs.
SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "pipe": "|", "space": " "}
DECIMAL_MARKS = {"point": ".", "comma": ","}
MEANINGS = {
    "decimal": {".": "Decimal point (1,234.5)", ",": "Decimal comma (1.234,5)"},
    "date_order": {
        "dmy": "Day first (31/12/24)",
        "mdy": "Month first (12/31/24)",
        "ymd": "Year first (24/12/31)",
    },
}
# Those worth offering in a list. Any that Python knows can be named.
ENCODINGS = (
    *("utf-8", "utf-16", "windows-1252", "windows-1250", "windows-1251", "windows-1253"),
    *("windows-1254", "windows-1255", "windows-1256", "cp932", "gb18030", "cp949", "big5"),
    "mac-roman",
)


@dataclass(frozen=True)
class ReadOptions:
    """None leaves a choice to be decided from the file."""

    sheet: str | None = None  # Its name, or its number counted from 1.
    header_row: int | Literal["none"] | None = None  # Its line, counted from 1.
    separator: str | None = None  # One character.
    decimal: str | None = None  # "." or ","
    date_order: DateOrder | None = None
    encoding: str | None = None


AUTOMATIC = ReadOptions()
