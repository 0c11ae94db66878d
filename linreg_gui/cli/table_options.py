"""The options that say how a table is read, one for each choice in the preview."""

import argparse
from typing import Literal

from linreg_gui.storage.tables.options import DATE_ORDERS, DECIMAL_MARKS, SEPARATORS, ReadOptions


def add_table_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(
        "reading a table", "Each is decided from the file if omitted."
    )
    group.add_argument("--sheet", metavar="NAME", help="a workbook's sheet, by name or number")
    group.add_argument(
        "--header-row", type=_header_row, metavar="N", help="the line of column names, or none"
    )
    group.add_argument(
        "--separator", type=_separator, metavar="S", help=f"{', '.join(SEPARATORS)} or a character"
    )
    group.add_argument("--decimal", type=_decimal, metavar="MARK", help="point or comma")
    group.add_argument("--date-order", choices=DATE_ORDERS, help="dmy reads 03/04/2024 as 3 April")
    group.add_argument("--encoding", metavar="NAME", help="such as utf-8, cp1252 or shift-jis")


def table_options(arguments: argparse.Namespace) -> ReadOptions:
    return ReadOptions(
        sheet=arguments.sheet,
        header_row=arguments.header_row,
        separator=arguments.separator,
        decimal=arguments.decimal,
        date_order=arguments.date_order,
        encoding=arguments.encoding,
    )


def _header_row(text: str) -> int | Literal["none"]:
    if text.casefold() in ("none", "0"):
        return "none"
    if not text.isdecimal():
        raise argparse.ArgumentTypeError("give a line number, or none")
    return int(text)


def _separator(text: str) -> str:
    separator = SEPARATORS.get(text.casefold(), text.replace("\\t", "\t"))
    if len(separator) != 1:
        raise argparse.ArgumentTypeError(f"give {', '.join(SEPARATORS)} or one character")
    return separator


def _decimal(text: str) -> str:
    mark = DECIMAL_MARKS.get(text.casefold(), text)
    if mark not in DECIMAL_MARKS.values():
        raise argparse.ArgumentTypeError("give point or comma")
    return mark
