"""Where the reader is in a lesson, and the scene and the numbers that go with it."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from linreg_gui.engine.analysis import Analysis
from linreg_gui.engine.messages import InputError
from linreg_gui.storage.lessons.lesson import Lesson, Scene, Step
from linreg_gui.storage.lessons.quantities import Values
from linreg_gui.ui.teaching.staging import scene_of, set_scene
from linreg_gui.ui.window import MainWindow
from linreg_gui.workspace.study import Study


class Tutor(QObject):
    """A step has two pages: its question, then its answer."""

    turned = Signal()  # To another page, or out of the lesson.
    changed = Signal()  # `values`, `mistakes` or `has_strayed`.

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, self._workspace = window, window.workspace
        self.lesson: Lesson | None = None
        self.page = 0
        self.guessed: int | None = None
        self.values: Values = {}
        self.mistakes: list[str] = []  # Where the lesson disagrees with its own scene.
        self._own = self.scene = scene_of(window)
        self._is_on_stage = False  # The results have caught up with the page.
        self._study = Study(self._workspace, self._found, self._refused)
        self._workspace.results_changed.connect(self._ask)
        self._workspace.loaded.connect(self._yield_to_file)
        for signal in (
            self._workspace.document_changed,
            window.tabs.changed,
            window.playback.changed,
        ):
            signal.connect(self.changed)
        window.close_guards.insert(0, self._before_closing)

    @property
    def step(self) -> Step:
        assert self.lesson is not None
        return self.lesson.steps[self.page // 2]

    @property
    def is_revealed(self) -> bool:
        return self.page % 2 == 1

    @property
    def is_at_end(self) -> bool:
        return self.lesson is not None and self.page == 2 * len(self.lesson.steps) - 1

    @property
    def has_strayed(self) -> bool:
        scene, now = self.scene, scene_of(self._window)
        is_playing = self._window.playback.animating or self._workspace.picked is not None
        has_other_runs = not scene.animate and (is_playing or now.shown != scene.shown)
        return has_other_runs or (now.document, now.view) != (scene.document, scene.view)

    def start(self, lesson: Lesson) -> None:
        if self.lesson is None:
            self._own = scene_of(self._window)
            self._workspace.set_aside = self._own.document
        self.lesson = lesson
        self._open(0)

    def leave(self) -> None:
        """The reader's own work comes back."""
        if self.lesson is not None:
            self._end()
            set_scene(self._window, self._own)
            self._workspace.set_aside = None

    def guess(self, index: int) -> None:
        self._open(self.page | 1, index)

    def turn(self, pages: int) -> None:
        if self.lesson is not None and 0 <= self.page + pages < 2 * len(self.lesson.steps):
            self._open(self.page + pages)

    def reset(self) -> None:
        self._open(self.page, self.guessed)

    def _open(self, page: int, guessed: int | None = None) -> None:
        self._forget()
        self.page, self.guessed = page, guessed
        scene = self.step.reveal if self.is_revealed else self.step.scene
        self.scene = scene.keeping_table(self._own.document)
        set_scene(self._window, self.scene)
        self.turned.emit()
        self._ask()

    def _end(self) -> None:
        self._forget()
        self.lesson = None
        self.turned.emit()

    def _forget(self) -> None:
        self._study.stop()
        self.values, self.mistakes, self._is_on_stage = {}, [], False

    def _yield_to_file(self) -> None:
        if self.lesson is not None and self._workspace.set_aside is None:
            self._end()

    def _before_closing(self) -> bool:
        self.leave()
        return True

    def _ask(self) -> None:
        analysis, problem = self._workspace.analysis, self._workspace.problem
        if self.lesson is None:
            return
        if problem is not None:
            self._refused(problem)
        elif analysis is not None:
            self._is_on_stage |= analysis.document == self._workspace.document
            if self._is_on_stage:
                compute = partial(_work_out, self.step, self.is_revealed, self.scene)
                self._study.summarise(analysis, compute, analysis.document.question)
        self.changed.emit()

    def _found(self, findings: tuple[Values, list[str]]) -> None:
        self.values, self.mistakes = findings
        self.changed.emit()

    def _refused(self, error: InputError) -> None:
        self._study.stop()
        self._found(({}, []))


def _work_out(
    step: Step, revealed: bool, scene: Scene, analysis: Analysis
) -> tuple[Values, list[str]]:
    """Claims are about the finished scene as its author set it, and are checked only there."""
    values, document = step.facts(analysis, revealed=revealed), scene.document
    runs = scene.shown or document.uncertainty.runs
    is_whole = analysis.complete and (analysis.runs is None or len(analysis.runs) == runs)
    is_as_set = is_whole and analysis.document == document and analysis.picked is None
    return values, step.mistakes(values) if revealed and is_as_set else []
