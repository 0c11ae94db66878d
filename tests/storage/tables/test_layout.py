"""Separators, headers, and the rows around the data."""

import pytest

from linreg_gui.engine.messages import InputError
from linreg_gui.storage.tables import ReadOptions, preview, read_pasted
from tests.storage.tables.contents import contents

CLEAN = {"dose": [1, 2, 4, 9], "effect": [2.5, 3.25, 7, 8.5]}
ROWS = "1,2.5\n2,3.25\n4,7\n9,8.5\n"
TEXT = "dose,effect\n" + ROWS
GERMAN = TEXT.replace(",", ";").replace(".", ",")
SITES = "site,value\nNorth,1.5\nSouth,2\nEast,4\nWest,3\n"

SAME = {
    "windows": TEXT.replace("\n", "\r\n"),
    "old mac": TEXT.replace("\n", "\r"),
    "no last line end": TEXT.strip(),
    "tabs": TEXT.replace(",", "\t"),
    "pipes": TEXT.replace(",", "|"),
    "aligned with spaces": TEXT.replace(",", "   ").replace("\n", " \n  "),
    "numpy header": "# " + TEXT.replace(",", " "),
    "space after comma": TEXT.replace(",", ", "),
    "decimal commas": GERMAN,
    "decimal commas and spaces": GERMAN.replace(";", " "),
    "quoted decimal commas": 'dose,effect\n1,"2,5"\n2,"3,25"\n4,7\n9,"8,5"',
    "sep line": "sep=:\n" + TEXT.replace(",", ":"),
    "title": "Trial of 3 May\n" + TEXT,
    "long titles": "A trial of the new drug\nRun by the lab on floor 2\n\n" + GERMAN,
    "padded title": "Trial,\n,\n" + TEXT,
    "details": "Operator,Ann\nRoom,12\nDate,2024-05-03\n" + TEXT,
    "details apart": "Operator,Ann\nDevice,Scale\n\n" + TEXT,
    "many comments": "# a remark, with a comma\n" * 300 + TEXT,
    "group names": "Input,Output\n" + TEXT,
    "units": "dose,effect\nmg,mm/s\n" + ROWS,
    "units in brackets": "dose,effect\n[drops],(score)\n" + ROWS,
    "one unit": "dose,effect\n,kg\n" + ROWS,
    "blank rows": TEXT.replace("\n", "\n\n,\n  \n"),
    "blank columns": "\n".join(f",{line.replace(',', ',,')}," for line in TEXT.splitlines()),
    "trailing separators in data": "dose,effect\n" + ROWS.replace("\n", ",\n"),
    "total": TEXT + "Total,21.25\n",
    "total and mean": TEXT + "\nSum:,21.25\nMean,5.3\nSD,2.9\n",
    "sums without a label": TEXT + ",21.25\n",
    "repeated header": TEXT.replace("4,7", "dose,effect\n4,7"),
    "second table": TEXT + "\nCosts\nyear,cost\n2020,5\n2021,6\n",
    "longer second table": TEXT + "\nyear,cost\n" + "2020,5\n" * 9,
    "markdown": "| dose | effect |\n|---|---:|\n|1|2.5|\n|2|3.25|\n|4|7|\n|9|8.5|",
    "code fence": f"```csv\n{TEXT}```\n",
}


@pytest.mark.parametrize("name", SAME)
def test_reads_like_the_clean_table(name):
    assert contents(read_pasted(SAME[name])) == CLEAN


@pytest.mark.parametrize(
    "text", [ROWS, "Trial 3\n" + ROWS, GERMAN.partition("\n")[2], ROWS.replace(",", " ")]
)
def test_no_header_loses_no_row(text):
    assert contents(read_pasted(text)) == {"Column 1": CLEAN["dose"], "Column 2": CLEAN["effect"]}


@pytest.mark.parametrize("bad_line", [1, 2, 3])
@pytest.mark.parametrize("header", ["", "dose,effect\n"])
def test_a_bad_cell_is_not_taken_for_a_header(header, bad_line):
    lines = ROWS.splitlines()
    lines[bad_line] = "5,spilled"
    assert len(read_pasted(header + "\n".join(lines))) == 4


@pytest.mark.parametrize("above", ["", "Operator,Ann\n\n", "Operator:,Ann\n", "Survey,\n"])
def test_header_of_a_table_with_one_numeric_column(above):
    table = read_pasted(above + SITES.replace("1.5", "pending"))
    assert contents(table) == {"site": ["North", "South", "East", "West"], "value": [None, 2, 4, 3]}


@pytest.mark.parametrize(
    "header", ["land,2019,2020", "dose,0.5,high", ",before,after", "面積,Цена,السعر", "t,m,s"]
)
def test_unusual_names(header):
    table = read_pasted(f"{header}\n7,2.5,3\n8,1,6\n9,4,4\n")
    assert list(contents(table)) == [name or "Column 1" for name in header.split(",")]
    assert len(table) == 3


def test_years_as_names_beside_labels():
    assert list(contents(read_pasted("land,2019,2020\nA,1,5\nB,2,4"))) == ["land", "2019", "2020"]


