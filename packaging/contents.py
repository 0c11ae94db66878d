"""Which of the modules and files that PyInstaller finds go into the executable."""

import re
import sys
import sysconfig
from pathlib import Path, PurePath

# PyInstaller's own form: the name in the bundle, the source, and the kind.
Entry = tuple[str, str, str]

# Libraries mention these, in code that the app never reaches.
_SPARE_MODULES = [
    *("ssl", "_ssl", "_hashlib", "curses", "readline", "sqlite3", "tkinter", "setuptools"),
    *("numpy.f2py", "numpy.testing", "pydoc_data"),
    *(f"PySide6.Qt{part}" for part in ("DBus", "Network", "Test")),
    *(f"scipy.{part}" for part in ("constants", "fft", "integrate", "interpolate", "linalg")),
    *(f"scipy.{part}" for part in ("ndimage", "optimize", "signal", "sparse", "spatial", "stats")),
]

# Qt's wheel also holds libraries that are under the GPL alone, so Qt's parts are let in by name.
# Each of these is under the LGPL.
_QT_LIBRARIES = {
    *("Core", "Gui", "Widgets", "Svg", "SvgWidgets", "OpenGL", "OpenGLWidgets"),
    *("PrintSupport", "DBus", "XcbQpa", "WaylandClient"),
}
_QT_PLUGINS = {
    *("qxcb", "qwayland", "qwindows", "qcocoa", "qoffscreen"),
    *("qsvg", "qsvgicon", "qxdgdesktopportal", "xdg-shell", "bradient"),
    *("composeplatforminputcontextplugin", "ibusplatforminputcontextplugin"),
}

# Linux libraries that a desktop may lack. The rest are the user's: theirs suit their drivers,
# fonts and settings, where the build machine's would not.
_CARRIED = re.compile(r"lib(python|ffi|bz2|lzma|expat|mpdec|uuid|xcb-(?!glx)|xkbcommon)")


def unused_modules(package: Path) -> list[str]:
    """A spare module goes in after all once the app's own source imports it."""
    source = "\n".join(file.read_text("utf-8") for file in package.rglob("*.py"))
    imported = re.findall(r"^\s*(?:from|import) ([\w.]+)", source, re.MULTILINE)
    return [
        module
        for module in _SPARE_MODULES
        if not any(f"{name}.".startswith(f"{module}.") for name in imported)
    ]


def is_wanted(entry: Entry) -> bool:
    name, source, kind = entry
    path = PurePath(name)
    if sys.platform == "linux":
        if kind == "SYMLINK":  # A USB stick cannot hold one, and each library finds its own.
            return False
        if kind == "BINARY" and not is_from_wheel(source):
            return bool(_CARRIED.match(path.name))
    if path.parts[0] == "PySide6" and "plugins" in path.parts:
        return path.stem.removeprefix("lib") in _QT_PLUGINS
    if path.parts[0] == "PySide6" and ("translations" in path.parts or path.stem == "opengl32sw"):
        return False
    if library := re.search(r"(?:^|[/\\])(?:lib)?Qt6?([A-Z]\w+)(?:\.|$)", name):
        return path.parts[0] == "pyqtgraph" or library[1] in _QT_LIBRARIES
    return path.parts[:3] != ("pyqtgraph", "colors", "maps")  # Unused, and under other terms.


def is_from_wheel(source: str) -> bool:
    return Path(source).resolve().is_relative_to(Path(sysconfig.get_path("platlib")).resolve())
