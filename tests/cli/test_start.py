import subprocess
import sys

PROBE = """
import sys
from linreg_gui.__main__ import main

sys.argv[1:] = ["fit"]
main()
print(sorted({"numpy.f2py", "numpy.testing", "PySide6"} & set(sys.modules)))

import numpy
print(numpy.testing.assert_equal.__name__, numpy.ma.masked_less([1, 2, 4], 2).sum())
"""


def test_unused_parts_of_numpy_wait_until_they_are_wanted():
    printed = subprocess.check_output([sys.executable, "-c", PROBE], encoding="utf-8")
    assert printed.splitlines()[-2:] == ["[]", "assert_equal 6"]
