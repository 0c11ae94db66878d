"""Gathers the licence of everything that goes into the executable.

The texts that no wheel supplies, Qt's and the typeface's, are in linreg_gui/resources/licences.
"""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from importlib.metadata import Distribution, distributions
from pathlib import Path

from contents import Entry, is_from_wheel

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_COVERED_BY_QT = {"pyside6_essentials", "shiboken6"}


def write_notices(bundled: list[Entry], folder: Path) -> list[Path]:
    sources = {Path(source).resolve() for _, source, _ in bundled}
    texts = {"Python": _python_licence()}
    for wheel in distributions():
        if wheel.name.lower() in _COVERED_BY_QT:
            continue
        files = (Path(str(file.locate())).resolve() for file in wheel.files or ())
        # PyInstaller's part is the program that starts Python.
        if wheel.name == "pyinstaller" or not sources.isdisjoint(files):
            texts[wheel.name] = _wheel_licence(wheel)
    if sys.platform == "linux":
        texts["Linux libraries"] = _system_licences(bundled)
    folder.mkdir(parents=True, exist_ok=True)
    paths = {folder / f"{name}.txt": text for name, text in texts.items()}
    for path, text in paths.items():
        path.write_text(text, "utf-8")
    return list(paths)


def _python_licence() -> str:
    home = sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib")
    return f"Python {sys.version.split()[0]}\n\n{_read(Path(home, 'LICENSE.txt'))}"


def _wheel_licence(wheel: Distribution) -> str:
    parts = []
    for file in wheel.files or ():
        path = Path(str(file.locate()))
        if _LICENCE_FILE.match(file.name) and file.suffix not in (".py", ".pyc"):
            parts.append(f"===== {file} =====\n\n{_read(path)}")
        elif file.name.endswith(".cyclonedx.json"):
            parts.append(f"===== Compiled in =====\n\n{_components(path)}")
    if not parts:
        raise FileNotFoundError(f"The wheel of {wheel.name} has no licence text")
    return "\n\n".join([f"{wheel.name} {wheel.version}", *parts])


def _components(bill_of_materials: Path) -> str:
    lines = []
    for part in json.loads(_read(bill_of_materials))["components"]:
        terms = ", ".join(each.get("expression", "") for each in part.get("licenses", ()))
        lines.append(f"{part['name']} {part['version']} ({terms}) {part.get('author', '')}")
    return "\n".join(lines)


def _system_licences(bundled: list[Entry]) -> str:
    if not shutil.which("dpkg-query"):
        raise OSError("Build on Debian or Ubuntu: its packages supply the libraries' notices")
    packages = set()
    for name, source, kind in bundled:
        if kind == "BINARY" and not is_from_wheel(source) and not name.startswith("libpython"):
            search = ["dpkg-query", "--search", f"*/{Path(source).resolve().name}"]
            packages.add(subprocess.check_output(search, text=True).partition(":")[0])
    return "\n\n".join(
        f"===== {package} =====\n\n{_read(Path('/usr/share/doc', package, 'copyright'))}"
        for package in sorted(packages)
    )


def _read(path: Path) -> str:
    return path.read_text("utf-8", errors="replace")
