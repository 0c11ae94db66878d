"""What a plot can show, as plain values in data coordinates. Later marks are drawn on top."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.dataset import Clock
from linreg_gui.engine.summaries.cloud import Cloud, Shade, Span
from linreg_gui.ui.theme import Role

Dash = Literal["solid", "dashed", "dotted"]
Shape = Literal["dot", "ring", "diamond", "cross", "plus"]


@dataclass(frozen=True, eq=False)
class Curve:
    """NaN breaks the line."""

    x: Floats
    y: Floats
    role: Role
    width: float = 2.0
    dash: Dash = "solid"
    opacity: float = 1.0


@dataclass(frozen=True, eq=False)
class Hairlines:
    """Many thin lines, quickly: `y` is (lines, m), and `x` is the same or (m,)."""

    x: Floats
    y: Floats
    role: Role
    opacity: float = 1.0


@dataclass(frozen=True, eq=False)
class Area:
    """A filled outline."""

    x: Floats
    y: Floats
    role: Role
    opacity: float = 0.2


@dataclass(frozen=True, eq=False)
class Boxes:
    """Rectangles by their corners; the arrays broadcast, and may be infinite."""

    x0: Floats | float
    y0: Floats | float
    x1: Floats | float
    y1: Floats | float
    role: Role
    opacity: float = 0.5
    gap: float = 0.0  # Pixels left between neighbours.


@dataclass(frozen=True, eq=False)
class Dots:
    """Up to a few thousand; `cloud_marks` is for more."""

    x: Floats
    y: Floats
    role: Role
    size: float = 7.0
    shape: Shape = "dot"
    opacity: float = 1.0


@dataclass(frozen=True, eq=False)
class Picture:
    shade: Shade
    role: Role


@dataclass(frozen=True)
class Rule:
    """A line across the whole plot, at an x (`upright`) or at a y."""

    at: float
    role: Role
    upright: bool = True
    width: float = 1.0
    dash: Dash = "solid"
    label: str = ""
    grip: bool = False  # Shows that it can be dragged.


@dataclass(frozen=True)
class Note:
    """Text beside a point. `side` is where it lies: (-1, 0) left, (0, 1) above, (0, 0) on it."""

    x: float
    y: float
    text: str
    role: Role = "muted"
    side: tuple[int, int] = (1, 1)


Mark = Curve | Hairlines | Area | Boxes | Dots | Picture | Rule | Note


@dataclass(frozen=True)
class Axis:
    name: str
    span: Span
    hold: bool = True  # Keep the range on screen for as long as `span` suits it.
    ticks: bool = True
    whole: bool = False  # Ticks only at whole numbers.
    log: bool = False  # Coordinates are base-10 logarithms.
    percent: bool = False  # Coordinates are shares.
    levels: tuple[str, ...] = ()  # Names for 0, 1, 2 and so on.
    clock: Clock | None = None


@dataclass(frozen=True, eq=False)
class Figure:
    x: Axis
    y: Axis
    marks: Sequence[Mark]


@dataclass(frozen=True)
class Key:
    """An entry in a legend."""

    label: str
    role: Role
    look: Dash | Shape | Literal["area"]


def cloud_marks(cloud: Cloud, role: Role, shape: Shape = "dot", size: float = 8.0) -> list[Mark]:
    """Dots that shrink and fade as they crowd, over the cloud's shading."""
    count = len(cloud.x) if cloud.shade is None else 2000
    size, opacity = (
        max(3.0, size * min(1.0, (100 / max(count, 1)) ** 0.25)),
        1 if count < 400 else 0.6,
    )
    dots = Dots(cloud.x, cloud.y, role, size, shape, opacity)
    return [dots] if cloud.shade is None else [Picture(cloud.shade, role), dots]
