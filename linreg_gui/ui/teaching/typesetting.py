"""Lays a formula out as outlines. The origin is the left end of the baseline, and y runs down."""

from dataclasses import dataclass, field

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QFontMetricsF, QPainterPath, QPainterPathStroker, QPolygonF, QTransform

from linreg_gui.storage.lessons.formula import (
    Fenced,
    Fraction,
    Marked,
    Node,
    Row,
    Scripted,
    Space,
    Symbol,
)
from linreg_gui.storage.lessons.quantities import Quote, Values
from linreg_gui.ui.theme import Theme

EM = 100  # Everything is laid out at this type size, and scaled when it is painted.
_AXIS = -29.0  # The height of a minus sign, on which fractions and brackets are centred.
_RULE = 6.5
_SLANT = 0.2
_SCRIPT = 0.7
_GAPS = {"operator": 20.0, "relation": 28.0}


@dataclass
class Box:
    width: float = 0.0
    outline: QPainterPath = field(default_factory=QPainterPath)

    @property
    def top(self) -> float:
        return self.outline.boundingRect().top()

    @property
    def bottom(self) -> float:
        return self.outline.boundingRect().bottom()

    def put(self, other: "Box", x: float, y: float = 0.0) -> None:
        self.outline.addPath(other.outline.translated(x, y))
        self.width = max(self.width, x + other.width)

    def scaled(self, factor: float) -> "Box":
        return Box(self.width * factor, QTransform.fromScale(factor, factor).map(self.outline))


def set_formula(lines: tuple[Row, ...], values: Values) -> Box:
    """The lines, centred under each other."""
    boxes = [_row(line, values) for line in lines]
    whole = Box(max((box.width for box in boxes), default=0.0))
    for index, box in enumerate(boxes):
        whole.put(box, (whole.width - box.width) / 2, whole.bottom + 40 - box.top if index else 0)
    # Strokes overlap each other and the glyphs, and must not cancel where they do.
    whole.outline.setFillRule(Qt.FillRule.WindingFill)
    return whole


def _row(row: Row, values: Values, *, tight: bool = False) -> Box:
    """In a `tight` row, as in a subscript, signs get no room around them."""
    whole, previous = Box(), "relation"
    for node in row:
        kind = _kind(node)
        is_prefix = kind == "operator" and previous in ("relation", "operator", "comma")
        before = after = 0.0 if tight or is_prefix else _GAPS.get(kind, 0.0)
        if kind in ("function", "large", "comma"):
            after = 14.0
        if kind in ("function", "large") and previous not in _GAPS:
            before = 14.0
        whole.put(_node(node, values), whole.width + before)
        whole.width, previous = whole.width + after, kind
    return whole


def _kind(node: Node) -> str:
    base = node.base[0] if isinstance(node, Scripted) else node
    return base.kind if isinstance(base, Symbol) else ""


def _node(node: Node, values: Values) -> Box:
    match node:
        case Symbol(text, "large"):
            sign, centred = _glyphs(text).scaled(1.45), Box()
            centred.put(sign, 0, _AXIS - (sign.top + sign.bottom) / 2)
            return centred
        case Symbol(text, kind):
            return _glyphs(text, italic=kind == "variable")
        case Quote():
            return _glyphs(node.write(values))
        case Space(ems):
            return Box(ems * EM)
        case Fraction(above, below):
            return _fraction(_row(above, values), _row(below, values))
        case Marked("sqrt", body):
            return _root(_row(body, values))
        case Marked(mark, body):
            return _accented(_row(body, values), mark)
        case Fenced(brackets, body):
            return _fenced(_row(body, values), brackets)
        case Scripted():
            low, high = (
                _row(part, values, tight=True).scaled(_SCRIPT) for part in (node.below, node.above)
            )
            is_large = _kind(node) == "large"
            return (_limits if is_large else _scripts)(_node(node.base[0], values), low, high)


def _glyphs(text: str, *, italic: bool = False) -> Box:
    font, outline = Theme().font(EM), QPainterPath()
    outline.addText(0, 0, font, text)
    width = QFontMetricsF(font).horizontalAdvance(text)
    if not italic:
        return Box(width, outline)
    # The app's typeface comes upright only. A slanted letter needs room for its overhang.
    slanted = QTransform().translate(-2, 0).shear(-_SLANT, 0).map(outline)
    return Box(max(width + 2, slanted.boundingRect().right()), slanted)


def _stroke(path: QPainterPath) -> Box:
    pen = QPainterPathStroker()
    pen.setWidth(_RULE)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    pen.setCapStyle(Qt.PenCapStyle.RoundCap)
    return Box(path.boundingRect().right(), pen.createStroke(path))


def _line(*points: tuple[float, float]) -> Box:
    path = QPainterPath()
    path.addPolygon(QPolygonF([QPointF(*point) for point in points]))
    return _stroke(path)


def _fraction(above: Box, below: Box) -> Box:
    whole = Box(max(above.width, below.width) + 28)
    whole.put(_line((8, _AXIS), (whole.width - 8, _AXIS)), 0)
    whole.put(above, (whole.width - above.width) / 2, _AXIS - 16 - max(above.bottom, 8))
    whole.put(below, (whole.width - below.width) / 2, _AXIS + 16 - min(below.top, -64))
    return whole


def _root(body: Box) -> Box:
    top, bottom = min(body.top, -60) - 16, max(body.bottom, 0) + 4
    knee = bottom - min(0.45 * (bottom - top), 60)
    whole = _line((6, knee + 8), (18, knee), (36, bottom), (60, top), (body.width + 72, top))
    whole.put(body, 66)
    whole.width += 8
    return whole


def _accented(body: Box, mark: str) -> Box:
    level = body.top - 13
    middle = body.width / 2 - _SLANT * level / 2
    reach = max(17.0, body.width / 2 - 16)
    peak = level - (15 if mark == "hat" else 0)
    body.put(_line((middle - reach, level), (middle, peak), (middle + reach, level)), 0)
    return body


def _fenced(body: Box, brackets: str) -> Box:
    reach = max(_AXIS - body.top + 2, body.bottom - _AXIS + 2, 48)
    top, bottom = _AXIS - reach, _AXIS + reach
    if brackets == "()":
        curve = QPainterPath(QPointF(28, top))
        curve.cubicTo(6, top + reach / 2, 6, bottom - reach / 2, 28, bottom)
        opening = _stroke(curve)
    elif brackets == "[]":
        opening = _line((28, top), (12, top), (12, bottom), (28, bottom))
    else:
        opening = _line((16, top), (16, bottom))
    whole = Box()
    whole.put(opening, 0)
    whole.put(body, 32)
    whole.put(Box(32, QTransform(-1, 0, 0, 1, 32, 0).map(opening.outline)), whole.width)
    return whole


def _scripts(base: Box, below: Box, above: Box) -> Box:
    left = base.width + 2
    up = min(-38, base.top + 40)
    down = max(20, base.bottom - 4, up + above.bottom + 12 - below.top if above.width else 0)
    base.put(above, left, up)
    base.put(below, left, down)
    return base


def _limits(sign: Box, below: Box, above: Box) -> Box:
    whole = Box(max(sign.width, below.width, above.width))
    heights = 0, sign.bottom + 10 - below.top, sign.top - 10 - above.bottom
    for box, y in zip((sign, below, above), heights, strict=True):
        whole.put(box, (whole.width - box.width) / 2, y)
    return whole
