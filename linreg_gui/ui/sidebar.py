"""The three panels, in a column that scrolls when it must."""

from collections.abc import Callable, Collection

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QMenu, QScrollArea, QSizePolicy

from linreg_gui.ui.panels.data import data_panel
from linreg_gui.ui.panels.model import model_panel
from linreg_gui.ui.panels.uncertainty import uncertainty_panel
from linreg_gui.ui.theme import theme
from linreg_gui.ui.widgets.layout import boxed, column
from linreg_gui.workspace.workspace import Workspace


class Sidebar(QScrollArea):
    def __init__(self, workspace: Workspace, add_sources: Callable[[QMenu], None]) -> None:
        super().__init__()
        self.panels = (
            data_panel(workspace, add_sources),
            model_panel(workspace),
            uncertainty_panel(workspace),
        )
        content = boxed(column(*self.panels, 1))
        content.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setWidget(content)
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Expanding)
        self.show_only(None)

    def show_only(self, names: Collection[str] | None) -> None:
        """Only the controls of these settings; None brings back all."""
        for panel in self.panels:
            panel.show_only(names)

    def sizeHint(self) -> QSize:
        return QSize(min(theme().px(284), 335), 200)
