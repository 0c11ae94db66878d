"""The executable's copies of two `__init__.py` files still offer every name."""

import subprocess
import sys
from importlib.util import find_spec

import pytest

from tests.packaging.building import ROOT

pytestmark = pytest.mark.packaging

LOAD_THE_COPY = """
import sys
from importlib.util import find_spec, module_from_spec
from pathlib import Path

package, copy, part, name = sys.argv[1:]
module = sys.modules[package] = module_from_spec(find_spec(package))
exec(Path(copy).read_text("utf-8"), vars(module))
print(hasattr(module, "no_such_name"), part in sys.modules, getattr(module, name).__module__)
"""


@pytest.mark.parametrize(
    ("package", "part", "name"),
    [
        ("pyqtgraph", "pyqtgraph.widgets.PlotWidget", "PlotWidget"),
        ("scipy.special", "scipy.special._logsumexp", "logsumexp"),
    ],
)
def test_a_part_is_loaded_only_when_it_is_asked_for(monkeypatch, tmp_path, package, part, name):
    monkeypatch.syspath_prepend(ROOT / "packaging")
    from postponing import with_postponed_imports

    ((_, copy, _),) = with_postponed_imports([(package, find_spec(package).origin, "")], tmp_path)
    command = [sys.executable, "-c", LOAD_THE_COPY, package, copy, part, name]
    assert subprocess.check_output(command, text=True).split() == ["False", "False", part]
