"""The executable's size, and its time to the first plot against a bare packaged window.

Both are timed from outside: from the start of the process until a line in the fit's colour
stretches across an Xvfb screen. LINREG_GUI_ARCHIVE names an archive that is already built.
"""

import os
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np

from tests.benchmarks.timing import Row
from tests.displays import virtual_display
from tests.packaging.building import IN_CLEAN_ENVIRONMENT, ROOT, archive_in, megabytes, unpack
from tests.packaging.pictures import FIT_COLOUR

BARE_WINDOW = f"""
import os
os.environ["OPENBLAS_NUM_THREADS"] = "1"
import PySide6.QtWidgets
import pyqtgraph as pg

app = pg.mkQApp()
plot = pg.PlotWidget()
plot.plot([0, 1], [0, 1], pen=pg.mkPen("#{FIT_COLOUR:06x}", width=3))
plot.resize(1440, 900)
plot.show()
app.exec()
"""


def build_bare_window(folder):
    (folder / "bare.py").write_text(BARE_WINDOW)
    # pyqtgraph can use scipy, which a bare program's environment would not have.
    options = ["--log-level=ERROR", "--exclude-module=scipy", f"--specpath={folder}"]
    options += [f"--distpath={folder}", f"--workpath={folder / 'work'}"]
    command = [*IN_CLEAN_ENVIRONMENT, "pyinstaller", *options, folder / "bare.py"]
    subprocess.run(command, cwd=ROOT, check=True)
    return folder / "bare" / "bare"


def first_plot(program, screen, environment):
    """Seconds. `screen` is the live frame buffer, (rows, columns)."""

    def is_drawn():
        return ((screen[:, ::50] & 0xFFFFFF) == FIT_COLOUR).any(axis=0).sum() >= 6

    while is_drawn():
        time.sleep(0.01)
    start = time.perf_counter()
    with subprocess.Popen([program], env=environment) as process:
        try:
            while not is_drawn():
                assert process.poll() is None, f"{program} has ended"
                assert time.perf_counter() < start + 30, f"{program} draws nothing"
                time.sleep(0.004)
            return time.perf_counter() - start
        finally:
            process.kill()


def race(programs, folder, rounds=15):
    """The best time of each. They take turns, so that they meet the same disturbances."""
    with virtual_display("-fbdir", str(folder)) as display:
        screen = np.memmap(folder / "Xvfb_screen0", np.uint32, "r")[-900 * 1440 :].reshape(900, -1)
        environment = {**os.environ, "DISPLAY": display, "QT_QPA_PLATFORM": "xcb"}

        def once(program):
            # A home of its own each time, or the app would find the traces of being killed.
            home = {"LINREG_GUI_HOME": tempfile.mkdtemp(dir=folder)}
            return first_plot(program, screen, environment | home)

        return np.min([[once(program) for program in programs] for _ in range(rounds)], axis=0)


def measure():
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        archive = archive_in(folder / "dist")
        package = unpack(archive, folder / "unpacked")
        for work, path, most in (("unpacked", package, 220), ("archived", archive, 70)):
            size = megabytes(path)
            yield Row(f"Executable, {work}", f"{size:.0f} MB", f"{most} MB", size <= most)
        ours, bare = race([package / "linreg-gui", build_bare_window(folder)], folder)
    result = f"{ours / bare:.2f}x a bare window's time ({ours:.2f} s against {bare:.2f} s)"
    yield Row("Executable, start to first plot", result, "1.3x at most", ours <= 1.3 * bare)
