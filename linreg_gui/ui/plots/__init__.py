"""Plots. They draw what they are given, and compute no statistics."""

import os

os.environ["PYQTGRAPH_QT_LIB"] = "PySide6"
