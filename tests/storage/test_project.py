import json
import zipfile
from dataclasses import fields, is_dataclass, replace
from datetime import datetime
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linreg_gui.engine.analysis import Analyser
from linreg_gui.engine.dataset import Clock
from linreg_gui.engine.document import SETTINGS, Document
from linreg_gui.engine.generation import experiment
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.settings import Choice, Number, Switch
from linreg_gui.engine.source import make_source
from linreg_gui.engine.table import Column, Question, Table
from linreg_gui.storage.project import load_project, save_project
from linreg_gui.storage.project.archive import VERSION
from linreg_gui.storage.scenarios import example_document, scenarios
from linreg_gui.storage.tables import ReadOptions, read_pasted
from tests.storage.tables.contents import cells

SAMPLES = Path(__file__).parent / "samples"
FIRST = SAMPLES / "format-1.linreg"


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("projects") / "work.linreg"


def reopened(document, path):
    save_project(document, path)
    return load_project(path)


def plain(value):
    """Every field, with arrays as their bytes."""
    if is_dataclass(value):
        return {each.name: plain(getattr(value, each.name)) for each in fields(value)}
    if isinstance(value, np.ndarray):
        return value.dtype.kind, value.shape, value.tobytes()
    return tuple(map(plain, value)) if isinstance(value, tuple) else value


def numbers(document):
    analysis = Analyser(1).analyse(document)
    return plain((analysis.fit.coefficients, analysis.fit.root, analysis.runs.theta))


def rewritten(path, change, compression=zipfile.ZIP_STORED):
    """The first sample, with its manifest changed in place by `change`."""
    with zipfile.ZipFile(FIRST) as old, zipfile.ZipFile(path, "w", compression) as new:
        manifest = json.loads(old.read("project.json"))
        change(manifest)
        for name in old.namelist():
            new.writestr(name, json.dumps(manifest) if name == "project.json" else old.read(name))
    return path


@pytest.mark.parametrize(
    "document",
    [
        *(scenario.document for scenario in scenarios().values()),
        Document().edit(truth="4 + 3x1 − 8x2", points=999, correlation=0.6, split=True),
        example_document(Document(), "longley").edit(excluded=[3, 4], solver="map"),
        example_document(Document(), "mauna-loa").edit(degree=2, method="wild"),
    ],
)
def test_a_project_reopens_to_the_same_bits(document, path):
    document = document.edit(runs=50)
    assert numbers(reopened(document, path)) == numbers(document)


def test_every_setting_is_kept(path):
    changes = {"truth": "x²", "x_name": "t\n", "y_name": "\udcff", "x": ["=A1", "<b>"], "y": "é"}
    changes |= {"weights": "w", "excluded": [9, 2**40], "along": "a", "cursor": {"a": 0.1, "b": ""}}
    changes["listed"] = [1 / 3, {"a": "2024-01-01"}]
    for name, setting in SETTINGS.items():
        default = Document().get(name)
        if isinstance(setting, Switch):
            changes[name] = not default
        elif isinstance(setting, Choice):
            changes[name] = next(choice for choice in setting.choices if choice != default)
        elif isinstance(setting, Number):
            changes[name] = (default or 0) + (1 if setting.whole else 1 / 3)
    document = Document().edit(**changes)
    back = reopened(replace(document, pinned=document.edit(seed=5)), path)
    assert replace(back, pinned=None, saved_sample=None) == document
    assert replace(back.pinned, saved_sample=None) == document.edit(seed=5)


def test_the_format_covers_every_field():
    """A new field needs a place in the file, and a value in the test below."""
    assert {kind: " ".join(each.name for each in fields(kind)) for kind in COVERED} == COVERED


COVERED = {
    Document: "recipe columns sampling model uncertainty question table saved_sample pinned",
    Table: "name columns lines left_out",
    Column: "name kind values levels unreadable unit question clock",
    Question: "cause advice option choices",
    Clock: "origin unit seconds dated",
}


