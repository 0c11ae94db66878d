"""A user who tries everything, at random, and seldom waits for it to finish."""

import random
from collections import Counter

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QFileDialog,
    QLineEdit,
    QPushButton,
    QSlider,
    QTabBar,
    QTableView,
    QWidget,
)
from shiboken6 import isValid

from linreg_gui.ui.plots.plot import Plot
from tests.ui.driver import LEFT, PLAIN, spin

TEXTS = (
    *("0", "1", "2", "3", "5", "10", "15", "40", "300", "-1", "-7.5", "0,5", "1e-9", "1e12"),
    *("1e300", "1,286", "abc", "auto", "<b>", "2024-08-01"),
    *("", "4 + 3x", "x^3 - x1 x2", "sine", "100 + x", "1; 2; 30"),
)
KEYS = (
    Qt.Key.Key_Space,
    Qt.Key.Key_PageDown,
    Qt.Key.Key_PageUp,
    Qt.Key.Key_Escape,
    Qt.Key.Key_Delete,
    Qt.Key.Key_Tab,
    Qt.Key.Key_Up,
    Qt.Key.Key_Right,
)


def write_tables(folder):
    rng = np.random.default_rng(0)
    rows = [
        f"2024-{1 + i % 12:02}-{1 + i:02},{'abc'[i % 3]},"
        f"{i * 1.5},{1 + i % 4},{20 + i + rng.normal():.3f}"
        for i in range(25)
    ]
    tables = {
        "mixed.csv": "\n".join(["day,kind,<b>size</b>,w,=y", *rows, "2024-12-30,a,40,1,tbd"]),
        "two.csv": "x,y\n1,2\n2,5",
        "flat.csv": "x,y\n1,3\n1,3\n1,3\n1,3",
        "huge.csv": "x,y\n"
        + "\n".join(f"{1.7e9 + i},{(i + i * i % 5) * 1e140}" for i in range(12)),
        "twoways.csv": 'x,y\n1,"1,286"\n2,"2,301"\n3,"2,950"\n4,"4,100"',
        "empty.csv": "",
        "broken.linreg": "PK",
    }
    for name, text in tables.items():
        (folder / name).write_text(text)
    return tables["mixed.csv"].replace(",", "\t")


