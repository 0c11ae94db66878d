"""The plot widget: shows a figure, holds its axes still, and follows the pointer."""

import sys
from dataclasses import replace
from functools import partial
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPixmap, QWheelEvent
from PySide6.QtWidgets import QGraphicsView, QSizePolicy

from linreg_gui.engine.summaries.cloud import Span, Window, padded
from linreg_gui.ui.plots.figure_painter import Layout
from linreg_gui.ui.plots.frame import Frame
from linreg_gui.ui.plots.marks import Axis, Figure
from linreg_gui.ui.plots.ticks import write
from linreg_gui.ui.plots.tools import Pointer, Tool
from linreg_gui.ui.theme import theme
from linreg_gui.ui.widgets.inputs import button

_CLICK_PIXELS = 4


def held(current: Span | None, wanted: Span) -> Span:
    """The range on screen stays until the content leaves it, or shrinks to a fraction of it."""
    if not wanted[0] < wanted[1]:
        wanted = padded(wanted)
    if current is None:
        return wanted
    width = wanted[1] - wanted[0]
    if width < 0.45 * (current[1] - current[0]):
        return wanted
    # What is wanted includes a margin, which may be given up first.
    if current[0] <= wanted[0] + 0.025 * width and wanted[1] - 0.025 * width <= current[1]:
        return current
    both = min(current[0], wanted[0]), max(current[1], wanted[1])
    return both if both[1] - both[0] < 1.3 * width else wanted


