"""Sets up the executable as on a USB stick, and runs programs as a user would."""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import nullcontext
from pathlib import Path

import pytest

from tests.displays import virtual_display
from tests.packaging.building import archive_in, unpack

IS_ROOT = os.name == "posix" and os.geteuid() == 0
NOBODY = {"user": 65534, "group": 65534, "extra_groups": []} if IS_ROOT else {}
PROGRAM = {"win32": "linreg-gui.exe", "darwin": "Regression Lab.app/Contents/MacOS/linreg-gui"}


class User:
    """Has a home of their own, and an environment with nothing of Python's or the checkout's."""

    def __init__(self, home, display, identity):
        self.home, self.identity = home, identity
        home.chmod(0o777)
        kept = {name: os.environ[name] for name in ("SYSTEMROOT", "TEMP") if name in os.environ}
        self.environment = kept | {"PATH": os.defpath, "LANG": "C.UTF-8"}
        self.environment |= dict.fromkeys(("HOME", "USERPROFILE"), str(home))
        self.environment["LINREG_GUI_HOME"] = str(home / "app")
        if display:
            # Named, so that a picture cannot fall back on being drawn off screen.
            self.environment |= {"DISPLAY": display, "QT_QPA_PLATFORM": "xcb"}

    def start(self, *command):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        return subprocess.Popen(
            command, cwd=self.home, env=self.environment, **pipes, **self.identity
        )

    def attempt(self, *command):
        """The exit status, standard output and standard error."""
        with self.start(*command) as process:
            try:
                printed, complaints = process.communicate(timeout=120)
            finally:
                process.kill()
        return process.returncode, printed, complaints

    def run(self, *command):
        status, printed, complaints = self.attempt(*command)
        assert (status, complaints) == (0, ""), complaints
        return printed


@pytest.fixture(scope="session")
def public():
    """A folder that any user can enter, unlike pytest's own."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        yield Path(folder)


@pytest.fixture(scope="session")
def display():
    with virtual_display() if sys.platform == "linux" else nullcontext() as name:
        yield name


@pytest.fixture
def user(public, display):
    """An ordinary user, even when the tests run as root."""
    return User(Path(tempfile.mkdtemp(prefix="дом ", dir=public)), display, NOBODY)


@pytest.fixture
def developer(tmp_path, display):
    """Whoever runs the tests: their Python may be closed to others."""
    return User(tmp_path, display, {})


@pytest.fixture(scope="session")
def archive(public):
    return archive_in(public / "dist")


@pytest.fixture(scope="session")
def package(archive, public):
    folder = unpack(archive, public / "unpacked")
    folder = Path(shutil.move(folder, public / "Моя флешка 統計"))
    for path in (folder, *folder.rglob("*")):
        path.chmod(path.stat().st_mode & 0o555)
    return folder


@pytest.fixture(scope="session")
def program(package):
    return package / PROGRAM.get(sys.platform, "linreg-gui")
