"""Would more data help? The range's width against the number of points."""

import numpy as np

from linreg_gui.engine.summaries.answer import Answer
from linreg_gui.ui.plots.legend import PlotCard
from linreg_gui.ui.plots.marks import Axis, Curve, Dots, Figure, Mark, Note, Rule


class MoreDataCard(PlotCard):
    def __init__(self) -> None:
        super().__init__(
            "Would more data help?",
            "Model variance falls in proportion to the number of points. Noise stays.",
        )

    def display(self, answer: Answer, points: int) -> None:
        times = np.geomspace(min(1, max(0.25, 2 / points)), 100, 60)
        widths = answer.widths(np.array([*times, 1, np.inf]))
        if widths is None:
            self.plot.show_message(answer.advice or "There is no range to narrow.")
            return
        x, now, floor = np.log10(times * points), widths[-2], widths[-1]
        low, _, high = answer.question.labels
        marks: list[Mark] = [
            Rule(floor, "noise", False, 1.6, "dashed"),
            Note(x[0], floor, "floor set by noise", "noise", (1, -1)),
            Curve(x, widths[:-2], "model", 2.4),
            Dots(np.log10([points]), np.array([now]), "fit", 9),
            Note(float(np.log10(points)), now, "now", "fit"),
        ]
        self.plot.show_figure(
            Figure(
                Axis("points", (x[0], x[-1]), hold=False, log=True),
                Axis(f"{low}–{high} width", (0, 1.2 * widths[0])),
                marks,
            )
        )
