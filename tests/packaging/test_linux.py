"""What the Linux archive adds: its size, its window under X11, and its place on the desktop."""

import sys

import pytest

from tests.packaging.building import megabytes

pytestmark = [
    pytest.mark.packaging,
    pytest.mark.timeout(900),
    pytest.mark.skipif(sys.platform != "linux", reason="about the Linux archive"),
]


def test_it_is_small_and_fits_a_disk_without_links(archive, package):
    assert megabytes(archive) <= 70
    assert megabytes(package) <= 220
    assert not [path for path in package.rglob("*") if path.is_symlink()]


def test_a_double_click_opens_a_window_that_the_desktop_entry_knows(user, program, package):
    del user.environment["QT_QPA_PLATFORM"]
    entry = (package / "desktop" / "linreg-gui.desktop").read_text()
    name = entry.partition("StartupWMClass=")[2].splitlines()[0]
    search = ["xdotool", "search", "--sync", "--onlyvisible", "--classname", f"^{name}$"]
    with user.start(program) as app:
        try:
            assert "Regression Lab" in user.run(*search, "getwindowname")
        finally:
            app.kill()


def test_a_dead_display_gets_a_message(user, program):
    user.environment["DISPLAY"] = str(user.home / "nothing")
    status, _, complaints = user.attempt(program)
    assert status == 2
    assert "No display answers" in complaints


def test_a_picture_needs_no_display(user, program):
    del user.environment["DISPLAY"], user.environment["QT_QPA_PLATFORM"]
    user.run(program, "--screenshot", "first.png")
    assert (user.home / "first.png").stat().st_size > 20_000


def test_the_desktop_entry_and_file_type_come_and_go(user, program, package):
    data, script = user.home / ".local" / "share", package / "desktop" / "install.sh"
    entry = data / "applications" / "linreg-gui.desktop"
    user.environment["XDG_DATA_HOME"] = str(data)
    for _ in range(2):  # As after moving the folder.
        user.run(script)
    assert user.run("desktop-file-validate", entry) == ""
    assert f'Exec="{program}" %f' in entry.read_text("utf-8")
    assert "application/x-linreg:*.linreg" in (data / "mime" / "globs2").read_text()
    assert "x-linreg=linreg-gui.desktop" in (entry.parent / "mimeinfo.cache").read_text()
    user.run(script, "--remove")
    assert not list(data.rglob("*linreg*"))
