"""From a table and the chosen columns to a dataset, with every row accounted for."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import overload

import numpy as np

from linreg_gui.engine.arrays import Flags, Floats, Ints
from linreg_gui.engine.dataset import Clock, Dataset, Predictor, clock_for
from linreg_gui.engine.figures import counted, figure
from linreg_gui.engine.messages import InputError, Notice
from linreg_gui.engine.table import Ambiguous, Column, Table

MAX_LEVELS = 100
_IDENTIFIER = re.compile(
    r"(?i:#|(?:row|obs|observation|index|idx|no|nr|number|rownames|unnamed: 0)\.?|id\W.*"
    r"|(?:.*[\W_])?(?:id|code|zip|postcode)|(?:row|case|serial|sample|order)[ _](?:no\.?|number))"
    r"|.*[a-z]I[Dd]"
)
_YEAR = re.compile(r"year|jahr|année|año", re.IGNORECASE)
_SAMPLED_ROWS = 10_000


class SkippedRows(Sequence[tuple[int, str]]):
    """(line, reason) in order of line. A reason is worded only when it is looked at."""

    def __init__(self, table: Table, rows: Ints, reason: Callable[[int], str]) -> None:
        self._left_out, self._rows, self._reason = table.left_out, rows, reason
        left_out = np.array([line for line, _ in table.left_out], np.intp)
        self._lines = np.concatenate([table.lines[rows], left_out])
        self._order = np.argsort(self._lines, kind="stable")

    def __len__(self) -> int:
        return len(self._order)

    @overload
    def __getitem__(self, index: int) -> tuple[int, str]: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[tuple[int, str], ...]: ...
    def __getitem__(self, index: int | slice) -> tuple[int, str] | tuple[tuple[int, str], ...]:
        if isinstance(index, slice):
            return tuple(self[place] for place in range(len(self))[index])
        place = int(self._order[index])
        if place >= len(self._rows):
            return self._left_out[place - len(self._rows)]
        return int(self._lines[place]), self._reason(int(self._rows[place]))


@dataclass(frozen=True, eq=False)
class Selection:
    data: Dataset
    skipped: Sequence[tuple[int, str]]  # (line, reason), open rows too, but not excluded ones.
    open_rows: Ints  # (m,) rows that have x but no y, and so are predicted.
    open_x: Floats  # (m, k)
    notices: tuple[Notice, ...]


def find_column(table: Table, name: str) -> Column:
    """The column of this name, or failing that of this name in any case and spacing."""
    for key in (str, _folded, lambda text: re.sub(r"[\s_]", "", _folded(text))):
        wanted = key(name)
        found = [column for column in table.columns if key(column.name) == wanted]
        if len(found) == 1:
            return found[0]
        if found:
            raise InputError(f"“{name}” could be any of {_names(found)}. Type one exactly.")
    raise InputError(f"There is no column “{name}”. The columns are: {_names(table.columns)}.")


def suggest_columns(table: Table) -> tuple[tuple[str, ...], str]:
    """A sensible x and y for a table just opened: the last measurement against the first."""
    usable = [c for c in table.columns if c.question or np.isfinite(c.values).any()]
    numbers = [column for column in usable if column.kind == "number"]
    if not numbers:
        raise InputError(f"No column holds numbers. The columns are: {_names(table.columns)}.")
    y = min(
        reversed(numbers),
        key=lambda c: (_folded(c.name) != "y", _dullness(c), bool(_YEAR.fullmatch(c.name))),
    )
    others = [c for c in usable if c is not y and len(c.levels) <= MAX_LEVELS]
    if not others:
        raise InputError(f"A regression needs two columns, and only “{y.name}” can be used.")
    ranks = {c: (_folded(c.name) != "x", _dullness(c)) for c in others}
    best = min(ranks.values())
    candidates = [column for column in others if ranks[column] == best]
    date, measurement = (
        next((c for c in candidates if c.kind == kind), None) for kind in ("time", "number")
    )
    if date and measurement and _outshines(measurement, date, y):
        return (measurement.name,), y.name
    return ((date or candidates[0]).name,), y.name


def select(
    table: Table, x: tuple[str, ...], y: str, weights: str | None, excluded: frozenset[int]
) -> Selection:
    """The complete rows of these columns, without the row positions in `excluded`."""
    inputs = list(dict.fromkeys(find_column(table, name) for name in x))
    response = find_column(table, y)
    weight = None if weights is None else find_column(table, weights)
    _check_roles(inputs, response, weight)

    included = np.ones(len(table), np.bool_)
    included[np.fromiter((row for row in excluded if 0 <= row < len(table)), np.intp)] = False
    has_x = included.copy()
    for column in inputs:
        has_x &= np.isfinite(column.values)
    has_y = np.isfinite(response.values)
    used = has_x & has_y
    if weight is not None:
        used &= np.isfinite(weight.values) & (weight.values > 0)
    rows, open_rows = np.flatnonzero(used), np.flatnonzero(has_x & ~has_y)
    skipped = SkippedRows(
        table,
        np.flatnonzero(included & ~used),
        lambda row: "; ".join(_faults(row, [*inputs, response], weight)),
    )
    if not len(rows):
        cause = "Line {:,}: {}.".format(*skipped[0]) if skipped else "Every row is excluded."
        raise InputError(f"No row can be used. {cause}")

    coded = [_predictor(column, rows) for column in inputs]
    predictors = tuple(predictor for predictor, _ in coded)
    used_x, open_x = (
        np.column_stack([values[chosen] for _, values in coded]) for chosen in (rows, open_rows)
    )
    predictable = np.isfinite(open_x).all(axis=1)
    used_weights = None if weight is None else weight.values[rows]
    data = Dataset(
        predictors, response.name, used_x, response.values[rows], rows, used_weights, response.unit
    )
    notices = [
        _clock_notice(column, predictor.clock)
        for column, predictor in zip(inputs, predictors, strict=True)
        if predictor.clock
    ]
    if skipped:
        notices.insert(0, _skipped_notice(skipped, int(predictable.sum()), response.name))
    return Selection(data, skipped, open_rows[predictable], open_x[predictable], tuple(notices))


def _check_roles(inputs: list[Column], response: Column, weight: Column | None) -> None:
    if not inputs:
        raise InputError("Choose at least one column for x.")
    if response in inputs:
        raise InputError(f"“{response.name}” cannot be both x and y.")
    for column, role in (response, "y"), (weight, "the weights"):
        if column is not None and column.kind != "number":
            holds = (
                f"text, such as “{column.levels[0][:40]}”" if column.levels else "dates or times"
            )
            raise InputError(f"“{column.name}” holds {holds}, and {role} must be numbers.")
    for column in (*inputs, response, weight):
        if column is not None and column.question:
            raise Ambiguous(column.question)


def _predictor(column: Column, rows: Ints) -> tuple[Predictor, Floats]:
    """The predictor, and its value in each row of the table. Only `rows` give it levels."""
    if column.kind == "number":
        return Predictor(column.name, unit=column.unit), column.values
    if column.kind == "time":
        clock = column.clock or clock_for(column.values)
        return Predictor(column.name, clock=clock), (column.values - clock.origin) / clock.seconds
    codes = np.where(np.isfinite(column.values), column.values, -1).astype(np.intp)
    present = np.flatnonzero(np.bincount(codes[rows]))
    if len(present) > MAX_LEVELS:
        raise InputError(
            f"“{column.name}” is text with {len(present):,} different values, such as "
            f"“{column.levels[present[0]][:40]}”. A text predictor can have up to {MAX_LEVELS}."
        )
    levels = tuple(column.levels[code] for code in present)
    if len(levels) == 1:
        raise InputError(
            f"“{column.name}” is “{levels[0][:40]}” in every row, so it has no effect."
        )
    renumbered = np.full(len(column.levels) + 1, np.nan)  # The last place serves the gaps.
    renumbered[present] = np.arange(len(present))
    return Predictor(column.name, levels), renumbered[codes]


def _faults(row: int, columns: list[Column], weight: Column | None) -> Iterator[str]:
    for column in dict.fromkeys(columns if weight is None else [*columns, weight]):
        value, cell = float(column.values[row]), column.unreadable.get(row)
        if np.isfinite(value):
            if column is weight and value <= 0:
                yield f"{column.name} is {figure(value)}, and a weight must be positive"
        elif cell is None:
            yield f"{column.name} is empty"
        else:
            wanted = {"number": "number", "time": "date", "text": "label"}[column.kind]
            like = " like the others" if re.match(r"[^#]*\d", cell) else ""
            yield f"{column.name} is “{cell[:40]}”, not a {wanted}{like}"


def _skipped_notice(skipped: SkippedRows, predicted: int, response: str) -> Notice:
    listed = ", ".join(f"line {line:,} ({reason})" for line, reason in skipped[:3])
    more = f", and {len(skipped) - 3:,} more" if len(skipped) > 3 else ""
    message = f"Skipped {counted(len(skipped), 'row')}: {listed}{more}."
    if predicted:
        message += f" {response} is predicted for {counted(predicted, 'row')} without it."
    return Notice("rows-skipped", message)


def _clock_notice(column: Column, clock: Clock) -> Notice:
    origin = f"{clock.write(0)} {column.unit}".strip()
    unit = "years of 365.25 days" if clock.unit == "years" else clock.unit
    return Notice("elapsed-time", f"{column.name} is counted in {unit} since {origin}.")


def _outshines(measurement: Column, date: Column, y: Column) -> bool:
    """Whether the date is a mere record, such as the day on which a well was drilled.

    Only these two are compared: the best of many columns would flatter the fit.
    """
    if measurement.question or date.question:
        return not date.question  # The one in doubt is asked about, and then they are compared.
    return _explained(y, measurement) > 2 * _explained(y, date)


def _explained(y: Column, x: Column) -> float:
    """R² of a straight line."""
    pairs = np.array([_sampled(x), _sampled(y)])
    pairs = pairs[:, np.isfinite(pairs).all(axis=0)]
    if pairs.shape[1] < 3:
        return 0.0
    with np.errstate(all="ignore"):
        return float(np.nan_to_num(np.corrcoef(pairs)[0, 1] ** 2))


def _sampled(column: Column) -> Floats:
    return column.values[:: len(column.values) // _SAMPLED_ROWS + 1]


def _dullness(column: Column) -> int:
    """0 for a measurement, and more the less likely it is that anyone would plot the column."""
    if column.question:
        return 0
    values = _sampled(column)
    known: Flags = np.isfinite(values)
    distinct = len(np.unique(values[known]))
    if distinct < 2:
        return 6
    if column.kind == "text":
        return 3 if distinct < known.sum() else 5
    if _IDENTIFIER.fullmatch(column.name):
        return 4
    first = column.values[:_SAMPLED_ROWS]
    if column.kind == "number" and first[0] in (0, 1) and (np.diff(first.clip(0, 1e9)) == 1).all():
        return 2
    return int(distinct == 2 < known.sum() or 4 * known.sum() < len(known))


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def _names(columns: Sequence[Column]) -> str:
    names = ", ".join(f"“{column.name[:60]}”" for column in columns[:30])
    return names + (f" and {len(columns) - 30:,} more" if len(columns) > 30 else "")
