"""The direct solvers: the matrices with the live numbers in them, and their conditioning."""

import math

import numpy as np
from PySide6.QtWidgets import QGridLayout

from linreg_gui.engine.analysis import Analysis
from linreg_gui.engine.figures import counted, figure
from linreg_gui.engine.fitting.equation import short_equation
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.studies.solver.backdrop import backdrop_key, on_show
from linreg_gui.engine.studies.solver.matrices import DIGITS, Matrices, digits_at_risk, write_out
from linreg_gui.ui.views.solver.cards import RowsCard, trace
from linreg_gui.ui.views.solver.formula import Formula, Matrix, Piece
from linreg_gui.ui.views.view import View
from linreg_gui.ui.widgets.layout import Card, boxed, column, row
from linreg_gui.ui.widgets.text import Line, Paragraph
from linreg_gui.workspace.workspace import Workspace

_DIFFERENCES = {
    "normal": "Multiplying X by itself squares the condition number. QR and SVD never do that, "
    "so they risk half as many digits.",
    "qr": "QR skips the normal equation, which squares the condition number. It turns X into a "
    "triangle R, and solves that from the bottom row up.",
    "svd": "SVD skips the normal equation, which squares the condition number. It splits X into "
    "turns and stretches; a tiny stretch shows columns that nearly repeat.",
}


class FormulaCard(Card):
    def __init__(self, title: str, tip: str) -> None:
        self.title = Line(title, size=14, bold=True, tip=tip)
        self.remark = Line("", "muted", 12, right=True, fills=True)
        self.formula = Formula(title)
        super().__init__(row(self.title, (self.remark, 1)), (self.formula, 1), gap=2)


class ConditionCard(Card):
    def __init__(self) -> None:
        tip = "How many times X can magnify a small error, such as rounding. 1 is the best."
        self.verdict = Paragraph()
        self.difference = Paragraph(role="muted")
        self.cells = [[Line(right=index > 0) for index in range(4)] for _ in range(2)]
        table = QGridLayout()
        table.setVerticalSpacing(1)
        table.setHorizontalSpacing(14)
        table.addWidget(Line("Condition number", size=14, bold=True, tip=tip), 0, 0)
        about = f"How many of a computer's {DIGITS} digits rounding can cost, at worst."
        headings = [
            Line(heading, "muted", 12, right=True, tip=about if index else tip)
            for index, heading in enumerate(("of X", "normal equation", "QR, SVD"))
        ]
        self.secondary = [self.difference, *headings[1:], *self.cells[0][2:], *self.cells[1][2:]]
        for across, each in enumerate(headings, 1):
            table.addWidget(each, 0, across)
        for down, cells in enumerate(self.cells, 1):
            for across, cell in enumerate(cells):
                table.addWidget(cell, down, across)
        super().__init__(table, self.verdict, self.difference, 1)

    def display(self, matrices: Matrices) -> None:
        model = matrices.fit.model
        kinds = ("Raw columns", matrices.raw_condition), ("Scaled", matrices.scaled_condition)
        for cells, (name, value), used in zip(
            self.cells, kinds, (model.raw_columns, not model.raw_columns), strict=True
        ):
            cells[0].setText(name + " (in use)" * used, "ink" if used else "muted")
            size = figure(value, 3) if math.isfinite(value) else "off the scale"
            cells[1].setText(size, "ink" if used else "muted")
            for cell, squared in zip(cells[2:], (True, False), strict=True):
                lost = digits_at_risk(value, squared=squared)
                risk = {0: "no digits", DIGITS: "all digits"}.get(lost, counted(lost, "digit"))
                cell.setText(f"risks {risk}", "bad" if lost > 10 else "ink" if used else "muted")
        self.verdict.setText(_in_words(matrices))
        self.difference.setText(_DIFFERENCES[model.solver])


