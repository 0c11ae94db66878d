"""Questions for the user. None of them blocks: each hands its answer to a function."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QWidget

from linreg_gui.ui.files.home import recent_files
from linreg_gui.ui.theme import theme
from linreg_gui.ui.widgets.inputs import button
from linreg_gui.ui.widgets.layout import column, row
from linreg_gui.ui.widgets.text import Paragraph

Answers = Mapping[str, Callable[[], object]]


class Dialog(QDialog):
    def __init__(self, window: QWidget, title: str) -> None:
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)

    def answer(self, action: Callable[[], object]) -> None:
        self.accept()
        action()


def ask(
    window: QWidget,
    question: str,
    detail: str,
    answers: Answers,
    way_out: str = "Cancel",
    declined: Callable[[], object] = lambda: None,
    *,
    suggests: bool = True,
) -> None:
    """Escape is the `way_out`. If it `suggests`, Enter gives the first answer."""
    dialog = Dialog(window, "Regression Lab")
    heading = Paragraph(question)
    heading.setStyleSheet(f"font-size: {theme().px(15)}px; font-weight: 600")
    leave = button(way_out, dialog.reject)
    offered = [
        button(label, partial(dialog.answer, action), "primary" if suggests and not index else "")
        for index, (label, action) in enumerate(answers.items())
    ]
    buttons, default = row(1, leave, *reversed(offered)), offered[0] if suggests else leave
    buttons.setContentsMargins(0, 10, 0, 0)
    layout = column(heading, Paragraph(detail, "muted"), buttons)
    layout.setContentsMargins(20, 18, 20, 16)
    dialog.setLayout(layout)
    width = max(theme().px(460), layout.minimumSize().width())
    dialog.resize(width, layout.totalHeightForWidth(width))
    default.setDefault(True)
    default.setFocus()
    dialog.rejected.connect(lambda: declined())
    dialog.open()


def choose_file(
    window: QWidget, kinds: str, chosen: Callable[[Path], object], save_as: Path | None = None
) -> None:
    """A file to open, or with `save_as` as the suggestion, one to write."""
    start = next((path.parent for path in recent_files()), Path.home())
    dialog = QFileDialog(window, "Save as" if save_as else "Open", str(start), kinds)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    if save_as:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(save_as.suffix)
        dialog.setDirectory(str((start / save_as).parent))
        dialog.selectFile(save_as.name)
    else:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.accepted.connect(lambda: chosen(Path(dialog.selectedFiles()[0])))
    dialog.open()
