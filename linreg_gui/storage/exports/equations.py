"""The fitted equation for other programs. Evaluated as written, each form reproduces the fit."""

import re
from collections.abc import Callable

from linreg_gui.engine.dataset import Predictor
from linreg_gui.engine.fitting.equation import Equation, Factor, exact_equation, make_equation
from linreg_gui.engine.fitting.fit import Fit
from linreg_gui.engine.messages import InputError

NO_FIT = "The solver found no fit, so there is nothing to export."
_DAY = 86_400
_SERIAL_OF_1970 = 25_569  # Spreadsheets count dates in days.
_LONGEST_FORMULA = 8192
_LATEX_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
)


def as_text(fit: Fit) -> str:
    _equation(fit)
    return exact_equation(fit)


def as_latex(fit: Fit) -> str:
    """For math mode, with amsmath."""
    equation = _equation(fit)

    def number(value: float) -> str:
        return re.sub(r"e\+?(-?)0*(\d+)", r" \\times 10^{\1\2}", _exact(value))

    def factor(of: Factor) -> str:
        predictor = equation.predictors[of.predictor]
        text = _latex_name(predictor.name)
        if of.level is not None:
            return f"[{text} = {_latex_text(predictor.levels[of.level])}]"
        text = shifted(text, of.origin, number)
        if of.unit != 1:
            text = rf"\left(\frac{{{text}}}{{{number(of.unit)}}}\right)"
        return text + (f"^{{{of.power}}}" if of.power > 1 else "")

    right = _add_up(equation, number, factor, r" \cdot ")
    clocks = [
        rf" \quad {_latex_text(f'({p.name} in {p.clock.unit} since {p.clock.write(0)})')}"
        for p in equation.predictors
        if p.clock
    ]
    right = rf"\exp\left({right}\right)" if equation.log else right
    return rf"\widehat{{{_latex_name(fit.data.response)}}} = {right}" + "".join(clocks)


def as_formula(fit: Fit, decimal: str = ".") -> str:
    """It reads the predictors from `input_cell(0)` and on; `decimal` is the spreadsheet's mark."""
    equation, comma = _equation(fit), ";" if decimal == "," else ","

    def number(value: float) -> str:
        return _exact(value).upper().replace(".", decimal)

    def factor(of: Factor) -> str:
        predictor, cell = equation.predictors[of.predictor], input_cell(of.predictor)
        if of.level is not None:
            # A plain = would ignore case, which levels do not.
            return f"EXACT({cell}{comma}{_formula_text(predictor.levels[of.level])})"
        text = shifted(_elapsed(cell, predictor, number), of.origin, number)
        if of.unit != 1:
            text = f"({text}/{number(of.unit)})"
        return text + (f"^{of.power}" if of.power > 1 else "")

    right = _add_up(equation, number, factor, "*")
    formula = f"=EXP({right})" if equation.log else f"={right}"
    if len(formula) > _LONGEST_FORMULA:
        raise InputError(
            f"The formula would have {len(formula):,} characters, and Excel allows "
            f"{_LONGEST_FORMULA:,}. Export the coefficients instead."
        )
    return formula


def input_cell(predictor: int) -> str:
    """Row 2, which is the first under a row of headings."""
    from xlsxwriter.utility import xl_col_to_name

    return f"{xl_col_to_name(predictor)}2"


def shifted(text: str, origin: float, number: Callable[[float], str]) -> str:
    return f"({text} {'-' if origin > 0 else '+'} {number(abs(origin))})" if origin else text


def _equation(fit: Fit) -> Equation:
    if (equation := make_equation(fit)) is None:
        raise InputError(NO_FIT)
    return equation


def _add_up(
    equation: Equation, number: Callable[[float], str], factor: Callable[[Factor], str], times: str
) -> str:
    total = "".join(
        (" + " if part.coefficient > 0 else " - ")
        + times.join([number(abs(part.coefficient)), *map(factor, part.factors)])
        for part in equation.parts
    )
    return ("-" if total.startswith(" - ") else "") + total[3:] or "0"


def _exact(value: float) -> str:
    return repr(float(value)).removesuffix(".0")


def _elapsed(cell: str, predictor: Predictor, number: Callable[[float], str]) -> str:
    """From a spreadsheet's date to the number that was fitted."""
    if (clock := predictor.clock) is None:
        return cell
    days, seconds = divmod(clock.origin, _DAY)
    text = shifted(
        shifted(cell, days + _SERIAL_OF_1970 * clock.dated, number), seconds / _DAY, number
    )
    if clock.seconds > _DAY:
        return f"({text}/{number(clock.seconds / _DAY)})"
    return f"({text}*{number(_DAY / clock.seconds)})" if clock.seconds < _DAY else text


def _formula_text(text: str) -> str:
    """A line break or tab would split the pasted formula over cells."""
    quoted = '"' + text.replace('"', '""') + '"'
    return re.sub(r"[\x00-\x1f]", lambda found: f'"&CHAR({ord(found[0])})&"', quoted)


def _latex_name(name: str) -> str:
    return name if re.fullmatch("[A-Za-z]", name) else _latex_text(name)


def _latex_text(text: str) -> str:
    return rf"\text{{{' '.join(text.split()).translate(_LATEX_ESCAPES)}}}"
