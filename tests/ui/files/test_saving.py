import errno
import os

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QLineEdit

from linreg_gui.engine.document import Document
from linreg_gui.engine.edits import exclude_rows, set_cell
from linreg_gui.storage.project import load_project, save_project
from tests.ui.files.user import (
    CLEAN,
    close,
    coefficients,
    dialog,
    name_file,
    open_file,
    paste,
    save_as,
    words,
)


@pytest.fixture
def project(app, tmp_path):
    """Pasted data, saved and on screen."""
    paste(app)
    return save_as(app, tmp_path / "mine.linreg")


def test_save_names_the_project_once_and_the_title_follows(app, launch, tmp_path):
    app.type("noise", "3")
    app.command("save")
    name_file(app, tmp_path / "demo")
    assert app.window.windowTitle() == "demo.linreg[*] — Regression Lab"
    app.type("degree", "2")
    assert app.window.isWindowModified()
    app.command("undo")
    assert not app.window.isWindowModified()
    app.command("redo")
    app.key(Qt.Key.Key_S, Qt.KeyboardModifier.ControlModifier)
    assert (dialog(app), app.window.isWindowModified()) == (None, False)
    other = launch()
    open_file(other, tmp_path / "demo.linreg")
    assert coefficients(other) == coefficients(app)
    assert close(other)


def test_half_typed_text_is_saved(app, project):
    field = app.control("seed").findChild(QLineEdit)
    app.key(Qt.Key.Key_Shift)
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, "77")
    app.key(Qt.Key.Key_S, Qt.KeyboardModifier.ControlModifier)
    assert load_project(project).sampling.seed == 77


def test_a_demo_and_an_example_do_not_nag(app):
    app.slide("noise", 0.2, 0.8)
    app.command("engel")
    app.type("degree", "2")
    app.command("parabola")
    assert app.window.windowTitle() == "Regression Lab"
    assert close(app)


@pytest.mark.parametrize(
    "edit", [lambda d: exclude_rows(d, [1]), lambda d: set_cell(d, 0, 1, "9")], ids=["row", "cell"]
)
def test_edited_rows_are_asked_about_until_undone(app, tmp_path, edit):
    open_file(app, tmp_path / "trial.csv", CLEAN)
    app.workspace.change(edit(app.document))
    assert not close(app)
    assert "Save “trial.csv” as a project?" in words(dialog(app))
    app.press("Cancel")
    app.command("undo")
    assert close(app)


def test_saving_on_close_then_closes(app, tmp_path):
    paste(app)
    close(app)
    app.press("Save")
    dialog(app).reject()
    assert not close(app)
    app.press("Save")
    name_file(app, tmp_path / "kept.linreg")
    app.wait_until(lambda: not app.window.isVisible())
    assert load_project(tmp_path / "kept.linreg").columns.y == "b"


def test_closing_waits_for_a_save_under_way(app, project):
    app.type("degree", "2")
    app.patient = False
    app.command("save")
    assert not app.window.close()
    app.wait_until(lambda: not app.window.isVisible())
    assert load_project(project).model.degree == 2


def test_opening_asks_first_and_a_refusal_gives_nothing_up(app, tmp_path):
    paste(app)
    pasted = app.document
    open_file(app, tmp_path / "empty.csv", "")
    app.press("Don't save")
    assert (app.document, app.window.isWindowModified()) == (pasted, True)
    open_file(app, tmp_path / "trial.csv", CLEAN)
    app.press("Cancel")
    assert app.document is pasted
    open_file(app, tmp_path / "trial.csv")
    app.press("Don't save")
    assert app.document.table.name == "trial.csv"
    assert close(app)


@pytest.mark.parametrize("command", ["parabola", "engel", "undo"])
def test_save_never_puts_a_demo_in_the_project(app, project, command):
    before = project.read_bytes()
    app.command(command)
    assert "mine" not in app.window.windowTitle()
    app.command("save")
    assert isinstance(dialog(app), QFileDialog)
    dialog(app).reject()
    assert project.read_bytes() == before
    app.command("redo" if command == "undo" else "undo")
    app.type("degree", "2")
    app.command("save")
    assert load_project(project).model.degree == 2


@pytest.mark.parametrize("commands", [["parabola"], ["engel"], ["undo"], ["parabola", "engel"]])
def test_data_that_left_the_screen_is_asked_about_once(app, tmp_path, commands):
    paste(app)
    for command in commands:
        app.command(command)
    assert not close(app)
    assert "Pasted data" in words(dialog(app))
    app.press("Save")
    name_file(app, tmp_path / "kept.linreg")
    app.wait_until(lambda: not app.window.isVisible(), 5)
    assert load_project(tmp_path / "kept.linreg").table.columns[1].values[0] == 10


