"""The entry point: `linreg-gui` and `python -m linreg_gui`."""

import gc
import os
import sys
from functools import partial
from importlib import import_module
from types import ModuleType


def limit_threads() -> None:
    """The engine spreads whole batches over the cores; BLAS threads would only fight it.

    This counts only before numpy is imported.
    """
    for name in ("OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS", "MKL_NUM_THREADS"):
        os.environ.setdefault(name, "1")


def postpone_numpy_extras() -> None:
    """scipy.special touches every name in numpy, which loads parts that take longer than itself.

    Each gets a stand-in that imports it on first use. importlib's LazyLoader would do the same,
    but is not safe with threads before Python 3.11.9.
    """
    import numpy

    for part in ("f2py", "testing", "ma", "polynomial"):
        stand_in = ModuleType(f"numpy.{part}")
        vars(stand_in)["__getattr__"] = partial(_attribute, stand_in.__name__)
        vars(numpy).setdefault(part, stand_in)


def _attribute(module: str, name: str) -> object:
    return getattr(import_module(module), name)


def main() -> int:
    gc.set_threshold(50_000)  # Imports make many objects, and next to no garbage.
    limit_threads()
    postpone_numpy_extras()
    from linreg_gui.cli.main import run

    return run(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
