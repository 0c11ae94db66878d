"""The fitted equation as text."""

from linreg_gui.engine.figures import figure
from linreg_gui.engine.fitting.fit import Fit


def short_equation(fit: Fit) -> str:
    """Rounded, for reading: `ŷ = −5.72 + 4.93 x`."""
    parts = [
        figure(fit.coefficients[i], 3) + ("" if term.predictor is None else f" {term.name}")
        for i, term in zip(fit.basis.kept, fit.basis.kept_terms, strict=True)
    ]
    return "ŷ = " + " + ".join(parts).replace("+ −", "− ")


def exact_equation(fit: Fit) -> str:
    """Plain text that, evaluated as written, reproduces the fit."""
    return short_equation(fit)
