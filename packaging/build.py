"""Builds the executable from build.spec and packs it. docs/packaging.md has the command."""

import argparse
import os
import platform
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

import PyInstaller.__main__

from linreg_gui import __version__
from linreg_gui.ui.platform import FOR_X11, missing_libraries

HERE = Path(__file__).resolve().parent
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
NAME = f"regression-lab-{__version__}-{SYSTEM}-{platform.machine().lower()}"


def build(folder: Path) -> None:
    from identity import COMMAND, ICON, TITLE  # It loads Qt, so only after the check in main.

    # Modules load sooner uncompressed, and the archive packs them better.
    os.environ["PYINSTALLER_ZLIB_COMPRESSION_LEVEL"] = "0"
    with tempfile.TemporaryDirectory() as scratch:
        work, made = Path(scratch, "work"), Path(scratch, "made")
        places = [f"--workpath={work}", f"--distpath={made}"]
        PyInstaller.__main__.run([str(HERE.parent / "build.spec"), "--log-level=WARN", *places])
        shutil.rmtree(folder, ignore_errors=True)
        if SYSTEM == "macos":
            folder.mkdir(parents=True)
            shutil.move(made / f"{TITLE}.app", folder)
        else:
            shutil.move(made / COMMAND, folder)
    shutil.copytree(next(folder.rglob("linreg_gui/resources/licences")), folder / "licences")
    if SYSTEM == "linux":
        _strip_python(folder / "_internal")
        shutil.copytree(HERE / "linux", folder / "desktop")
        shutil.copy(ICON, folder / "desktop" / f"{COMMAND}.svg")


def _strip_python(libraries: Path) -> None:
    """A Python built from source carries debugging data. The wheels must not be stripped."""
    for file in (*libraries.glob("libpython*"), *libraries.glob("python3*/lib-dynload/*")):
        if b".debug_info" in file.read_bytes():
            subprocess.run(["strip", "--strip-debug", file], check=True)


def pack(folder: Path) -> Path:
    if SYSTEM == "windows":
        return Path(shutil.make_archive(str(folder), "zip", folder.parent, folder.name))
    archive = folder.with_name(f"{folder.name}.tar.xz")
    with tarfile.open(archive, "w:xz") as tar:
        tar.add(folder, folder.name, filter=_without_owner)
    return archive


def _without_owner(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
    return member


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, default=HERE.parent / "dist", metavar="FOLDER")
    parser.add_argument("--no-archive", action="store_true", help="leave the folder unpacked")
    arguments = parser.parse_args()
    # PyInstaller would only warn, and make an executable that cannot open its window.
    if SYSTEM == "linux" and (advice := missing_libraries(FOR_X11)):
        sys.exit(advice)
    folder = arguments.output.resolve() / NAME
    build(folder)
    print(folder if arguments.no_archive else pack(folder))


if __name__ == "__main__":
    main()
