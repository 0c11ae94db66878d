"""The main window: puts the bar, the panels, the tabs and the status line together."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QLayout, QMenu, QWidget

from linreg_gui.engine.document import Document
from linreg_gui.ui.command_bar import CommandBar
from linreg_gui.ui.sidebar import Sidebar
from linreg_gui.ui.status_line import StatusLine
from linreg_gui.ui.tabs import Tabs
from linreg_gui.ui.widgets.layout import column, row
from linreg_gui.workspace.playback import Playback
from linreg_gui.workspace.workspace import Workspace

TITLE = "Regression Lab"


class MainWindow(QWidget):
    """It has no commands of its own: the modules of `ui.commands` add them."""

    closed = Signal()

    def __init__(self, document: Document, view: str = "overview") -> None:
        super().__init__()
        self.workspace = workspace = Workspace(document)
        self.playback = Playback(workspace)
        self.close_guards: list[Callable[[], bool]] = []  # One that says False keeps it open.
        self.bar = CommandBar(self)
        self.sidebar = Sidebar(workspace, self._add_sources)
        self.tabs = Tabs(workspace, view)
        self.status = StatusLine(workspace, self.playback)
        self.stage = column((self.tabs, 1), gap=6)  # Right of the sidebar.
        body = column((row(self.sidebar, (self.stage, 1)), 1), self.status, gap=2)
        body.setContentsMargins(8, 8, 8, 2)
        whole = column(self.bar, (body, 1), gap=0)
        # The content never makes the window grow, least of all past a projector's edge.
        whole.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setLayout(whole)
        self.setMinimumSize(960, 560)
        self.setWindowTitle(TITLE)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setFocus()
        for signal in (workspace.document_changed, self.playback.changed, self.tabs.changed):
            signal.connect(self.bar.refresh)
        workspace.results_changed.connect(self.bar.refresh)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self.bar.action("new_sample").trigger()
        else:
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not all(may_close() for may_close in self.close_guards):
            event.ignore()
            return
        self.playback.close()
        self.workspace.close()
        self.closed.emit()

    def _add_sources(self, menu: QMenu) -> None:
        # Copies: when a menu is cleared, PySide invalidates even the actions that it shares.
        menu.addAction("Open a file…", self.bar.action("open").trigger)
        menu.addSeparator()
        for action in self.bar.menus["Examples"].actions():
            copy = menu.addAction(action.text(), action.trigger)
            copy.setSeparator(action.isSeparator())
            copy.setToolTip(action.toolTip())
