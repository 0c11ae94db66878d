"""Paints marks, on a screen or a page."""

import math
from functools import lru_cache

import numpy as np
import pyqtgraph as pg
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPaintEngine, QPainter, QPen, QPixmap, QPolygonF

from linreg_gui.engine.arrays import Floats
from linreg_gui.ui.plots.frame import Frame
from linreg_gui.ui.plots.marks import (
    Area,
    Boxes,
    Curve,
    Dash,
    Dots,
    Hairlines,
    Mark,
    Note,
    Picture,
    Rule,
    Shape,
)
from linreg_gui.ui.theme import Role, Theme

_DASHES: dict[Dash, list[float]] = {"solid": [], "dashed": [4, 2.5], "dotted": [1.2, 2.2]}


def make_pen(
    look: Theme, role: Role, width: float, dash: Dash = "solid", opacity: float = 1
) -> QPen:
    pen = QPen(look.colour(role, opacity), width * look.scale)
    pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    if _DASHES[dash]:
        pen.setDashPattern(_DASHES[dash])
    return pen


def paint_symbol(
    painter: QPainter, look: Theme, centre: QPointF, role: Role, size: float, shape: Shape
) -> None:
    radius = size * look.scale / 2
    if shape in ("cross", "plus"):
        painter.setPen(make_pen(look, role, max(1.2, size / 6)))
        for dx, dy in ((1, 0), (0, 1)) if shape == "plus" else ((0.75, 0.75), (0.75, -0.75)):
            painter.drawLine(centre - QPointF(dx, dy) * radius, centre + QPointF(dx, dy) * radius)
        return
    painter.setPen(make_pen(look, "card", 1) if size > 5 else QPen(Qt.PenStyle.NoPen))
    painter.setBrush(look.colour(role))
    if shape == "ring":
        painter.setPen(make_pen(look, role, 1.6))
        painter.setBrush(Qt.BrushStyle.NoBrush)
    if shape == "diamond":
        corners = ((1, 0), (0, 1), (-1, 0), (0, -1))
        painter.drawPolygon([centre + QPointF(dx, dy) * (1.3 * radius) for dx, dy in corners])
    else:
        painter.drawEllipse(centre, radius, radius)


@lru_cache(maxsize=64)
def _stamp(look: Theme, role: Role, size: float, shape: Shape, ratio: float) -> QPixmap:
    side = math.ceil((1.3 * size + 3) * look.scale * ratio)
    stamp = QPixmap(side, side)
    stamp.fill(Qt.GlobalColor.transparent)
    with QPainter(stamp) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(ratio, ratio)
        paint_symbol(painter, look, QPointF(side, side) / (2 * ratio), role, size, shape)
    return stamp


def _polygon(across: Floats, down: Floats) -> QPolygonF:
    polygon: QPolygonF = pg.functions.create_qpolygonf(len(across))
    if len(across):
        points = pg.functions.ndarray_from_qpolygonf(polygon)
        points[:, 0], points[:, 1] = across, down
    return polygon


