"""A plot with its title and legend, in colours for paper: as PNG, SVG or PDF."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetricsF, QImage, QImageWriter, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from linreg_gui.engine.summaries.cloud import Window
from linreg_gui.ui.exports.tracing import as_vectors
from linreg_gui.ui.plots.figure_painter import Layout
from linreg_gui.ui.plots.legend import key_widths, paint_keys
from linreg_gui.ui.plots.marks import Figure, Key, Rule
from linreg_gui.ui.theme import Role, Theme

PAPER = Theme()
TYPEFACES = "Inter, Helvetica, Arial, sans-serif"
_DPI = 96  # So that a unit on the page is a pixel of the window.
_SHARPNESS = 2.5  # A PNG's pixels to the unit: 240 to the inch.
_LINE = 19


@dataclass(frozen=True)
class Pane:
    figure: Figure
    window: Window
    share: float = 1.0  # Of the width.


@dataclass(frozen=True)
class Chart:
    """Plain values only, so that it can be painted on any thread."""

    title: str
    panes: Sequence[Pane]  # Side by side.
    size: tuple[int, int]
    keys: Sequence[Key] = ()
    remark: str = ""
    margin: int = 0

    def paint(self, painter: QPainter, *, vector: bool = True) -> None:
        whole, margin = QRectF(0, 0, *self.size), self.margin
        painter.fillRect(whole, PAPER.colour("card"))
        room = whole.adjusted(margin, margin, -margin, -margin)
        _write_line(painter, room, self.title, "ink", 13, bold=True)
        if self.remark:
            _write_line(painter, room, self.remark, "muted", 11.5)
        for keys in _key_rows(self.keys, room.width()):
            width = sum(key_widths(keys, PAPER))
            paint_keys(painter, keys, QRectF(room.left() - 10, room.top(), width, _LINE), PAPER)
            room.adjust(0, _LINE, 0, 0)
        left = room.left()
        for pane in self.panes:
            # A grip invites a drag, which paper does not allow.
            marks = [
                replace(m, grip=False) if isinstance(m, Rule) else m for m in pane.figure.marks
            ]
            figure = replace(pane.figure, marks=as_vectors(marks) if vector else marks)
            bounds = QRectF(left, room.top(), room.width() * pane.share, room.height())
            Layout(figure, pane.window, bounds, PAPER).paint(painter)
            left = bounds.right()


def to_image(chart: Chart) -> QImage:
    image = QImage(QSize(*chart.size) * _SHARPNESS, QImage.Format.Format_RGB32)
    image.fill(PAPER.colour("card"))
    with QPainter(image) as painter:
        painter.scale(_SHARPNESS, _SHARPNESS)
        chart.paint(painter, vector=False)
    image.setDotsPerMeterX(round(_DPI * _SHARPNESS / 0.0254))
    image.setDotsPerMeterY(image.dotsPerMeterX())
    return image


def to_png(chart: Chart) -> bytes:
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(to_image(chart))
    return bytes(buffer.data().data())


def to_svg(chart: Chart) -> bytes:
    buffer, generator = QBuffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # 1.1 can clip.
    generator.setOutputDevice(buffer)
    generator.setResolution(_DPI)
    generator.setSize(QSize(*chart.size))
    generator.setViewBox(QRect(0, 0, *chart.size))
    generator.setTitle(" ".join(chart.title.split()))
    with QPainter(generator) as painter:
        chart.paint(painter)
    svg = bytes(buffer.data().data())
    # Text stays text, so a reader without the app's typeface needs another to fall back on.
    svg = svg.replace(b'font-family="Inter"', f'font-family="{TYPEFACES}"'.encode())
    return svg.translate(None, bytes(set(range(32)) - {9, 10, 13}))  # XML allows no others.


def to_pdf(chart: Chart) -> bytes:
    points = QSize(*(-(-side * 72 // _DPI) for side in chart.size))
    size = QPageSize(points, "", QPageSize.SizeMatchPolicy.ExactMatch)
    return write_pdf(chart.title, size, [chart.paint])


FORMATS = {".png": to_png, ".svg": to_svg, ".pdf": to_pdf}


def write_pdf(title: str, size: QPageSize, pages: Sequence[Callable[[QPainter], None]]) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(_DPI)
    writer.setPageSize(size)
    writer.setPageMargins(QMarginsF())
    writer.setTitle(title)
    writer.setCreator("Regression Lab")
    with QPainter(writer) as painter:
        for number, paint in enumerate(pages):
            if number:
                writer.newPage()
            paint(painter)
    return bytes(buffer.data().data())


def _write_line(
    painter: QPainter, room: QRectF, text: str, role: Role, size: float, *, bold: bool = False
) -> None:
    """At the top of `room`, which it takes its line from."""
    font = PAPER.font(size, bold=bold)
    metrics, text = QFontMetricsF(font), " ".join(text.split())
    painter.setFont(font)
    painter.setPen(PAPER.colour(role))
    painter.drawText(
        room.topLeft() + QPointF(0, metrics.ascent()),
        metrics.elidedText(text, Qt.TextElideMode.ElideRight, room.width()),
    )
    room.adjust(0, _LINE, 0, 0)


def _key_rows(keys: Sequence[Key], width: float) -> list[list[Key]]:
    rows: list[list[Key]] = []
    for key in keys:
        if not rows or sum(key_widths([*rows[-1], key], PAPER)) > width:
            rows.append([])
        rows[-1].append(key)
    return rows