def test_data_that_an_edited_sample_displaced_is_asked_about_too(app):
    paste(app)
    app.command("parabola")
    app.workspace.change(set_cell(app.document, 0, 1, "9"))
    for _ in range(2):  # Cancel takes back the earlier answer.
        close(app)
        assert "Edited sample" in words(dialog(app))
        app.press("Don't save")
        assert "Pasted data" in words(dialog(app))
        app.press("Cancel")
    close(app)
    app.press("Don't save")
    app.press("Don't save")
    assert not app.window.isVisible()


@pytest.mark.parametrize("how", ["example", "edited sample"])
def test_displaced_data_comes_back_from_the_source_menu(app, how):
    def choose(label):
        app.pick(app.control("source").button.menu(), label)

    paste(app)
    pasted = app.document.table
    if how == "example":
        app.command("engel")
    else:
        choose("Generated")
        app.workspace.change(set_cell(app.document, 0, 1, "9"))
    assert "“Pasted data” is not saved" in app.window.status.message.text()
    choose("Pasted data (not saved)")
    assert app.document.table is pasted
    assert app.analysis.fit.coefficients == pytest.approx([7, 3])
    assert app.window.isWindowModified()
    if how == "edited sample":
        choose("Edited sample (not saved)")
        assert app.analysis.fit.data.y[0] == 9


def test_changes_to_a_project_that_left_the_screen_go_to_its_file(app, project):
    app.workspace.change(set_cell(app.document, 0, 1, "9"))
    app.command("parabola")
    close(app)
    assert "Save the changes to “mine.linreg”?" in words(dialog(app))
    app.press("Save")
    app.wait_until(lambda: not app.window.isVisible(), 5)
    saved = load_project(project)
    assert (saved.is_generated, saved.table.columns[1].values[0]) == (False, 9)


def test_a_project_changed_elsewhere_is_not_silently_replaced(app, project):
    save_project(Document().edit(seed=5), project)
    app.command("save")
    assert load_project(project).sampling.seed == 5
    app.press("Replace")
    assert load_project(project).columns.y == "b"


def test_the_source_table_is_never_written(app, tmp_path):
    path = open_file(app, tmp_path / "trial.csv", CLEAN)
    save_as(app, tmp_path / "copy.csv")
    assert sorted(each.name for each in tmp_path.glob("*.*")) == ["copy.csv.linreg", "trial.csv"]
    assert path.read_text() == CLEAN


def test_a_full_disk_is_reported_and_keeps_the_window_open(app, project, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    app.type("degree", "2")
    monkeypatch.setattr(os, "fsync", full)
    close(app)
    app.press("Save")
    assert "No space left" in words(dialog(app))
    app.press("Cancel")
    assert app.window.isVisible()
    assert app.window.isWindowModified()
    assert load_project(project).model.degree == 1


def start_lesson(app):
    app.command(next(name for name in app.window.bar.commands if name.startswith("lesson_")))
    app.command("next_page")
    assert app.document.is_generated


def test_save_during_a_lesson_saves_the_work_that_is_set_aside(app, project):
    app.type("degree", "2")
    start_lesson(app)
    app.command("save")
    saved = load_project(project)
    assert (saved.is_generated, saved.model.degree) == (False, 2)
    app.command("leave_lesson")
    assert "mine.linreg" in app.window.windowTitle()
    assert close(app)


def test_opening_during_a_lesson_asks_about_that_work_and_ends_the_lesson(app, tmp_path):
    paste(app)
    start_lesson(app)
    open_file(app, tmp_path / "trial.csv", CLEAN)
    assert "Pasted data" in words(dialog(app))
    app.press("Don't save")
    assert app.document.table.name == "trial.csv"
    assert not app.window.bar.action("leave_lesson").isEnabled()
    assert close(app)


def test_a_scene_that_was_saved_and_changed_is_not_saved_over_by_its_reset(app, tmp_path):
    scene = app.document.edit(noise=1)
    app.workspace.load(scene)
    app.type("degree", "3")
    save_as(app, tmp_path / "mine.linreg")
    app.workspace.load(scene)
    app.command("save")
    assert isinstance(dialog(app), QFileDialog)


def test_rows_that_a_lesson_excludes_do_not_nag(app):
    app.command("engel")
    app.workspace.load(app.document.edit(excluded=[3]))
    assert close(app)
