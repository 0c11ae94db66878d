"""How each style of a report's text looks, in PDF and HTML alike. Sizes are in pixels."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from linreg_gui.storage.exports.report import Style
from linreg_gui.ui.exports.picture import Chart
from linreg_gui.ui.theme import Role

Charts = Mapping[str, Sequence[Chart]]  # The row of charts for each kind of `Plots`.

WIDTH = 690
CELL_PADDING = 3
BOX_PADDING = 7


class Look(NamedTuple):
    size: int
    role: Role = "ink"
    bold: bool = False
    above: int = 6  # The space before a paragraph.


LOOKS: dict[Style, Look] = {
    "title": Look(23, bold=True, above=0),
    "heading": Look(14, bold=True, above=18),
    "lead": Look(16, bold=True, above=18),
    "body": Look(12),
    "small": Look(11, "muted"),
    "warning": Look(11, above=8),
    "equation": Look(13, "fit", bold=True),
    "big": Look(21, bold=True),
    "label": Look(12, "muted"),
    "good": Look(12, "good", bold=True),
    "bad": Look(12, "bad", bold=True),
}
