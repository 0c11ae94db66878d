"""An X server of a test's own."""

import subprocess
from contextlib import contextmanager


@contextmanager
def virtual_display(*options):
    """Yields the value for DISPLAY. Xvfb picks a free number, and prints it once it is ready."""
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1440x900x24", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()
