"""Numbers, dates and labels, decided for a whole column."""

from datetime import date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from linreg_gui.engine.selection import select
from linreg_gui.storage.tables import Ambiguous, ReadOptions, read_pasted
from linreg_gui.storage.tables.settling import settle
from tests.storage.tables.contents import cells, contents


def table_of(spelled, **options):
    rows = [f"{n * n};{cell};{n % 2}" for n, cell in enumerate(spelled.split("|"), 2)]
    return read_pasted("\n".join(["n;v;odd", *rows]), ReadOptions(**options))


def column_of(spelled, **options):
    return table_of(spelled, **options).columns[1]


@pytest.mark.parametrize(
    ("spelled", "expected"),
    [
        ("0,435|1,286|2", [0.435, 1.286, 2]),
        ("1,286|12.5", [1286, 12.5]),
        ("1.286|1.234.567", [1286, 1234567]),
        ("1.234,5|1 234,5|1\u00a0000|-,5", [1234.5, 1234.5, 1000, -0.5]),
        ("1'234.5|12,34,567|1,000", [1234.5, 1234567, 1000]),
        ("−3|(4.5)|6-|+7|-$8|$-9|($1,200.50)", [-3, -4.5, -6, 7, -8, -9, -1200.5]),
        ("1,5 €|2 €|3", [1.5, 2, 3]),
        ("12%|7.5 %|0|0.3", [12, 7.5, 0, None]),
        ("5 kg|6kg|300 g|7", [5, 6, None, 7]),
        ("5|6|7k", [5, 6, None]),
        ("１２．５|٤٢", [12.5, 42]),
        ("1,5E-3|2e2", [0.0015, 200]),
        ("1|tbd|n/a|#DIV/0!||about 3|2", [1, None, None, None, None, None, 2]),
        ("1|2|3|4|inf|1e999|10²|1_0|<5", [1, 2, 3, 4, *[None] * 5]),
        ("1|2|3|4" + "|pending" * 6, [1, 2, 3, 4, *[None] * 6]),
        ("1,5|2,5|3,5|4,5|5,5|6.5", [1.5, 2.5, 3.5, 4.5, 5.5, None]),
    ],
)
def test_numbers(spelled, expected):
    column = column_of(spelled)
    assert (column.kind, cells(column)) == ("number", expected)


@given(
    st.lists(st.floats(-1e200, 1e200), min_size=1, max_size=20),
    st.sampled_from(["{!r}", "{:.4f}", "{:.12f}", "{:.15g}", "{:.25e}", "{:,.2f}"]),
)
def test_numbers_are_correctly_rounded(numbers, style):
    texts = [style.format(number) for number in numbers]
    expected = [float(text.replace(",", "")) for text in texts]
    assert cells(column_of("|".join(texts), decimal=".")) == expected
    swapped = "|".join(texts).translate(str.maketrans(".,", ",."))
    assert cells(column_of(swapped, decimal=",")) == expected


@pytest.mark.parametrize(
    ("spelled", "named", "readings"),
    [
        ("5|1,286", "Line 3: “1,286”.*--decimal", {".": [5, 1286], ",": [5, 1.286]}),
        ("1.286|5", "Line 2: “1.286”", {".": [1.286, 5], ",": [1286, 5]}),
        ("1.5|2,5", "not written like", {".": [1.5, None], ",": [None, 2.5]}),
        (
            "03/04/2024",
            "Line 2: “03/04/2024”.*3 April or 4 March.*--date-order",
            {"dmy": [datetime(2024, 4, 3)], "mdy": [datetime(2024, 3, 4)]},
        ),
        (
            "24-03-15|24-03-20",
            "start or end with the year",
            {
                "dmy": [datetime(2015, 3, 24), datetime(2020, 3, 24)],
                "ymd": [datetime(2024, 3, 15), datetime(2024, 3, 20)],
            },
        ),
    ],
)
def test_two_readings_are_asked_about_only_when_the_column_is_used(spelled, named, readings):
    table = table_of(spelled)
    assert len(select(table, ("n",), "odd", None, frozenset()).data) == len(table)
    with pytest.raises(Ambiguous, match=named) as refusal:
        select(table, ("v",), "n", None, frozenset())
    question = refusal.value.question
    assert set(question.choices) == set(readings)
    for choice, expected in readings.items():
        assert cells(column_of(spelled, **{question.option: choice})) == expected
        assert cells(settle(table, choice).columns[1]) == expected


def test_another_column_settles_the_mark():
    assert contents(read_pasted("a;b\n1,286;0,5\n2,500;1"))["a"] == [1.286, 2.5]
    assert contents(read_pasted('a,b\n"1,286",0.5\n"2,500",1'))["a"] == [1286, 2500]


def test_commas_between_cells_settle_a_point_but_not_a_comma():
    first, second = read_pasted('a,b\n1.286,"1,286"\n2.500,"2,500"').columns
    assert cells(first) == [1.286, 2.5]
    assert second.question.option == "decimal"
    assert cells(second) == [None, None]


@given(
    st.lists(st.dates(date(1950, 1, 1), date(2049, 12, 31)), max_size=8),
    st.sampled_from(["%Y-%m-%d", "%Y/%m/%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y"])
    | st.sampled_from(["%d %b %Y", "%d-%b-%y", "%B %d, %Y", "%A, %d %B %Y", "%Y年%m月%d日"]),
    st.sampled_from(["", " %H:%M", " %I:%M:%S %p", "T%H:%M:%S.%f"]),
    st.sampled_from([0, 9, 12, 23]),
)
def test_dates(days, style, clock, hour):
    moments = [
        datetime(d.year, d.month, d.day, *((hour, 30) if clock else ()))
        for d in [*days, date(2024, 2, 29)]
    ]
    assert cells(column_of("|".join(m.strftime(style + clock) for m in moments))) == moments


@pytest.mark.parametrize(
    ("spelled", "expected"),
    [
        ("2024-03|Mar 2024|Mar-24|3/2024|1. März 2024|1st March 2024", [datetime(2024, 3, 1)] * 6),
        ("2024Q2|Q2 2024", [datetime(2024, 4, 1)] * 2),
        ("2024-03-31T03:00+02:00|2024-03-31T01:00:00Z", [datetime(2024, 3, 31, 1)] * 2),
        ("1/31/24|2/1/24", [datetime(2024, 1, 31), datetime(2024, 2, 1)]),
        ("2023-02-28|2023-02-29", [datetime(2023, 2, 28), None]),
        ("9:15|14:30:20", [datetime(1970, 1, 1, 9, 15), datetime(1970, 1, 1, 14, 30, 20)]),
    ],
)
def test_other_times(spelled, expected):
    assert cells(column_of(spelled)) == expected


@pytest.mark.parametrize("number", [20240103, 45294])
def test_a_date_saved_as_a_number_needs_a_name_that_says_so(number):
    table = read_pasted(f"Start date,Sales to date\n{number},{number}")
    assert contents(table) == {"Start date": [datetime(2024, 1, 3)], "Sales to date": [number]}


def test_financial_years_are_not_months():
    assert column_of("2009-10|2010-11|2011-12|2012-13").kind == "text"


def test_spellings_of_a_label_are_one_level():
    column = column_of("North| north |NORTH.|Ｎｏｒｔｈ|North|Café|Cafe\u0301|AA|Aa|None|n/a|7")
    assert column.levels == ("7", "AA", "Aa", "Café", "None", "North")
    assert cells(column) == [*["North"] * 5, "Café", "Café", "AA", "Aa", "None", None, "7"]
    assert column.unreadable == {10: "n/a"}
