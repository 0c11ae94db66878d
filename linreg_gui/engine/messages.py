"""What the engine tells the user: notices beside a result, and refusals in place of one."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Remedy:
    """A button's label, and the settings that pressing it changes."""

    label: str
    changes: Mapping[str, object] = field(hash=False)


@dataclass(frozen=True)
class Notice:
    """Something to know about a result. Scripts rely on `code`; `message` is plain text."""

    code: str
    message: str
    remedy: Remedy | None = None


class InputError(ValueError):
    """Input that cannot be used. The message names the cause in the user's words."""

    def __init__(self, message: str, remedy: Remedy | None = None) -> None:
        super().__init__(message)
        self.remedy = remedy
