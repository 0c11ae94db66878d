"""The whole program, in a process of its own."""

import re
import subprocess
import sys
from textwrap import indent

import pytest

from tests.ui.files.user import CLEAN

PROGRAM = """
import os, sys, traceback
from pathlib import Path
from PySide6.QtCore import QSize, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication
from linreg_gui.engine.document import Document
from linreg_gui.ui import application
from linreg_gui.ui.files import recovery
from linreg_gui.ui.theme import theme
from tests.ui.driver import Driver
from tests.ui.files.user import *

def act(app):
    try:
        app.settle()
{steps}
    except Exception:
        traceback.print_exc()
        os._exit(9)

def make_window(*arguments, make=application.make_window):
    window = make(*arguments)
    QTimer.singleShot(0, lambda: act(Driver(window)))
    return window

application.make_window = make_window
recovery._LEAST_PAUSE_MILLISECONDS = 20
file = Path(sys.argv[1]) if sys.argv[1:] else None
sys.exit(application.run_window(Document().edit(runs=10), None, None, None, file, unread=True))
"""


def run(*steps, file=None):
    program = PROGRAM.format(steps=indent("\n".join(steps), " " * 8))
    command = [sys.executable, "-c", program, *([file] if file else [])]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    # The offscreen platform says what it lacks.
    result.stderr = re.sub("This plugin does not support.*\n", "", result.stderr)
    return result


def test_pasted_data_outlives_an_error_and_a_crash(tmp_path):
    home = tmp_path / "home"
    crashed = run(
        "paste(app)",
        f"app.wait_until(lambda: list(Path({str(home)!r}).rglob('*.linreg')), 20)",
        "QTimer.singleShot(0, lambda: 1 / 0)",
        "app.wait_until(lambda: 'went wrong' in str(app.notices), 20)",
        "print(app.notices[0], flush=True)",
        "os._exit(7)",
    )
    assert crashed.returncode == 7, crashed.stderr
    assert str(home / "errors.log") in crashed.stdout
    assert "ZeroDivisionError" in (home / "errors.log").read_text()
    (table := tmp_path / "trial.csv").write_text(CLEAN)
    again = run(
        "app.wait_until(lambda: dialog(app), 20)",
        "assert 'trial.csv' in app.window.windowTitle()",
        "app.press('Recover')",
        "print(*coefficients(app))",
        "close(app)",
        'app.press("Don\'t save")',
        file=table,
    )
    assert (again.returncode, again.stderr) == (0, "")
    assert [float(word) for word in again.stdout.split()] == pytest.approx([7, 3])
    assert not list((home / "recovery").iterdir())


def test_the_window_comes_back_as_it_was_left(tmp_path):
    (table := tmp_path / "trial.csv").write_text(CLEAN)
    first = run(
        "assert 'is no file' in app.notices[0]",
        f"QApplication.sendEvent(QApplication.instance(), QFileOpenEvent({str(table)!r}))",
        "app.show('prediction')",
        "assert app.document.table.name == 'trial.csv'",
        "app.command('dark')",
        "app.window.resize(1000, 600)",
        "close(app)",
        file=tmp_path / "gone.linreg",
    )
    assert (first.returncode, first.stderr) == (0, "")
    second = run(
        "print(app.window.tabs.name, theme().dark, app.window.height())",
        "print(*sys.modules)",
        "close(app)",
    )
    layout, loaded = map(str.split, second.stdout.splitlines())
    assert layout == ["prediction", "True", "600"]
    # With no file to open, start-up has no use for these.
    assert not {"linreg_gui.storage.tables.grid", "linreg_gui.storage.project"} & set(loaded)


def test_a_screenshot_touches_no_preferences(tmp_path):
    (table := tmp_path / "trial.csv").write_text(CLEAN)
    picture = tmp_path / "window.png"
    subprocess.run([sys.executable, "-m", "linreg_gui", table, "--screenshot", picture], check=True)
    assert picture.exists()
    assert not (tmp_path / "home").exists()
