"""Checks what Qt needs on Linux. Qt itself would abort without naming it."""

import ctypes
import os
import sys

from linreg_gui.engine.messages import InputError

# Each library, and the Debian or Ubuntu package that has it.
ALWAYS = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libxkbcommon.so.0": "libxkbcommon0",
}
FOR_X11 = {
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}


def check_platform(*, needs_display: bool) -> None:
    """Call before Qt is imported. Without a display, a picture can still be drawn off screen."""
    if sys.platform != "linux":
        return
    chosen = os.environ.get("QT_QPA_PLATFORM", "")
    has_wayland, has_x11 = bool(os.environ.get("WAYLAND_DISPLAY")), bool(os.environ.get("DISPLAY"))
    if not (chosen or has_wayland or has_x11):
        if needs_display:
            raise InputError(
                "There is no display for the window. "
                "`fit`, `simulate` and --screenshot work without one."
            )
        chosen = os.environ["QT_QPA_PLATFORM"] = "offscreen"
    uses_x11 = chosen.startswith("xcb") or not (chosen or has_wayland)
    needed = ALWAYS | FOR_X11 if uses_x11 else ALWAYS
    missing = {name: package for name, package in needed.items() if not _loads(name)}
    if missing:
        raise InputError(
            f"The window needs {', '.join(missing)}. "
            f"On Debian or Ubuntu: sudo apt install {' '.join(missing.values())}"
        )


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
