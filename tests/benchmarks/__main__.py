"""`python -m tests.benchmarks [NAME ...]` prints the tables in docs/performance.md."""

import importlib
import sys

from linreg_gui.__main__ import limit_threads

TITLES = {
    "simulation": "Simulation",
    "window": "The live window",
    "views": "Each view",
    "solvers": "Solvers",
    "studies": "Complexity and calibration",
    "rows": "Diagnostics and editing",
    "tables": "Reading tables",
    "projects": "Projects",
    "exports": "Exports",
    "features": "Each solver, method and file, through each interface",
    "package": "The executable",
    "scaled": "At 200% scaling",
}

limit_threads()
for name in sys.argv[1:] or TITLES:
    print(f"## {TITLES[name]}\n\n| Work | Measured | Target |\n|---|---|---|")
    for row in importlib.import_module(f"tests.benchmarks.bench_{name}").measure():
        verdict = " **missed**" if row.met is not None and not row.met else ""
        print(f"| {row.work} | {row.result} | {row.target}{verdict} |", flush=True)
    print()
