"""Numbers as people type them into a field or an option."""

import math
import re

from linreg_gui.engine.messages import InputError

_SIGNS = str.maketrans({"−": "-", "–": "-", "\u00a0": " ", "\u202f": " ", "\u2009": " "})
_PLAIN = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?", re.IGNORECASE | re.ASCII)
_ONE_GROUP = re.compile(r"[+-]?[1-9]\d{0,2}[,.]\d{3}", re.ASCII)
_GROUPED = re.compile(r"([+-]?[1-9]\d{0,2}([,. '_])\d{3}(?:\2\d{3})*)((?!\2)[.,]\d*)?", re.ASCII)


def parse_number(text: str, *, whole: bool = False) -> float:
    """Read `1e-3`, `0,5`, `−2` or `1,000,000`, and refuse what could be read two ways.

    In a count (`whole`), `1,000` and `1.000` can only mean a thousand.
    """
    cleaned = text.translate(_SIGNS).strip()
    could_be_decimal = not whole and _ONE_GROUP.fullmatch(cleaned)
    if could_be_decimal and "," in cleaned:
        raise InputError(
            f"“{cleaned}” can be read two ways: type {cleaned.replace(',', '')} "
            f"or {cleaned.replace(',', '.')}."
        )
    grouped = _GROUPED.fullmatch(cleaned)
    if grouped and not could_be_decimal:
        cleaned = grouped[1].replace(grouped[2], "") + (grouped[3] or "")
    cleaned = cleaned.replace(",", ".")
    if not _PLAIN.fullmatch(cleaned):
        raise InputError(f"“{text.strip()[:40]}” is not a number." if cleaned else "Type a number.")
    value = float(cleaned)
    if not math.isfinite(value):
        raise InputError(f"“{text.strip()[:40]}” is too large.")
    return value
