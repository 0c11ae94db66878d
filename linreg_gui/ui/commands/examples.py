"""The built-in scenarios and example tables."""

from dataclasses import replace
from functools import partial

from linreg_gui.storage.examples import EXAMPLES
from linreg_gui.storage.scenarios import example_document, scenarios
from linreg_gui.ui.command_bar import Command
from linreg_gui.ui.window import MainWindow


def commands(window: MainWindow) -> list[Command]:
    workspace = window.workspace

    def load_scenario(name: str) -> None:
        # The user's own table stays within reach, in the Source menu.
        old = workspace.document
        columns = replace(old.columns, source="generated")
        workspace.load(replace(scenarios()[name].document, table=old.table, columns=columns))

    def load_example(name: str) -> None:
        workspace.load(example_document(workspace.document, name))

    generated = [
        Command(name, "Examples", scenario.title, partial(load_scenario, name), tip=scenario.about)
        for name, scenario in scenarios().items()
    ]
    real = [
        Command(
            each.name,
            "Examples",
            each.title,
            partial(load_example, each.name),
            tip=each.credit,
            starts_group=index == 0,
        )
        for index, each in enumerate(EXAMPLES)
    ]
    return generated + real
