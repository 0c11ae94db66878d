import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import PySide6
import pytest

from linreg_gui.engine.messages import InputError
from linreg_gui.ui import platform
from linreg_gui.ui.platform import ALWAYS, FOR_WAYLAND, FOR_X11, check_platform
from tests.displays import virtual_display

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux is checked")
# Even the smallest Debian has these.
BASE = re.compile(r"ld-linux|lib(c|m|dl|rt|pthread|stdc\+\+|gcc_s|z|zstd)\.so")


@pytest.fixture(autouse=True)
def no_display(monkeypatch):
    for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)


def without(monkeypatch, *libraries):
    monkeypatch.setattr(platform, "_loads", lambda name: name not in libraries)


def test_a_window_without_a_display_is_refused():
    with pytest.raises(InputError, match=r"no display.*`export`"):
        check_platform(needs_display=True)


@pytest.mark.parametrize(
    ("variable", "needs"), [("DISPLAY", FOR_X11), ("WAYLAND_DISPLAY", FOR_WAYLAND)]
)
def test_a_dead_display_stops_a_window_but_not_a_picture(monkeypatch, tmp_path, variable, needs):
    if advice := platform.missing_libraries(needs):
        pytest.skip(advice)
    monkeypatch.setenv(variable, str(tmp_path / "nothing"))
    with pytest.raises(InputError, match=f"No display answers at {variable}=.*nothing"):
        check_platform(needs_display=True)
    check_platform(needs_display=False)
    assert os.environ["QT_QPA_PLATFORM"] == "offscreen"


@pytest.mark.skipif(not shutil.which("Xvfb"), reason="needs Xvfb")
def test_x11_serves_where_wayland_does_not_answer(monkeypatch, tmp_path):
    with virtual_display() as display:
        monkeypatch.setenv("DISPLAY", display)
        monkeypatch.setenv("WAYLAND_DISPLAY", str(tmp_path / "nothing"))
        check_platform(needs_display=True)
    assert os.environ["QT_QPA_PLATFORM"] == "xcb"


def test_every_missing_library_is_named_with_its_package(monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    without(monkeypatch, "libglib-2.0.so.0", "libgthread-2.0.so.0", "libxcb-cursor.so.0")
    with pytest.raises(InputError, match=r"cursor\.so\.0.*install libglib2\.0-0 libxcb-cursor0$"):
        check_platform(needs_display=True)


def test_a_picture_needs_no_x11_library_but_does_need_opengl(monkeypatch):
    without(monkeypatch, *FOR_X11)
    check_platform(needs_display=False)
    without(monkeypatch, "libEGL.so.1")
    with pytest.raises(InputError, match="libegl1"):
        check_platform(needs_display=False)


@pytest.mark.skipif(not shutil.which("objdump"), reason="needs binutils")
@pytest.mark.parametrize(
    ("plugin", "listed"), [("offscreen", {}), ("xcb", FOR_X11), ("wayland", FOR_WAYLAND)]
)
def test_the_lists_are_what_qt_links_to(plugin, listed):
    qt = Path(PySide6.__file__).parent / "Qt"
    waiting = [qt / f"plugins/platforms/libq{plugin}.so", qt / "lib/libQt6Widgets.so.6"]
    linked = set()
    while waiting:
        headers = subprocess.check_output(["objdump", "-p", waiting.pop()], text=True)
        new = set(re.findall(r"NEEDED\s+(\S+)", headers)) - linked
        linked |= new
        waiting += [qt / "lib" / name for name in new if (qt / "lib" / name).exists()]
    outside = {name for name in linked if not BASE.match(name) and not (qt / "lib" / name).exists()}
    assert outside == set(ALWAYS | listed)
