"""Makes two libraries start sooner in the executable.

Each imports all of its parts at once, and the app uses few. The executable gets a copy of the
`__init__.py` that runs the other statements only when one of their names is asked for.
"""

import ast
import re
from importlib import import_module
from pathlib import Path
from types import ModuleType

from contents import Entry

# The statements that wait.
_WAITING = {
    "pyqtgraph": r"from \.(graphicsItems|widgets|imageview|colormap)(?!\.(ViewBox|GraphicsView) )",
    "scipy.special": r"(?!from \._(ufuncs|sf_error) import)",
}
_FETCHER = """
def __getattr__(name):
    if name not in {names!r}:
        raise AttributeError(f"module {{__name__!r}} has no attribute {{name!r}}")
    import builtins  # pyqtgraph has an exec of its own.
    builtins.exec({waiting!r}, globals())
    return globals()[name]
"""


def with_postponed_imports(modules: list[Entry], folder: Path) -> list[Entry]:
    return [
        (name, _write_copy(name, Path(source), folder) if name in _WAITING else source, kind)
        for name, source, kind in modules
    ]


def _write_copy(package: str, original: Path, folder: Path) -> str:
    now, waiting = [], []
    for statement in map(ast.unparse, ast.parse(original.read_bytes()).body[1:]):
        (waiting if re.match(_WAITING[package], statement) else now).append(statement)
    # Submodules are left out: Python asks for one by name before it imports it.
    names = {
        name
        for name, value in vars(import_module(package)).items()
        if not name.startswith("_") and not isinstance(value, ModuleType)
    }
    fetcher = _FETCHER.format(names=sorted(names), waiting="\n".join(waiting))
    copy = folder / package / "__init__.py"
    copy.parent.mkdir(parents=True, exist_ok=True)
    copy.write_text("\n".join([*now, fetcher]), "utf-8")
    return str(copy)
