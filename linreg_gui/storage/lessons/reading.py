"""From a lesson's TOML to a `Lesson`. A mistake is refused with its place and its cause."""

import re
import tomllib
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TypeVar

from linreg_gui.engine.document import SETTINGS, Document
from linreg_gui.engine.messages import InputError
from linreg_gui.storage.lessons.formula import read_formula
from linreg_gui.storage.lessons.lesson import Guess, Lesson, Scene, Step
from linreg_gui.storage.lessons.quantities import check_known, read_claim, read_text
from linreg_gui.storage.scenarios import OPENING, example_document, scenarios

Entry = Mapping[str, object]
Value = TypeVar("Value")

FORMAT = 1
_MOST_BYTES = 100_000
_MOST_STEPS, _MOST_GUESSES, _MOST_CLAIMS = 40, 4, 20
# In characters. More would push the view off a projector's screen.
_LONGEST = {"title": 60, "question": 300, "explanation": 500, "formula": 400, "text": 60}
_LONGEST_OTHER = 200
_STEP_KEYS = (
    "question",
    "guesses",
    "explanation",
    "formula",
    "claims",
    "controls",
    "scene",
    "reveal",
)
_STAGING = ("scenario", "example", "view", "shown", "pin", "animate", "answer_card")
_KINDS = {
    str: "text in quotes",
    bool: "true or false",
    int: "a whole number",
    list: "a list",
    dict: "a table",
}


def open_lesson(path: Path, views: Collection[str]) -> Lesson:
    with _place(f"The lesson “{path.name}” cannot be opened.", " "):
        try:
            with path.open("rb") as file:
                content = file.read(_MOST_BYTES + 1)
            if len(content) > _MOST_BYTES:
                raise InputError(f"It is larger than {_MOST_BYTES // 1000} kB.")
            return read_lesson(content.decode("utf-8-sig"), views)
        except OSError as error:
            raise InputError(f"{error.strerror}.") from None
        except UnicodeDecodeError:
            raise InputError("It is not UTF-8 text. Save it with that encoding.") from None


def read_lesson(source: str, views: Collection[str]) -> Lesson:
    """`views` are the names that a scene may choose from."""
    try:
        entry = tomllib.loads(source)
    except (ValueError, RecursionError) as error:
        hint = " Put a formula in single quotes." if "Unescaped '\\'" in str(error) else ""
        raise InputError(f"It is not valid TOML: {error}.{hint}") from None
    if _take(entry, "format", int, FORMAT) != FORMAT:
        raise InputError(f"This version of the app reads lessons of format {FORMAT} only.")
    _check_keys(entry, ("format", "title", "scene", "step"))
    title = _line(entry, "title")
    with _place("The lesson's scene"):
        base = _scene(_take(entry, "scene", dict, {}), Scene(scenarios()[OPENING].document), views)
    if isinstance(entry.get("step"), dict):
        raise InputError("Start each step with [[step]], in double brackets.")
    steps = []
    for number, each in enumerate(_items(entry, "step", _MOST_STEPS), 1):
        with _place(f"Step {number}"):
            steps.append(_step(each, base, views))
    if not steps:
        raise InputError("It has no steps. Start each with a line [[step]].")
    return Lesson(title, tuple(steps))


def _step(entry: object, base: Scene, views: Collection[str]) -> Step:
    if not isinstance(entry, dict):
        raise InputError("Start it with a line [[step]].")
    _check_keys(entry, _STEP_KEYS)
    changes = {key: _take(entry, key, dict, {}) for key in ("scene", "reveal")}
    with _place("scene"):
        scene = _scene(changes["scene"], base, views)
    with _place("reveal"):
        reveal = _scene(changes["reveal"], replace(scene, shown=None, animate=False), views)
    controls = _texts(entry, "controls", len(SETTINGS))
    for name in controls:
        check_known(name, SETTINGS, "control")
    if "controls" not in entry:
        controls = [name for name in changes["reveal"] if name in SETTINGS]
    return Step(
        _parsed(entry, "question", read_text),
        _guesses(entry),
        _parsed(entry, "explanation", read_text),
        _parsed(entry, "formula", read_formula) if "formula" in entry else (),
        tuple(read_claim(claim) for claim in _texts(entry, "claims", _MOST_CLAIMS)),
        frozenset(controls),
        scene,
        reveal,
    )


