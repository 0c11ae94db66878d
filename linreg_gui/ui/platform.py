"""Checks what Qt needs on Linux. Qt itself would abort without naming it."""

import ctypes
import os
import sys

from linreg_gui.engine.messages import InputError

# Each library, and the Debian or Ubuntu package that has it or brings it along.
ALWAYS = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11.so.6": "libx11-6",
    "libfontconfig.so.1": "libfontconfig1",
    "libfreetype.so.6": "libfreetype6",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgthread-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libxkbcommon.so.0": "libxkbcommon0",
}
FOR_X11 = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb.so.1": "libxcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render.so.0": "libxcb-render0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-util.so.1": "libxcb-util1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}
FOR_WAYLAND = {
    "libwayland-client.so.0": "libwayland-client0",
    "libwayland-cursor.so.0": "libwayland-cursor0",
}
# Qt's platforms, in the order of preference: the variable that names a display, and the libraries.
_DISPLAYS = {"wayland": ("WAYLAND_DISPLAY", FOR_WAYLAND), "xcb": ("DISPLAY", FOR_X11)}
_WITHOUT = "`fit`, `simulate`, `export` and --screenshot work without one."


def check_platform(*, needs_display: bool) -> None:
    """Call before Qt is imported. Without a display, a picture can still be drawn off screen."""
    if sys.platform != "linux":
        return
    if chosen := os.environ.get("QT_QPA_PLATFORM"):
        platforms = chosen.split(";")
    else:
        platforms = [name for name, (variable, _) in _DISPLAYS.items() if os.environ.get(variable)]
        if not needs_display:
            platforms.append("offscreen")
    obstacle = f"There is no display for the window. {_WITHOUT}"
    for platform in platforms:
        obstacle = _obstacle(platform.partition(":")[0])
        if not obstacle:
            os.environ["QT_QPA_PLATFORM"] = platform
            return
    raise InputError(obstacle)


def missing_libraries(also: dict[str, str]) -> str:
    """What to install, if anything, for Qt and for these libraries."""
    missing = {name: package for name, package in (ALWAYS | also).items() if not _loads(name)}
    if not missing:
        return ""
    return (
        f"Drawing needs {', '.join(missing)}. "
        f"On Debian or Ubuntu: sudo apt install {' '.join(dict.fromkeys(missing.values()))}"
    )


def _obstacle(platform: str) -> str:
    variable, libraries = _DISPLAYS.get(platform, ("", {}))
    if advice := missing_libraries(libraries):
        return advice
    if variable and not (_x11_answers() if platform == "xcb" else _wayland_answers()):
        return f"No display answers at {variable}={os.environ.get(variable, '')}. {_WITHOUT}"
    return ""


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _x11_answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    # It stays open: a server restarts when its last client leaves, and would turn Qt away.
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    return not xcb.xcb_connection_has_error(connection)


def _wayland_answers() -> bool:
    wayland = ctypes.CDLL("libwayland-client.so.0")
    wayland.wl_display_connect.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(wayland.wl_display_connect(None))
    if connection:
        wayland.wl_display_disconnect(connection)
    return bool(connection)
