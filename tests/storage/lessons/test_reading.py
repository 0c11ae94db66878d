import json
import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linreg_gui.engine.analysis import Analyser
from linreg_gui.engine.document import SETTINGS
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.studies.facts import FACTS
from linreg_gui.storage.lessons.course import COURSE, course_text
from linreg_gui.storage.lessons.formula import read_formula
from linreg_gui.storage.lessons.reading import open_lesson, read_lesson
from linreg_gui.ui.views import TABS

DOCS = (Path(__file__).parents[3] / "docs" / "lessons.md").read_text("utf-8")
STEP = '[[step]]\nquestion = "Q"\nexplanation = "A"\n'
START = f'title = "T"\n{STEP}'


def test_the_manuals_example_is_a_lesson_whose_claims_hold():
    (step,) = read_lesson(re.search("```toml\n(.*?)```", DOCS, re.DOTALL)[1], TABS).steps
    values = step.facts(Analyser(1).analyse(step.reveal.document), revealed=True)
    assert step.mistakes(values) == []
    assert step.explanation.write(values).startswith("With 200 points it is 1.2, down from 2.")
    assert len(step.mistakes(values | {"slope_mean": 4, "slope_sd": 9})) == 2


def test_the_manual_names_every_fact_and_setting():
    assert {*FACTS, *SETTINGS} - set(re.findall(r"`(\w+)`", DOCS)) == {"source"}


def test_every_formula_in_the_manual_reads():
    rows = DOCS[DOCS.index("| Type | For |") :]
    samples = re.findall("`(.+?)`", rows)
    assert len(samples) > 40
    assert all(read_formula(sample) for sample in samples)


@pytest.mark.parametrize("name", COURSE)
def test_a_built_in_lesson_is_short_and_its_answers_can_be_checked(name):
    lesson = read_lesson(course_text(name), TABS)
    assert lesson.title == COURSE[name]
    assert 3 <= len(lesson.steps) <= 6
    for step in lesson.steps:
        assert len(step.guesses) > 1
        assert next(guess for guess in step.guesses if guess.is_right).meaning
        assert step.explanation.names


def test_a_step_builds_on_the_lessons_scene_and_not_on_the_step_before():
    first, second = read_lesson(
        'title = "T"\nscene = { scenario = "parabola", shown = 3, noise = 2 }\n'
        f'{STEP}scene = {{ points = 9 }}\nreveal = {{ degree = 4, pin = true, view = "table" }}\n'
        f"{STEP}",
        TABS,
    ).steps
    assert (first.scene.shown, first.reveal.shown) == (3, None)
    assert (first.reveal.document.recipe.points, first.reveal.document.model.degree) == (9, 4)
    assert first.reveal.document.pinned == first.scene.document
    assert first.controls == {"degree"}
    document = second.reveal.document
    assert (document.recipe.points, document.recipe.noise, document.model.degree) == (100, 2, 1)
    assert (second.reveal.view, document.pinned) == ("overview", None)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("scene = { nois = 1 }", "scene: There is no setting “nois”. Did you mean “noise”?"),
        ("reveal = { degree = 99 }", "reveal: degree: Degree must be from 0 to 15"),
        ('scene = { view = "x" }', "no view “x”. The choices are: overview"),
        ('scene = { example = "../../engel" }', "There is no example"),
        ('scene = { source = "table" }', "no setting “source”"),
        ('scene = { scenario = "parabola", example = "engel" }', "not both"),
        ("scene = { shown = 0 }", "from 1 to the number of runs"),
        ("scene = { animate = 1 }", "“animate” must be true or false"),
        ('guesses = ["a", "b"]', "exactly one guess"),
        ("guesses = [{ right = true }]", "guess 1: “text” is missing"),
        ('guesses = ["a", "b", "c", "d", "e"]', "may have 4"),
        ('claims = ["slope"]', "is not a claim"),
        ('claims = ["slope.__class__ = 1"]', "There is no fact"),
        ('controls = ["colour"]', "no control “colour”"),
        (r"formula = '\input{x}'", r"formula: Formulas have no command “\input”"),
        (r'formula = "\beta"', "single quotes"),
        (r'formula = "\tau"', "single quotes"),
        (f"formula = '{'{' * 300}'", "nested too deeply"),
        ('image = "a.png"', "There is no key “image”"),
    ],
)
def test_a_mistake_names_its_step_and_cause(lines, cause):
    with pytest.raises(InputError, match=f"^Step 2: .*{re.escape(cause)}"):
        read_lesson(START + STEP + lines, TABS)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "“title” is missing"),
        (b'title = "T"', "no steps"),
        (b"format = 2\nnew_key = 1", "format 1 only"),
        (b'title = "T"\n[step]\nquestion = "Q"', r"\[\[step\]\]"),
        (START.encode() + b"x = ", "not valid TOML"),
        (START.encode() + rb'formula = "\hat{y}"', "line 5.*single quotes"),
        (b"a = " + b"[" * 5000, "not valid TOML"),
        (START.encode("utf-16"), "not UTF-8"),
        (b"#" * 100_001, "larger than 100 kB"),
        (None, "No such file"),
    ],
    ids=range(10),
)
def test_a_bad_file_is_refused_by_name(tmp_path, content, cause):
    if content is not None:
        (tmp_path / "mine.toml").write_bytes(content)
    with pytest.raises(InputError, match=f"“mine.toml” cannot be opened. .*{cause}"):
        open_lesson(tmp_path / "mine.toml", TABS)


def test_a_file_as_notepad_saves_it_opens(tmp_path):
    (tmp_path / "a.toml").write_text(START.replace('"T"', '"Größe"'), "utf-8-sig", newline="\r\n")
    assert open_lesson(tmp_path / "a.toml", TABS).title == "Größe"


@settings(max_examples=300)
@given(
    st.sampled_from(list(COURSE)),
    st.integers(0, 4000),
    st.integers(0, 9),
    st.text("{}[]\\\"'=^_.:,1e-x\n", max_size=3),
)
def test_a_damaged_lesson_is_read_or_refused(name, at, cut, inserted):
    source = course_text(name)
    at %= len(source)
    with suppress(InputError):
        assert read_lesson(source[:at] + inserted + source[at + cut :], TABS).steps


VALUES = st.recursive(
    st.sampled_from(["nan", "-inf", "true", "1979-05-27", "07:32:00", "1e308", "9" * 400, "0", "3"])
    | st.text(max_size=6).map(lambda text: json.dumps(text, ensure_ascii=False)),
    lambda inner: st.one_of(
        st.lists(inner, max_size=3).map(lambda items: f"[{', '.join(items)}]"),
        inner.map("{{ text = {} }}".format),
    ),
    max_leaves=4,
)
STAGING = ["scenario", "example", "view", "shown", "pin", "animate", "answer_card"]
PLACES = [f"scene.{name}" for name in (*SETTINGS, *STAGING)]
PLACES += ["guesses", "formula", "claims", "controls", "scene", "reveal"] * 5


@settings(max_examples=400)
@given(st.sampled_from(PLACES), VALUES)
def test_any_value_anywhere_is_read_or_refused(key, value):
    with suppress(InputError):
        assert read_lesson(f"{START}{key} = {value}", TABS).steps
