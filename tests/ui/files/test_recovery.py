import os
import stat

import pytest

from linreg_gui.engine.edits import set_cell
from linreg_gui.storage.project import load_project
from linreg_gui.ui.files.desk import Desk
from linreg_gui.ui.files.faults import FaultLog
from linreg_gui.ui.files.recovery import Recovery
from tests.ui.files.user import (
    CLEAN,
    close,
    coefficients,
    dialog,
    open_file,
    paste,
    save_as,
    words,
)


@pytest.fixture
def start(launch):
    """A window as the user gets it, with recovery."""

    def open_window():
        app = launch()
        app.recovery = Recovery(app.window, Desk.of(app.window).ledger)
        app.recovery.offer()
        app.settle()
        return app

    return open_window


@pytest.fixture
def left(tmp_path):
    return lambda pattern="*": list((tmp_path / "home" / "recovery").rglob(pattern))


def write(app):
    app.recovery.write()
    app.settle()


def stop(app):
    """As a signal does: with no chance to ask."""
    app.window.close_guards.clear()
    app.window.close()


def test_only_unsaved_work_has_a_copy_and_it_is_private(start, left, tmp_path):
    app = start()
    open_file(app, tmp_path / "trial.csv", CLEAN)
    write(app)
    assert not left()
    paste(app)
    write(app)
    (copy,) = left("*.linreg")
    assert load_project(copy).table.name == "Pasted data"
    if os.name == "posix":
        modes = [each.stat().st_mode for each in (*copy.parent.iterdir(), *copy.parents[:2])]
        assert [stat.S_IMODE(mode) for mode in modes] == [0o600, 0o600, 0o700, 0o700]
    save_as(app, tmp_path / "mine.linreg")
    write(app)
    assert not left("*.linreg")


def test_a_running_copy_keeps_its_own_and_a_clean_exit_leaves_none(start, left):
    first = start()
    paste(first)
    write(first)
    second = start()
    assert dialog(second) is None
    assert close(second)
    assert left("*.linreg")
    close(first)
    first.press("Don't save")
    assert not left()


def test_recovered_changes_go_back_to_their_project(start, left, tmp_path):
    first = start()
    paste(first)
    project = save_as(first, tmp_path / "mine.linreg")
    first.workspace.change(set_cell(first.document, 0, 1, "9"))
    stop(first)
    second = start()
    assert "Recover “mine.linreg”?" in words(dialog(second))
    assert dialog(start()) is None
    second.press("Recover")
    assert second.window.isWindowModified()
    second.command("save")
    assert load_project(project).table.columns[1].values[0] == 9
    assert close(second)
    assert not left()


def test_work_waits_until_it_is_recovered_or_discarded(start, left):
    app = start()
    paste(app)
    stop(app)
    app = start()
    app.press("Ask next time")
    assert close(app)
    app = start()
    app.press("Recover")
    assert coefficients(app) == pytest.approx([7, 3])
    stop(app)
    app = start()
    app.press("Discard")
    assert close(app)
    assert not left()


def test_each_piece_of_work_is_offered(start):
    app = start()
    paste(app)
    app.command("parabola")
    app.workspace.change(set_cell(app.document, 0, 1, "9"))
    stop(app)
    app = start()
    for _ in range(2):
        app.wait_until(lambda: dialog(app), 5)
        app.press("Recover")
    unsaved = Desk.of(app.window).ledger.unsaved().values()
    assert {document.table.name for document in unsaved} == {"Pasted data", "Edited sample"}


def test_a_damaged_copy_is_explained(start, left):
    app = start()
    paste(app)
    stop(app)
    for path in (*left("*.linreg"), *left("*.json")):
        path.write_text("[")
    app = start()
    app.press("Recover")
    assert "could not be recovered" in app.notices[0]


def test_a_folder_that_cannot_be_written_stops_nothing(start, tmp_path):
    (tmp_path / "home").write_text("a file, where the folder should be")
    app = start()
    paste(app)
    write(app)
    assert "No recovery copy" in app.notices[0]
    assert load_project(save_as(app, tmp_path / "mine.linreg")).columns.y == "b"
    assert "could not be written" in FaultLog().report(KeyError("k"))
    assert close(app)
