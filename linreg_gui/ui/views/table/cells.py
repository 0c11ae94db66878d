"""How a sheet's headings and cells read, on screen and when copied."""

import math
from collections.abc import Sequence

from linreg_gui.engine.analysis import Analysis
from linreg_gui.engine.dataset import with_unit
from linreg_gui.engine.edits import cell_format
from linreg_gui.engine.figures import figure, figure_within
from linreg_gui.engine.studies.sheet import Fate, Sheet
from linreg_gui.engine.table import Column
from linreg_gui.ui.theme import Role
from linreg_gui.ui.widgets.grid import Cell

BLANK = Cell("")
_NOTE_ROLES: tuple[Role, ...] = ("muted", "test", "muted", "bad")  # By Fate.
_ROLE_TIPS = {"x": "A predictor.", "y": "What is predicted.", "weight": "The weights."}


def typed(column: Column, row: int) -> str:
    """A cell's whole content, as it would be typed."""
    value = float(column.values[row])
    if not math.isfinite(value):
        return column.unreadable.get(row, "")
    if column.kind == "number":
        return repr(value).removesuffix(".0")
    return cell_format(column).write(value)


def data_heading(sheet: Sheet, column: Column) -> Cell:
    name, role = with_unit(" ".join(column.name.split()), column.unit), sheet.roles.get(column.name)
    tip = f"{name}. {_ROLE_TIPS.get(role or '', 'Not in the model.')}"
    return Cell(name, tip=tip, role="ink" if role else "muted")


def data_cell(sheet: Sheet, column: Column, row: int) -> Cell:
    if row < 0:
        return BLANK
    value, text = float(column.values[row]), typed(column, row)
    if column.is_in_doubt(row):
        tip = "This column could be read two ways. Use it as x or y to say which."
        return Cell(text, tip=tip, role="noise_text")
    if not math.isfinite(value):
        return Cell(text, tip=text and f"“{text[:200]}” could not be read.", role="bad")
    role: Role = "muted" if sheet.fate(row) == Fate.EXCLUDED else "ink"
    if column.kind != "number":
        return Cell(text, tip=text[:200], role=role)
    # What was typed is shown as typed; what was computed has more digits than anyone wants.
    is_short = len(text) <= 12 or "." not in text
    shown = text.replace("-", "−") if is_short else figure(value, 8).replace(",", "")
    return Cell(shown, value, text, role)


def note_cell(sheet: Sheet, row: int) -> Cell:
    note = sheet.note(row)
    return Cell(note, tip=note, role=_NOTE_ROLES[sheet.fate(row)])


def figure_headings(analysis: Analysis) -> list[Cell]:
    cases = zip(analysis.document.question.labels, ("low", "base", "high"), strict=True)
    basis = "over repeated experiments" if analysis.repeats else "from this one sample"
    tip = f"Of a new observation at this row's x, {basis}."
    return [
        Cell("Fitted", tip="The fitted curve's value at this row's x.", role="fit"),
        Cell("Residual", tip="y minus the fitted value.", role="fit"),
        *(Cell(f"{label} {case}", tip=tip, role="noise_text") for label, case in cases),
    ]


def figure_cell(figures: Sequence[float], place: int, usual_width: float) -> Cell:
    """To the digits that the row's range of outcomes warrants, as on the answer card.

    Rows whose range is near the `usual_width` share its digits, so that they line up.
    """
    if math.isnan(figures[0]) or (place == 1 and math.isnan(figures[1])):
        return BLANK
    width = figures[4] - figures[2]
    if usual_width / 3 < width < 3 * usual_width:
        width = usual_width
    error = width / (70 if place > 1 else 700)
    return Cell(figure_within(figures[place], error), figures[place])
