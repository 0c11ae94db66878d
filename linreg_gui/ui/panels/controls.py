"""A control for each kind of setting, made from the setting's declaration."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from linreg_gui.engine.document import SETTINGS, Document
from linreg_gui.engine.figures import round_step
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.settings import Choice, Number, Switch
from linreg_gui.ui.theme import theme
from linreg_gui.ui.widgets.inputs import Dropdown, Field
from linreg_gui.ui.widgets.layout import Part, column, row
from linreg_gui.ui.widgets.slider import Slider, even_stops, ratio_stops
from linreg_gui.ui.widgets.text import Line, Paragraph, literal, plain_tip
from linreg_gui.workspace.workspace import Workspace

LABEL_WIDTH = 84
Choices = Mapping[str, str] | Mapping[str | None, str]


class Control(QWidget):
    """A label, its inputs, and under them the reason why a value was refused.

    Its object name is the name of its setting.
    """

    def __init__(self, workspace: Workspace, name: str) -> None:
        super().__init__()
        self.workspace, self.name, self.setting = workspace, name, SETTINGS[name]
        self.applies: Callable[[Document], bool] = lambda _: True
        self.label = Line(self.setting.label, "muted", tip=self.setting.help)
        self.complaint = Paragraph(role="bad")
        self.inputs: list[QWidget] = []
        self._refused_on: Document | None = None
        self.setObjectName(name)
        self.setToolTip(plain_tip(self.setting.help))

    def arrange(self, *parts: Part) -> None:
        self.setLayout(column(row(*parts, gap=6), self.complaint, gap=2))
        self.complaint.hide()
        if self.label not in parts:
            self.label.setParent(self)
            self.label.hide()

    def refresh(self) -> None:
        """Show the document's value. Refused text stays, to be mended, until the next edit."""
        document = self.workspace.document
        if document is not self._refused_on:
            self._complain("")
            self.display(document)

    def display(self, document: Document) -> None:
        raise NotImplementedError

    def edit(self, value: object) -> None:
        self.attempt(lambda: self.workspace.edit(**{self.name: value}))

    def attempt(self, change: Callable[[], object]) -> None:
        try:
            change()
        except InputError as error:
            self._complain(str(error))
        else:
            self._complain("")
            self.refresh()

    def make_field(self, commit: Callable[[str], None], *, is_number: bool = True) -> Field:
        field = Field()
        field.setAccessibleName(self.setting.label)
        if is_number:
            field.setAlignment(Qt.AlignmentFlag.AlignRight)
        field.committed.connect(commit)
        field.abandoned.connect(lambda: self.attempt(lambda: None))
        self.inputs.append(field)
        return field

    def make_slider(self, move: Callable[[float], None]) -> Slider:
        slider = Slider()
        slider.setAccessibleName(self.setting.label)
        slider.moved.connect(move)
        slider.sliderPressed.connect(self.workspace.history.begin_gesture)
        slider.sliderReleased.connect(self.workspace.history.end_gesture)
        self.inputs.append(slider)
        return slider

    def make_dropdown(self, choose: Callable[[object], None]) -> Dropdown:
        dropdown = Dropdown()
        dropdown.setAccessibleName(self.setting.label)
        dropdown.chosen.connect(choose)
        self.inputs.append(dropdown)
        return dropdown

    def _complain(self, message: str) -> None:
        if not message and self._refused_on is None:
            return
        self._refused_on = self.workspace.document if message else None
        self.complaint.setText(message)
        self.complaint.setVisible(bool(message))
        for each in self.inputs:
            if isinstance(each, Field):
                each.mark(wrong=bool(message))


