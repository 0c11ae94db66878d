import re

import pytest
from PySide6.QtCore import QPoint, Qt, QUrl
from PySide6.QtGui import QImage, QTextDocument

from linreg_gui.ui.teaching import manual as manual_module
from linreg_gui.ui.teaching.manual import Manual


def open_manual(app):
    app.key(Qt.Key.Key_F1)
    manual = app.window.findChild(Manual)
    assert manual.isVisible()
    return manual


def follow(app, manual, label):
    cursor = manual.page.document().find(label)
    cursor.setPosition(cursor.selectionStart() + 1)
    app.click(manual.page.viewport(), manual.page.cursorRect(cursor).center() + QPoint(1, 0))


@pytest.fixture
def small_manual(app, tmp_path, monkeypatch):
    folder = tmp_path / "manual"
    (folder / "deep").mkdir(parents=True)
    picture = QImage(30, 30, QImage.Format.Format_RGB32)
    for path in (folder / "in.png", tmp_path / "out.png"):
        picture.save(str(path))
    pages = {
        "guide.md": "# Guide\n[down](deep/b.md#the-far-end) [web](https://example.invalid/a.md)",
        "a.md": "# First\nA zebra.",
        "packaging.md": "# Packaging",
        "deep/b.md": "# Deep\n"
        + "line\n\n" * 90
        + "## The far end\n[upward](../a.md)\n\n"
        + "z\n\n" * 90,
    }
    for name, text in pages.items():
        (folder / name).write_text(text)
    monkeypatch.setattr(manual_module, "FOLDER", folder)
    return open_manual(app)


def test_the_list_and_the_links(app, small_manual):
    manual, contents = small_manual, small_manual.contents
    titles = [contents.item(row).text() for row in range(contents.count())]
    assert titles == ["Guide", "First", "Deep", "Keyboard shortcuts"]
    follow(app, manual, "web")
    assert manual.page.name == "guide.md"
    assert "outside the manual" in manual.remark.text()
    follow(app, manual, "down")
    height = manual.page.verticalScrollBar().value()
    assert manual.page.cursorForPosition(QPoint(40, 12)).block().text() == "The far end"
    follow(app, manual, "upward")
    assert contents.currentItem().text() == "First"
    app.click(manual.back)
    assert (manual.page.name, manual.page.verticalScrollBar().value()) == ("deep/b.md", height)
    app.click(contents.viewport(), contents.visualItemRect(contents.item(0)).center())
    assert manual.page.toPlainText().startswith("Guide")


def test_only_the_manuals_own_pictures_load(small_manual, tmp_path):
    def width(link):
        return (
            small_manual.page.document()
            .resource(QTextDocument.ResourceType.ImageResource, QUrl(link))
            .width()
        )

    assert width("in.png") == 30
    outside = tmp_path / "out.png"
    assert [width(link) for link in ("../out.png", str(outside), outside.as_uri())] == [1, 1, 1]


def test_find_goes_on_through_the_pages(app, small_manual):
    app.type_in(small_manual.search, "Zebra")
    assert small_manual.page.textCursor().selectedText() == "zebra"
    app.type_in(small_manual.search, "yak")
    assert small_manual.remark.text() == "“yak” is not in the manual."


def test_the_real_pages_link_to_each_other_and_list_every_shortcut(app):
    manual = open_manual(app)
    assert "lessons.md" in manual.listed
    for name in manual.listed:
        manual.page.name = name
        for link in re.findall(r"\]\((?!\w+:|\.\./)([^)]+\.md)", manual.pages[name]):
            assert manual.page.resolve(QUrl(link)) in manual.pages, f"{name}: {link}"
    app.command("shortcuts")
    text = manual.page.toPlainText()
    assert all(each.text in text for each, _ in app.window.bar.commands.values() if each.shortcut)
    assert "Ctrl+Shift+Z or Ctrl+Y" in text
    assert "Esc leaves" in text