def _guesses(step: Entry) -> tuple[Guess, ...]:
    guesses = []
    for number, each in enumerate(_items(step, "guesses", _MOST_GUESSES), 1):
        with _place(f"guess {number}"):
            entry = each if isinstance(each, dict) else {"text": each}
            _check_keys(entry, ("text", "right", "means"))
            meaning = _parsed(entry, "means", read_claim) if "means" in entry else None
            guesses.append(Guess(_line(entry, "text"), _take(entry, "right", bool, False), meaning))
    if guesses and sum(guess.is_right for guess in guesses) != 1:
        raise InputError("Mark exactly one guess with right = true.")
    return tuple(guesses)


def _scene(entry: Entry, earlier: Scene, views: Collection[str]) -> Scene:
    """`earlier` with the changes in `entry`."""
    # The source follows from the scenario or example; a scene never shows the reader's own table.
    _check_keys(entry, (*_STAGING, *(name for name in SETTINGS if name != "source")), "setting")
    document = _start(entry) or earlier.document
    for name in entry.keys() & SETTINGS.keys():
        with _place(name):
            SETTINGS[name].check(entry[name])
    document = document.edit(**{name: entry[name] for name in entry if name in SETTINGS})
    if "pin" in entry:
        pinned = (
            replace(earlier.document, pinned=None) if _take(entry, "pin", bool, False) else None
        )
        document = replace(document, pinned=pinned)
    view = _take(entry, "view", str, earlier.view)
    check_known(view, views, "view")
    runs = document.uncertainty.runs
    shown = _take(entry, "shown", int, min(earlier.shown or runs, runs))
    if not 1 <= shown <= runs:
        raise InputError(f"“shown” must be from 1 to the number of runs, {runs:,}.")
    animate = _take(entry, "animate", bool, earlier.animate)
    answer_card = _take(entry, "answer_card", bool, earlier.answer_card)
    return Scene(document, view, shown if shown < runs else None, animate, answer_card)


def _start(entry: Entry) -> Document | None:
    if "scenario" in entry and "example" in entry:
        raise InputError("Give a scenario or an example, not both.")
    if "scenario" in entry:
        name = _line(entry, "scenario")
        check_known(name, scenarios(), "scenario")
        return scenarios()[name].document
    return _example(_line(entry, "example").casefold()) if "example" in entry else None


@cache
def _example(name: str) -> Document:
    return example_document(Document(), name)


@contextmanager
def _place(name: str, joint: str = ": ") -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{name}{joint}{error}") from None


def _check_keys(entry: Entry, known: Collection[str], kind: str = "key") -> None:
    for key in entry:
        check_known(key, known, kind)


def _take(entry: Entry, key: str, kind: type[Value], default: Value) -> Value:
    value = entry.get(key, default)
    if not isinstance(value, kind) or (kind is int and isinstance(value, bool)):
        raise InputError(f"“{key}” must be {_KINDS[kind]}.")
    return value


def _items(entry: Entry, key: str, most: int) -> list[object]:
    items: list[object] = _take(entry, key, list, [])
    if len(items) > most:
        raise InputError(f"“{key}” has {len(items)} entries, and may have {most}.")
    return items


def _texts(entry: Entry, key: str, most: int) -> list[str]:
    return [_line({key: item}, key) for item in _items(entry, key, most)]


def _line(entry: Entry, key: str) -> str:
    """Required text, with its white space folded."""
    source = _take(entry, key, str, "")
    # In double quotes, TOML reads the start of \beta, \frac or \tau as a control character.
    if key == "formula" and re.search(r"[\b\f]|[\t\r][a-z]", source):
        raise InputError("Put the formula in single quotes, which keep its backslashes.")
    text, longest = " ".join(source.split()), _LONGEST.get(key, _LONGEST_OTHER)
    if not text:
        raise InputError(f"“{key}” is missing.")
    if len(text) > longest:
        raise InputError(f"“{key}” has {len(text)} characters, and may have {longest}.")
    return text


def _parsed(entry: Entry, key: str, read: Callable[[str], Value]) -> Value:
    text = _line(entry, key)
    with _place(key):
        return read(text)
