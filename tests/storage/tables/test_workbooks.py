import zipfile
from contextlib import suppress
from datetime import date, datetime, time, timedelta

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from linreg_gui.engine.messages import InputError
from linreg_gui.storage.tables import ReadOptions, limits, preview, read_table, workbook
from tests.storage.tables.contents import WORKBOOKS, contents

DATA = [["x", "y"], [1.286, 2], [2.5, 0.1 + 0.7], [3, 9]]
EXPECTED = {"x": [1.286, 2.5, 3], "y": [2, 0.1 + 0.7, 9]}


def save(folder, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(folder / "book.xlsx")
    return folder / "book.xlsx"


def save_ods(folder, rows):
    """`rows` is the XML of the rows."""
    space = "urn:oasis:names:tc:opendocument:xmlns"
    names = " ".join(f'xmlns:{name}="{space}:{name}:1.0"' for name in ("office", "table", "text"))
    with zipfile.ZipFile(folder / "book.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {names}><office:body><office:spreadsheet>"
            f'<table:table table:name="Data">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return folder / "book.ods"


def ods_row(*cells, times=1):
    return (
        f'<table:table-row table:number-rows-repeated="{times}">{"".join(cells)}</table:table-row>'
    )


def ods_cell(value=None, times=1):
    holds = "" if value is None else f'office:value-type="float" office:value="{value}"'
    return f'<table:table-cell table:number-columns-repeated="{times}" {holds}/>'


def test_the_first_sheet_with_data_is_chosen(tmp_path):
    path = save(tmp_path, Empty=[], Notes=[["Made in", 2024]], Data=DATA, More=[["a"], [1]])
    assert contents(read_table(path)) == EXPECTED
    shown = preview(path)
    assert (shown.sheets, shown.options.sheet) == (("Empty", "Notes", "Data", "More"), "Data")
    for sheet in "more", "4":
        assert contents(read_table(path, ReadOptions(sheet=sheet))) == {"a": [1]}
    with pytest.raises(InputError, match="Empty, Notes, Data, More"):
        read_table(path, ReadOptions(sheet="Other"))


def test_lines_are_the_sheets_row_numbers(tmp_path):
    rows = [[]] * 300 + [[None, None, *row] for row in [["Title"], *DATA, ["Total", 11.8]]]
    table = read_table(save(tmp_path, Data=rows))
    assert contents(table) == EXPECTED
    assert table.lines.tolist() == [303, 304, 305]


def test_stored_numbers_ignore_the_decimal_mark_of_typed_ones(tmp_path):
    path = save(tmp_path, Data=[*DATA, ["4,5", "#DIV/0!"]])
    table = read_table(path, ReadOptions(decimal=","))
    assert contents(table)["x"] == [1.286, 2.5, 3, 4.5]
    assert table.columns[1].unreadable == {3: "#DIV/0!"}


def test_kinds_of_cell(tmp_path):
    moment = datetime(2024, 3, 4, 5, 6, 7)
    row = [date(2024, 3, 4), moment, time(9, 30), timedelta(hours=36.5), True]
    assert contents(read_table(save(tmp_path, Data=[list("abcde"), row]))) == {
        "a": [datetime(2024, 3, 4)],
        "b": [moment],
        "c": [datetime(1970, 1, 1, 9, 30)],
        "d": [36.5],
        "e": ["True"],
    }


@pytest.mark.parametrize("suffix", ["xls", "xlsx", "ods"])
def test_a_report_after_an_empty_and_a_hidden_sheet(suffix):
    table = read_table(WORKBOOKS / f"sales.{suffix}")
    found = {name: values[:8] for name, values in contents(table).items()}
    units = [120, 135, 0, 160, 171, 180, 204, 215]
    assert found["Month"] == [datetime(2024, month, 3) for month in range(1, 9)]
    assert found["Units"] == units
    assert found["Revenue"] == [None if n == 5 else u * (10.125 + n) for n, u in enumerate(units)]
    assert found["Return rate"][:3] == [pytest.approx(2 / 120), pytest.approx(3 / 135), None]
    assert [column.unreadable for column in table.columns[4:6]] == [{5: "#N/A"}, {2: "#DIV/0!"}]
    assert [line for line, _ in table.left_out] == [14]


@pytest.mark.parametrize("suffix", ["xls", "xlsx", "ods"])
def test_a_password_is_named_as_the_cause(suffix):
    with pytest.raises(InputError, match="locked with a password"):
        read_table(WORKBOOKS / f"locked.{suffix}")


def test_a_cell_merged_down_a_column_stands_in_each_row(tmp_path):
    rows = [
        ["Site", "Depth", "Yield"],
        [None, None, "t/ha"],
        ["N", 1, 5],
        [None, 2, 6],
        [None, 3, 8],
    ]
    book = openpyxl.load_workbook(path := save(tmp_path, Data=[[], *([None, *r] for r in rows)]))
    for cells in "B2:B3", "C2:C3", "B4:B5":
        book.active.merge_cells(cells)
    book.save(path)
    table = read_table(path)
    assert contents(table) == {"Site": ["N", "N", None], "Depth": [1, 2, 3], "Yield": [5, 6, 8]}
    assert [column.unit for column in table.columns] == ["", "", "t/ha"]


def test_ods_durations_that_pass_a_day(tmp_path):
    cell = '<table:table-cell office:value-type="time" office:time-value="PT{}H30M00S"/>'
    rows = "".join(ods_row(ods_cell(1), cell.format(hours)) for hours in (20, 26))
    assert contents(read_table(save_ods(tmp_path, rows)))["Column 2"] == [20.5, 26.5]


def test_a_long_sheet_under_the_wrong_suffix(tmp_path):
    path = save(tmp_path, Data=[["x", "y"], *([n, n / 8] for n in range(500))])
    table = read_table(path.rename(tmp_path / "book.csv"))
    assert contents(table)["y"] == [n / 8 for n in range(500)]


def test_ods_with_its_usual_padding(tmp_path):
    rows = [ods_row(ods_cell(n), ods_cell(n / 4), ods_cell(times=16_382)) for n in (1, 2, 5)]
    path = save_ods(tmp_path, "".join(rows) + ods_row(ods_cell(times=16_384), times=1_048_000))
    assert contents(read_table(path)) == {"Column 1": [1, 2, 5], "Column 2": [0.25, 0.5, 1.25]}


def test_one_far_cell_is_refused_before_the_sheet_is_loaded(tmp_path, monkeypatch):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = 1
    book.save(tmp_path / "far.xlsx")
    far_row = ods_row(ods_cell(times=16_000), ods_cell(1))
    ods = save_ods(tmp_path, ods_row(ods_cell(1)) + ods_row(ods_cell(), times=5000) + far_row)
    monkeypatch.setattr(workbook, "CalamineWorkbook", None)
    for path, extent in (tmp_path / "far.xlsx", "1,048,576 rows"), (ods, "5,002 rows"):
        with pytest.raises(InputError, match=extent):
            read_table(path)


def test_a_far_cell_with_only_a_style_is_harmless(tmp_path):
    path = save(tmp_path, Data=DATA)
    book = openpyxl.load_workbook(path)
    book.active["XFD90000"].number_format = "0.0"
    book.save(path)
    assert contents(read_table(path)) == EXPECTED


def test_unpacked_size_is_limited(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED", 1000)
    with pytest.raises(InputError, match="Unpacked"):
        read_table(save(tmp_path, Data=DATA))


def test_a_panic_is_a_refusal(tmp_path, monkeypatch):
    class Panicking:
        def from_filelike(file):
            raise type("PanicException", (BaseException,), {})("index out of bounds")

    monkeypatch.setattr(workbook, "CalamineWorkbook", Panicking)
    with pytest.raises(InputError, match="damaged"):
        read_table(save(tmp_path, Data=DATA))


@given(place=st.integers(0, 400), junk=st.sampled_from([b"", b"9999", b"<", b'"', b"-", b"ZZ"]))
def test_a_damaged_sheet_gives_a_table_or_a_refusal(tmp_path_factory, place, junk):
    folder = tmp_path_factory.getbasetemp()
    with (
        zipfile.ZipFile(save(folder, Data=DATA)) as whole,
        zipfile.ZipFile(folder / "damaged.xlsx", "w") as damaged,
    ):
        for name in whole.namelist():
            data = whole.read(name)
            if name.endswith("sheet1.xml"):
                at = data.index(b"<sheetData>") + place
                data = data[:at] + junk + data[at + 1 :]
            damaged.writestr(name, data)
    with suppress(InputError):
        assert 1 <= len(read_table(folder / "damaged.xlsx")) <= len(DATA)
