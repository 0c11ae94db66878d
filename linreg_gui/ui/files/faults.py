"""Errors that nobody expected: each is logged, and the user is told in plain words."""

import os
import platform
import traceback
from datetime import datetime
from functools import partial
from pathlib import Path

from linreg_gui import __version__
from linreg_gui.ui.files.home import home

_MOST_BYTES = 1_000_000


class FaultLog:
    def __init__(self) -> None:
        self._messages: dict[str, str] = {}

    def report(self, error: BaseException) -> str:
        """What to tell the user. An error that comes with every frame is logged once."""
        details = "".join(traceback.format_exception(error))
        if details not in self._messages:
            path = home() / "errors.log"
            try:
                _append(path, details)
                where = f"The details are in {path}"
            except OSError:
                where = f"The details could not be written to {path}. In short: {error!r}"
            self._messages[details] = (
                f"Something went wrong inside Regression Lab. Your work is still here. {where}"
            )
        return self._messages[details]


def _append(path: Path, details: str) -> None:
    if path.exists() and path.stat().st_size > _MOST_BYTES:
        path.replace(path.with_suffix(".old.log"))
    heading = f"{datetime.now():%Y-%m-%d %H:%M:%S}  {__version__}  {platform.platform()}"
    private = partial(os.open, mode=0o600)  # An error's message may quote the user's data.
    with open(path, "a", encoding="utf-8", errors="replace", opener=private) as log:
        log.write(f"{heading}\n{details}\n")
