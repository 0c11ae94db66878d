"""PyInstaller's recipe for the one-folder executable. packaging/build.py runs it."""

import sys
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.config import CONF
from PyInstaller.utils.hooks import collect_data_files, collect_submodules

from linreg_gui import __version__

ROOT, WORK = Path(CONF["specpath"]), Path(CONF["workpath"])
sys.path.insert(0, str(ROOT / "packaging"))

from contents import is_wanted, unused_modules  # noqa: E402
from identity import COMMAND, TITLE, windows_version, write_icon  # noqa: E402
from notices import write_notices  # noqa: E402
from postponing import with_postponed_imports  # noqa: E402

RESOURCES = "linreg_gui/resources"

found = Analysis(
    [ROOT / "packaging" / "launch.py"],
    # Views, dialogs and solvers are imported by name, where PyInstaller cannot see it.
    hiddenimports=collect_submodules("linreg_gui"),
    datas=[*collect_data_files("linreg_gui"), (ROOT / "docs", f"{RESOURCES}/manual")],
    excludes=unused_modules(ROOT / "linreg_gui"),
    optimize=2,  # scipy rewrites its docstrings at every start, if it has any.
)
binaries = list(filter(is_wanted, found.binaries))
datas = list(filter(is_wanted, found.datas))
for notice in write_notices([*found.pure, *binaries], WORK / "licences"):
    datas.append((f"{RESOURCES}/licences/{notice.name}", str(notice), "DATA"))
modules = PYZ(with_postponed_imports(found.pure, WORK))


def program(name, **options):
    optimised = [("O", None, "OPTION")] * 2
    return EXE(
        modules, found.scripts, optimised, name=name, exclude_binaries=True, upx=False, **options
    )


if sys.platform == "win32":
    # A Windows program has either a console or none, so the folder holds one of each.
    look = {"icon": write_icon(WORK / "app.ico"), "version": windows_version()}
    programs = [program(TITLE, console=False, **look), program(COMMAND, **look)]
else:
    programs = [program(COMMAND, console=sys.platform != "darwin")]
folder = COLLECT(*programs, binaries, datas, name=COMMAND, upx=False)

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name=f"{TITLE}.app",
        icon=write_icon(WORK / "app.icns"),
        version=__version__,
        bundle_identifier=COMMAND,
        info_plist={"NSPrincipalClass": "NSApplication", "NSHighResolutionCapable": True},
    )
