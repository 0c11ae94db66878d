"""Encodings, long files, limits, and input of any kind."""

from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from linreg_gui.engine.cancel import Cancelled, is_cancelled
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.selection import select, suggest_columns
from linreg_gui.storage.tables import (
    Ambiguous,
    ReadOptions,
    delimited,
    limits,
    preview,
    read_pasted,
    read_table,
)
from tests.storage.tables.contents import contents


@pytest.fixture
def saved(tmp_path):
    def save(data):
        (tmp_path / "table.csv").write_bytes(data)
        return tmp_path / "table.csv"

    return save


@pytest.fixture
def small_pieces(monkeypatch):
    monkeypatch.setattr(delimited, "_PIECE", 300)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "name", ["Fläche m²", "m²", "Temp °C", "µg", "Price £", "Größe", "Année", "Población", "€"]
)
def test_files_from_excel(saved, encoding, name):
    path = saved(f"{name};y\r\n1,5;2\r\n3;4\r\n".encode(encoding))
    assert contents(read_table(path)) == {name: [1.5, 3], "y": [2, 4]}


@pytest.mark.parametrize(
    ("encoding", "header"),
    [
        *(("cp1252", names) for names in ("Größe;Gewicht", "Année;Coût (€)", "Price £;m³")),
        *(("cp1251", names) for names in ("x;Цена", "Доза, мг;Эффект")),
        ("cp932", "身長;体重"),
        ("gb18030", "年份;销售额"),
    ],
)
def test_a_short_header_above_many_rows(saved, encoding, header):
    rows = "".join(f"\r\n{n};{n},5" for n in range(200))
    assert ";".join(contents(read_table(saved((header + rows).encode(encoding))))) == header


def test_an_accent_far_down_decides_the_encoding(saved):
    path = saved(b"x,town\n" + b"1,Bern\n" * 50_000 + "2,Zürich\n".encode("cp1252"))
    assert read_table(path).columns[1].levels == ("Bern", "Zürich")


def test_a_named_encoding(saved):
    path = saved("Цена;y\n1;2\n".encode("cp1251"))
    assert read_table(path, ReadOptions(encoding="cp1251")).columns[0].name == "Цена"
    for wrong in "utf-8", "klingon", "hex":
        with pytest.raises(Ambiguous, match="--encoding"):
            read_table(path, ReadOptions(encoding=wrong))


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "empty"), (bytes(range(256)) * 9, "binary"), (b"PK\x03\x04 cut short", "damaged")],
    ids=["empty", "binary", "damaged"],
)
def test_files_that_hold_no_table(saved, data, cause):
    with pytest.raises(InputError, match=cause):
        read_table(saved(data))


def test_files_that_cannot_be_opened(saved, tmp_path, monkeypatch):
    with pytest.raises(InputError, match="no file"):
        read_table(tmp_path / "gone.csv")
    with pytest.raises(InputError, match="folder"):
        read_table(tmp_path)
    path = saved(b"x,y\n1,2")

    def locked(*arguments):
        raise PermissionError

    monkeypatch.setattr(Path, "open", locked)
    with pytest.raises(InputError, match="locked"):
        read_table(path)


@pytest.mark.parametrize("noun", ["rows", "columns", "cells", "bytes"])
def test_limits_are_checked_before_the_rows_are_read(saved, monkeypatch, noun):
    monkeypatch.setattr(limits, f"MAX_{noun.upper()}", 2 if noun == "columns" else 900)
    shares = []
    with pytest.raises(InputError, match=f"{noun}, and the limit"):
        read_table(saved(b"x,y,z\n" + b"1,2,3\n" * 1000), progress=shares.append)
    assert not shares


