"""Writing a file so that a full disk or a crash leaves the old one whole."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from linreg_gui.engine.messages import InputError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a new file beside `path`, which takes its place only if the block ends well."""
    target = path.resolve()
    draft = target.parent / f".{secrets.token_hex(6)}.part"
    try:
        if target.exists() and not os.access(target, os.W_OK):
            raise InputError(f"{path.name} is read-only.")
        draft.touch(exist_ok=False)
        if target.is_file():
            shutil.copymode(target, draft)
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise InputError(f"{path} could not be written: {error.strerror or error}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()
