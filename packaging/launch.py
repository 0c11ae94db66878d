"""The executable's first script."""

import os
import sys

from linreg_gui.__main__ import main

# The loader has read the bundle's library path by now. A browser or a PDF viewer that the app
# starts must not inherit it.
if sys.platform == "linux":
    os.environ.pop("LD_LIBRARY_PATH", None)
    if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = original

sys.exit(main())