class DirectPage(View):
    caption = "Least squares in one go: the best β solves one small system of equations."

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.matrices: Matrices | None = None
        self.design = FormulaCard(
            "1  The rows as matrices",
            "X is the design matrix: a row for each point and a column for each term. The column "
            "of ones carries the intercept (bias term).",
        )
        self.normal = FormulaCard(
            "2  The normal equation",
            "Setting the slope of the squared error to zero gives one equation for each term. "
            "The raised T turns a matrix's columns into rows.",
        )
        self.sums = Line("", "muted", 12, fills=True)
        self.normal.body.addWidget(self.sums)
        self.solved = FormulaCard("3  Solved for β", "These are the numbers for raw columns.")
        self.condition = ConditionCard()
        self.rows = RowsCard("The curve")
        left = column((self.design, 3), (self.rows, 2))
        steps = boxed(column((self.normal, 1), (self.solved, 1), self.condition))
        self.setLayout(row((left, 4), (steps, 5)))
        self._writings = self.study(self._display, self._refuse)

    def update_view(self, analysis: Analysis) -> None:
        self._writings.ask(
            (analysis.fit, backdrop_key(analysis)), lambda: write_out(on_show(analysis))
        )

    def present(self, large: bool) -> None:
        for secondary in (self.rows, self.sums, self.solved, *self.condition.secondary):
            secondary.setHidden(large)

    def _refuse(self, error: InputError) -> None:
        self.matrices = None
        for card in (self.design, self.normal, self.solved):
            card.formula.display(())
        self.condition.verdict.setText(str(error))
        self._refused(error)

    def _display(self, matrices: Matrices) -> None:
        self.matrices, fit, backdrop = matrices, matrices.fit, matrices.backdrop
        count, has_ones = len(fit.data), fit.basis.has_intercept
        names = ["ones" if t.predictor is None else t.name for t in fit.basis.kept_terms]
        response = "ln " * fit.model.log_y + fit.data.response
        beta = Matrix("β", matrices.beta, "fit")
        pieces: list[Piece] = [
            Matrix("X", matrices.design, headings=names, count=count, marks_first=has_ones),
            beta,
            "≈",
            Matrix("y", matrices.y, headings=[response], count=count),
        ]
        if matrices.weights is not None:
            pieces += [",", Matrix("W", matrices.weights, "muted", ["weight"], count)]
        self.design.formula.display(pieces)
        self.design.remark.setText(f"X is {count:,} × {len(names)}")
        xt = "Xᵀ" if matrices.weights is None else "XᵀW"
        moment = Matrix(f"{xt}y", matrices.moment)
        self.normal.formula.display([Matrix(f"{xt}X", matrices.gram), beta, "=", moment])
        self.normal.remark.setText(
            f"{counted(count, 'row')} become {counted(len(names), 'equation')}"
        )
        is_line = has_ones and len(names) == 2 and matrices.weights is None
        self.sums.setText(
            "For a line, the entries are n, Σx and Σx² on the left, Σy and Σxy on the right."
            if is_line
            else "Each entry is a sum over the rows, of one column times another."
        )
        how, pieces = _solution(matrices, beta, moment, xt)
        self.solved.remark.setText(how)
        self.solved.formula.display(pieces)
        self.condition.display(matrices)
        self.rows.remark.setText(short_equation(fit) if len(names) <= 4 else "", "fit")
        self.rows.display(backdrop, [trace(backdrop, backdrop.curves(fit.theta), "fit", 2.8)], [])


def _solution(matrices: Matrices, beta: Matrix, moment: Matrix, xt: str) -> tuple[str, list[Piece]]:
    solver = matrices.fit.model.solver
    root = "" if matrices.weights is None else "√W "
    if solver == "qr":
        pieces: list[Piece] = [Matrix("R", matrices.triangle), beta, "="]
        return f"by {root}X = QR", [*pieces, Matrix(f"Qᵀ{root}y", matrices.rotated)]
    if solver == "svd" and matrices.singular is not None:
        turn, stretches, turned = matrices.singular
        pieces = [beta, "=", Matrix("V", turn), Matrix("Σ⁻¹", np.diag(1 / stretches))]
        return "by singular values", [*pieces, Matrix(f"Uᵀ{root}y", turned)]
    return "by the inverse", [beta, "=", Matrix(f"({xt}X)⁻¹", matrices.inverse), moment]


def _in_words(matrices: Matrices) -> str:
    raw = digits_at_risk(matrices.raw_condition, squared=True)
    scaled = digits_at_risk(matrices.scaled_condition, squared=True)
    if scaled > 6:
        return "Badly conditioned, even when scaled: some columns nearly repeat the others."
    if raw <= 4:
        return "Well conditioned: the columns are easy to tell apart, so any method is accurate."
    state = "Badly conditioned" if raw > 10 else "Somewhat sensitive"
    return (
        f"{state} as written: the raw columns differ greatly in size, or are nearly parallel. "
        "Centring and scaling cures that."
    )
