"""The entry point: `linreg-gui` and `python -m linreg_gui`."""

import os
import sys


def limit_threads() -> None:
    """The engine spreads whole batches over the cores; BLAS threads would only fight it.

    This counts only before numpy is imported.
    """
    for name in ("OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS", "MKL_NUM_THREADS"):
        os.environ.setdefault(name, "1")


def main() -> int:
    limit_threads()
    from linreg_gui.cli.main import run

    return run(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
