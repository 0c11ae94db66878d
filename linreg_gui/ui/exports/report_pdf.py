"""The report laid out on A4 pages."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPageSize, QPainter

from linreg_gui.engine.cancel import checkpoint
from linreg_gui.storage.exports.report import MOST_ROWS, Block, Plots, Report, Table, Text
from linreg_gui.ui.exports.picture import PAPER, Chart, write_pdf
from linreg_gui.ui.exports.typesetting import BOX_PADDING, CELL_PADDING, LOOKS, WIDTH, Charts

MOST_PAGES = 2
_LEFT, _TOP, _HEIGHT = 52, 50, 1010


@dataclass(frozen=True)
class _Strip:
    """The full width of the page. It is never split, and paints itself from (0, 0)."""

    height: float
    paint: Callable[[QPainter], None]
    above: float = 0
    leads: bool = False  # It stays on the same page as the next one.


def shortened(report: Report, charts: Charts) -> Report:
    """With its lists cut as little as two pages allow."""
    for most in (MOST_ROWS, 24, 20, 16, 13, 10, 8, 6, 4, 3):
        checkpoint()
        if len(_pages(report.cut(most), charts, _HEIGHT)) <= MOST_PAGES:
            break
    return report.cut(most)


def report_pdf(report: Report, charts: Charts) -> bytes:
    scale = 1.0  # Where very long names leave no other way, everything shrinks.
    while len(pages := _pages(report, charts, _HEIGHT / scale)) > MOST_PAGES:
        scale *= 0.95

    def paint(number: int, painter: QPainter) -> None:
        footer, box = f"Page {number + 1} of {len(pages)}", QRectF(_LEFT, _TOP + _HEIGHT, WIDTH, 30)
        _write(painter, box.translated(0, 12), Text(report.footer, "small"))
        _write(painter, box.translated(0, 12), Text(footer, "small"), right=True)
        for top, strip in pages[number]:
            checkpoint()
            painter.save()
            painter.translate(_LEFT, _TOP + top * scale)
            painter.scale(scale, scale)
            strip.paint(painter)
            painter.restore()

    painters = [partial(paint, number) for number in range(len(pages))]
    return write_pdf(report.title, QPageSize(QPageSize.PageSizeId.A4), painters)


def _pages(report: Report, charts: Charts, height: float) -> list[list[tuple[float, _Strip]]]:
    """Each page's strips, with their tops."""
    pages: list[list[tuple[float, _Strip]]] = [[]]
    top, group = 0.0, []
    for strip in (strip for block in report.blocks for strip in _strips(block, charts)):
        group.append(strip)
        if strip.leads:
            continue
        if pages[-1] and top + sum(each.above + each.height for each in group) > height:
            pages.append([])
            top = -group[0].above
        for each in group:
            pages[-1].append((top + each.above, each))
            top += each.above + each.height
        group = []
    return pages


def _strips(block: Block, charts: Charts) -> Iterator[_Strip]:
    match block:
        case Text():
            yield _paragraph(block)
        case Plots():
            row = charts[block.kind]
            yield _Strip(
                max((chart.size[1] for chart in row), default=0), partial(_paint_charts, row), 16
            )
        case Table():
            rows = [[Text(heading, "small") for heading in block.headings], *block.rows]
            rows = [row for row in rows if row]
            for index, cells in enumerate(rows):
                # A short table stays whole, and a long one leaves no row or two by themselves.
                leads = index < len(rows) - 1 and (len(rows) < 13 or not 2 < index < len(rows) - 3)
                yield _row(block, cells, 0 if index else 6, leads)
            if block.footnote:
                yield _paragraph(Text(block.footnote, "small"))


def _paragraph(text: Text) -> _Strip:
    padding = BOX_PADDING * (text.style == "warning")
    box = QRectF(padding, padding, WIDTH - 2 * padding, _height(text, WIDTH - 2 * padding))
    height = box.height() + 2 * padding

    def paint(painter: QPainter) -> None:
        if padding:
            painter.fillRect(QRectF(0, 0, WIDTH, height), PAPER.colour("warning"))
        _write(painter, box, text)

    return _Strip(height, paint, LOOKS[text.style].above, text.style in ("heading", "equation"))


def _row(table: Table, cells: Sequence[Text], above: float, leads: bool) -> _Strip:
    ascents = [QFontMetricsF(_font(cell)).ascent() for cell in cells]
    lefts, boxes = accumulate(table.widths, initial=0.0), []
    for cell, ascent, left, share in zip(cells, ascents, lefts, table.widths, strict=False):
        width = WIDTH * share - (0 if table.figures else 8)
        top = CELL_PADDING + max(ascents) - ascent
        boxes.append(QRectF(WIDTH * left, top, width, _height(cell, width)))
    height = round(max(box.bottom() for box in boxes) + CELL_PADDING)

    def paint(painter: QPainter) -> None:
        for index, (cell, box) in enumerate(zip(cells, boxes, strict=True)):
            _write(painter, box, cell, right=table.figures and index > 0)
        painter.fillRect(QRectF(0, height, WIDTH, 0.6), PAPER.colour("line"))

    return _Strip(height + 1, paint, above, leads)


def _paint_charts(charts: Sequence[Chart], painter: QPainter) -> None:
    gap = (WIDTH - sum(chart.size[0] for chart in charts)) / max(len(charts) - 1, 1)
    for chart in charts:
        chart.paint(painter)
        painter.translate(chart.size[0] + gap, 0)


def _font(text: Text) -> QFont:
    look = LOOKS[text.style]
    return PAPER.font(look.size, bold=look.bold)


def _flags(text: Text, width: float) -> int:
    """Lines break between words, unless a word is wider than the room."""
    widest = max(map(QFontMetricsF(_font(text)).horizontalAdvance, text.text.split()), default=0)
    wrap = Qt.TextFlag.TextWordWrap if widest < width else Qt.TextFlag.TextWrapAnywhere
    return int(wrap.value | Qt.TextFlag.TextDontClip.value)


def _height(text: Text, width: float) -> float:
    metrics = QFontMetricsF(_font(text))
    return metrics.boundingRect(QRectF(0, 0, width, 1e4), _flags(text, width), text.text).height()


def _write(painter: QPainter, box: QRectF, text: Text, *, right: bool = False) -> None:
    side = Qt.AlignmentFlag.AlignRight if right else Qt.AlignmentFlag.AlignLeft
    painter.setFont(_font(text))
    painter.setPen(PAPER.colour(LOOKS[text.style].role))
    painter.drawText(box, _flags(text, box.width()) | side.value, text.text)
