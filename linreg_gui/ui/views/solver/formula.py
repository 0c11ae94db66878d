"""An equation of bracketed matrices, which leaves out rows and columns until it fits."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from linreg_gui.engine.arrays import Floats
from linreg_gui.engine.figures import figure
from linreg_gui.ui.plots.mark_painter import make_pen
from linreg_gui.ui.theme import Role, theme

_MOST_COLUMNS, _MOST_ROWS = 7, 20
_CENTRED = Qt.AlignmentFlag.AlignCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


@dataclass(frozen=True, eq=False)
class Matrix:
    name: str
    values: Floats  # (rows, columns), or (rows,) for one column.
    role: Role = "ink"
    headings: Sequence[str] = ()  # Over the columns.
    count: int = 0  # The true number of rows, if `values` has only the first ones and the last.
    marks_first: bool = False  # The first column is shaded.

    @property
    def shape(self) -> tuple[int, int]:
        return self.count or len(self.values), self.values.size // len(self.values)


Piece = Matrix | str


def _kept(count: int, most: int) -> list[int | None]:
    """Positions to show, with None for the ellipsis; the last is counted from the end."""
    return [*range(count)] if count <= most else [*range(most - 2), None, -1]


class _Block:
    """A piece as it is set in type. An empty cell stands for an ellipsis."""

    def __init__(self, piece: Piece, rows: int, columns: int, size: float, digits: int) -> None:
        self.piece, self.size = piece, size
        metrics = QFontMetricsF(theme().font(size, bold=True))
        self.line, self.gap = 1.22 * metrics.height(), 0.7 * metrics.height()
        if isinstance(piece, str):
            self.width = 2 * self.gap
            return
        self.rows, self.columns = _kept(piece.shape[0], rows), _kept(piece.shape[1], columns)
        values = piece.values.reshape(len(piece.values), -1)
        self.cells = [
            ["" if i is None or j is None else figure(values[i, j], digits) for i in self.rows]
            for j in self.columns
        ]
        small = QFontMetricsF(theme().font(11))
        self.headings = [
            small.elidedText(piece.headings[j], Qt.TextElideMode.ElideRight, 4.6 * self.line)
            if piece.headings and j is not None
            else ""
            for j in self.columns
        ]
        self.widths = [
            max(self.gap, small.horizontalAdvance(heading), *map(metrics.horizontalAdvance, cells))
            + self.gap
            for heading, cells in zip(self.headings, self.cells, strict=True)
        ]
        self.width = (
            max(sum(self.widths), metrics.horizontalAdvance(piece.name.replace("ᵀ", "T")))
            + self.gap
        )

    def paint(self, painter: QPainter, left: float, middle: float) -> None:
        piece, look, line = self.piece, theme(), self.line
        if isinstance(piece, str):
            painter.setFont(look.font(self.size + 3))
            painter.setPen(look.colour("muted"))
            painter.drawText(QRectF(left, middle - line, self.width, 2 * line), _CENTRED, piece)
            return
        box = QRectF(0, 0, sum(self.widths), line * len(self.rows))
        box.moveCenter(QPointF(left + self.width / 2, middle))
        across = box.left()
        for index, width in enumerate(self.widths):
            self._paint_column(
                painter, piece, index, QRectF(across, box.top(), width, box.height())
            )
            across += width
        painter.setPen(make_pen(look, piece.role, 1.3))
        for edge, lip in ((box.left(), look.px(4)), (box.right(), -look.px(4))):
            xs, ys = (edge + lip, edge, edge, edge + lip), (box.top(),) * 2 + (box.bottom(),) * 2
            painter.drawPolyline([QPointF(x, y) for x, y in zip(xs, ys, strict=True)])
        self._paint_name(painter, piece.name, QPointF(box.center().x(), box.bottom() + 0.9 * line))

    def _paint_name(self, painter: QPainter, name: str, base: QPointF) -> None:
        """The typeface has no ᵀ, so a small T is raised in its place."""
        fonts = [theme().font(self.size * share, bold=True) for share in (1, 0.68)]
        glyphs = [("T", 1) if each == "ᵀ" else (each, 0) for each in name]
        widths = [QFontMetricsF(fonts[raised]).horizontalAdvance(each) for each, raised in glyphs]
        left = base.x() - sum(widths) / 2
        for (each, raised), width in zip(glyphs, widths, strict=True):
            painter.setFont(fonts[raised])
            painter.drawText(QPointF(left, base.y() - raised * 0.26 * self.line), each)
            left += width

    def _paint_column(self, painter: QPainter, matrix: Matrix, index: int, box: QRectF) -> None:
        look, line = theme(), self.line
        if matrix.marks_first and index == 0:
            painter.fillRect(box, look.colour("model", 0.13))
        painter.setFont(look.font(11))
        painter.setPen(look.colour("muted"))
        cell = QRectF(box.left(), box.top() - line, box.width() - self.gap / 2, line)
        painter.drawText(cell, _RIGHT, self.headings[index])
        painter.setFont(look.font(self.size, bold=matrix.role == "fit"))
        for position, text in zip(self.rows, self.cells[index], strict=True):
            cell.translate(0, line)
            painter.setPen(look.colour("muted" if text == "0" else matrix.role))
            painter.drawText(cell, _RIGHT, text)
            if not text:  # The typeface has no upright or slanting ellipsis.
                way = QPointF(self.columns[index] is None, position is None) * look.px(4)
                centre = QPointF(cell.right() - self.gap / 2, cell.center().y())
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(look.colour("muted"))
                for step in (-1, 0, 1):
                    painter.drawEllipse(centre + way * step, 1.1 * look.scale, 1.1 * look.scale)


class Formula(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.pieces: Sequence[Piece] = ()
        self._set: tuple[object, list[_Block]] | None = None
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def display(self, pieces: Sequence[Piece]) -> None:
        self.pieces = pieces
        self.setAccessibleDescription(" ".join(map(_spoken, pieces)))
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(60, 60)

    def paintEvent(self, event: QPaintEvent) -> None:
        inputs = self.pieces, self.size(), theme()
        if self._set is None or self._set[0] != inputs:
            self._set = inputs, self._typeset()
        blocks = self._set[1]
        if not blocks:
            return
        width, height = self._extent(blocks)
        # Even the smallest setting may be too large: then it is shrunk as a whole.
        zoom = min(1.0, self.width() / width, self.height() / height)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(self.width() / 2, self.height() / 2)
            painter.scale(zoom, zoom)
            left, middle = -width / 2, 0 if self._has_headings() else -blocks[0].line / 2
            for block in blocks:
                block.paint(painter, left, middle)
                left += block.width

    def _has_headings(self) -> bool:
        return any(isinstance(piece, Matrix) and piece.headings for piece in self.pieces)

    def _extent(self, blocks: list[_Block]) -> tuple[float, float]:
        rows = max(len(block.rows) for block in blocks if isinstance(block.piece, Matrix))
        height = (rows + 1.2 + self._has_headings()) * blocks[0].line
        return sum(block.width for block in blocks), height

    def _typeset(self) -> list[_Block]:
        """The largest type that shows every column, or else small type and as many as fit."""
        matrices = [piece for piece in self.pieces if isinstance(piece, Matrix)]
        if not matrices:
            return []
        across = min(max(matrix.shape[1] for matrix in matrices), _MOST_COLUMNS)
        is_long = any(matrix.count for matrix in matrices)  # Then more rows beat larger type.
        trials = [(size, across, 4) for size in (19.0, 15.0, 13.0)[is_long:]]
        trials += [(11.5, columns, 3) for columns in range(across, min(across, 3) - 1, -1)]
        for size, columns, digits in trials:
            line = _Block("", 0, 0, size, digits).line
            rows = min(int(self.height() / line - 1.2) - self._has_headings(), _MOST_ROWS)
            blocks = [_Block(each, max(rows, 3), columns, size, digits) for each in self.pieces]
            if (rows >= across or size < 13) and self._extent(blocks)[0] <= self.width():
                break
        return blocks


def _spoken(piece: Piece) -> str:
    if isinstance(piece, str):
        return piece
    rows = piece.values.reshape(len(piece.values), -1)[:3, :3]
    return f"{piece.name} [{'; '.join(' '.join(map(figure, cells)) for cells in rows)}]"
