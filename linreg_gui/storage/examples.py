"""The real tables that ship with the app."""

from dataclasses import dataclass, replace
from importlib.resources import files

from linreg_gui.engine.messages import InputError
from linreg_gui.engine.table import Table
from linreg_gui.storage.tables import read_pasted


@dataclass(frozen=True)
class Example:
    name: str  # Also the stem of its file.
    title: str
    credit: str
    x: tuple[str, ...]
    y: str


_ANSCOMBE = "F. J. Anscombe (1973), Graphs in Statistical Analysis, The American Statistician 27."

EXAMPLES = (
    Example(
        "engel",
        "Engel: food spending and income",
        "Ernst Engel (1857), budgets of 235 Belgian households, as given by Koenker and Bassett "
        "(1982). Public domain, from statsmodels.",
        ("Income",),
        "Food spending",
    ),
    Example(
        "longley",
        "Longley: employment in the United States",
        "J. W. Longley (1967), Journal of the American Statistical Association 62. "
        "Public domain, from statsmodels.",
        ("GNP deflator", "GNP", "Unemployed", "Armed forces", "Population", "Year"),
        "Employed",
    ),
    Example(
        "mauna-loa",
        "Mauna Loa: CO₂ in the air",
        "C. D. Keeling and T. P. Whorf (2004), Scripps Institution of Oceanography: weekly "
        "means, 1958 to 2001. Public domain, from statsmodels.",
        ("Date",),
        "CO₂ (ppm)",
    ),
    Example("anscombe-1", "Anscombe I: a line with noise", _ANSCOMBE, ("x",), "y"),
    Example("anscombe-2", "Anscombe II: a curve", _ANSCOMBE, ("x",), "y"),
    Example("anscombe-3", "Anscombe III: one outlier", _ANSCOMBE, ("x",), "y"),
    Example("anscombe-4", "Anscombe IV: one point decides", _ANSCOMBE, ("x",), "y"),
)


def find_example(name: str) -> Example:
    for example in EXAMPLES:
        if example.name == name.strip().casefold():
            return example
    known = ", ".join(example.name for example in EXAMPLES)
    raise InputError(f"There is no example “{name}”. The examples are: {known}.")


def load_example(name: str) -> Table:
    example = find_example(name)
    file = files("linreg_gui") / "resources" / "examples" / f"{example.name}.csv"
    return replace(read_pasted(file.read_text("utf-8")), name=example.title)