class MarkPainter:
    def __init__(self, painter: QPainter, frame: Frame, look: Theme) -> None:
        self._painter, self._frame, self._look = painter, frame, look
        self._is_raster = painter.paintEngine().type() == QPaintEngine.Type.Raster
        self._labels: list[QRectF] = []

    def paint(self, mark: Mark) -> None:
        self._painter.setPen(Qt.PenStyle.NoPen)
        self._painter.setBrush(Qt.BrushStyle.NoBrush)
        match mark:
            case Curve():
                self._curve(mark)
            case Hairlines():
                self._hairlines(mark)
            case Area():
                self._painter.setBrush(self._look.colour(mark.role, mark.opacity))
                self._painter.drawPolygon(_polygon(*self._finite(mark.x, mark.y)))
            case Boxes():
                self._boxes(mark)
            case Dots():
                self._dots(mark)
            case Picture():
                self._picture(mark)
            case Rule():
                self._rule(mark)
            case Note():
                for across, down in zip(
                    *self._finite(np.array([mark.x]), np.array([mark.y])), strict=True
                ):
                    if self._frame.area.adjusted(-1, -1, 1, 1).contains(across, down):
                        self._label(QPointF(across, down), mark.text, mark.role, mark.side)

    def _finite(self, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        across, down = self._frame.across(x), self._frame.down(y)
        known = np.isfinite(across + down)
        return across[known], down[known]

    def _curve(self, curve: Curve) -> None:
        across, down = self._frame.polyline(curve.x, curve.y)
        if len(across) > 1 and np.isfinite(across + down).any():
            self._painter.setPen(
                make_pen(self._look, curve.role, curve.width, curve.dash, curve.opacity)
            )
            self._painter.drawPath(pg.arrayToQPath(across, down, connect="finite"))

    def _hairlines(self, lines: Hairlines) -> None:
        across, down = self._frame.polyline(lines.x, lines.y)
        known = np.isfinite(across + down).all(axis=1)
        across, down = across[known], down[known]
        if not down.size:
            return
        # Qt has a far quicker route for lines of one device pixel; on a dense screen, darker
        # ones of that width look the same as wider ones.
        weight = self._look.scale * self._painter.deviceTransform().m11() if self._is_raster else 1
        colour = self._look.colour(lines.role, min(1.0, lines.opacity * weight))
        self._painter.setPen(QPen(colour, 0 if self._is_raster else 0.8))
        joined = np.ones(down.shape, dtype=bool)
        joined[:, -1] = False
        self._painter.drawPath(pg.arrayToQPath(across.ravel(), down.ravel(), joined.ravel(), False))

    def _boxes(self, boxes: Boxes) -> None:
        frame, painter = self._frame, self._painter
        # On whole pixels, neighbours neither overlap nor leave a seam.
        x0, x1 = np.round(frame.across(boxes.x0)), np.round(frame.across(boxes.x1))
        y0, y1 = np.round(frame.down(boxes.y0)), np.round(frame.down(boxes.y1))
        width, height = np.abs(x1 - x0), np.abs(y1 - y0)
        parts = np.minimum(x0, x1), np.minimum(y0, y1), width - boxes.gap * (width > 4), height
        table = np.column_stack(np.broadcast_arrays(*parts))
        table = table[table[:, 2] * table[:, 3] > 0]
        if len(table):
            rectangles = PrimitiveArray(QRectF, 4)
            rectangles.resize(len(table))
            rectangles.ndarray()[:] = table
            painter.setBrush(self._look.colour(boxes.role, boxes.opacity))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            painter.drawRects(*rectangles.drawargs())
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def _dots(self, dots: Dots) -> None:
        painter, look = self._painter, self._look
        across, down = self._finite(dots.x, dots.y)
        painter.setOpacity(dots.opacity)
        if not self._is_raster or len(across) < 5:
            for x, y in zip(across.tolist(), down.tolist(), strict=True):
                paint_symbol(painter, look, QPointF(x, y), dots.role, dots.size, dots.shape)
        else:
            ratio = painter.deviceTransform().m11()
            stamp = _stamp(look, dots.role, round(dots.size * 2) / 2, dots.shape, ratio)
            fragments = PrimitiveArray(QPainter.PixmapFragment, 10)
            fragments.resize(len(across))
            table = fragments.ndarray()
            table[:, 0], table[:, 1] = across, down
            table[:, 2:] = 0, 0, stamp.width(), stamp.height(), 1 / ratio, 1 / ratio, 0, 1
            first, count = fragments.drawargs()
            painter.drawPixmapFragments(first, count, stamp)
        painter.setOpacity(1)

    def _picture(self, picture: Picture) -> None:
        opacity = np.ascontiguousarray(picture.shade.opacity[::-1])
        rows, columns = opacity.shape
        image = QImage(opacity.data, columns, rows, columns, QImage.Format.Format_Indexed8)
        colour = self._look.colour(picture.role).rgb() & 0xFFFFFF
        image.setColorTable([alpha << 24 | colour for alpha in range(256)])
        left, right = self._frame.across(np.array(picture.shade.window[0]))
        bottom, top = self._frame.down(np.array(picture.shade.window[1]))
        self._painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        self._painter.drawImage(
            QRectF(left, top, right - left, bottom - top),
            image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied),
        )
        self._painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)

    def _rule(self, rule: Rule) -> None:
        painter, area = self._painter, self._frame.area
        at = float(self._frame.across(rule.at) if rule.upright else self._frame.down(rule.at))
        if not (
            area.left() <= at <= area.right() if rule.upright else area.top() <= at <= area.bottom()
        ):
            return
        at = math.floor(at) + 0.5 * (round(rule.width) % 2)
        line = QLineF(area.left(), at, area.right(), at)
        if rule.upright:
            line = QLineF(at, area.bottom(), at, area.top())
        painter.setPen(make_pen(self._look, rule.role, rule.width, rule.dash))
        painter.drawLine(line)
        if rule.grip:
            along = line.unitVector().p2() - line.p1()
            size, base = self._look.px(7), line.p1()
            aside = QPointF(along.y(), along.x()) * size
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(self._look.colour(rule.role))
            painter.drawPolygon([base - aside, base + aside, base + along * (1.8 * size)])
        if rule.label:
            self._label(line.p2(), rule.label, rule.role, (1, -1) if rule.upright else (-1, 1))

    def _label(self, at: QPointF, text: str, role: Role, side: tuple[int, int]) -> None:
        """Kept inside the plot, and moved down past any label that it would cover."""
        painter, area = self._painter, self._frame.area
        painter.setFont(self._look.font(11.5))
        metrics = painter.fontMetrics()
        box = QRectF(0, 0, metrics.horizontalAdvance(text) + 8, metrics.height() + 2)
        box.moveCenter(at + QPointF(side[0] * box.width(), -side[1] * box.height()) / 2)
        box.moveLeft(max(area.left(), min(box.left(), area.right() - box.width())))
        box.moveTop(max(area.top(), min(box.top(), area.bottom() - box.height())))
        for other in sorted(self._labels, key=QRectF.top):
            if box.adjusted(2, 2, -2, -2).intersects(other):
                box.moveTop(other.bottom() - 2)
        self._labels.append(box)
        painter.setPen(self._look.colour("noise_text" if role == "noise" else role))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
