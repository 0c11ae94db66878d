"""A lesson once it has been read: frozen steps, each with the two scenes that it shows."""

from dataclasses import dataclass, replace

from linreg_gui.engine.analysis import Analyser, Analysis
from linreg_gui.engine.document import Document
from linreg_gui.engine.memo import remembered
from linreg_gui.engine.studies.facts import find_facts
from linreg_gui.storage.lessons.formula import Row, quotes_in
from linreg_gui.storage.lessons.quantities import BEFORE, Claim, Text, Values, names_in


@dataclass(frozen=True, eq=False)
class Scene:
    """All that the window shows."""

    document: Document
    view: str = "overview"
    shown: int | None = None  # Paused at so many runs.
    animate: bool = False
    answer_card: bool = False  # On the Overview, where it would give many an answer away.

    def keeping_table(self, own: Document) -> "Scene":
        """With the table of the user's `own` document within reach, unless this has one."""
        if self.document.table is not None:
            return self
        columns = replace(own.columns, source="generated")
        return replace(self, document=replace(self.document, table=own.table, columns=columns))


@dataclass(frozen=True)
class Guess:
    text: str
    is_right: bool
    meaning: Claim | None  # What the revealed scene would show if this were right.


@dataclass(frozen=True, eq=False)
class Step:
    question: Text
    guesses: tuple[Guess, ...]
    explanation: Text
    formula: tuple[Row, ...]  # Its lines.
    claims: tuple[Claim, ...]
    controls: frozenset[str]
    scene: Scene
    reveal: Scene

    def facts(self, analysis: Analysis, *, revealed: bool) -> Values:
        """The numbers that the question or the explanation needs, with `analysis` on screen."""
        names = self._answer_names() if revealed else self.question.names
        earlier = {name.removeprefix(BEFORE) for name in names if name.startswith(BEFORE)}
        before = _facts_of(self.scene, frozenset(earlier)) if earlier else {}
        now = find_facts(analysis, (name for name in names if not name.startswith(BEFORE)))
        return now | {BEFORE + name: value for name, value in before.items()}

    def mistakes(self, values: Values) -> list[str]:
        """Where the step disagrees with the revealed scene's `values`."""
        found = [
            f"“{claim.source}” does not hold." for claim in self.claims if not claim.holds(values)
        ]
        return found + [
            f"The guess “{guess.text}” is {'not' if guess.is_right else 'also'} right."
            for guess in self.guesses
            if guess.meaning and guess.meaning.holds(values) != guess.is_right
        ]

    def _answer_names(self) -> set[str]:
        quoted = (quote.quantity for line in self.formula for quote in quotes_in(line))
        meanings = (guess.meaning for guess in self.guesses if guess.meaning)
        return names_in((self.explanation, *self.claims, *quoted, *meanings))


@dataclass(frozen=True, eq=False)
class Lesson:
    title: str
    steps: tuple[Step, ...]


@remembered
def _facts_of(scene: Scene, names: frozenset[str]) -> Values:
    document = scene.document.edit(runs=scene.shown or scene.document.uncertainty.runs)
    return find_facts(Analyser(1).analyse(replace(document, pinned=None)), names)