class NumberControl(Control):
    def __init__(self, workspace: Workspace, name: str) -> None:
        super().__init__(workspace, name)
        assert isinstance(self.setting, Number)
        self.number = self.setting
        self.field = self.make_field(self.edit)
        self.field.setPlaceholderText(self.number.unset or "")
        self.field.stepped.connect(self._step)
        self.slider = self.make_slider(self._slide) if self.number.slider else None
        self._stops: list[float] = []
        self._slid_to: float | None = None
        if self.slider:
            self.arrange(self.label, (self.slider, 1), self.field)
        else:
            self.arrange(self.label, (self.field, 1))

    def display(self, document: Document) -> None:
        value = document.get(self.name)
        self.field.display("" if value is None else self.number.write(value))
        if self.slider:
            self._choose_stops(value)
            self.field.make_room(self.number.write(value), self.number.write(self._stops[-1]))
            self.slider.display(self._stops, self._stops[0] if value is None else value)

    def _choose_stops(self, value: float | None) -> None:
        number = self.number
        assert number.slider
        low, high = number.slider
        if number.log:
            self._stops = self._stops or [0.0] * bool(number.unset) + ratio_stops(
                low, high, whole=number.whole
            )
            return
        if self._stops and value == self._slid_to:
            return
        # The slider stretches or shrinks to suit a value from elsewhere, such as noise in dollars.
        if value and (value > high or (number.high > 100 * high and value < high / 60)):
            high = min(round_step(max(2.5 * value, 1e-100)), number.high)
        self._stops, self._slid_to = even_stops(low, high, whole=number.whole), value

    def _slide(self, value: float) -> None:
        self._slid_to = value
        self.edit(None if self.number.unset and self.number.log and value == 0 else value)

    def _step(self, direction: int) -> None:
        value = self.workspace.document.get(self.name)
        if self.slider and not self.number.whole:
            self.slider.setValue(self.slider.value() + direction)
        elif value is not None and self.number.low <= value + direction <= self.number.high:
            self.edit(value + direction)


class ChoiceControl(Control):
    def __init__(
        self, workspace: Workspace, name: str, choices: Callable[[Document], Choices] | None = None
    ) -> None:
        """`choices` is for a list that depends on the document."""
        super().__init__(workspace, name)
        self._choices = choices
        self.dropdown = self.make_dropdown(self.edit)
        self.arrange(self.label, (self.dropdown, 1))

    def current(self, document: Document) -> object:
        return document.get(self.name)

    def display(self, document: Document) -> None:
        if self._choices is not None:
            self.dropdown.display(self._choices(document), self.current(document))
        elif isinstance(self.setting, Choice):
            self.dropdown.display(self.setting.choices, self.current(document))


class SwitchControl(Control):
    def __init__(self, workspace: Workspace, name: str) -> None:
        super().__init__(workspace, name)
        self.box = QCheckBox(literal(self.setting.label))
        self.box.setAccessibleName(self.setting.label)
        self.box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.box.clicked.connect(self.edit)
        self.arrange(self.box)

    def display(self, document: Document) -> None:
        self.box.setChecked(document.get(self.name))


class TextControl(Control):
    """Typed text, with a list of suggestions."""

    def __init__(self, workspace: Workspace, name: str, suggestions: list[str]) -> None:
        super().__init__(workspace, name)
        self.field = self.make_field(self.edit, is_number=False)
        self.dropdown = self.make_dropdown(self.edit)
        self.dropdown.display({text: text for text in suggestions}, None)
        self.dropdown.setLineEdit(self.field)
        self.dropdown.setCompleter(None)  # type: ignore[arg-type]
        self.dropdown.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.dropdown.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.arrange(self.label, (self.dropdown, 1))

    def display(self, document: Document) -> None:
        self.field.display(document.get(self.name))


def make_control(workspace: Workspace, name: str) -> Control:
    """The usual control for a number, a choice or a switch."""
    setting = SETTINGS[name]
    if isinstance(setting, Switch):
        return SwitchControl(workspace, name)
    return (NumberControl if isinstance(setting, Number) else ChoiceControl)(workspace, name)


def loose_control(workspace: Workspace, name: str, width: int = 0) -> Control:
    """A control that keeps itself up to date, for use outside a panel."""
    control = make_control(workspace, name)
    if width:
        control.setMaximumWidth(theme().px(width))
    workspace.document_changed.connect(control.refresh)
    control.refresh()
    return control
