import re

import numpy as np
import pytest
from PySide6.QtCore import Qt

from linreg_gui.engine.document import Document
from linreg_gui.engine.source import with_table
from linreg_gui.storage.project import load_project
from linreg_gui.storage.tables import read_pasted
from tests.ui.driver import number
from tests.ui.files.user import CLEAN, dialog, open_file, save_as
from tests.ui.teaching.reader import DOWN, F9, UP, begin, open_own


@pytest.fixture
def analyst(launch):
    table = read_pasted("a\tb\n1\t2\n2\t5\n3\t5\n4\t9\n5\t9")
    return launch(with_table(Document(), table), "coefficients", level=90)


def test_the_answer_waits_for_the_guess_and_its_numbers_follow_the_controls(app):
    _, strip = begin(app, "normal-equation")
    app.key(DOWN)
    app.key(DOWN)
    assert app.document.recipe.noise == 0
    assert not strip.formula.isVisible()
    app.click(strip.guesses[0])
    assert strip.heading.text() == "✗ Not so. Answer: It can miss by several units"
    assert strip.formula.isVisible()
    for noise in ("20", "7"):
        app.type("noise", noise)
        slope = np.polyfit(app.analysis.fit.data.x[:, 0], app.analysis.fit.data.y, 1)[0]
        quoted = re.search(r"slope of (\S+)", strip.text.text())[1]
        assert number(quoted) == pytest.approx(slope, abs=0.005)
    assert not strip.warning.isVisible()


def test_a_lesson_by_keyboard_alone(app):
    tutor, strip = begin(app, "normal-equation")
    strip.guesses[0].setFocus()
    app.key(Qt.Key.Key_Tab)
    app.key(Qt.Key.Key_Space)
    assert (tutor.page, tutor.guessed) == (1, 1)
    app.key(Qt.Key.Key_Space)
    assert (tutor.page, tutor.has_strayed) == (2, False)


def test_the_reader_can_stray_and_come_back(app):
    _, strip = begin(app, "predicting")
    document, text = app.document, strip.text.text()
    assert not strip.reset.isVisible()
    for stray in (
        lambda: app.slide("degree", 0.5),
        lambda: app.command("add_hundred"),
        lambda: app.command("pin"),
        lambda: app.show("prediction"),
        lambda: app.command("engel"),
        lambda: app.command("animate"),
    ):
        stray()
        app.click(strip.reset)
        assert (app.document, strip.text.text()) == (document, text)
        assert (app.window.tabs.name, len(app.analysis.runs)) == ("overview", 1)
        assert not strip.reset.isVisible()
        assert not app.window.playback.animating


def test_a_scene_does_not_depend_on_what_the_reader_did(app):
    _, strip = begin(app, "intercept")
    app.key(DOWN)
    plot = app.view.fit.plot
    expected = app.document, strip.text.text(), app.pixel(plot, 1, 1)
    app.type("noise", "500")
    app.key(UP)
    app.type("points", "7")
    field = app.control("seed").field
    field.setFocus()
    app.key(Qt.Key.Key_9)  # Half typed.
    app.key(DOWN)
    assert (app.document, strip.text.text(), app.pixel(plot, 1, 1)) == expected
    assert field.text() == "2"
    app.type("noise", "500")
    app.key(F9)
    assert (app.document, strip.text.text(), app.pixel(plot, 1, 1)) == expected


def test_a_scene_without_a_fit_shows_no_stale_numbers(app):
    _, strip = begin(app, "predicting")
    app.toggle("log_y")
    assert "This fit says …" in strip.text.text()
    app.click(strip.reset)
    assert "…" not in strip.text.text()


def test_own_work_comes_back_after_any_number_of_lessons(analyst):
    own = analyst.document
    begin(analyst, "curves")
    assert analyst.document.is_generated
    assert analyst.document.table is own.table
    tutor, strip = begin(analyst, "assumptions")
    assert analyst.workspace.own_document is own
    while not tutor.is_at_end:
        analyst.click(strip.next)
    analyst.press("Finish")
    assert (analyst.document, analyst.window.tabs.name) == (own, "coefficients")
    assert not strip.isVisible()
    assert analyst.view.table.isVisible()
    assert analyst.show("overview").answer.isVisible()


def test_closing_in_a_lesson_asks_about_own_work(analyst):
    own, asked_about = analyst.document, []
    analyst.window.close_guards[:] = [lambda: asked_about.append(analyst.document)]
    begin(analyst, "assumptions")
    analyst.window.close()
    assert asked_about == [own]


def test_saving_in_a_lesson_saves_own_work(analyst, tmp_path):
    path = save_as(analyst, tmp_path / "mine.linreg")
    analyst.type("degree", "2")
    _, strip = begin(analyst, "assumptions")
    analyst.command("save")
    saved = load_project(path)
    assert (saved.columns.y, saved.model.degree, len(saved.table)) == ("b", 2, 5)
    analyst.click(strip.leave)
    analyst.window.close()
    assert dialog(analyst) is None
    assert not analyst.window.isVisible()


def test_opening_a_file_ends_the_lesson(app, tmp_path):
    _, strip = begin(app, "curves")
    open_file(app, tmp_path / "doses.csv", CLEAN)
    app.key(DOWN)
    assert not strip.isVisible()
    assert app.workspace.own_document.columns.y == "effect"
    assert app.view.answer.isVisible()


def test_a_lecturers_lesson_is_plain_text_and_is_checked(app, tmp_path):
    text = """title = "<b>Mine</b>"
[[step]]
question = "<img src='a.png'> & {points}"
guesses = [{ text = "<i>a</i> && b", right = true }, "c"]
explanation = "So."
claims = ["slope_truth = 5"]
"""
    strip = open_own(app, tmp_path / "mine.toml", text).strip
    assert strip.text.text() == "<img src='a.png'> & 50"
    for label in (strip.text, strip.guesses[0].label):
        assert label.textFormat() == Qt.TextFormat.PlainText
    assert [each.isVisible() for each in strip.guesses] == [True, True, False, False]
    app.key(DOWN)
    assert strip.warning.isVisible()
    assert "“slope_truth = 5” does not hold" in strip.warning.text()


def test_a_scene_can_show_the_answer_card(app, tmp_path):
    text = 'title = "T"\n[[step]]\nquestion = "Q"\nexplanation = "A"\nreveal.answer_card = true'
    open_own(app, tmp_path / "card.toml", text)
    assert not app.view.answer.isVisible()
    app.key(DOWN)
    assert app.view.answer.isVisible()


def test_the_longest_explanation_is_not_cut(app, tmp_path):
    text = f"""title = "T"
step = [{{ question = "Q", explanation = "{"WIDE WORDS " * 45}", formula = '{"x+" * 190}' }}]"""
    strip = open_own(app, tmp_path / "long.toml", text).strip
    app.key(DOWN)
    assert 80 < strip.text.heightForWidth(strip.text.width()) <= strip.text.height()
    app.key(UP)
    assert strip.height() == 112


def test_a_faulty_lesson_changes_nothing(app, tmp_path):
    before = app.document
    open_own(app, tmp_path / "bad.toml", 'title = "T"\n[[step]]\nquestion = "{slop}"')
    assert app.document is before
    assert app.notices == [
        "The lesson “bad.toml” cannot be opened. Step 1: question: There is no fact “slop”. "
        "Did you mean “slope”?"
    ]
