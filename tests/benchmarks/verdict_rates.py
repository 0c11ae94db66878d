"""How often the verdicts find a fault, and how often one that is not there.

Run with `python -m tests.benchmarks.verdict_rates [SAMPLES]`.
"""

import sys

from tests.engine.diagnostics.cases import CASES, rates

SIZES = (10, 30, 100, 1000, 10_000)


def main(samples=400):
    print("| Data |", " | ".join(f"n = {n:,}" for n in SIZES), "|")
    print("|---" * (len(SIZES) + 1) + "|")
    for case, (_, fault) in CASES.items():
        found = [rates(case, n, samples if n < 10_000 else samples // 4) for n in SIZES]
        cells = [f"{100 * hit:.0f} / " * bool(fault) + f"{100 * other:.0f}" for hit, other in found]
        print(f"| {case} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
