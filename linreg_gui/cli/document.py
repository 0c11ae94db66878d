"""From parsed arguments to a document."""

from argparse import Namespace
from collections.abc import Iterable

from linreg_gui.cli.arguments import GENERATED, OPTIONS, option
from linreg_gui.cli.progress import progress_line
from linreg_gui.cli.table_options import table_options
from linreg_gui.engine.document import SETTINGS, Document
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.points import read_point
from linreg_gui.engine.selection import find_column
from linreg_gui.engine.solvers import SOLVERS, settings_in_use
from linreg_gui.engine.source import make_source, with_table
from linreg_gui.storage.scenarios import OPENING, example_document, scenarios
from linreg_gui.storage.suffixes import is_project
from linreg_gui.storage.tables import read_table


def is_bare_file(arguments: Namespace) -> bool:
    """Whether there is a FILE, and no option that needs it to be read first."""
    options = f"scenario example x y weights at save screenshot {' '.join(OPTIONS.values())}"
    return bool(arguments.file and arguments.file.is_file()) and not _given(
        arguments, options.split()
    )


def starting_document(arguments: Namespace) -> Document:
    """The file, example or scenario, before any option changes it."""
    if sum(bool(given) for given in (arguments.file, arguments.example, arguments.scenario)) > 1:
        raise InputError("Give only one of FILE, --example and --scenario.")
    if arguments.example:
        return example_document(Document(), arguments.example)
    if arguments.file is None:
        return scenarios()[arguments.scenario or OPENING].document
    if is_project(arguments.file):
        from linreg_gui.storage.project import load_project

        return load_project(arguments.file, options=table_options(arguments))
    with progress_line("Reading") as show:
        table = read_table(arguments.file, table_options(arguments), show)
    named = (arguments.x, arguments.y) if arguments.x and arguments.y else None
    return with_table(Document(), table, named)


def with_options(document: Document, arguments: Namespace) -> Document:
    changes = {}
    for name in _given(arguments, " ".join(OPTIONS.values()).split()):
        try:
            changes[name] = SETTINGS[name].check(getattr(arguments, name))
        except InputError as error:
            raise InputError(f"{option(name)}: {error}") from None
    document = document.edit(**changes, **_columns(document, arguments))
    _refuse_idle_options(document, arguments)
    if arguments.at:
        predictors = make_source(document).predictors
        first, *others = (read_point(text, predictors) for text in arguments.at)
        document = document.edit(cursor=first, listed=others)
    return document


def _given(arguments: Namespace, names: Iterable[str]) -> list[str]:
    return [name for name in names if getattr(arguments, name, None) is not None]


def _columns(document: Document, arguments: Namespace) -> dict[str, object]:
    table, given = document.table, _given(arguments, ("x", "y", "weights"))
    if table is None or not given:
        return {}
    x = [find_column(table, name).name for name in arguments.x or document.columns.x]
    y = find_column(table, arguments.y or document.columns.y).name
    # Naming only one side may take the column that was suggested for the other: swap them.
    if y in x and not arguments.x:
        x = [document.columns.y if name == y else name for name in x]
    elif y in x and not arguments.y:
        y = document.columns.x[0]
    columns: dict[str, object] = {"source": "table", "x": x, "y": y}
    if arguments.weights:
        columns["weights"] = find_column(table, arguments.weights).name
    return columns


def _refuse_idle_options(document: Document, arguments: Namespace) -> None:
    """An option that would change nothing is a mistake, which silence would hide."""
    idle: dict[str, str] = {}
    if document.is_generated:
        idle |= dict.fromkeys(("x", "y", "weights"), "needs a FILE")
    else:
        idle |= dict.fromkeys(GENERATED.split(), "is for generated data, not a table")
        if arguments.method == "repeat":
            idle["method"] = "repeat needs a known truth, and a table has none"
    in_use = settings_in_use(document.model)
    for name in {name for solver in SOLVERS.values() for name in solver.settings} - set(in_use):
        solvers = " or ".join(key for key, solver in SOLVERS.items() if name in solver.settings)
        is_own = name in SOLVERS[document.model.solver].settings
        idle[name] = (
            "has no effect with the other options" if is_own else f"needs --solver {solvers}"
        )
    for name in _given(arguments, sorted(idle)):
        raise InputError(f"{option(name)} {idle[name]}.")
