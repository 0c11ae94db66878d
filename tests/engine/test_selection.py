from dataclasses import replace

import numpy as np
import pytest

from linreg_gui.engine.messages import InputError
from linreg_gui.engine.selection import find_column, select, suggest_columns
from linreg_gui.storage.tables import read_pasted

UNTIDY = read_pasted("""Dose ,site,effect,w,note
1,North,2,1,
tbd,South,3,1,
3,South,,1,
4,East,5,0,fine
5,South,7,2,
6,West,n/a,1,
,North,,1,
Total,,17,,
""")


def chosen(table=UNTIDY, x=("dose",), y="effect", weights=None, excluded=()):
    return select(table, x, y, weights, frozenset(excluded))


def test_every_row_is_used_or_listed():
    selection = chosen()
    assert selection.data.x.tolist() == [[1], [4], [5]]
    assert (selection.data.y.tolist(), selection.data.rows.tolist()) == ([2, 5, 7], [0, 3, 4])
    assert list(selection.skipped) == [
        (3, "Dose is “tbd”, not a number"),
        (4, "effect is empty"),
        (7, "effect is “n/a”, not a number"),
        (8, "Dose is empty; effect is empty"),
        (9, "a row of totals or averages"),
    ]
    (notice,) = selection.notices
    assert notice.code == "rows-skipped"
    assert notice.message.startswith("Skipped 5 rows: line 3")


def test_rows_without_y_are_open():
    selection = chosen(excluded=[5])
    assert (selection.open_rows.tolist(), selection.open_x.tolist()) == ([2], [[3]])


def test_excluded_rows_are_neither_used_nor_skipped():
    selection = chosen(excluded=[0, 1, 99])
    assert selection.data.rows.tolist() == [3, 4]
    assert [line for line, _ in selection.skipped] == [4, 7, 8, 9]


def test_weights_must_be_positive():
    selection = chosen(weights="W")
    assert selection.data.weights.tolist() == [1, 2]
    assert (5, "w is 0, and a weight must be positive") in selection.skipped


def test_levels_are_those_of_the_used_rows():
    selection = chosen(x=("site", "dose"), excluded=[3])
    assert selection.data.predictors[0].levels == ("North", "South")
    assert selection.data.x.tolist() == [[0, 1], [1, 5]]
    assert selection.open_x.tolist() == [[1, 3]]  # Nothing is known of West.


@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        ({"y": "efect"}, "no column “efect”.*“Dose”, “site”"),
        ({"y": "site"}, "holds text"),
        ({"weights": "site"}, "weights must be numbers"),
        ({"y": "DOSE"}, "both x and y"),
        ({"x": ()}, "at least one"),
        ({"x": ("note",)}, "in every row"),
        ({"excluded": [0, 3, 4]}, "No row can be used. Line 3"),
        ({"table": read_pasted("dose,effect\n1,2024-01-01")}, "holds dates"),
        (
            {"table": read_pasted("dose,effect\n" + "".join(f"p{n},1\n" for n in range(101)))},
            "101 different values",
        ),
    ],
)
def test_refusals(choice, cause):
    with pytest.raises(InputError, match=cause):
        chosen(**choice)


def test_an_exact_name_wins_and_a_doubtful_one_is_refused():
    table = read_pasted("ab,AB,Weight Kg\n1,2,3")
    assert find_column(table, "AB") is table.columns[1]
    assert find_column(table, " weight_kg") is table.columns[2]
    with pytest.raises(InputError, match="could be any"):
        find_column(table, "Ab")


@pytest.mark.parametrize(
    ("first", "last", "unit", "elapsed"),
    [
        ("2024-01-03", "2024-07-01", "days", 180),
        ("2024-01-03", "2024-01-04", "days", 1),
        ("2000-01-01", "2008-01-01", "years", 8),
        ("2024-01-03 08:00:00", "2024-01-03 20:30:00", "hours", 12.5),
        ("09:00:00", "09:45:00", "minutes", 45),
        ("2024-01-03 08:00:00", "2024-01-03 08:00:20", "seconds", 20),
    ],
)
def test_times_become_elapsed_time(first, last, unit, elapsed):
    selection = chosen(read_pasted(f"t,effect\n{last},1\n{first},2"), ("t",))
    (predictor,) = selection.data.predictors
    assert selection.data.x.tolist() == [[elapsed], [0]]
    assert (predictor.read(last), predictor.write(elapsed)) == (elapsed, last)
    assert f"in {unit}" in selection.notices[0].message
    assert f"since {first}." in selection.notices[0].message


def test_the_origin_stays_when_the_first_row_is_excluded_or_moved():
    table = read_pasted("t,effect\n2024-01-01,1\n2024-01-05,2\n2024-01-09,4")
    assert chosen(table, ("t",), excluded=[0]).data.x.tolist() == [[4], [8]]
    times, effect = table.columns
    moved = replace(times, values=times.values - np.array([86_400, 0, 0]))
    assert chosen(replace(table, columns=(moved, effect)), ("t",)).data.x[:, 0].tolist() == [
        -1,
        4,
        8,
    ]


@pytest.mark.parametrize(
    ("text", "x", "y"),
    [
        ("n,area,price\n1,50,9\n2,40,7\n3,80,15", "area", "price"),
        ("name,area,price,HouseID\nA,50,9,17\nB,40,7,31\nC,80,15,4", "area", "price"),
        ("rain,day,crop\n5,2024-01-01,9\n4,2024-01-02,7\n8,2024-01-09,15", "day", "crop"),
        ("depth,spud,cost\n5,2024-01-09,9\n4,2024-01-02,7\n8,2024-01-04,15", "depth", "cost"),
        ("spud,depth,cost\n2024-01-09,5,9\n2024-01-02,4,7\n2024-01-04,8,15", "depth", "cost"),
        ("week,sales\n1,9\n2,7\n3,15", "week", "sales"),
        ("sales,year\n9,2020\n7,2021\n15,2022", "year", "sales"),
        ("y,x\n5,9\n4,7\n8,15", "x", "y"),
        ("batch,a,b,empty\n7,5,9,\n7,4,7,\n7,8,15,", "a", "b"),
        ("id,group,score\n11,a,9\n12,b,7\n15,a,15", "group", "score"),
    ],
)
def test_suggested_columns(text, x, y):
    assert suggest_columns(read_pasted(text)) == ((x,), y)


@pytest.mark.parametrize(("text", "cause"), [("a\n1\n2", "two columns"), ("a,b\nc,d", "numbers")])
def test_nothing_to_suggest(text, cause):
    with pytest.raises(InputError, match=cause):
        suggest_columns(read_pasted(text))
