"""Keeps an exception in an overridden Qt method from crashing the app on Python 3.11.

There, an exception that C code raised has no instance until some Python code catches it, and
PySide 6.12's `storePythonOverrideErrorOrPrint` reads the instance regardless.
"""

import sys
from collections.abc import Callable
from functools import wraps
from types import FunctionType
from typing import Any

from PySide6.QtCore import QObject


def guard_overrides() -> None:
    """Covers each of the app's QObject subclasses that is defined from now on."""
    if sys.version_info < (3, 12):
        QObject.__init_subclass__ = classmethod(_guard)  # type: ignore[method-assign,assignment]


def _guard(cls: type) -> None:
    if cls.__module__.startswith("linreg_gui."):
        qt_base = next(base for base in cls.__mro__ if base.__module__.startswith("PySide6."))
        for name, method in list(vars(cls).items()):
            if isinstance(method, FunctionType) and name[0] != "_" and hasattr(qt_base, name):
                setattr(cls, name, _caught_once(method))


def _caught_once(method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    def call(*args: Any, **kwargs: Any) -> Any:
        try:
            return method(*args, **kwargs)
        except BaseException:
            raise

    return call
