"""A block of a file's rows, with each cell read as far as it can be on its own.

Cells are grouped by shape, which is their text with every digit set to 0. A million cells have
a handful of shapes, so each shape is parsed once and its cells are converted together.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from linreg_gui.engine.arrays import Floats, Ints
from linreg_gui.engine.cancel import checkpoint
from linreg_gui.storage.tables.dates import date_recipe
from linreg_gui.storage.tables.forms import Bytes, Form, Recipe
from linreg_gui.storage.tables.numerals import number_recipe

BETWEEN = "\0"  # Joins cells, which therefore must not hold it.
_ZEROS = bytes.maketrans(b"123456789", b"000000000")
_PLAIN = {
    **dict(zip("−–‐‑\u00a0\u202f\u2009\u3000’．，－＋％＄٫", "----    '.,-+%$.", strict=True)),
    **{chr(ord(zero) + digit): str(digit) for zero in "０٠۰०" for digit in range(10)},
    **dict.fromkeys("\u200b\u200e\u200f\ufeff", ""),
}
_FANCY = re.compile(f"[{''.join(_PLAIN)}]")
_RULE = re.compile(r"|:?-{3,}:?|={3,}|```\w*")  # Drawn in plain-text tables.
_GAP = re.compile(
    r"n[./]?[ad]\.?|nan|null|nil|tb[adc]|missing|[-+]?inf(?:inity)?|[-—.?*]+|<na>|\\n"
    r"|#(?:[a-z/0_]+[!?]|n/a|nv|#+)",
    re.IGNORECASE,
)
_LONGEST_VALUE = 400
_REMEMBERED_SHAPES = 20_000


@dataclass(frozen=True, eq=False)
class Grid:
    """k columns of n rows."""

    lines: Ints  # (n,) counted from 1.
    widths: Ints  # (n,) how many cells each row has in the file.
    values: Floats  # (k, n), NaN where the form has no value.
    forms: Bytes  # (k, n)
    units: NDArray[np.uint16]  # (k, n) keys given by the `CellReader`; 0 for none.
    texts: Sequence[str | None]  # Each column's cells joined, or None if all are plain numbers.
    places: Ints  # (n,) each row's place in `texts`.

    def __len__(self) -> int:
        return len(self.lines)

    def words(self, column: int, rows: Ints) -> list[str]:
        """These cells as the file spells them."""
        text = self.texts[column]
        if text is None:
            words = (repr(value).removesuffix(".0") for value in self.values[column, rows].tolist())
            has_commas = (self.forms[column, rows] == Form.COMMA).any()
            return [word.replace(".", ",") for word in words] if has_commas else list(words)
        return list(map(text.split(BETWEEN).__getitem__, self.places[rows].tolist()))

    def row(self, row: int) -> list[str]:
        return [self.words(column, np.array([row]))[0] for column in range(len(self.texts))]

    def take(self, rows: Ints) -> "Grid":
        if len(rows) == len(self):
            return self
        return replace(
            self,
            lines=self.lines[rows],
            widths=self.widths[rows],
            values=self.values[:, rows],
            forms=self.forms[:, rows],
            units=self.units[:, rows],
            places=self.places[rows],
        )


class CellReader:
    """Reads the cells of one file, and remembers the shapes and units that it has met."""

    def __init__(self, year_first: bool = False) -> None:
        self.units: defaultdict[str, int] = defaultdict(count(1).__next__, {"": 0})
        self._year_first = year_first
        self._recipes: dict[str, Recipe | Form] = {}

    def grid(self, lines: Ints, widths: Ints, columns: Sequence[Sequence[str] | None]) -> Grid:
        """A column given as None is left empty, for the caller to fill with numbers."""
        shape = len(columns), len(lines)
        texts = [None if cells is None else BETWEEN.join(cells) for cells in columns]
        values = np.full(shape, np.nan)
        forms, units = np.zeros(shape, np.uint8), np.zeros(shape, np.uint16)
        spelled = [column for column, text in enumerate(texts) if text is not None]
        if spelled and len(lines):
            read = self._read(BETWEEN.join(text for text in texts if text is not None))
            values[spelled], forms[spelled], units[spelled] = (
                part.reshape(len(spelled), -1) for part in read
            )
        return Grid(lines, widths, values, forms, units, texts, np.arange(len(lines)))

    def _read(self, text: str) -> tuple[Floats, Bytes, NDArray[np.uint16]]:
        if not text.isascii():
            text = _FANCY.sub(lambda found: _PLAIN[found[0]], text)
        shapes = text.encode(errors="replace").translate(_ZEROS).decode().split(BETWEEN)
        seen: defaultdict[str, int] = defaultdict(count().__next__)
        keys = np.fromiter(map(seen.__getitem__, shapes), np.intp, len(shapes))
        recipes = [self._recipe(shape) for shape in seen]
        checkpoint()
        values, units = np.full(len(keys), np.nan), np.zeros(len(keys), np.uint16)
        forms = np.array([r if isinstance(r, Form) else Form.TEXT for r in recipes], np.uint8)[keys]

        # One byte a character, so that a place in a shape is a place in its cells.
        characters = np.frombuffer(text.encode("ascii", "replace"), np.uint8)
        starts = np.append(0, np.flatnonzero(characters == ord(BETWEEN)) + 1)
        order = np.argsort(keys.astype(np.min_scalar_type(len(seen))), kind="stable")
        bounds = np.append(0, np.cumsum(np.bincount(keys)))
        for key, (shape, recipe) in enumerate(zip(seen, recipes, strict=True)):
            if isinstance(recipe, Recipe):
                cells = order[bounds[key] : bounds[key + 1]]
                windows = sliding_window_view(characters, len(shape))
                values[cells], forms[cells] = recipe.read(windows[starts[cells]])
                if recipe.unit:
                    units[cells] = min(self.units[recipe.unit], np.iinfo(np.uint16).max)
        impossible = np.flatnonzero(~np.isfinite(values) & (forms > Form.TEXT))
        values[impossible], forms[impossible], units[impossible] = np.nan, Form.TEXT, 0
        return values, forms, units

    def _recipe(self, shape: str) -> Recipe | Form:
        recipe = self._recipes.get(shape)
        if recipe is not None:
            return recipe
        if "0" in shape and len(shape) <= _LONGEST_VALUE:
            recipe = number_recipe(shape) or date_recipe(shape, self._year_first)
        if recipe is None:
            word = shape.strip()
            gap_or_text = Form.GAP if _GAP.fullmatch(word) else Form.TEXT
            recipe = Form.EMPTY if _RULE.fullmatch(word) else gap_or_text
        if len(self._recipes) < _REMEMBERED_SHAPES:
            self._recipes[shape] = recipe
        return recipe
