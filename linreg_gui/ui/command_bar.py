"""The bar across the top: menus and buttons, both made from the same commands."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QFrame, QMenu, QMenuBar, QSizePolicy, QToolButton, QWidget

from linreg_gui.ui.theme import theme
from linreg_gui.ui.widgets.inputs import refill_on_show
from linreg_gui.ui.widgets.layout import row
from linreg_gui.ui.widgets.text import plain_tip

Menu = Literal["File", "Edit", "Examples", "Run", "View", "Lessons", "Help"]
_MENUS: dict[Menu, str] = {
    "File": "&File",
    "Edit": "&Edit",
    "Examples": "E&xamples",
    "Lessons": "&Lessons",
    "Run": "&Run",
    "View": "&View",
    "Help": "&Help",
}


@dataclass(frozen=True)
class Command:
    name: str  # Its action's object name.
    menu: Menu
    text: str
    run: Callable[[], object] = lambda: None
    shortcut: str = ""
    tip: str = ""
    enabled: Callable[[], bool] = lambda: True
    checked: Callable[[], bool] | None = None
    button: Literal["", "centre", "primary", "right"] = ""  # Also a button on the bar.
    button_text: str = ""
    checked_text: str = ""  # The button's text while it is checked.
    starts_group: bool = False
    fill: Callable[[QMenu], None] | None = None  # Makes it a submenu, written as it opens.


class _BarButton(QToolButton):
    """As wide as either of its texts. In a narrow window its margins give way, not the menus."""

    def __init__(self, command: Command, action: QAction) -> None:
        super().__init__()
        usual = command.button_text or command.text
        self._texts = texts = usual, command.checked_text or usual
        action.setIconText(usual)
        action.toggled.connect(lambda checked: action.setIconText(texts[checked]))
        self.setDefaultAction(action)
        self.setProperty("kind", command.button)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)

    def minimumSizeHint(self) -> QSize:
        height = super().sizeHint().height()
        width = max(map(self.fontMetrics().horizontalAdvance, self._texts))
        return QSize(width + theme().px(10), height)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint() + QSize(theme().px(24), 0)


class CommandBar(QFrame):
    def __init__(self, window: QWidget) -> None:
        super().__init__()
        self.setObjectName("top_bar")
        self._window = window
        self.commands: dict[str, tuple[Command, QAction]] = {}
        self.buttons: dict[str, QToolButton] = {}
        self.menu_bar = QMenuBar(nativeMenuBar=False)
        self.menu_bar.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.menus = {name: self.menu_bar.addMenu(title) for name, title in _MENUS.items()}
        for menu in self.menus.values():
            menu.setToolTipsVisible(True)
            menu.menuAction().setVisible(False)
            menu.aboutToShow.connect(self.refresh)
        self._centre, self._right = row(gap=6), row(gap=6)
        layout = row(self.menu_bar, 1, self._centre, 2, self._right)
        layout.setContentsMargins(6, 5, 8, 6)
        self.setLayout(layout)

    def add(self, commands: Iterable[Command]) -> None:
        for command in commands:
            menu = self.menus[command.menu]
            menu.menuAction().setVisible(True)
            if command.starts_group:
                menu.addSeparator()
            action = self._submenu(menu, command) if command.fill else self._action(menu, command)
            action.setObjectName(command.name)
            self.commands[command.name] = command, action
            if command.button:
                self._add_button(command, action)
        self.refresh()

    def action(self, name: str) -> QAction:
        return self.commands[name][1]

    def refresh(self) -> None:
        for command, action in self.commands.values():
            action.setEnabled(command.enabled())
            if command.checked:
                action.setChecked(command.checked())

    def _action(self, menu: QMenu, command: Command) -> QAction:
        action = menu.addAction(command.text)
        action.setCheckable(command.checked is not None)
        if command.shortcut == "Space":
            # As a shortcut it would take Space from the focused box or button. The window
            # passes on only a Space that nothing else has used.
            action.setText(f"{command.text}\tSpace")
        else:
            action.setShortcuts(QKeySequence.listFromString(command.shortcut))
        keys = f" ({command.shortcut})" if command.shortcut else ""
        if command.tip:
            action.setToolTip(plain_tip(command.tip + keys))
        action.triggered.connect(lambda: command.run())
        action.triggered.connect(self.refresh)
        self._window.addAction(action)  # Its shortcut must work while the menus are hidden too.
        return action

    def _submenu(self, menu: QMenu, command: Command) -> QAction:
        submenu, fill = QMenu(command.text, menu), command.fill
        assert fill is not None
        menu.addMenu(submenu)
        refill_on_show(submenu, fill)
        return submenu.menuAction()

    def _add_button(self, command: Command, action: QAction) -> None:
        self.buttons[command.name] = made = _BarButton(command, action)
        (self._right if command.button == "right" else self._centre).addWidget(made)
