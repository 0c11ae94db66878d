"""What every benchmark shares. A `bench_*.py` module has one `measure()` that yields `Row`s."""

import subprocess
import sys
import time
from statistics import median
from typing import NamedTuple


class Row(NamedTuple):
    work: str
    result: str
    target: str = ""
    met: bool | None = None  # None where there is no target.


def best_time(work, repeats=3):
    """The shortest of several timings, in seconds: the one least disturbed by other programs."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def against(work, ours, peer, peer_name, at_least=None):
    """A row for our time against a peer's, both in seconds."""
    ratio = peer / ours
    result = f"{ratio:.1f}x {peer_name} ({ours * 1e3:,.0f} ms against {peer * 1e3:,.0f} ms)"
    if at_least is None:
        return Row(work, result)
    return Row(work, result, f"{at_least:g}x", ratio >= at_least)


def peak_megabytes(command):
    """The most memory that a command held. A small go-between keeps ours out of the count."""
    watch = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], check=True, capture_output=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    kibibytes = subprocess.check_output([sys.executable, "-c", watch, *command])
    return int(kibibytes) * 1024 / 1e6


def usual_and_worst(times):
    """For seconds by the name of their case."""
    worst = max(times, key=times.get)
    usual, most = median(times.values()) * 1e3, times[worst] * 1e3
    return f"median {usual:,.0f} ms, worst {most:,.0f} ms ({worst})"
