"""Answering a table's questions later gives what answering them first would have given."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from linreg_gui.engine.document import Document
from linreg_gui.engine.edits import set_cell
from linreg_gui.engine.source import with_table
from linreg_gui.storage.tables import ReadOptions, delimited, read_pasted
from linreg_gui.storage.tables.settling import settle
from tests.storage.tables.contents import cells

NUMBERS = ["1,286", "2.500", "7", "0", "0,5", "1.25", "$3,400", "$9", "2,125%", "tbd", ""]
DATES = ["03/04/24", "05/05/24", "24/03/15", "12/31/24", "2024-01-09", "7", "n/a", ""]


def text_of(spelled):
    return "\n".join(["n;v;m", *(f"{n * n};{cell};{n}" for n, cell in enumerate(spelled, 2))])


@given(
    st.sampled_from([NUMBERS, DATES]).flatmap(lambda c: st.lists(st.sampled_from(c), min_size=3))
)
def test_settling_equals_reading_with_the_option(spelled):
    table = read_pasted(text := text_of(spelled))
    question = table.columns[1].question
    if question is None:
        assert settle(table, ",") is table
    for choice in question.choices if question else ():
        later = settle(table, choice).columns[1]
        first = read_pasted(text, ReadOptions(**{question.option: choice})).columns[1]
        assert cells(later) == cells(first)
        for name in "kind", "unreadable", "unit", "clock", "question":
            assert getattr(later, name) == getattr(first, name)


def test_long_runs_of_either_mark_keep_their_cells(monkeypatch):
    monkeypatch.setattr(delimited, "_PIECE", 300)
    table = read_pasted(text_of(["0,5"] * 400 + ["0.12345678901234566"] * 400))
    assert cells(settle(table, ",").columns[1]) == [0.5] * 400 + [None] * 400
    assert cells(settle(table, ".").columns[1]) == [None] * 400 + [0.12345678901234566] * 400


def test_a_typed_cell_keeps_its_value():
    document = with_table(Document(), read_pasted(text_of(["1,250%", "2,500%", "3,750%"])))
    column = settle(set_cell(document, 1, 1, "9.125").table, ",").columns[1]
    assert (cells(column), column.unit, column.unreadable) == ([1.25, 9.125, 3.75], "%", {})


@pytest.mark.parametrize("label", ["Total", "Total so far"])
def test_a_total_is_found_before_the_mark_is_known(label):
    table = read_pasted(f"v;shop\n1,200;a\n2,300;b\n900;c\n4,400;{label}")
    assert cells(settle(table, ".").columns[0]) == [1200, 2300, 900]


def test_a_total_alone_raises_no_question():
    column = read_pasted("shop;v\na;500\nb;786\nTotal;1,286").columns[1]
    assert (cells(column), column.question) == ([500, 786], None)
