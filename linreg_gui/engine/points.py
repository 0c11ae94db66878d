"""Places to predict at, as the user gives them and as the engine needs them."""

import math
import re
from collections.abc import Mapping

import numpy as np

from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.dataset import Predictor
from linreg_gui.engine.messages import InputError

# (predictor's name, value) pairs. The name "" stands for the first predictor, and predictors
# that are left out are held at a typical value.
Point = tuple[tuple[str, float | str], ...]

MOST_POINTS = 5000  # Reading a longer list would stall the window.


def check_point(value: object) -> Point:
    """From a bare value, a mapping or pairs."""
    if isinstance(value, int | float | str):
        value = {"": value}
    pairs = list(value.items()) if isinstance(value, Mapping) else value
    if not isinstance(pairs, list | tuple) or not all(_is_pair(pair) for pair in pairs):
        raise InputError("A place to predict at needs a finite value for each name.")
    return tuple((name, given) for name, given in pairs)


def check_points(value: object) -> tuple[Point, ...]:
    if not isinstance(value, list | tuple) or len(value) > MOST_POINTS:
        raise InputError(f"Give a list of at most {MOST_POINTS:,} places to predict at.")
    return tuple(check_point(point) for point in value)


def _is_pair(pair: object) -> bool:
    match pair:
        case (str(), str()):
            return True
        case (str(), int() | float() as number):
            return abs(number) < 1e300 and math.isfinite(number)
    return False


def read_point(text: str, predictors: tuple[Predictor, ...]) -> Point:
    """`5`, `2024-08-01` or `wt=3,hp=150`, checked against the predictors."""
    names = {predictor.name.strip().casefold(): predictor for predictor in predictors}
    known = ", ".join(predictor.name for predictor in predictors)
    if "=" not in text:
        if len(predictors) > 1:
            raise InputError(f"Say which predictor “{text}” is for, as NAME=VALUE: {known}.")
        return (_entry(predictors[0], text),)
    if len(predictors) == 1:
        names.setdefault("x", predictors[0])
    # A comma starts a new pair only before a known name: values and names may hold commas too.
    starts = "|".join(re.escape(name) for name in sorted(names, key=len, reverse=True))
    parts = re.split(rf"(?:^|[,;])\s*({starts})\s*=", text, flags=re.IGNORECASE)
    if parts[0].strip() or any("=" in part for part in parts[2::2]):
        raise InputError(f"“{text}” names something that is not a predictor. They are: {known}.")
    pairs = zip(parts[1::2], parts[2::2], strict=True)
    return tuple(_entry(names[name.casefold()], value.strip()) for name, value in pairs)


def read_points(text: str, predictors: tuple[Predictor, ...]) -> tuple[Point, ...]:
    """A typed list, or cells copied from a spreadsheet, with or without their headings."""
    names = [predictor.name.strip().casefold() for predictor in predictors]
    is_plain = len(predictors) == 1 and not predictors[0].levels
    # A comma that a space follows is no decimal or thousands mark.
    between = r"[;\r\n\t]|,\s" if is_plain else r"[;\r\n]"
    items = [item.strip() for item in re.split(between, text) if item.strip()]
    if items and [cell.strip().casefold() for cell in items[0].split("\t")] == names:
        del items[0]
    if len(items) > MOST_POINTS:
        raise InputError(f"The list has more than {MOST_POINTS:,} places.")
    points = []
    for item in items:
        cells = item.split("\t")
        if len(cells) == len(predictors) and "=" not in item:
            points.append(tuple(map(_entry, predictors, cells)))
        else:
            points.append(read_point(item, predictors))
    return tuple(points)


def _entry(predictor: Predictor, text: str) -> tuple[str, float | str]:
    return predictor.name, stored_value(predictor, predictor.read(text))


def stored_value(predictor: Predictor, value: float) -> float | str:
    """Levels and dates are kept as text, which stays true when rows are edited or excluded."""
    return predictor.write(value) if predictor.levels or predictor.clock else value


def snapped(predictor: Predictor, value: float, span: float) -> float:
    """The nearest level, or the nearest whole day, hour, minute or second that suits the `span`."""
    if predictor.levels:
        return min(max(round(value), 0), len(predictor.levels) - 1)
    if (clock := predictor.clock) is not None:
        for step in (86_400, 3600, 60, 1):
            if span * clock.seconds >= 20 * step:
                seconds = round((clock.origin + value * clock.seconds) / step) * step
                return (seconds - clock.origin) / clock.seconds
    return value


def moved(point: Point, predictor: Predictor, value: float) -> Point:
    return tuple({**dict(point), predictor.name: stored_value(predictor, value)}.items())


def locate(point: Point, predictors: tuple[Predictor, ...], typical: Floats) -> Floats:
    """(k,). Values that no longer suit the predictors, after a change of columns, are ignored."""
    given, x = dict(point), typical.copy()
    for index, predictor in enumerate(predictors):
        value = given.get(predictor.name, None if index else given.get(""))
        if value is not None:
            try:
                x[index] = predictor.read(value)
            except InputError:
                continue
    return x


def describe(x: Floats, predictors: tuple[Predictor, ...], *, without: int | None = None) -> str:
    """`wt = 3, hp = 150`."""
    return ", ".join(
        f"{predictor.name} = {predictor.write(x[index])}"
        for index, predictor in enumerate(predictors)
        if index != without
    )


def sweep(x: Floats, index: int, values: Floats, predictor: Predictor) -> Floats:
    """(m, k): `x` with one predictor running through `values`."""
    rows = np.tile(x, (len(values), 1))
    last_level = len(predictor.levels) - 1
    rows[:, index] = np.clip(np.round(values), 0, last_level) if predictor.levels else values
    return rows
