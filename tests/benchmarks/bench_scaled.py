"""The window's benchmarks again, at 200% scaling on a display of their own."""

import os
import subprocess
import sys

from tests.benchmarks.timing import Row
from tests.displays import virtual_display


def measure():
    with virtual_display("-screen", "0", "2880x1800x24") as display:
        variables = {"DISPLAY": display, "QT_QPA_PLATFORM": "xcb", "QT_SCALE_FACTOR": "2"}
        command = [sys.executable, "-m", "tests.benchmarks", "window", "views"]
        table = subprocess.check_output(command, env=os.environ | variables, encoding="utf-8")
    for line in table.splitlines():
        if line.startswith("| ") and not line.startswith("| Work |"):
            yield Row(*(cell.strip() for cell in line.strip("|").split("|")))