class Plot(pg.GraphicsView):
    """pyqtgraph's view box pans and zooms; the figure is painted behind it in one pass."""

    window_changed = Signal()  # The user has panned, zoomed or gone back.
    drag_began = Signal()
    drag_ended = Signal()

    def __init__(self, name: str, *, zoomable: bool = False) -> None:
        super().__init__(background=None)
        self.figure: Figure | None = None
        self.tools: list[Tool] = []
        self.zoom: Window | None = None  # Set by the user; it overrides the figure's spans.
        self._message = ""
        self._held: tuple[Span | None, Span | None] = None, None
        self._hover: QPointF | None = None
        self._press: QPointF | None = None
        self._tool: Tool | None = None
        self._is_dragging = self._is_stale = False
        self._laid_out: tuple[object, Layout] | None = None
        self._backdrop: QPixmap | None = None
        self._box = pg.ViewBox(enableMenu=False, enableMouse=zoomable, defaultPadding=0)
        self._box.disableAutoRange()
        self._box.sigRangeChangedManually.connect(self._zoomed)
        self.addItem(self._box)
        self._reset = button("Reset zoom", self.reset_zoom, "small")
        self._reset.setParent(self)
        self._reset.hide()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAcceptDrops(False)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheNone)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    @property
    def shown_window(self) -> Window:
        return self.zoom or (self._held[0] or (0.0, 1.0), self._held[1] or (0.0, 1.0))

    @property
    def frame(self) -> Frame | None:
        layout = self._layout()
        return layout.frame if layout else None

    def show_figure(self, figure: Figure) -> None:
        self.figure, self._message = figure, ""
        self._held = self._span(figure.x, self._held[0]), self._span(figure.y, self._held[1])
        self._is_stale = False
        self.viewport().update()

    def show_message(self, message: str) -> None:
        """In place of a figure: why there is none."""
        self.figure, self._message = None, message
        self.viewport().update()

    def x_span_for(self, wanted: Span) -> Span:
        """The x range that will be on screen if `wanted` is asked for."""
        return self.zoom[0] if self.zoom else self._span(Axis("", wanted), self._held[0])

    def forget(self) -> None:
        """The subject has changed, so the next figure sets the axes afresh."""
        self._is_stale, self.zoom = True, None
        self._reset.hide()

    def reset_zoom(self) -> None:
        self.zoom = None
        self._reset.hide()
        self.viewport().update()
        self.window_changed.emit()

    def minimumSizeHint(self) -> QSize:
        return QSize(60, 60)

    def drawBackground(self, painter: QPainter, rect: QRectF) -> None:
        painter.fillRect(rect, theme().colour("card"))
        try:
            self._paint(painter)
        except Exception as error:
            # Reporting it repaints the window, so the figure must not get to fail again.
            self.figure, self._message = None, "This plot could not be drawn."
            QTimer.singleShot(
                0, self, partial(sys.excepthook, type(error), error, error.__traceback__)
            )

    def _paint(self, painter: QPainter) -> None:
        layout = self._layout()
        if layout is None or self.figure is None:
            painter.setFont(theme().font())
            painter.setPen(theme().colour("muted"))
            flags = Qt.AlignmentFlag.AlignCenter.value | Qt.TextFlag.TextWordWrap.value
            painter.drawText(self.rect().adjusted(8, 0, -8, 0), flags, self._message)
            return
        painter.drawPixmap(0, 0, self._axes_picture(layout))
        layout.paint_marks(painter, self.figure.marks)
        if self._hover is not None and layout.frame.area.contains(self._hover):
            self._paint_readout(painter, self._hover, layout.frame.area)

    def readout(self, position: QPointF) -> str:
        frame, figure = self.frame, self.figure
        if frame is None or figure is None:
            return ""
        values = frame.data_at(position.x(), position.y())
        return ",  ".join(
            f"{axis.name[:24]} {write(axis, value, (high - low) / 200)}".strip()
            for axis, value, (low, high) in zip(
                (figure.x, figure.y), values, frame.window, strict=True
            )
            if axis.ticks
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._hover, pointer = None, self._pointer(event)  # The read-out would cover what is hit.
        if event.button() == Qt.MouseButton.LeftButton and pointer:
            self._press = event.position()
            self._tool = next(
                (tool for tool in self.tools if tool.offer(pointer) is not None), None
            )
        if self._tool is None:
            self._align_box()
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover, pointer = event.position(), self._pointer(event)
        self.viewport().update()
        if self._tool is None or self._press is None or pointer is None:
            offers = (tool.offer(pointer) for tool in self.tools if pointer)
            self.viewport().setCursor(next(filter(None, offers), Qt.CursorShape.ArrowCursor))
            super().mouseMoveEvent(event)
            return
        if not self._is_dragging and (event.position() - self._press).manhattanLength() >= 2:
            self._is_dragging = True
            self.drag_began.emit()
            self._tool.begin(self._pointer(event, self._press) or pointer)
        if self._is_dragging:
            self._tool.drag(pointer)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            super().mouseReleaseEvent(event)
            return
        tool, press, pointer = self._tool, self._press, self._pointer(event)
        self._tool = self._press = None
        if tool is None:
            super().mouseReleaseEvent(event)
        if tool is not None and self._is_dragging:
            self._is_dragging = False
            tool.end()
            if self.figure is not None:
                self.show_figure(self.figure)
            self.drag_ended.emit()
        elif (
            pointer
            and press is not None
            and (event.position() - press).manhattanLength() < _CLICK_PIXELS
        ):
            any(each.click(pointer) for each in self.tools)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        pointer = self._pointer(event)
        if pointer and not any(tool.double_click(pointer) for tool in self.tools) and self.zoom:
            self.reset_zoom()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.figure is None or not any(self._box.mouseEnabled()):
            event.ignore()
            return
        self._align_box()
        super().wheelEvent(event)

    def hideEvent(self, event: Any) -> None:
        self._backdrop = None

    def leaveEvent(self, event: Any) -> None:
        self._hover = None
        self.viewport().update()

    def _span(self, axis: Axis, current: Span | None) -> Span:
        if self._is_dragging and current is not None and axis.hold:
            return current  # Rescaling under a drag would make the thing run from the pointer.
        return held(current if axis.hold and not self._is_stale else None, axis.span)

    def _layout(self) -> Layout | None:
        if self.figure is None:
            return None
        window, bounds = self.shown_window, QRectF(self.rect())
        axes = replace(self.figure.x, span=window[0]), replace(self.figure.y, span=window[1])
        inputs = axes, bounds, theme(), self.devicePixelRatioF()
        if self._laid_out is None or self._laid_out[0] != inputs:
            self._laid_out = inputs, Layout(Figure(*axes, ()), window, bounds, theme())
            self._backdrop = None
        return self._laid_out[1]

    def _axes_picture(self, layout: Layout) -> QPixmap:
        """Axes hold still through most frames, so they are painted once and kept."""
        if self._backdrop is None:
            self._backdrop = QPixmap(self.size() * self.devicePixelRatioF())
            self._backdrop.setDevicePixelRatio(self.devicePixelRatioF())
            self._backdrop.fill(theme().colour("card"))
            with QPainter(self._backdrop) as painter:
                layout.paint_axes(painter)
        return self._backdrop

    def _pointer(self, event: QMouseEvent, position: QPointF | None = None) -> Pointer | None:
        frame, position = self.frame, position or event.position()
        if frame is None:
            return None
        area = frame.area
        across = min(max(position.x(), area.left()), area.right())
        down = min(max(position.y(), area.top()), area.bottom())
        return Pointer(*frame.data_at(across, down), frame, event.modifiers())

    def _align_box(self) -> None:
        if (frame := self.frame) is not None:
            self._box.setGeometry(frame.area)
            self._box.setRange(xRange=frame.window[0], yRange=frame.window[1], padding=0)
            self._box.updateMatrix()

    def _zoomed(self) -> None:
        (left, right), (bottom, top) = self._box.viewRange()
        self.zoom = (float(left), float(right)), (float(bottom), float(top))
        self._reset.adjustSize()
        self._reset.move(self.width() - self._reset.width() - 8, 10)
        self._reset.show()
        self.viewport().update()
        self.window_changed.emit()

    def _paint_readout(self, painter: QPainter, position: QPointF, area: QRectF) -> None:
        text, look = self.readout(position), theme()
        painter.setFont(look.font(11.5))
        metrics = painter.fontMetrics()
        box = QRectF(0, 0, metrics.horizontalAdvance(text) + 10, metrics.height() + 4)
        box.moveLeft(max(0, min(position.x() + 12, area.right() - box.width())))
        box.moveTop(position.y() + (-box.height() - 8 if position.y() > box.height() + 8 else 20))
        painter.setPen(look.colour("line"))
        painter.setBrush(look.colour("card", 0.92))
        painter.drawRect(box.toRect())
        painter.setPen(look.colour("ink"))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
