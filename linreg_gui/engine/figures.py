"""Numbers written for people."""

import math

DASH = "—"
_SUPERSCRIPTS = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")


def superscript(power: int) -> str:
    return str(power).translate(_SUPERSCRIPTS)


def figure(value: float, digits: int = 4) -> str:
    """`value` to so many significant digits, without trailing zeros; a dash if undefined."""
    if not math.isfinite(value):
        return DASH
    if value == 0:
        return "0"
    lead = _leading_place(value)
    mantissa, e, exponent = _write(
        value, min(lead - digits + 1, 0 if lead < 9 else lead)
    ).partition("e")
    return (mantissa.rstrip("0").rstrip(".") if "." in mantissa else mantissa) + e + exponent


def figure_within(value: float, error: float) -> str:
    """`value` down to the first digit that `error` makes uncertain, and no further."""
    if not (math.isfinite(value) and math.isfinite(error) and error > 0):
        return figure(value, 6)
    return _write(value, max(_leading_place(error), _leading_place(value or error) - 14))


def percent(share: float) -> str:
    """A share as a percentage, never rounded to a false 0% or 100%."""
    if not math.isfinite(share):
        return DASH
    if 0 < share < 0.001 or 0.999 < share < 1:
        return "under 0.1%" if share < 0.5 else "over 99.9%"
    return f"{share:.1%}" if 0 < min(share, 1 - share) < 0.02 else f"{share:.0%}"


def chance(share: float, runs: int = 0) -> str:
    """A share of so many `runs`, or 0 if it is exact. What no run did may still happen."""
    if not runs or share not in (0, 1):
        return percent(share)
    # Anything likelier would, 19 times in 20, have happened at least once.
    most = max(math.ceil(1000 * (1 - 0.05 ** (1 / runs))), 1) / 1000
    return f"over {percent(1 - most)}" if share else f"under {percent(most)}"


def p_value(value: float) -> str:
    return "< 0.0001" if value < 1e-4 else figure(value, 2)


def is_year(value: float) -> bool:
    """Whether it may be one, and so is better written without a thousands mark."""
    return 1500 < value < 2400


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _leading_place(value: float) -> int:
    return math.floor(math.log10(abs(value)))


def _write(value: float, last_place: int) -> str:
    rounded = round(float(value), -last_place) + 0.0  # Adding zero turns −0 into 0.
    lead = _leading_place(rounded) if rounded else last_place
    if -5 < lead < 9 or (lead >= 9 and last_place <= 0 and lead < 16):
        text = f"{rounded:,.{max(0, -last_place)}f}"
    elif rounded == 0:
        text = "0"
    else:
        mantissa, exponent = f"{rounded:.{max(0, lead - last_place)}e}".split("e")
        text = f"{mantissa}e{int(exponent)}"
    return text.replace("-", "−")


def round_step(least: float) -> float:
    """The smallest of 1, 2 or 5 times a power of ten that is at least `least`."""
    power = _leading_place(least)
    return next(step for lead in (1, 2, 5, 10) if (step := float(f"{lead}e{power}")) >= least)
