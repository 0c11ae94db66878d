from functools import partial

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from linreg_gui.ui.plots.plot import Plot


@pytest.fixture(autouse=True)
def own_dialogs(qapp):
    """A test cannot press the system's file dialog."""
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    yield
    QApplication.clipboard().clear()


@pytest.fixture
def launch(launch, monkeypatch):
    """With few runs and no painted plots, which take most of the time and are tested elsewhere."""
    monkeypatch.setattr(Plot, "drawBackground", lambda *_: None)
    return partial(launch, runs=10)
