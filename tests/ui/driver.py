"""Works the real window as a user would: by its controls, the pointer and the keys."""

import time

from PySide6.QtCore import QEventLoop, QPoint, QPointF, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox, QComboBox, QLineEdit, QPushButton, QSlider

from linreg_gui.ui.panels.controls import Control

LEFT = Qt.MouseButton.LeftButton
PLAIN = Qt.KeyboardModifier.NoModifier


def number(text):
    """A figure on screen, as a float."""
    return float(text.replace("−", "-").replace(",", "").removesuffix("%"))


def spin(milliseconds):
    """Run the event loop. QTest.qWait would keep the workers from the interpreter."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


class Driver:
    """Each action waits until its results are drawn, unless `patient` is off."""

    def __init__(self, window):
        self.window, self.workspace = window, window.workspace
        self.patient = True

    @property
    def document(self):
        return self.workspace.document

    @property
    def analysis(self):
        return self.workspace.analysis

    @property
    def view(self):
        return self.window.tabs.view

    @property
    def notices(self):
        return [message.text for message in self.window.tabs.notices.messages]

    def wait_until(self, condition, seconds=120):
        ends = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < ends, "the window did not get there"
            spin(2)

    def settle(self):
        def is_idle():
            QApplication.processEvents()
            return not self.workspace.workers.busy

        self.wait_until(is_idle)
        QApplication.processEvents()

    def acted(self):
        if self.patient:
            self.settle()

    def control(self, name):
        """The control of a setting, unfolded if need be."""
        control = self.window.findChild(Control, name)
        assert control is not None, f"no control for {name}"
        if not control.isVisible():
            panel = next(p for p in self.window.sidebar.panels if p.isAncestorOf(control))
            QTest.mouseClick(panel.fold, LEFT)
            QApplication.processEvents()
        assert control.isVisible(), f"{name} is hidden"
        return control

    def type(self, name, text, index=0):
        self.type_in(self.control(name).findChildren(QLineEdit)[index], text)

    def type_in(self, field, text):
        field.setFocus()
        field.selectAll()
        QTest.keyClick(field, Qt.Key.Key_Delete)
        for character in text:
            QTest.sendKeyEvent(QTest.KeyAction.Click, field, Qt.Key.Key_unknown, character, PLAIN)
        QTest.keyClick(field, Qt.Key.Key_Return)
        self.acted()

    def slide(self, name, *shares):
        """Drag the slider through these shares of its length."""
        slider = self.control(name).findChild(QSlider)
        self._drag(slider, [QPoint(round(s * (slider.width() - 1)), 8) for s in shares])

    def choose(self, name, label):
        self.choose_in(self.control(name).findChild(QComboBox), label)

    def choose_in(self, dropdown, label):
        index = dropdown.findText(label)
        assert index >= 0, f"no choice {label}"
        dropdown.showPopup()
        dropdown.view().setCurrentIndex(dropdown.model().index(index, 0))
        QTest.keyClick(dropdown.view(), Qt.Key.Key_Return)
        self.acted()

    def toggle(self, name):
        self.click(self.control(name).findChild(QCheckBox), QPoint(8, 8))

    def click(self, widget, at=None):
        assert widget.isVisible()
        QTest.mouseClick(widget, LEFT, PLAIN, at or widget.rect().center())
        self.acted()

    def press(self, label):
        """The one visible button with this text."""
        buttons = self.window.findChildren(QPushButton)
        (button,) = (each for each in buttons if each.isVisible() and each.text() == label)
        self.click(button)

    def command(self, name):
        """By its button on the bar if it has one, else by its menu entry."""
        bar = self.window.bar
        if name in bar.buttons and bar.buttons[name].isVisible():
            self.click(bar.buttons[name])
        else:
            self.pick(bar.menus[bar.commands[name][0].menu], bar.action(name).text())

    def pick(self, menu, *labels):
        """Click a menu's entry, by way of any submenus."""
        opened = []
        for label in labels:
            menu.popup(self.window.mapToGlobal(QPoint(10, 10)))
            opened.append(menu)
            action = next(each for each in menu.actions() if each.text() == label)
            assert action.isEnabled(), f"{label} is disabled"
            menu = action.menu() or menu
        QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(action).center())
        for each in opened:
            each.close()
        self.acted()

    def key(self, key, modifiers=PLAIN):
        self.window.activateWindow()
        QApplication.processEvents()
        QTest.keyClick(self.window.focusWidget() or self.window, key, modifiers)
        self.acted()

    def show(self, view):
        from linreg_gui.ui.views import TABS

        bar = self.window.tabs.bar
        self.click(bar, bar.tabRect(list(TABS).index(view)).center())
        return self.view

    def click_plot(self, plot, x, y, modifiers=PLAIN):
        QTest.mouseClick(plot.viewport(), LEFT, modifiers, self.pixel(plot, x, y))
        self.acted()

    def drag_plot(self, plot, *points, modifiers=PLAIN):
        """Through points (x, y) in the data's coordinates."""
        self._drag(plot.viewport(), [self.pixel(plot, *point) for point in points], modifiers)

    @staticmethod
    def pixel(plot, x, y):
        return QPointF(float(plot.frame.across(x)), float(plot.frame.down(y))).toPoint()

    def _drag(self, widget, points, modifiers=PLAIN):
        QTest.mousePress(widget, LEFT, modifiers, points[0])
        for point in points[1:]:
            QTest.mouseMove(widget, point)
            self.acted()
        QTest.mouseRelease(widget, LEFT, modifiers, points[-1])
        self.acted()
