"""How the predictors correlate, with each one's variance inflation beside its row."""

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from linreg_gui.engine.figures import figure
from linreg_gui.engine.studies.diagnostics.overlap import HIGH_INFLATION, Overlap
from linreg_gui.ui.theme import Role, theme
from linreg_gui.ui.widgets.layout import Card
from linreg_gui.ui.widgets.text import Line, Paragraph, plain_tip

_MOST_SHOWN = 12
_CENTRED = Qt.AlignmentFlag.AlignCenter
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class HeatMap(QWidget):
    """A row for each predictor: its name and inflation, over its correlations with the others."""

    def __init__(self) -> None:
        super().__init__()
        self.names: list[str] = []
        self.correlation, self.inflation = np.empty((0, 0)), np.empty(0)
        self.setAccessibleName("Correlations of the predictors")

    def display(self, overlap: Overlap) -> None:
        shown = np.sort(np.argsort(-overlap.inflation, kind="stable")[:_MOST_SHOWN])
        self.names = [" ".join(overlap.names[index].split()) for index in shown]
        self.correlation = overlap.correlation[np.ix_(shown, shown)]
        self.inflation = overlap.inflation[shown]
        listed = zip(self.names, map(_inflation, self.inflation), strict=True)
        self.setAccessibleDescription("; ".join(f"{name}: {value}" for name, value in listed))
        self.update()

    def cell(self, row: int, column: int) -> QRectF:
        line, count = theme().px(17), len(self.names)
        pitch = min((self.height() - line) / count, 3.6 * line)
        width = self.width() / count
        return QRectF(column * width, (row * pitch) + 2 * line, width - 1, max(pitch - line - 2, 3))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            self.setToolTip(plain_tip(self._tip(QPointF(event.pos()))))
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        look, line = theme(), theme().px(17)
        with QPainter(self) as painter:
            painter.setFont(look.font(11.5))
            metrics = painter.fontMetrics()

            def write(box: QRectF, flags: Qt.AlignmentFlag, text: str, role: Role) -> None:
                painter.setPen(look.colour(role))
                painter.drawText(box, flags, text)

            for row, name in enumerate(self.names):
                above = self.cell(0, row)
                write(QRectF(above.left(), 0, above.width(), line), _CENTRED, f"{row + 1}", "muted")
                label = QRectF(0, self.cell(row, 0).top() - line, self.width() - 1, line)
                inflation = f"VIF {_inflation(self.inflation[row])}"
                is_high = self.inflation[row] > HIGH_INFLATION
                write(label, _RIGHT, inflation, "bad" if is_high else "muted")
                room = self.width() - metrics.horizontalAdvance(inflation) - 10
                text = metrics.elidedText(f"{row + 1}. {name}", Qt.TextElideMode.ElideRight, room)
                write(label, _LEFT, text, "ink")
                for column, value in enumerate(self.correlation[row].tolist()):
                    box, text = self.cell(row, column), _correlation(value)
                    painter.fillRect(box, look.colour("faint"))
                    if row == column:
                        continue
                    painter.fillRect(box, look.colour("data", abs(value) * 0.95))
                    if metrics.horizontalAdvance("−.88") > box.width():
                        text = "−" * (value <= -0.3)
                    if box.height() >= metrics.capHeight() + 4:
                        write(box, _CENTRED, text, "card" if abs(value) > 0.6 else "ink")

    def _tip(self, at: QPointF) -> str:
        for (row, column), value in np.ndenumerate(self.correlation):
            if row != column and self.cell(row, column).contains(at):
                return f"{self.names[row]} and {self.names[column]}: {figure(value, 3)}"
        return ""


def _correlation(value: float) -> str:
    return f"{round(value, 2) + 0:.2f}".replace("0.", ".").replace("-", "−")


def _inflation(value: float) -> str:
    return figure(value, 2) if np.isfinite(value) else "∞"


class OverlapCard(Card):
    def __init__(self) -> None:
        tip = (
            "Each row shows one predictor's correlation with the others; darker is stronger. For "
            "a text predictor, it is the largest that any coding of its values would give."
        )
        self.title = Line("Correlation of predictors", size=14, bold=True, tip=tip)
        self.map = HeatMap()
        self.note = Paragraph("", "muted")
        super().__init__(self.title, (self.map, 1), self.note)

    def display(self, overlap: Overlap) -> None:
        self.map.display(overlap)
        note = "VIF: how many times overlap inflates a coefficient's variance."
        if len(overlap.names) > _MOST_SHOWN:
            note = f"The {_MOST_SHOWN} of {len(overlap.names)} with most variance inflation (VIF)."
        self.note.setText(note)
