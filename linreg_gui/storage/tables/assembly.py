"""From an open source to a table: the header, then the rows, then each column as a whole."""

from collections.abc import Callable
from dataclasses import replace

from linreg_gui.engine.cancel import checkpoint
from linreg_gui.engine.table import Table
from linreg_gui.storage.tables.body import Body
from linreg_gui.storage.tables.columns import Cells, measured_column, text_column, with_clock
from linreg_gui.storage.tables.conventions import DATE_ORDER, DECIMAL, Convention
from linreg_gui.storage.tables.forms import Form
from linreg_gui.storage.tables.header import distinct_names, find_header
from linreg_gui.storage.tables.options import ReadOptions
from linreg_gui.storage.tables.source import Source
from linreg_gui.storage.tables.totals import without_totals

_SPLITTING = 0.9  # The share of the work that is done once every row is split.


def assemble(
    name: str, source: Source, progress: Callable[[float], None]
) -> tuple[Table, ReadOptions]:
    """The table, and the options as decided: None where the file did not show one way."""
    options = source.options
    header = find_header(source.head, options.header_row)
    body = Body(header, spaced=options.separator == " ")
    body.add(source.head)
    for grid, share in source.rest:
        checkpoint()
        body.add(grid)
        progress(share * _SPLITTING)
    lines = body.finish()

    every = (Cells(body.grids, column) for column in range(header.width))
    kept = [c for c in every if header.names[c.column] or c.census[Form.EMPTY] < len(lines)]
    names = distinct_names({cells.column: header.names[cells.column] for cells in kept})
    marks, orders = (_in_file(convention, kept, options) for convention in (DECIMAL, DATE_ORDER))
    columns = []
    for cells, column_name in zip(kept, names, strict=True):
        if cells.convention is None:
            column = text_column(cells, column_name)
        else:
            chosen = getattr(options, cells.convention.option) is not None
            choices = set() if chosen else cells.convention.shown_by(cells.census)
            choices = choices or (marks if cells.convention is DECIMAL else orders)
            # Commas between the cells make 1.286 a decimal, but leave a quoted 1,286 open.
            if not choices and cells.convention is DECIMAL and options.separator in (",", " "):
                choices = set() if cells.census[Form.COMMA_OR_GROUP] else {"."}
            units = list(source.reader.units)
            column = measured_column(cells, column_name, lines, choices, chosen, units)
        unit = column.unit or (header.units[cells.column] if column.kind == "number" else "")
        columns.append(replace(column, unit=unit))
        progress(_SPLITTING + (1 - _SPLITTING) * len(columns) / len(kept))

    table = without_totals(Table(name, tuple(columns), lines, tuple(sorted(body.left_out))))
    decided = replace(
        options,
        header_row=header.line or "none",
        decimal=min(marks) if len(marks) == 1 else None,
        date_order=options.date_order or next((o for o in ("dmy", "mdy") if orders == {o}), None),
    )
    return replace(table, columns=tuple(map(with_clock, table.columns))), decided


def _in_file(convention: Convention, columns: list[Cells], options: ReadOptions) -> set[str]:
    """The user's choice, or else those that any of the file's columns prove."""
    chosen = getattr(options, convention.option)
    if chosen:
        return {chosen}
    return convention.agreed(cells.census for cells in columns if cells.convention is convention)
