import os

# These count only before numpy and Qt are loaded.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ["QT_QPA_PLATFORM"] = os.environ.get("LINREG_GUI_TEST_PLATFORM", "offscreen")

import pytest
from hypothesis import settings

settings.register_profile("quick", max_examples=60, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    """Preferences, logs and recovery files of a test never reach the user's."""
    monkeypatch.setenv("LINREG_GUI_HOME", str(tmp_path / "home"))
