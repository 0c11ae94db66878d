import openpyxl
import pytest

from linreg_gui.cli.main import run
from tests.cli.test_commands import process

CONTENT = "Depth,Cost\n1,2\n2,5\n3,5\n4,9\n"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "wells.csv").write_text(CONTENT)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_a_workbook_has_every_table_unless_one_is_picked(folder):
    assert run(["export", "wells.csv", "--output", "all.XLSX"]) == 0
    assert len(openpyxl.load_workbook("all.XLSX").sheetnames) == 4
    words = ["export", "wells.csv", "--output", "one.xlsx", "--table", "predictions", "--at", "2.5"]
    assert run(words) == 0
    book = openpyxl.load_workbook("one.xlsx")
    assert book.sheetnames == ["Predictions", "About"]
    assert book["Predictions"]["B2"].value == pytest.approx(21 / 4)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--output ./wells.csv", "the data came from"),
        ("--output out.docx", "must end in"),
        ("--output out.py --table runs", "--table is for"),
        ("--output missing/out.xlsx", "could not be written"),
        ("--output out.csv --table runs --degree 3", "no runs to export"),
    ],
)
def test_refusals_name_the_cause_and_write_nothing(words, cause, folder, capsys):
    assert run(["export", "wells.csv", *words.split()]) == 2
    assert cause in capsys.readouterr().err
    assert [path.read_text() for path in folder.iterdir()] == [CONTENT]


def test_a_report_needs_no_display_and_only_a_report_loads_qt(folder):
    code = """
import sys
from linreg_gui.cli.main import run
for name in ("out.csv", "out.xlsx", "out.py", "out.pdf"):
    print(run(["export", "wells.csv", "--output", name]), "PySide6" in sys.modules)
"""
    done = process("-c", code)
    assert done.stdout.splitlines()[1::2] == ["0 False"] * 3 + ["0 True"]
    assert (done.returncode, done.stderr) == (0, "")
    assert (folder / "out.pdf").read_bytes().startswith(b"%PDF")
