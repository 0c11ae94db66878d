"""Rows as text that pastes into a spreadsheet."""

import csv
import io

from linreg_gui.engine.analysis import Analysis
from linreg_gui.engine.arrays import Ints
from linreg_gui.engine.cancel import checkpoint
from linreg_gui.engine.figures import counted
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.studies.sheet import FIGURES, Sheet, row_figures
from linreg_gui.ui.views.table import cells
from linreg_gui.ui.widgets.grid import Cell

_MOST_CELLS = 1_000_000


def copied_rows(sheet: Sheet, analysis: Analysis | None, rows: Ints) -> str:
    """In full precision, under their headings."""
    columns = sheet.table.columns
    headings = [Cell("Line"), *(cells.data_heading(sheet, column) for column in columns)]
    headings += [*(cells.figure_headings(analysis) if analysis else ()), Cell("Note")]
    if len(rows) > (most := _MOST_CELLS // len(headings)):
        raise InputError(f"Select at most {counted(most, 'row')} to copy.")
    figures: dict[int, list[float]] = {}
    for some, values in row_figures(analysis, sheet.table, rows[rows >= 0]) if analysis else ():
        figures.update(zip(some.tolist(), values.tolist(), strict=True))
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    writer.writerow(heading.copied for heading in headings)
    for row in rows.tolist():
        checkpoint()
        line = [Cell(str(sheet.line(row))), *(cells.data_cell(sheet, c, row) for c in columns)]
        if analysis:
            line += [Cell("", value) for value in figures.get(row, [float("nan")] * FIGURES)]
        writer.writerow(cell.copied for cell in (*line, cells.note_cell(sheet, row)))
    return text.getvalue()
