"""The executable, on any system: read-only, under an awkward path, run from another folder."""

import json
import re
import subprocess
import sys
import tomllib
from importlib.metadata import version

import openpyxl
import pytest

from linreg_gui.engine.solvers import SOLVERS
from linreg_gui.ui.views import TABS
from tests.packaging.building import ROOT, missing_resources
from tests.packaging.pictures import FIT_COLOUR, colours_in

pytestmark = [pytest.mark.packaging, pytest.mark.timeout(900)]

# Least squares gives exactly 2.2 + 0.6 x.
ROWS = [("Fläche m²", "Preis €"), (1, 2), (2, 4), (3, 5), (4, 4), (5, 5)]
COEFFICIENTS = pytest.approx([2.2, 0.6])


def write_table(path):
    if path.suffix == ".xlsx":
        book = openpyxl.Workbook()
        for row in ROWS:
            book.active.append(row)
        book.save(path)
    else:
        path.write_text("".join(f"{x};{y}\n" for x, y in ROWS), "cp1252")
    path.chmod(0o644)
    return path.name


def test_it_knows_its_version(user, program):
    assert user.run(program, "--version") == f"Regression Lab {version('linreg-gui')}\n"


@pytest.mark.parametrize("data", [[], ["--example", "longley"]], ids=["generated", "table"])
@pytest.mark.parametrize("view", TABS)
def test_each_view_is_drawn(user, program, view, data):
    user.run(program, *data, "--view", view, "--screenshot", "вид.png")
    assert len(colours_in(user.home / "вид.png")) > 200


def test_the_opening_screen_has_the_fit(user, program):
    user.run(program, "--theme", "light", "--screenshot", "first.png")
    assert FIT_COLOUR in colours_in(user.home / "first.png")


@pytest.mark.parametrize("name", ["Häuser.xlsx", "Häuser.csv"])
def test_a_table_is_read_and_kept_in_a_project(user, program, name):
    table = write_table(user.home / name)
    for arguments in ([table, "--y", "Preis €", "--save", "проект.linreg"], ["проект.linreg"]):
        result = json.loads(user.run(program, "fit", *arguments, "--json"))
        assert result["coefficients"] == COEFFICIENTS
        assert result["terms"][1] == "Fläche m²"
        user.run(program, arguments[0], "--theme", "light", "--screenshot", "table.png")
        assert FIT_COLOUR in colours_in(user.home / "table.png")


@pytest.mark.parametrize("solver", SOLVERS)
def test_each_solver_simulates_as_in_the_checkout(user, developer, program, solver):
    arguments = ["simulate", "--solver", solver, "--runs", "200", "--json"]
    packaged = json.loads(user.run(program, *arguments))
    source = json.loads(developer.run(sys.executable, "-m", "linreg_gui", *arguments))
    assert packaged["coefficients"][1] == pytest.approx(source["coefficients"][1])


@pytest.mark.parametrize("kind", ["pdf", "html", "xlsx", "csv", "py"])
def test_each_export_is_written(user, program, kind):
    path = user.home / f"отчёт.{kind}"
    user.run(program, "export", write_table(user.home / "houses.csv"), "--output", path.name)
    if kind == "pdf":
        assert re.match(rb"%PDF.*/FontFile.*%%EOF", path.read_bytes(), re.DOTALL)
    elif kind == "xlsx":
        cells = [cell for sheet in openpyxl.load_workbook(path) for r in sheet.values for cell in r]
        assert pytest.approx(0.6) in cells
    elif kind == "py":
        assert re.search(r"2\.2|2\.1999", subprocess.check_output([sys.executable, path]).decode())
    else:
        assert "Fläche m²" in path.read_text("utf-8")


def test_bad_input_gets_its_message(user, program):
    status, _, complaints = user.attempt(program, "fit", "nowhere.csv")
    assert status == 2
    assert "nowhere.csv" in complaints


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows has a second program")
def test_the_program_without_a_console_draws_too(user, package):
    user.run(package / "Regression Lab.exe", "--theme", "light", "--screenshot", "first.png")
    assert FIT_COLOUR in colours_in(user.home / "first.png")


def test_it_has_the_resources_and_the_manual(package):
    assert not missing_resources(next(package.rglob("linreg_gui/resources")))


def test_each_dependency_has_its_licence(package):
    notices = {file.stem.lower() for file in (package / "licences").iterdir()}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    needed = {re.match(r"[\w-]+", each)[0].lower() for each in project["dependencies"]}
    assert needed - notices == {"pyside6-essentials"}
    assert {"qt", "lgpl-3.0", "gpl-3.0", "python", "pyinstaller", "inter"} <= notices


def test_nothing_under_the_gpl_alone_and_no_network_library_is_inside(package):
    barred = "lottie|timeline|compositor|virtualkeyboard|qml|quick|readline|gdbm|network|libssl"
    assert not [path for path in package.rglob("*") if re.search(barred, path.name.lower())]
