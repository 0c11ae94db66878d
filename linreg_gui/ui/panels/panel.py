"""A card of controls, of which those that do not apply are hidden."""

from collections.abc import Callable, Collection

from PySide6.QtCore import QEvent

from linreg_gui.engine.document import Document
from linreg_gui.ui.panels.controls import LABEL_WIDTH, Control, make_control
from linreg_gui.ui.theme import theme
from linreg_gui.ui.widgets.inputs import button
from linreg_gui.ui.widgets.layout import Card
from linreg_gui.ui.widgets.text import Line
from linreg_gui.workspace.workspace import Workspace


class Panel(Card):
    def __init__(self, workspace: Workspace, title: str) -> None:
        super().__init__(Line(title, size=14, bold=True))
        self.workspace = workspace
        self.controls: list[Control] = []
        self.fold = button("", self._toggle, "quiet")
        self._fold_label: Callable[[Document], str] = lambda _: ""
        self._folded: list[Control] | None = None
        self._is_open = False
        self._only: Collection[str] | None = None
        self._in_use: set[str] | None = None
        workspace.document_changed.connect(self.refresh)
        workspace.loaded.connect(self._close_fold)

    def add(self, control: Control | str, when: Callable[[Document], bool] | None = None) -> None:
        control = make_control(self.workspace, control) if isinstance(control, str) else control
        control.applies = when or control.applies
        control.label.setFixedWidth(theme().px(LABEL_WIDTH))
        self.controls.append(control)
        self.body.addWidget(control)
        if self._folded is not None:
            self._folded.append(control)

    def add_fold(self, label: Callable[[Document], str]) -> None:
        """Controls added after this are folded away."""
        self._fold_label, self._folded = label, []
        self.body.addWidget(self.fold)

    def show_only(self, names: Collection[str] | None) -> None:
        """Only the controls of these settings, unfolded; None brings back all."""
        self._only = names
        self.refresh()

    def refresh(self) -> None:
        document, folded = self.workspace.document, self._folded or []
        plain = Document()
        # A setting that starts to shape the results does not do so out of sight.
        in_use = {
            c.name
            for c in folded
            if c.applies(document) and document.get(c.name) != plain.get(c.name)
        }
        self._is_open |= self._in_use is not None and bool(in_use - self._in_use)
        self._in_use = in_use
        any_shown = False
        for control in self.controls:
            is_offered = self._is_open or control not in folded
            if self._only is not None:
                is_offered = control.name in self._only
            is_shown = is_offered and control.applies(document)
            any_shown |= is_shown
            if is_shown:
                control.refresh()
            control.setHidden(not is_shown)
        count = f"  ({len(in_use)} set)" if in_use and not self._is_open else ""
        self.fold.setText(f"{'−' if self._is_open else '+'}  {self._fold_label(document)}{count}")
        self.fold.setHidden(self._only is not None or not any(c.applies(document) for c in folded))
        if self.parentWidget() is not None:
            self.setHidden(not any_shown)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            for control in self.controls:
                control.label.setFixedWidth(theme().px(LABEL_WIDTH))
        super().changeEvent(event)

    def _close_fold(self) -> None:
        self._is_open = False
        self.refresh()

    def _toggle(self) -> None:
        self._is_open = not self._is_open
        self.refresh()
