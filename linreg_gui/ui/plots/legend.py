"""A legend in one line, and a plot on a card with its title."""

from collections.abc import Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from linreg_gui.ui.plots.mark_painter import make_pen, paint_symbol
from linreg_gui.ui.plots.marks import Key
from linreg_gui.ui.plots.plot import Plot
from linreg_gui.ui.theme import Theme, theme
from linreg_gui.ui.widgets.layout import Card, row
from linreg_gui.ui.widgets.text import Line

_TYPE_SIZE, _SAMPLE, _SPACE = 11.5, 17, 11


def key_widths(keys: Sequence[Key], look: Theme) -> list[int]:
    metrics = QFontMetrics(look.font(_TYPE_SIZE))
    return [look.px(_SAMPLE + 4 + _SPACE) + metrics.horizontalAdvance(key.label) for key in keys]


def paint_keys(painter: QPainter, keys: Sequence[Key], bounds: QRectF, look: Theme) -> None:
    """Right-aligned. Keys that find no room are left out, the last ones first."""
    widths = key_widths(keys, look)
    while sum(widths) > bounds.width() + look.px(_SPACE):
        widths.pop()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setFont(look.font(_TYPE_SIZE))
    left, middle = bounds.right() - sum(widths) + look.px(_SPACE), bounds.center().y()
    sample = look.px(_SAMPLE)
    for key, width in zip(keys, widths, strict=False):
        match key.look:
            case "area":
                box = QRectF(left + 2, middle - look.px(5), sample - 2, look.px(10))
                painter.fillRect(box, look.colour(key.role, 0.4))
            case "solid" | "dashed" | "dotted":
                painter.setPen(make_pen(look, key.role, 1.8, key.look))
                painter.drawLine(QLineF(left, middle, left + sample, middle))
            case _:
                paint_symbol(
                    painter, look, QPointF(left + sample * 0.7, middle), key.role, 8, key.look
                )
        painter.setPen(look.colour("muted"))
        box = QRectF(left + sample + look.px(4), bounds.top(), width, bounds.height())
        painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, key.label)
        left += width


class Legend(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.keys: Sequence[Key] = ()
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def display(self, keys: Sequence[Key]) -> None:
        if keys != self.keys:
            self.keys = keys
            self.setVisible(bool(keys))
            self.updateGeometry()
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(sum(key_widths(self.keys, theme())), theme().px(18))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_keys(painter, self.keys, QRectF(self.rect()), theme())


class PlotCard(Card):
    """A plot under its title, with a remark or a legend on the right."""

    def __init__(self, title: str = "", tip: str = "", *, zoomable: bool = False) -> None:
        self.title = Line(title, size=14, bold=True, tip=tip)
        self.remark = Line("", "muted", 12, right=True, fills=True)
        self.legend = Legend()
        self.legend.hide()
        self.plot = Plot(title, zoomable=zoomable)
        self.heading = row(self.title, (self.remark, 1), self.legend)
        super().__init__(self.heading, (self.plot, 1), gap=2)
        self.body.setContentsMargins(12, 8, 12, 4)

    def rename(self, title: str) -> None:
        if title != self.title.text():
            self.title.setText(title)
            self.plot.setAccessibleName(title)
