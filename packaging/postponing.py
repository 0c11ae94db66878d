"""Makes two libraries start sooner in the executable.

Each imports all of its parts at once, and the app uses few. The executable gets a copy of the
`__init__.py` that runs the other statements only when one of their names is asked for.
Likewise pyqtgraph's mirror of Qt, which would make PySide build every one of its classes.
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
_MIRROR = "pyqtgraph.Qt"
_MIRROR_ON_DEMAND = """
def _copy_attrs(src, dst):
    dst.__getattr__ = lambda name: vars(dst).setdefault(name, getattr(src, name))
"""


def with_postponed_imports(modules: list[Entry], folder: Path) -> list[Entry]:
    changed = {*_WAITING, _MIRROR}
    return [
        (name, _write_copy(name, Path(source), folder) if name in changed else source, kind)
        for name, source, kind in modules
    ]


def _write_copy(package: str, original: Path, folder: Path) -> str:
    statements = [ast.unparse(node) for node in ast.parse(original.read_bytes()).body[1:]]
    if package == _MIRROR:
        (place,) = (i for i, text in enumerate(statements) if text.startswith("def _copy_attrs("))
        statements[place] = _MIRROR_ON_DEMAND
    else:
        statements = _with_fetcher(package, statements)
    copy = folder / package / "__init__.py"
    copy.parent.mkdir(parents=True, exist_ok=True)
    copy.write_text("\n".join(statements), "utf-8")
    return str(copy)


def _with_fetcher(package: str, statements: list[str]) -> list[str]:
    now, waiting = [], []
    for statement in statements:
        (waiting if re.match(_WAITING[package], statement) else now).append(statement)
    # Submodules are left out: Python asks for one by name before it imports it.
    names = {
        name
        for name, value in vars(import_module(package)).items()
        if not name.startswith("_") and not isinstance(value, ModuleType)
    }
    return [*now, _FETCHER.format(names=sorted(names), waiting="\n".join(waiting))]