def test_repeated_names_are_numbered():
    assert list(contents(read_pasted("a,a,a (2),\n1,2,3,4"))) == ["a", "a (3)", "a (2)", "Column 4"]


def test_units_row_gives_units():
    assert [c.unit for c in read_pasted(SAME["units"]).columns] == ["mg", "mm/s"]


def test_lines_count_titles_blanks_and_breaks_in_cells():
    table = read_pasted('Title\n\nx,y,note\n1,2,"two\nlines"\n\n3,5,\n4,4,a\n,11,Total\n')
    assert table.lines.tolist() == [4, 7, 8]
    assert table.left_out == ((9, "a row of totals or averages"),)


def test_a_row_with_too_many_cells_is_listed_and_not_shifted():
    table = read_pasted(TEXT + "1,250,3\n")
    assert contents(table) == CLEAN
    assert table.left_out == ((6, "3 cells in a table of 2 columns"),)


def test_a_number_pushed_into_the_notes_is_not_shifted():
    table = read_pasted("x,y,note\n1,250,3,\n2,4,\n3,5,fine\n4,6,,")
    assert table.lines.tolist() == [3, 4, 5]
    assert table.left_out == ((2, "4 cells in a table of 3 columns"),)


def test_a_total_of_rounded_figures_goes():
    assert read_pasted("m,y\nJan,2\nFeb,4\nMar,7\nTotal 2024,13.2").lines.tolist() == [2, 3, 4]


def test_subtotals_go_and_their_labels_with_them():
    table = read_pasted("g,x,y\nA,1,2\nA,2,5\nA total,3,7\nB,4,4\nB,1,2\nB total,5,6\nTotal,8,13")
    assert table.columns[0].levels == ("A", "B")
    assert [line for line, _ in table.left_out] == [4, 7, 8]


@pytest.mark.parametrize(
    "text",
    [
        "firm,y\nShell,3\nTotal,5\nBP,4",
        "name,y\nAnn,3\nBob,5\nMax,4",
        "rating,y\naverage,3\ngood,5\naverage,4",
        "x,y\n1,2\n2,4\n3,6\n6,12",
    ],
)
def test_data_that_resembles_a_summary_stays(text):
    assert len(read_pasted(text)) == text.count("\n")


def test_options_overrule_what_would_be_decided():
    assert len(read_pasted(TEXT, ReadOptions(header_row="none"))) == 5
    table = read_pasted("1;2\n3;4\n5;6", ReadOptions(header_row=2, separator=";"))
    assert contents(table) == {"3": [5], "4": [6]}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        (" \n,,\n", "empty"),
        ("x,y\n", "no rows"),
        ("x,y\n1,5,2,5\n2,5,3,5\n", "Line 2 has 4 cells"),
        ('x,y\n1,2\n3,"4\n5,6\n', "Line 3 has a quotation mark"),
        ("<html><table><tr><td>1</td></tr></table>", "web page"),
        ("x," * 2500 + "\n1,2", "2,501 columns"),
        ("7" * 1_100_000, "Line 1 has over"),
    ],
    ids=range(8),
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_pasted(text)


def test_preview_shows_raw_cells_and_decisions():
    shown = preview("Title\n" + GERMAN)
    assert shown.rows[:3] == ((1, ("Title", "")), (2, ("dose", "effect")), (3, ("1", "2,5")))
    assert shown.options == ReadOptions(header_row=2, separator=";", decimal=",")
    assert contents(shown.table) == CLEAN


def test_preview_of_what_cannot_be_read_still_shows_it():
    shown = preview("x,y\n1,5,2,5\n2,5,3,5\n")
    assert (len(shown.rows), shown.table) == (3, None)
    assert "Line 2" in str(shown.problem)


@pytest.mark.parametrize(
    "units",
    [
        "ft TVD;Mscf/d",
        "cP;×10⁶ cells/mL",
        "API;NTU;counts",
        "mD;frac;skin",
        "kips;microstrain",
        "-;W/(m·K)",
    ],
)
def test_unusual_units_below_the_header(units):
    names = ["depth", "rate", "load"][: units.count(";") + 1]
    rows = [";".join(str(n * n + k) for k in range(len(names))) for n in range(4)]
    table = read_pasted("\n".join([";".join(names), units, *rows]))
    assert (list(contents(table)), len(table)) == (names, 4)
    assert [column.unit or "-" for column in table.columns] == units.split(";")


@pytest.mark.parametrize(
    "head",
    ["Operator;Kim;Lab\nsite;wet;dry", "site;yield;\n;wet;dry", "Trial;Yield;Yield\nsite;wet;dry"],
)
def test_words_above_the_names_make_no_units(head):
    table = read_pasted(f"{head}\n1;2;4\n2;3;9\n3;5;7")
    assert contents(table) == {"site": [1, 2, 3], "wet": [2, 3, 5], "dry": [4, 9, 7]}


def test_a_first_row_of_words_is_not_lost_as_units():
    table = read_pasted("id,x,y\na,pending,pending\nb,2,3\nc,3,5\nd,4,9")
    assert contents(table)["x"] == [None, 2, 3, 4]
