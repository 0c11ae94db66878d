"""Opens windows, and fails a test that leaves a thread or a widget behind.

A Qt warning, or an exception in a slot, fails a test through pytest-qt's own settings.
"""

import gc
import threading

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from linreg_gui.storage.scenarios import scenarios
from linreg_gui.ui.application import make_window
from linreg_gui.ui.theme import apply_theme
from tests.ui.driver import Driver


@pytest.fixture
def launch(qtbot):
    """`launch(scenario or document, view, **settings)` gives a Driver on a settled window."""
    threads, windows = set(threading.enumerate()), []
    gc.disable()  # As in the app: the collector must not run on a worker.
    apply_theme(dark=False, scale=1)

    def open_window(start="noisy-line", view="overview", **settings):
        document = scenarios()[start].document if isinstance(start, str) else start
        window = make_window(document.edit(**settings), view)
        windows.append(window)
        window.resize(1280, 720)
        window.show()
        driver = Driver(window)
        driver.settle()
        return driver

    yield open_window
    for window in windows:
        window.close_guards.clear()
        window.close()
        window.deleteLater()
    windows.clear()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect(1)
    gc.enable()
    assert set(threading.enumerate()) <= threads
    assert not QApplication.topLevelWidgets()


@pytest.fixture
def app(launch):
    """The opening screen."""
    return launch()
