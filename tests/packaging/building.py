"""Builds and unpacks the executable, by the documented command."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
IN_CLEAN_ENVIRONMENT = ["uv", "run", "--isolated", "--locked", "--no-dev", "--group", "package"]


def archive_in(folder):
    """A new archive, unless LINREG_GUI_ARCHIVE names one."""
    if given := os.environ.get("LINREG_GUI_ARCHIVE"):
        return Path(given).resolve()
    command = [*IN_CLEAN_ENVIRONMENT, "packaging/build.py", "--output", folder]
    subprocess.run(command, cwd=ROOT, check=True)
    (archive,) = (path for path in folder.iterdir() if path.is_file())
    return archive


def unpack(archive, folder):
    # Python warns without a filter from 3.12, and knows none before 3.11.4.
    options = {"filter": "tar"} if archive.suffix == ".xz" and sys.version_info >= (3, 12) else {}
    shutil.unpack_archive(archive, folder, **options)
    (package,) = folder.iterdir()
    return package


def megabytes(path):
    files = [path] if path.is_file() else [file for file in path.rglob("*") if file.is_file()]
    return sum(file.lstat().st_size for file in files) / 1e6


def missing_resources(installed):
    """The committed resources, and pages of the manual, that an installed copy lacks."""
    listing = ["git", "ls-tree", "-rz", "--name-only", "HEAD", "linreg_gui/resources", "docs"]
    names = subprocess.check_output(listing, cwd=ROOT, encoding="utf-8").split("\0")[:-1]
    places = [re.sub("^docs", "manual", n).removeprefix("linreg_gui/resources/") for n in names]
    assert "style.qss" in places
    return [place for place in places if not (installed / place).is_file()]
