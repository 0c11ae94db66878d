"""The command line's options. Those for settings come from the settings' declarations."""

import argparse
from functools import partial
from pathlib import Path
from typing import NoReturn

from linreg_gui import __version__
from linreg_gui.cli.table_options import add_table_options
from linreg_gui.engine.document import SETTINGS
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.settings import Choice, Switch
from linreg_gui.storage.examples import EXAMPLES
from linreg_gui.storage.scenarios import scenarios

COMMANDS = {
    "fit": "Print the fit and its predictions.",
    "simulate": "Print the simulated distributions.",
    "export": "Write a report, a workbook, a table or a script.",
}
GENERATED = (
    "truth points x_from x_to spacing noise noise_shape growth outliers predictors correlation"
)
OPTIONS = {
    "generated data": GENERATED,
    "random draws": "seed split test_share",
    "model": "degree intercept log_y solver raw_columns likelihood t_dof ridge "
    "descent batch_size rate steps momentum",
    "uncertainty": "interval method runs level threshold reserves",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See {self.prog} --help.")


def option(name: str) -> str:
    return "--" + name.replace("_", "-")


def parse(words: list[str]) -> argparse.Namespace:
    """`command` is None for the window. Options that were not given are None."""
    command = words[0] if words and words[0] in COMMANDS else None
    parser = _Parser(
        prog=f"linreg-gui {command}" if command else "linreg-gui",
        usage="%(prog)s [FILE] [options]",
        description=COMMANDS[command] if command else _window_description(),
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.set_defaults(command=command)
    parser.add_argument("--version", action="version", version=f"Regression Lab {__version__}")
    parser.add_argument(
        "file", nargs="?", type=Path, metavar="FILE", help="a table, or a .linreg project"
    )
    parser.add_argument(
        "--save",
        type=partial(_path_ending, ".linreg"),
        metavar="OUT.linreg",
        help="also write the project",
    )
    if command is None:
        parser.add_argument("--view", metavar="NAME", help="the tab to show")
        parser.add_argument("--theme", choices=("light", "dark"))
        parser.add_argument(
            "--screenshot",
            type=partial(_path_ending, ".png"),
            metavar="OUT.png",
            help="save the finished window, and exit",
        )
    elif command == "export":
        parser.add_argument(
            "--output",
            type=Path,
            required=True,
            metavar="OUT",
            help="a .pdf, .html, .xlsx, .csv or .py file",
        )
        parser.add_argument(
            "--table",
            choices=("coefficients", "predictions", "runs"),
            help="what a .csv or .xlsx holds",
        )
    else:
        parser.add_argument("--json", action="store_true", help="print JSON in place of tables")
    _add_data_options(parser)
    for title, names in OPTIONS.items():
        group = parser.add_argument_group(title)
        for name in names.split():
            _add_setting(group, name)
    add_table_options(parser)
    return parser.parse_args(words[1:] if command else words)


def _path_ending(suffix: str, text: str) -> Path:
    """A slip of the hand must not write over a table."""
    if not text.lower().endswith(suffix):
        raise argparse.ArgumentTypeError(f"“{text}” must end in {suffix}")
    return Path(text)


def _window_description() -> str:
    commands = "".join(f"\n  linreg-gui {name:9}{about}" for name, about in COMMANDS.items())
    return f"Open the Regression Lab window. Or, without a window:{commands}"


def _add_data_options(parser: argparse.ArgumentParser) -> None:
    group, examples = parser.add_argument_group("data"), [example.name for example in EXAMPLES]
    for flag, known in (("--scenario", scenarios()), ("--example", examples)):
        group.add_argument(flag, choices=list(known), metavar="NAME", help=", ".join(known))
    group.add_argument("--x", action="append", metavar="COLUMN", help="a predictor; may repeat")
    group.add_argument("--y", metavar="COLUMN", help=SETTINGS["y"].help)
    group.add_argument("--weights", metavar="COLUMN", help=SETTINGS["weights"].help)
    group.add_argument(
        "--at", action="append", metavar="X", help="where to predict: 5, or wt=3,hp=150; may repeat"
    )


def _add_setting(group: argparse._ArgumentGroup, name: str) -> None:
    setting = SETTINGS[name]
    about = setting.help.replace("%", "%%")
    if isinstance(setting, Switch):
        group.add_argument(option(name), action=argparse.BooleanOptionalAction, help=about)
    elif isinstance(setting, Choice):
        group.add_argument(option(name), choices=list(setting.choices), help=about)
    else:
        group.add_argument(option(name), metavar="VALUE", help=about)
