"""The window on a projector: full screen, large, and with few controls."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent

from linreg_gui.ui.command_bar import Menu
from linreg_gui.ui.teaching.staging import scene_of, set_scene
from linreg_gui.ui.teaching.strip import LessonStrip
from linreg_gui.ui.teaching.tutor import Tutor
from linreg_gui.ui.theme import apply_theme
from linreg_gui.ui.views.overview import Overview
from linreg_gui.ui.window import MainWindow

SCALE = 1.35
_IDLE_MENUS: tuple[Menu, ...] = ("File", "Edit", "Help")  # Their shortcuts still work.
# Those that do not apply to the document hide themselves.
DEMO_CONTROLS = frozenset(
    {"source", "points", "noise", "x", "y", "intercept", "degree", "solver"}
    | {"likelihood", "ridge", "rate", "method", "runs", "cursor"}
)


class Presenter(QObject):
    """It answers the remote's keys: by the lesson if there is one, else by the tabs."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self.tutor = Tutor(window)
        self.strip = LessonStrip(self.tutor)
        self.is_presenting = False
        self._start = scene_of(window)
        self._state = window.windowState()
        window.stage.insertWidget(0, self.strip)
        self.tutor.turned.connect(self._arrange)
        window.tabs.changed.connect(self._show_answer_card)
        self.tutor.turned.connect(window.bar.refresh)
        window.workspace.loaded.connect(self._remember_start)

    @property
    def is_active(self) -> bool:
        return self.is_presenting or self.tutor.lesson is not None

    def toggle(self) -> None:
        window, starts = self._window, not self.is_presenting
        self._enlarge(starts)
        if starts:
            self._start, self._state = scene_of(window), window.windowState()
        window.setWindowState(Qt.WindowState.WindowFullScreen if starts else self._state)

    def turn(self, pages: int) -> None:
        if self.tutor.lesson is not None:
            self.tutor.turn(pages)
        else:
            bar = self._window.tabs.bar
            bar.setCurrentIndex(bar.currentIndex() + pages)

    def reset(self) -> None:
        if self.tutor.lesson is not None:
            self.tutor.reset()
        else:
            set_scene(self._window, self._start)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # Not a shortcut, which would take Esc from a field or a cell that is being edited.
        is_press = event.type() == QEvent.Type.KeyPress
        if is_press and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            self.toggle()
            return True
        is_by_desktop = event.type() == QEvent.Type.WindowStateChange and event.spontaneous()
        if is_by_desktop and not (self._window.isFullScreen() or self._window.isMinimized()):
            self._enlarge(False)
        return False

    def _enlarge(self, large: bool) -> None:
        window, self.is_presenting = self._window, large
        if large:
            window.installEventFilter(self)
        else:
            window.removeEventFilter(self)
        for name in _IDLE_MENUS:
            window.bar.menus[name].menuAction().setVisible(not large)
        apply_theme(scale=SCALE if large else 1)
        self._arrange()
        window.bar.refresh()

    def _arrange(self) -> None:
        window, in_lesson = self._window, self.tutor.lesson is not None
        names = self.tutor.step.controls if in_lesson else DEMO_CONTROLS
        window.sidebar.show_only(names if self.is_presenting else None)
        window.sidebar.setHidden(self.is_presenting and not names)
        if in_lesson:
            self._unfold(names)
        # The strip takes room from the view, at any size of type.
        window.tabs.present(self.is_active)
        is_bare = self.is_presenting and in_lesson
        for part in (window.tabs.bar, window.status):
            part.setHidden(is_bare)
        window.stage.setContentsMargins(0, 0, 0, 6 if is_bare else 0)
        self._show_answer_card()

    def _unfold(self, names: frozenset[str]) -> None:
        document = self._window.workspace.document
        for panel in self._window.sidebar.panels:
            wanted = (each for each in panel.controls if each.name in names)
            if any(each.isHidden() and each.applies(document) for each in wanted):
                panel.fold.click()

    def _show_answer_card(self) -> None:
        overview, tutor = self._window.tabs.views.get("overview"), self.tutor
        if isinstance(overview, Overview):
            overview.answer.setHidden(tutor.lesson is not None and not tutor.scene.answer_card)

    def _remember_start(self) -> None:
        self._start = scene_of(self._window)