@settings(max_examples=25)
@given(st.lists(st.floats(), min_size=1, max_size=9), st.text(), st.lists(st.text(), min_size=1))
def test_a_table_is_kept_whole(path, values, text, levels):
    values = np.array(values)
    codes = np.where(np.isnan(values), np.nan, len(levels) - 1)
    columns = (
        Column(text, "number", values, unreadable={0: text}, unit=text),
        Column("when", "time", values[::-1], clock=Clock(0.1, "hours", 3600.0, False)),
        Column("what", "text", codes, tuple(levels)),
        Column("which", "number", values, question=Question(text, "", "decimal", {",": text})),
    )
    table = Table(text, columns, np.arange(len(values)) * 3 + 2, ((1, text), (4, "a total")))
    assert plain(reopened(Document(table=table), path).table) == plain(table)


def test_a_long_table_is_kept_whole_and_shared_with_its_pinned_run(path):
    count = 600_000
    labels = tuple(f"id{index}" for index in range(25_000))
    shared = Column("id", "text", np.arange(count) % 25_000.0, labels)
    old = Table("t", (shared, Column("y", "number", np.zeros(count))), np.arange(count))
    new = replace(old, columns=(shared, Column("y", "number", np.sqrt(np.arange(count)))))
    back = reopened(Document(table=new, pinned=Document(table=old)), path)
    assert plain((back.table, back.pinned.table)) == plain((new, old))
    assert path.stat().st_size < 4.2 * 8 * count
    back = reopened(Document(table=new, pinned=Document(table=new)), path)
    assert back.table is back.pinned.table


def test_the_sample_outlives_a_change_in_the_random_streams(path, monkeypatch):
    document = Document().edit(spacing="random")
    drawn = plain(make_source(document).data)
    save_project(document, path)
    monkeypatch.setattr(experiment, "stream", lambda *_: np.random.default_rng(1))
    assert plain(make_source(document).data) != drawn
    assert plain(make_source(reopened(load_project(path), path)).data) == drawn


@pytest.mark.parametrize("changes", [{"points": 2, "split": True}, {"truth": "x^9", "x_to": 1e15}])
def test_settings_that_give_no_fit_are_still_saved(changes, path):
    document = Document().edit(**changes)
    assert replace(reopened(document, path), saved_sample=None) == document


def test_a_column_in_doubt_is_kept_and_can_be_settled_later(path):
    table = read_pasted("x;day;y\n1;03/04/2024;1,286\n2;05/04/2024;7\n")
    save_project(Document(table=table), path)
    back = load_project(path, options=ReadOptions(decimal=",", date_order="mdy")).table
    assert cells(back.columns[1]) == [datetime(2024, 3, 4), datetime(2024, 5, 4)]
    assert cells(back.columns[2]) == [1.286, 7]
    save_project(Document(table=back), path)
    for idle in ReadOptions(decimal="."), ReadOptions(sheet="2"):
        with pytest.raises(InputError, match="would change nothing"):
            load_project(path, options=idle)


def test_a_table_is_never_replaced_by_a_project(tmp_path):
    (table := tmp_path / "data.csv").write_text("x,y")
    with pytest.raises(InputError, match=r"must end in \.linreg"):
        save_project(Document(), table)
    assert table.read_text() == "x,y"


def test_there_is_a_sample_of_each_format():
    assert {each.stem for each in SAMPLES.iterdir()} == {f"format-{v + 1}" for v in range(VERSION)}


