"""The version, the credits, and the licences of the parts that others made."""

import platform

import numpy as np
import scipy
from PySide6.QtCore import Qt, qVersion
from PySide6.QtWidgets import QComboBox, QDialog, QLabel, QPlainTextEdit, QWidget

from linreg_gui import __version__
from linreg_gui.storage.examples import EXAMPLES
from linreg_gui.ui.theme import RESOURCES, theme
from linreg_gui.ui.widgets.inputs import button
from linreg_gui.ui.widgets.layout import column, row
from linreg_gui.ui.widgets.text import Line, Paragraph
from linreg_gui.ui.window import TITLE


class AboutDialog(QDialog):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setWindowTitle(f"About {TITLE}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._pages = {"Credits": _credits(), **_licences()}
        self.choice = QComboBox()
        self.choice.setAccessibleName("Credits and licences")
        self.choice.addItems(list(self._pages))
        self.choice.setMaxVisibleItems(len(self._pages))
        self.choice.currentTextChanged.connect(self._show)
        self.text = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.text.setAccessibleName("Text of the credits or licence")
        self._show(self.choice.currentText())

        look, icon = theme(), QLabel()
        icon.setPixmap(self.windowIcon().pixmap(look.px(64)))
        heading = column(
            Line(f"{TITLE} {__version__}", size=20, bold=True),
            Paragraph(
                "Shows how far a linear regression can be trusted. It uses no network.", "muted"
            ),
            gap=2,
        )
        heading.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        body = column(
            row(icon, (heading, 1), gap=14),
            row(Line("Credits and licences", "muted"), (self.choice, 1)),
            (self.text, 1),
            row(1, button("Close", self.accept, "primary")),
            gap=10,
        )
        body.setContentsMargins(18, 16, 18, 14)
        self.setLayout(body)
        self.resize(look.px(660), min(look.px(540), window.height()))

    def _show(self, title: str) -> None:
        self.text.setPlainText(self._pages[title])


def _credits() -> str:
    software = (
        f"Built with Python {platform.python_version()}, Qt {qVersion()} and PySide6, pyqtgraph, "
        f"NumPy {np.__version__}, SciPy {scipy.__version__}, python-calamine, XlsxWriter and "
        "chardet. Qt and PySide6 are used under the GNU Lesser General Public License, version 3."
    )
    looks = "The typeface is Inter. The colours follow Masataka Okabe and Kei Ito."
    data = dict.fromkeys(example.credit for example in EXAMPLES)
    return "\n\n".join([software, looks, "The example tables come from:", *data])


def _licences() -> dict[str, str]:
    """The executable's build adds a file for each library that it carries."""
    files = sorted((RESOURCES / "licences").iterdir(), key=lambda file: file.name.casefold())
    return {file.name.removesuffix(".txt"): file.read_text("utf-8") for file in files}