@pytest.mark.usefixtures("small_pieces")
@pytest.mark.parametrize(("separator", "mark"), [",.", ";,", "\t.", " ."])
@pytest.mark.parametrize("odd", ["2.5", "tbd", "inf", '"7.5"', "1e3", '"8\n"', "$4"])
def test_a_long_file_with_one_odd_cell(saved, separator, mark, odd):
    numbers = np.random.default_rng(1).normal(size=600).tolist()
    rows = [[str(row), repr(number)] for row, number in enumerate(numbers)]
    rows[450][1] = odd
    text = "\n".join(separator.join(row) for row in [["n", "v"], *rows]).replace(".", mark)
    shares = []
    table = read_table(saved(text.encode()), progress=shares.append)
    numbers[450] = None if odd.isalpha() else float(odd.strip('"$'))
    assert contents(table) == {"n": list(range(600)), "v": numbers}
    assert table.columns[1].unreadable == ({450: odd} if odd.isalpha() else {})
    assert table.lines[-1] == text.count("\n") + 1
    assert len(shares) > 10
    assert shares == sorted(shares)
    assert shares[-1] == 1


@pytest.mark.usefixtures("small_pieces")
def test_the_last_row_can_decide_how_the_first_is_read():
    table = contents(read_pasted("d;v\n" + "03/04/2024;1.250\n" * 500 + "03/14/2024;0,5"))
    assert (table["d"][0].month, set(table["v"])) == (3, {1250, 0.5})


@pytest.mark.usefixtures("small_pieces")
def test_line_breaks_in_cells_across_pieces():
    table = read_pasted("x,note\n" + "".join(f'{n},"a\n{n},b"\n' for n in range(500)))
    assert contents(table)["x"] == list(range(500))
    assert table.lines.tolist() == list(range(2, 1002, 2))


def test_reading_can_be_cancelled(saved):
    shares = []
    token = is_cancelled.set(lambda: bool(shares))
    try:
        with pytest.raises(Cancelled):
            read_table(saved(b"x,y\n" + b"1.5,2.5\n" * 200_000), progress=shares.append)
    finally:
        is_cancelled.reset(token)
    assert len(shares) == 1


PARTS = [
    *',,,;;\t|" \r\n\n\n\n.-:/%$()#\0é',
    *["1", "25", "0,5", "1.286", "1,286", "1e308", "-1e308", "2024", "03/04/2024", "24-03-15"],
    *["13/01/24", "0000-00-00", "9999-12-31", "12:30", "Mar", "x", "kg", "Total", "n/a", "sep="],
]
OPTIONS = st.builds(
    ReadOptions,
    header_row=st.sampled_from([None, None, "none", 1, 3]),
    separator=st.sampled_from([None, None, ";", " ", ".", '"']),
    decimal=st.sampled_from([None, ".", ","]),
    date_order=st.sampled_from([None, "dmy", "mdy", "ymd"]),
)
TEXTS = st.one_of(
    st.text(),
    st.lists(st.sampled_from(PARTS), max_size=60).map("".join),
    st.lists(st.lists(st.sampled_from(PARTS), min_size=2, max_size=3).map(";".join), min_size=3)
    .map("\n".join),
)  # fmt: skip


def check_whole(table):
    assert len(table)
    assert (np.diff(table.lines) > 0).all()
    assert not set(table.lines.tolist()) & {line for line, _ in table.left_out}
    for column in table.columns:
        assert column.values.shape == table.lines.shape
        assert not np.isinf(column.values).any()
        assert np.isnan(column.values[list(column.unreadable)]).all()
    chosen = select(table, *suggest_columns(table), None, frozenset())
    assert len(chosen.data) + len(list(chosen.skipped)) == len(table) + len(table.left_out)


@settings(max_examples=300)
@given(TEXTS, OPTIONS, st.sampled_from([0, 0, 0, 250]))
def test_any_text_gives_a_table_or_a_refusal(text, options, clean_rows):
    text = "1.5;2\n" * clean_rows + text
    with suppress(InputError):
        preview(text, options)
        check_whole(read_pasted(text, options))


@given(data=st.binary(), start=st.sampled_from([b"", b"x,y\n1,2\n", b"\xff\xfe", b"PK\x03\x04"]))
def test_any_bytes_give_a_table_or_a_refusal(tmp_path_factory, data, start):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    path.write_bytes(start + data)
    with suppress(InputError):
        check_whole(read_table(path))
