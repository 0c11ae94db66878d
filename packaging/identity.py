"""The executable's names, icon and version, in the forms that each system wants."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

from linreg_gui import __version__
from linreg_gui.ui.theme import RESOURCES
from linreg_gui.ui.window import TITLE

if TYPE_CHECKING:
    from PyInstaller.utils.win32.versioninfo import VSVersionInfo

COMMAND = "linreg-gui"
ICON = Path(str(RESOURCES / "icons" / "app.svg"))
_PIXELS = {".ico": 256, ".icns": 512}


def write_icon(path: Path) -> str:
    reader = QImageReader(str(ICON))
    reader.setScaledSize(QSize(_PIXELS[path.suffix], _PIXELS[path.suffix]))
    if not reader.read().save(str(path)):
        raise OSError(f"Qt could not write {path}")
    return str(path)


def windows_version() -> "VSVersionInfo":
    from PyInstaller.utils.win32 import versioninfo as info  # It imports only on Windows.

    numbers = (*map(int, __version__.split(".")[:3]), 0)
    texts = {
        "FileDescription": TITLE,
        "FileVersion": __version__,
        "ProductName": TITLE,
        "ProductVersion": __version__,
    }
    english, unicode = 0x0409, 0x04B0
    table = info.StringTable(
        f"{english:04X}{unicode:04X}", [info.StringStruct(*pair) for pair in texts.items()]
    )
    return info.VSVersionInfo(
        info.FixedFileInfo(filevers=numbers, prodvers=numbers),
        [
            info.StringFileInfo([table]),
            info.VarFileInfo([info.VarStruct("Translation", [english, unicode])]),
        ],
    )
