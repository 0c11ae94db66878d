"""A wheel, and the last commit by git+file://, each in an environment of its own."""

import json
import os
import subprocess
import sys

import pytest

from tests.packaging.building import ROOT, missing_resources
from tests.packaging.pictures import FIT_COLOUR, colours_in

pytestmark = pytest.mark.packaging


def uv(*arguments):
    subprocess.run(["uv", "--quiet", *arguments], check=True)


@pytest.fixture(scope="module", params=["wheel", "git"])
def environment(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    if request.param == "wheel":
        uv("build", ROOT, "--out-dir", folder)  # By way of the source archive.
        (source,) = folder.glob("*.whl")
    else:
        source = f"git+{ROOT.as_uri()}"
    uv("venv", "--python", sys.executable, folder / "environment")
    uv("pip", "install", "--python", folder / "environment", source)
    return folder / "environment"


@pytest.fixture
def command(environment):
    return environment / ("Scripts" if os.name == "nt" else "bin") / "linreg-gui"


def test_it_has_the_resources_and_the_manual(environment):
    assert not missing_resources(next(environment.rglob("linreg_gui/resources")))


def test_it_draws_the_window(developer, command):
    developer.run(command, "--theme", "light", "--screenshot", "first.png")
    assert FIT_COLOUR in colours_in(developer.home / "first.png")


def test_it_fits_anscombes_line(developer, command):
    result = json.loads(developer.run(command, "fit", "--example", "anscombe-1", "--json"))
    assert result["coefficients"] == pytest.approx([3, 0.5], abs=1e-3)


@pytest.mark.parametrize("kind", ["pdf", "xlsx"])
def test_it_has_what_exports_need(developer, command, kind):
    developer.run(command, "export", "--output", f"report.{kind}")
    assert (developer.home / f"report.{kind}").stat().st_size > 4_000
