"""`python -m tests.benchmarks [NAME ...]` prints the table in docs/performance.md."""

import importlib
import sys
from pathlib import Path

from linreg_gui.__main__ import limit_threads

limit_threads()
found = sorted(
    path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py")
)
print("| Work | Measured | Target |\n|---|---|---|")
for name in sys.argv[1:] or found:
    for row in importlib.import_module(f"tests.benchmarks.bench_{name}").measure():
        verdict = " **missed**" if row.met is not None and not row.met else ""
        print(f"| {row.work} | {row.result} | {row.target}{verdict} |", flush=True)
