"""Writing a file so that a full disk or a crash leaves the old one whole."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from linreg_gui.engine.messages import InputError


@contextmanager
def replacing(path: Path, *, private: bool = False) -> Iterator[Path]:
    """Yields a new file beside `path`, which takes its place only if the block ends well.

    Only its owner may read a `private` file. Any other keeps the permissions that it had.
    """
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{secrets.token_hex(6)}.part"
    try:
        exists = target.exists()
        if exists and not target.is_file():
            raise InputError(f"{path} is a folder or a device, not a file.")
        if exists and not os.access(target, os.W_OK):
            raise InputError(f"{path.name} is read-only.")
        draft.touch(0o600 if private or exists else 0o666, exist_ok=False)
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        if exists and not private:
            with suppress(OSError):  # Memory sticks and network shares may have no permissions.
                shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise InputError(f"{path} could not be written: {error.strerror or error}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()
