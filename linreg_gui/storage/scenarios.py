"""Built-in starting points: scenarios, which are settings kept in resources/, and examples."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from linreg_gui.engine.document import Document
from linreg_gui.engine.source import with_table
from linreg_gui.storage.examples import find_example, load_example

OPENING = "noisy-line"


@dataclass(frozen=True)
class Scenario:
    title: str
    about: str
    settings: Mapping[str, object]

    @property
    def document(self) -> Document:
        return Document().edit(**self.settings)


@cache
def scenarios() -> dict[str, Scenario]:
    """By name, in the order of the menu."""
    found = {
        file.name.removesuffix(".toml"): tomllib.loads(file.read_text("utf-8"))
        for file in (files("linreg_gui") / "resources" / "scenarios").iterdir()
        if file.name.endswith(".toml")
    }
    return {
        name: Scenario(entry["title"], entry["about"], entry["settings"])
        for name, entry in sorted(found.items(), key=lambda item: item[1]["order"])
    }


def example_document(document: Document, name: str) -> Document:
    example = find_example(name)
    return with_table(document, load_example(name), (example.x, example.y))
