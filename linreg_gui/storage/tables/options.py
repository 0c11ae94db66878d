"""The choices that a user can make about how a file is read."""

from dataclasses import dataclass
from typing import Literal

DateOrder = Literal["dmy", "mdy", "ymd"]
DATE_ORDERS: tuple[DateOrder, ...] = ("dmy", "mdy", "ymd")
# A space stands for any run of spaces and tabs.
SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "pipe": "|", "space": " "}
DECIMAL_MARKS = {"point": ".", "comma": ","}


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
