"""The manual's window: the Markdown pages that ship with the app, and the shortcuts."""

import posixpath
import re
from collections.abc import Iterator
from importlib.resources.abc import Traversable
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, QUrl
from PySide6.QtGui import QImage, QKeySequence, QShortcut, QTextDocument
from PySide6.QtWidgets import QDialog, QListWidget, QTextBrowser

from linreg_gui.ui.teaching.markdown import heading_position, set_markdown
from linreg_gui.ui.teaching.shortcuts import shortcuts_page
from linreg_gui.ui.theme import RESOURCES
from linreg_gui.ui.widgets.inputs import Field, button
from linreg_gui.ui.widgets.layout import Card, column, row
from linreg_gui.ui.widgets.text import Line
from linreg_gui.ui.window import TITLE, MainWindow

_INSTALLED = RESOURCES / "manual"
FOLDER = _INSTALLED if _INSTALLED.is_dir() else Path(__file__).parents[3] / "docs"  # In a checkout.
FIRST, SHORTCUTS = "guide.md", "shortcuts"
_FOR_DEVELOPERS = ("architecture.md", "packaging.md", "performance.md")


def _files(folder: Traversable, prefix: str = "") -> Iterator[tuple[str, Traversable]]:
    """By path, each folder's own files first."""
    for each in sorted(folder.iterdir(), key=lambda each: (each.is_dir(), each.name)):
        if each.is_dir():
            yield from _files(each, f"{prefix}{each.name}/")
        else:
            yield prefix + each.name, each


def _title(name: str, text: str) -> str:
    heading = re.search(r"^# (.+)", text, re.MULTILINE)
    return heading[1].replace("`", "") if heading else name


class Page(QTextBrowser):
    def __init__(self, files: dict[str, Traversable]) -> None:
        super().__init__(openLinks=False)
        self.name, self._files = "", files
        self.setAccessibleName("Page")
        self.setFrameShape(QTextBrowser.Shape.NoFrame)

    def resolve(self, link: QUrl) -> str:
        """The path within the manual that a link on this page means; "" if it leads outside."""
        if not link.isRelative() or link.host():
            return ""
        path = posixpath.join(posixpath.dirname(self.name), link.path())
        return posixpath.normpath(path) if link.path() else self.name

    def loadResource(self, kind: int, link: QUrl | str) -> object:
        """Only the manual's own pictures. Given nothing, Qt would look for the file itself."""
        file = self._files.get(self.resolve(QUrl(link)))
        image = QImage.fromData(file.read_bytes()) if file else QImage()
        if image.isNull():
            image = QImage(1, 1, QImage.Format.Format_ARGB32)
            image.fill(Qt.GlobalColor.transparent)
        image.setDevicePixelRatio(max(1, image.width() / (self.viewport().width() - 60)))
        return image


class Manual(QDialog):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        files = dict(_files(FOLDER))
        self.pages = {
            name: files[name].read_text("utf-8")
            for name in sorted(files, key=lambda name: name != FIRST)
            if name.endswith(".md")
        } | {SHORTCUTS: shortcuts_page(window.bar)}
        self.listed = [name for name in self.pages if name not in _FOR_DEVELOPERS]
        self._trail: list[tuple[str, int]] = []  # Pages left by a link, and how far down each was.
        self.contents = QListWidget()
        self.contents.setWordWrap(True)
        self.contents.setSpacing(3)
        self.contents.setAccessibleName("Pages")
        self.contents.setFrameShape(QListWidget.Shape.NoFrame)
        self.contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.contents.addItems([_title(name, self.pages[name]) for name in self.listed])
        self.page = Page(files)
        self.search = Field()
        self.search.setPlaceholderText("Find in the manual")
        self.search.setAccessibleName("Find in the manual")
        self.back = button("‹ Back", self._go_back, "small", "Back to where you followed a link.")
        self.back.setAutoDefault(False)
        self.remark = Line("", "muted", 12, fills=True)
        body = row((Card(self.search, self.contents), 1), (Card(self.page), 3))
        layout = column((body, 1), row(self.back, (self.remark, 1)))
        layout.setContentsMargins(8, 8, 8, 6)
        self.setLayout(layout)
        self.setWindowTitle(f"{TITLE} manual")
        self.resize(window.size() * 0.9)
        self.contents.currentRowChanged.connect(self._choose)
        self.page.anchorClicked.connect(self._follow)
        self.search.returnPressed.connect(self._find)
        QShortcut(QKeySequence.StandardKey.Find, self, self.search.setFocus)
        window.closed.connect(self.close)
        self.open_page(self.listed[0])
        self.page.setFocus()

    def open_page(self, name: str) -> None:
        self.page.name = name
        set_markdown(self.page.document(), self.pages[name])
        self.page.moveCursor(self.page.textCursor().MoveOperation.Start)
        self.contents.setCurrentRow(self.listed.index(name) if name in self.listed else -1)
        self.back.setEnabled(bool(self._trail))
        self.remark.setText("")

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and self.isVisible():
            self._redraw()
        super().changeEvent(event)

    def showEvent(self, event: QEvent) -> None:
        self._redraw()

    def _redraw(self) -> None:
        """Sizes and colours are written into the page, so a change of theme needs this."""
        self._go_to(self.page.name, self.page.verticalScrollBar().value())

    def _go_to(self, name: str, height: int) -> None:
        self.open_page(name)
        self.page.document().size()  # Finishes the layout, which sets the scroll bar's range.
        self.page.verticalScrollBar().setValue(height)

    def _choose(self, index: int) -> None:
        if index >= 0 and self.listed[index] != self.page.name:
            self.open_page(self.listed[index])

    def _follow(self, link: QUrl) -> None:
        name = self.page.resolve(link)
        if name not in self.pages:
            self.remark.setText(f"That is outside the manual: {link.toString()}")
            return
        self._trail.append((self.page.name, self.page.verticalScrollBar().value()))
        self.open_page(name)
        self._go_to(name, heading_position(self.page.document(), link.fragment()))

    def _go_back(self) -> None:
        self._go_to(*self._trail.pop())

    def _find(self) -> None:
        """The next match, on this page or the ones after it."""
        words, here = self.search.text(), self.page.name
        if not words or self.page.find(words):
            return
        after = self.listed.index(here) + 1 if here in self.listed else 0
        for name in self.listed[after:] + self.listed[:after]:
            plain = QTextDocument()
            plain.setMarkdown(self.pages[name])
            if not plain.find(words).isNull():
                self.open_page(name)
                self.page.find(words)
                return
        self.remark.setText(f"“{words}” is not in the manual.")
