"""Sorts the rows around the header into data and rows that are left out."""

from dataclasses import dataclass, field

import numpy as np

from linreg_gui.engine.arrays import Flags, Ints
from linreg_gui.engine.figures import counted
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.table import NeedsOption
from linreg_gui.storage.tables import limits
from linreg_gui.storage.tables.forms import Form, has_value
from linreg_gui.storage.tables.grid import Grid
from linreg_gui.storage.tables.header import Header, tidy


@dataclass(eq=False)
class Body:
    header: Header
    spaced: bool  # Spaces cannot show an empty cell, so in a short row the cells may have shifted.
    grids: list[Grid] = field(default_factory=list)
    left_out: list[tuple[int, str]] = field(default_factory=list)
    _rows: int = 0
    _misfits: list[tuple[int, str]] = field(default_factory=list)
    _last_filled: int = 0  # A line.
    _other_table: int | None = None  # The line on which it starts.

    def add(self, grid: Grid) -> None:
        header = self.header
        keep = (grid.forms != Form.EMPTY).any(axis=0)
        measured = grid.forms[header.measured[header.measured < len(grid.forms)]]
        if header.last_line >= grid.lines[0] and len(measured):
            above = (grid.lines < (header.line or 0)) & has_value(measured).all(axis=0)
            self.left_out += _listed(grid, above & (len(measured) > 1), "above the header")
        keep &= grid.lines > header.last_line
        if len(measured):
            self._find_headers(grid, keep, np.flatnonzero((measured == Form.TEXT).all(axis=0)))
        if self._other_table:
            beyond = keep & (grid.lines >= self._other_table)
            reason = f"part of the notes or other table from line {self._other_table:,} on"
            self.left_out += _listed(grid, beyond, reason)
            keep &= ~beyond
        misfit = self._misfitting(grid, keep)
        for row in np.flatnonzero(keep & misfit):
            cells = counted(int(grid.widths[row]), "cell")
            reason = f"{cells} in a table of {counted(header.width, 'column')}"
            self._misfits.append((int(grid.lines[row]), reason))
        grid = grid.take(np.flatnonzero(keep & ~misfit))
        if len(grid):
            self.grids.append(grid)
            self._rows += len(grid)
            limits.check_size(self._rows, header.width)

    def finish(self) -> Ints:
        """The line of each row of data."""
        if len(self._misfits) > self._rows:
            line, reason = self._misfits[0]
            raise NeedsOption(
                f"Line {line:,} has {reason}, and most rows do not fit either. "
                "A cell that holds the separator must be in quotes.",
                "Check --separator and --header-row.",
            )
        if not self.grids:
            raise InputError("The table has a header but no rows of data.")
        self.left_out += self._misfits
        return np.concatenate([grid.lines for grid in self.grids])

    def _misfitting(self, grid: Grid, keep: Flags) -> Flags:
        """Rows whose cells may not be under their names."""
        width = self.header.width
        misfit: Flags = (grid.forms[width:] != Form.EMPTY).any(axis=0)
        if len(grid.forms) > width:
            # Spare empty cells are harmless, unless a number has been pushed in among the notes.
            ends_in_number = has_value(grid.forms[width - 1])
            regular = ends_in_number[keep & (grid.widths <= width)]
            if 2 * regular.sum() < len(regular):
                misfit |= ends_in_number & (grid.widths > width)
        return misfit | (grid.widths < width) if self.spaced else misfit

    def _find_headers(self, grid: Grid, keep: Flags, wordy: Ints) -> None:
        """Unmark repeats of the header in `keep`, and note where a different table starts."""
        columns = self.header.measured[self.header.measured < len(grid.forms)].tolist()
        names = tuple(self.header.names[column] for column in columns)
        filled_lines = np.append(self._last_filled, grid.lines[keep])
        self._last_filled = int(filled_lines[-1])
        wordy = wordy[keep[wordy]]
        if self._other_table or not len(wordy):
            return
        # A blank line, then perhaps a title, sets a second table apart.
        places = np.searchsorted(filled_lines, grid.lines[wordy])
        has_numbers = np.append(True, has_value(grid.forms[:, keep]).any(axis=0))
        last_data = np.maximum.accumulate(np.where(has_numbers, np.arange(len(has_numbers)), 0))
        rows = zip(*(map(tidy, grid.words(column, wordy)) for column in columns), strict=True)
        for row, place, cells in zip(wordy.tolist(), places.tolist(), rows, strict=True):
            line, data = int(grid.lines[row]), last_data[place - 1]
            apart = filled_lines[data] > 0 and line - filled_lines[data] > place - data
            if cells == names:
                keep[row] = False
                self.left_out.append((line, "repeats the header"))
            elif apart and len(set(cells)) == len(cells) > 1:
                self._other_table = int(filled_lines[data + 1])
                return


def _listed(grid: Grid, rows: Flags, reason: str) -> list[tuple[int, str]]:
    return [(line, reason) for line in grid.lines[rows].tolist()]
