"""Lays out and paints a whole figure: axes, then marks."""

from collections.abc import Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPainterStateGuard

from linreg_gui.engine.summaries.cloud import Window
from linreg_gui.ui.plots.frame import Frame
from linreg_gui.ui.plots.mark_painter import MarkPainter, make_pen
from linreg_gui.ui.plots.marks import Figure, Mark
from linreg_gui.ui.plots.ticks import Ticks, ticks
from linreg_gui.ui.theme import Theme

_TYPE_SIZE = 11.5


class Layout:
    """Where a figure's parts go within `bounds`."""

    def __init__(self, figure: Figure, window: Window, bounds: QRectF, look: Theme) -> None:
        self._figure, self._bounds, self._look = figure, bounds, look
        self._metrics = metrics = QFontMetricsF(look.font(_TYPE_SIZE))
        line = metrics.height()
        height = max(1.0, bounds.height() - 2.9 * line)
        self._y_ticks = ticks(
            figure.y, window[1], max(min(4, int(height / line)), round(height / (1.8 * line)))
        )
        if len(self._y_ticks) * line > height + line:  # They would print over each other.
            self._y_ticks = self._y_ticks[:: len(self._y_ticks) - 1 or 1]
        if 0 < len(figure.y.levels) <= height / line:
            self._y_ticks = ticks(figure.y, window[1], 2 * len(figure.y.levels))
        # Rounded up, so that the plot does not shuffle as its tick labels change.
        left = 1.4 * line * bool(figure.y.name) + 12 * -(-(self._widest(self._y_ticks) + 5) // 12)
        left *= bool(figure.y.name or figure.y.ticks)
        width = max(1.0, bounds.width() - left - 2)
        most = max(6, round(width / (4.2 * line)), min(2 * len(figure.x.levels), 60))
        while True:
            self._x_ticks = ticks(figure.x, window[0], most)
            if most == 1 or len(self._x_ticks) * (self._widest(self._x_ticks) + line / 2) <= width:
                break
            most -= 1
        area = QRectF(bounds.left() + left, bounds.top() + 0.45 * line, width, height)
        self.frame = Frame(QRectF(area.toRect()), window)

    def paint(self, painter: QPainter) -> None:
        self.paint_axes(painter)
        self.paint_marks(painter, self._figure.marks)

    def paint_marks(self, painter: QPainter, marks: Sequence[Mark]) -> None:
        with QPainterStateGuard(painter):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setClipRect(self.frame.area, Qt.ClipOperation.IntersectClip)
            mark_painter = MarkPainter(painter, self.frame, self._look)
            for mark in marks:
                mark_painter.paint(mark)

    def _widest(self, labelled: Ticks) -> float:
        return max((self._metrics.horizontalAdvance(text) for _, text in labelled), default=0.0)

    def paint_axes(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        frame, look, bounds, metrics = self.frame, self._look, self._bounds, self._metrics
        area, line = frame.area, metrics.height()
        painter.setFont(look.font(_TYPE_SIZE))
        painter.setPen(look.colour("muted"))
        baseline = metrics.capHeight() / 2
        for value, text in self._y_ticks:
            down = float(frame.down(value))
            painter.drawText(
                QPointF(area.left() - 6 - metrics.horizontalAdvance(text), down + baseline), text
            )
            painter.fillRect(
                QRectF(area.left(), round(down), area.width(), 1), look.colour("faint")
            )
        for value, text in self._x_ticks:
            across, width = float(frame.across(value)), metrics.horizontalAdvance(text)
            if bounds.left() <= across - width / 2 and across + width / 2 <= bounds.right() + 1:
                painter.drawText(
                    QPointF(across - width / 2, area.bottom() + 0.85 * line + baseline), text
                )
            painter.fillRect(QRectF(round(across), area.bottom(), 1, 4), look.colour("line"))
        self._name(
            painter,
            self._figure.x.name,
            QPointF(area.center().x(), bounds.bottom() - 0.55 * line),
            area.width(),
            0,
        )
        turn = -90 if len(self._figure.y.name) > 2 else 0
        self._name(
            painter,
            self._figure.y.name,
            QPointF(bounds.left() + 0.55 * line, area.center().y()),
            2 * (area.center().y() - bounds.top()),
            turn,
        )
        painter.setPen(make_pen(look, "line", 1))
        painter.drawLine(QLineF(area.bottomLeft(), area.bottomRight()).translated(0, 0.5))
        painter.drawLine(QLineF(area.bottomLeft(), area.topLeft()).translated(-0.5, 0))

    def _name(self, painter: QPainter, name: str, centre: QPointF, room: float, turn: int) -> None:
        metrics = self._metrics
        text = metrics.elidedText(" ".join(name.split()), Qt.TextElideMode.ElideRight, room)
        painter.save()
        painter.translate(centre)
        painter.rotate(turn)
        painter.drawText(
            QPointF(-metrics.horizontalAdvance(text) / 2, metrics.capHeight() / 2), text
        )
        painter.restore()
