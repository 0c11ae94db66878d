"""Tables from text files, workbooks and the clipboard. docs/tables.md gives the rules."""

from linreg_gui.engine.table import Ambiguous
from linreg_gui.storage.tables.options import ReadOptions
from linreg_gui.storage.tables.reading import Preview, preview, read_pasted, read_table

__all__ = ["Ambiguous", "Preview", "ReadOptions", "preview", "read_pasted", "read_table"]
