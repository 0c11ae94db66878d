"""The user's own folder, and the preferences in it. The app works without either."""

import os
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QSettings, QSize, QStandardPaths

_MOST_RECENT = 10


def home() -> Path:
    """It is made if it can be."""
    usual = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    folder = Path(os.environ.get("LINREG_GUI_HOME") or Path(usual, "linreg-gui")).absolute()
    with suppress(OSError):
        folder.mkdir(0o700, parents=True, exist_ok=True)
    return folder


def recalled(name: str) -> str:
    value = _preferences().value(name)
    return value if isinstance(value, str) else ""


def recalled_size() -> QSize | None:
    value = _preferences().value("size")
    return value if isinstance(value, QSize) and not value.isEmpty() else None


def remember(**values: str | QSize | list[str]) -> None:
    preferences = _preferences()
    for name, value in values.items():
        preferences.setValue(name, value)
    preferences.sync()


def recent_files() -> list[Path]:
    value = _preferences().value("recent")
    # QSettings reads a list of one as that one.
    names = value if isinstance(value, list) else [value]
    return [Path(name) for name in names if isinstance(name, str) and name]


def add_recent(path: Path) -> None:
    paths = dict.fromkeys([path, *recent_files()])
    remember(recent=[str(each) for each in paths][:_MOST_RECENT])


def _preferences() -> QSettings:
    """Read afresh each time, as another copy of the app may be running."""
    return QSettings(str(home() / "preferences.ini"), QSettings.Format.IniFormat)