class Walker:
    def __init__(self, app, seed, folder):
        self.app, self.window, self.folder = app, app.window, folder
        self.rng = random.Random(seed)
        self.done = Counter()
        self.trail = []
        self._pasted = write_tables(folder)

    def step(self):
        dialog = QApplication.activeModalWidget()
        if isinstance(dialog, QFileDialog):
            self._choose_file(dialog)
        elif dialog is not None:
            self._use_widget(dialog) if self.rng.random() < 0.8 else dialog.close()
        elif (luck := self.rng.random()) < 0.25:
            self._command()
        elif luck < 0.32:
            key = self.rng.choice(KEYS)
            self._note("key", key.name)
            QTest.keyClick(self.window.focusWidget() or self.window, key)
        else:
            self._use_widget(self.window.tabs if luck < 0.6 else self.window)
        spin(self.rng.choice((0, 0, 2, 10, 30)))
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def come_to_rest(self):
        """Close dialogs, and end work that would take long, as a user would."""
        while (dialog := QApplication.activeModalWidget()) is not None:
            dialog.close()
            spin(1)
        if self.window.playback.animating:
            self.window.playback.pause()
        if self.app.document.uncertainty.runs > 2000:
            self.app.workspace.edit(runs=700)
        if self.window.status.cancel.isVisible():
            QTest.mouseClick(self.window.status.cancel, LEFT)
        self.app.settle()

    def _note(self, kind, detail):
        self.done[kind] += 1
        self.trail = [*self.trail[-30:], f"{kind}: {detail}"]

    def _command(self):
        bar = self.window.bar
        bar.refresh()
        names = [
            name
            for name, (_, action) in bar.commands.items()
            if action.isEnabled() and name != "quit"
        ]
        # Each menu is as likely as any other, however many entries it has.
        menu = self.rng.choice(sorted({bar.commands[name][0].menu for name in names}))
        name = self.rng.choice([name for name in names if bar.commands[name][0].menu == menu])
        self._note("command", name)
        QApplication.clipboard().setText(self._pasted)
        self._trigger(bar.action(name))

    def _trigger(self, action):
        if action.menu() is None:
            action.trigger()
        else:
            self._use_menu(action.menu())

    def _use_menu(self, menu):
        menu.aboutToShow.emit()
        if actions := [each for each in menu.actions() if each.isEnabled() and each.text()]:
            action = self.rng.choice(actions)
            self._note("menu", action.text())
            self._trigger(action)

    def _choose_file(self, dialog):
        if dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
            chosen = self.rng.choice(dialog.nameFilters())
            dialog.selectNameFilter(chosen)
            suffix = chosen.partition("*")[2].split()[0].rstrip(")")
            path = self.folder / f"out{self.done['file']}{suffix}"
        else:
            path = self.rng.choice(sorted(self.folder.glob("[!.]*.*")))
        self._note("file", path.name)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept() if self.rng.random() < 0.85 else dialog.reject()

    def _use_widget(self, within):
        uses = {
            QSlider: self._slide,
            QLineEdit: self._type,
            QComboBox: self._choose,
            QAbstractButton: self._press,
            Plot: self._point,
            QTableView: self._edit_cell,
            QTabBar: self._click,
        }
        found = [
            (widget, use)
            for widget in within.findChildren(QWidget)
            if widget.isVisible() and widget.isEnabled() and widget.width() and widget.height()
            for kind, use in uses.items()
            if isinstance(widget, kind)
        ]
        if found:
            widget, use = self.rng.choice(found)
            self._note(use.__name__, widget.accessibleName() or getattr(widget, "text", str)())
            use(widget)

    def _spot(self, widget):
        return QPoint(
            self.rng.randrange(max(1, widget.width())), self.rng.randrange(max(1, widget.height()))
        )

    def _click(self, widget):
        QTest.mouseClick(widget, LEFT, PLAIN, self._spot(widget))

    def _slide(self, widget, modifiers=PLAIN, start=None):
        QTest.mousePress(widget, LEFT, modifiers, start or self._spot(widget))
        for _ in range(self.rng.randrange(3)):
            QTest.mouseMove(widget, self._spot(widget))
            spin(self.rng.randrange(8))
            if not isValid(widget):  # New results have replaced it.
                QTest.mouseRelease(self.window, LEFT)
                return
        QTest.mouseRelease(widget, LEFT, modifiers, self._spot(widget))

    def _type(self, field):
        text = self.rng.choice(TEXTS)
        self.trail[-1] += f" = {text}"
        self.app.type_in(field, text)

    def _choose(self, dropdown):
        if dropdown.count():
            self.app.choose_in(dropdown, dropdown.itemText(self.rng.randrange(dropdown.count())))

    def _press(self, button):
        if isinstance(button, QPushButton) and button.menu():
            self._use_menu(button.menu())
        else:
            QTest.mouseClick(button, LEFT, PLAIN, QPoint(8, button.height() // 2))

    def _point(self, plot):
        surface, luck = plot.viewport(), self.rng.random()
        at = self._spot(surface)
        marks = (
            [m for m in plot.figure.marks if hasattr(m, "shape") and len(m.x)]
            if plot.figure
            else []
        )
        if marks and self.rng.random() < 0.5:
            dots = self.rng.choice(marks)
            index = self.rng.randrange(len(dots.x))
            if np.isfinite(dots.x[index] + dots.y[index]):
                at = self.app.pixel(plot, dots.x[index], dots.y[index])
        if luck < 0.3:
            QTest.mouseClick(surface, LEFT, PLAIN, at)
        elif luck < 0.4:
            QTest.mouseDClick(surface, LEFT, PLAIN, at)
        elif luck < 0.85:
            self._slide(
                surface, self.rng.choice((PLAIN, PLAIN, Qt.KeyboardModifier.ShiftModifier)), at
            )
        else:
            turn = QPoint(0, self.rng.choice((-1200, -120, 120, 1200)))
            wheel = QWheelEvent(
                QPointF(at),
                QPointF(surface.mapToGlobal(at)),
                QPoint(),
                turn,
                Qt.MouseButton.NoButton,
                PLAIN,
                Qt.ScrollPhase.NoScrollPhase,
                False,
            )
            QApplication.sendEvent(surface, wheel)

    def _edit_cell(self, table):
        self._click(table.viewport())
        QTest.keyClick(table, Qt.Key.Key_F2)
        for editor in table.findChildren(QLineEdit):
            if editor.isVisible():
                self._type(editor)
