import errno
import os
import stat
import subprocess
import sys

import pytest

from linreg_gui.engine.document import Document
from linreg_gui.engine.messages import InputError
from linreg_gui.storage.atomic import replacing
from linreg_gui.storage.project import load_project, save_project

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and limits")

SAVE = """
import sys
from pathlib import Path
from linreg_gui.engine.document import Document
from linreg_gui.engine.messages import InputError
from linreg_gui.storage.project import save_project
document, path = Document().edit(points=100_000), Path(sys.argv[1])
"""


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "old.linreg"
    save_project(Document().edit(seed=7), path)
    return path


@posix
def test_a_write_that_runs_out_of_room_leaves_the_old_file(old):
    before = old.read_bytes()
    script = f"""{SAVE}
import resource
resource.setrlimit(resource.RLIMIT_FSIZE, (500_000, 500_000))
try:
    save_project(document, path)
except InputError as error:
    print(error)
"""
    result = subprocess.run([sys.executable, "-c", script, old], capture_output=True, text=True)
    assert "could not be written: File too large" in result.stdout
    assert not result.stderr
    assert old.read_bytes() == before
    assert list(old.parent.iterdir()) == [old]


def test_a_disk_that_is_found_full_only_on_flushing_leaves_the_old_file(old, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="No space left"):
        save_project(Document(), old)
    assert load_project(old).sampling.seed == 7
    assert list(old.parent.iterdir()) == [old]


def test_a_kill_in_mid_save_leaves_the_old_file(old):
    before = old.read_bytes()
    script = f"""{SAVE}
def stall(share):
    if share > 0.5:
        print("half", flush=True)
        sys.stdin.read()
save_project(document, path, stall)
"""
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.executable, "-c", script, old], stdin=pipe, stdout=pipe) as child:
        assert child.stdout.readline().strip() == b"half"
        child.kill()
        child.wait()
    (draft,) = old.parent.glob("*.part")
    assert draft.stat().st_size > 700_000
    assert old.read_bytes() == before


@posix
def test_permissions_and_links_are_kept(old, tmp_path):
    old.chmod(0o640)
    link = tmp_path / "link"
    link.symlink_to(old)
    with replacing(link) as draft:
        draft.write_text("new")
    assert link.is_symlink()
    assert (old.read_text(), stat.S_IMODE(old.stat().st_mode)) == ("new", 0o640)
    with replacing(old, private=True) as draft:
        assert stat.S_IMODE(draft.stat().st_mode) == 0o600
    assert stat.S_IMODE(old.stat().st_mode) == 0o600


@pytest.mark.parametrize(
    ("name", "cause"), [(".", "is a folder"), ("missing/new.txt", "could not be written")]
)
def test_a_place_that_cannot_take_a_file_is_refused(tmp_path, name, cause):
    with pytest.raises(InputError, match=cause), replacing(tmp_path / name):
        pass
    assert not list(tmp_path.iterdir())