def test_format_1_opens_to_its_numbers():
    document = load_project(FIRST)
    # The file's rows, without line 4 (tbd), line 7 (excluded) and the totals.
    day, dose, south = [0, 2, 6, 10, 14, 18, 19], [1, 2, 4, 5, 7, 8, 9], [0, 1, 1, 0, 0, 1, 0]
    y, root = np.array([2.5, 4.25, 9.5, 10.25, 15.5, 16.75, 20.5]), np.sqrt([1, 2, 4, 1, 1, 1, 2])
    design = np.column_stack([np.ones(7), day, dose, south])
    expected = np.linalg.lstsq(design * root[:, None], y * root)[0]
    analysis = Analyser(1).analyse(document)
    assert analysis.fit.coefficients == pytest.approx(expected, rel=1e-10)
    assert [line for line, _ in analysis.source.selection.skipped] == [4, 11]
    assert analysis.cursor.tolist() == [9, 4.5, 1]
    assert (len(analysis.runs), document.method, document.sampling.seed) == (500, "wild", 9)
    assert document.question.labels == ("P95", "P50", "P5")
    _, dose, _, _, doubt, area = document.table.columns
    assert (dose.unit, doubt.question.option, area.unreadable) == ("kg", "date_order", {2: "tbd"})
    settled = load_project(FIRST, options=ReadOptions(date_order="dmy")).table.columns[4]
    assert cells(settled) == [datetime(2024, 4, day) for day in range(3, 12)]
    x = np.linspace(0, 4, 4)
    y = [1.6169978162023813, 2.749064492385111, 5.6695239670865165, 9.31784943247821]
    assert analysis.pinned.source.data.y.tolist() == y
    assert analysis.pinned.fit.coefficients == pytest.approx([x @ y / (x @ x)], rel=1e-13)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda m: m.update(version=VERSION + 1, document=None), "saved by a newer version"),
        (lambda m: m["document"]["settings"].update(lasso=1), "saved by a newer version"),
        (lambda m: m["document"]["settings"].update(solver="lasso"), "newer .* Solver must be"),
        (lambda m: m["pinned"]["settings"].update(points=10**9), "Points must be from"),
        (lambda m: m["pinned"]["settings"].update(points=5), "damaged"),
        (lambda m: m["tables"][0].update(rows=10**12), "cells, and the limit is"),
        (lambda m: m["tables"][0].update(rows=10**7), "damaged"),
        (lambda m: m["tables"][0].update(columns=m["tables"][0]["columns"] * 300), "damaged"),
        (lambda m: m["tables"][0]["columns"][2].update(values="data/2.f64"), "damaged"),
        (lambda m: m.update(format="other"), "not a Regression Lab project"),
    ],
)
def test_a_wrong_or_newer_manifest_is_refused(change, cause, path):
    with pytest.raises(InputError, match=f"work.linreg.*{cause}"):
        load_project(rewritten(path, change))


def test_a_setting_that_an_older_file_lacks_gets_its_default(path):
    document = load_project(rewritten(path, lambda m: m["document"]["settings"].pop("level")))
    assert (document.question.level, document.sampling.seed) == (80, 9)


def test_nothing_is_unpacked(path):
    with pytest.raises(InputError, match="damaged"):
        load_project(rewritten(path, lambda _: None, zipfile.ZIP_DEFLATED))


def test_what_is_no_project_is_refused(tmp_path):
    (tmp_path / "empty").touch()
    (tmp_path / "text").write_text("x,y\n1,2\n")
    with zipfile.ZipFile(tmp_path / "deep", "w") as archive:
        archive.writestr("project.json", "[" * 100_000)
    causes = {"empty": "is empty", "text": "not a Regr", "deep": "damaged", "gone": "no file"}
    for name, cause in {**causes, ".": "a folder"}.items():
        with pytest.raises(InputError, match=cause):
            load_project(tmp_path / name)


def test_damaged_bytes_are_refused_or_change_nothing(path):
    whole, expected, rng = FIRST.read_bytes(), plain(load_project(FIRST)), np.random.default_rng(3)
    refused = 0
    for trial in range(300):
        damaged = bytearray(whole[: rng.integers(1, len(whole))] if trial % 10 == 0 else whole)
        damaged[rng.integers(len(damaged))] = rng.integers(256)
        path.write_bytes(damaged)
        try:
            assert plain(load_project(path)) == expected
        except InputError:
            refused += 1
    assert refused > 200


def test_any_value_in_the_manifest_is_refused_or_can_be_used(path):
    odd = [None, True, -1, 0, 2.5, 1e308, 10**400, float("nan"), "", "data/2.f64", [], [[]], {}]
    rng, opened = np.random.default_rng(4), 0

    def places(node):
        for key in node if isinstance(node, dict) else range(len(node)):
            yield node, key
            if isinstance(node[key], dict | list):
                yield from places(node[key])

    def spoil(manifest):
        every = list(places(manifest))
        node, key = every[rng.integers(len(every))]
        node[key] = odd[rng.integers(len(odd))]

    for _ in range(250):
        try:
            document = load_project(rewritten(path, spoil))
            with np.errstate(all="ignore"):
                assert len(Analyser(1).infer(document).cursor)
        except InputError:
            continue
        opened += 1
    assert 10 < opened < 125
