"""Where a table comes from, and the choices about how it is read."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from linreg_gui.engine.table import Table
from linreg_gui.storage.tables import ReadOptions, read_pasted, read_table


@dataclass(frozen=True)
class Origin:
    content: Path | str  # A file, or pasted text.
    options: ReadOptions

    @property
    def path(self) -> Path | None:
        return self.content if isinstance(self.content, Path) else None

    @property
    def name(self) -> str:
        return self.path.name if self.path else "pasted data"

    def choosing(self, option: str, choice: Any) -> "Origin":
        return replace(self, options=replace(self.options, **{option: choice}))

    def read(self, progress: Callable[[float], None]) -> Table:
        if isinstance(self.content, str):
            return read_pasted(self.content, self.options)
        return read_table(self.content, self.options, progress)
