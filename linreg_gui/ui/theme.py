"""Colours, type and the style sheet. One colour has one meaning everywhere."""

from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from string import Template
from typing import Literal

from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication

RESOURCES = files("linreg_gui") / "resources"

Role = Literal[
    "data", "test", "truth", "fit", "model", "noise", "noise_text", "pinned", "good", "bad",
    "ink", "muted", "line", "faint", "card", "page", "accent", "warning",
]  # fmt: skip

# The hues are Okabe and Ito's, which colour-blind readers can tell apart.
_COLOURS: dict[Role, tuple[str, str]] = {
    "data": ("#465268", "#b4bdcc"),
    "test": ("#008a65", "#3ccfa4"),
    "truth": ("#1b2230", "#f0f3f8"),
    "fit": ("#d0530a", "#ff8445"),
    "model": ("#0072b2", "#56b4e9"),
    "noise": ("#e69f00", "#f0b429"),
    "noise_text": ("#8f6200", "#f0b429"),
    "pinned": ("#8f4bb8", "#cf9bf0"),
    "good": ("#007a59", "#3ccfa4"),
    "bad": ("#c2252f", "#ff8088"),
    "ink": ("#1b2230", "#e9edf4"),
    "muted": ("#5d687c", "#9aa5b8"),
    "line": ("#d9dde5", "#363e4d"),
    "faint": ("#f1f3f7", "#272e3a"),
    "card": ("#ffffff", "#1d232d"),
    "page": ("#f1f3f6", "#12161d"),
    "accent": ("#0072b2", "#2380bd"),
    "warning": ("#fdf3dc", "#3a3018"),
}


@dataclass(frozen=True)
class Theme:
    dark: bool = False
    scale: float = 1.0  # Of type and line widths; above 1 for a projector.

    def colour(self, role: Role, opacity: float = 1.0) -> QColor:
        colour = QColor(_COLOURS[role][self.dark])
        colour.setAlphaF(opacity)
        return colour

    def px(self, size: float) -> int:
        return round(size * self.scale)

    def font(self, size: float = 13, *, bold: bool = False) -> QFont:
        return _font(self.px(size), bold)


_current = Theme()


def theme() -> Theme:
    return _current


def apply_theme(*, dark: bool | None = None, scale: float | None = None) -> None:
    """Change the given parts of the theme, for every window."""
    global _current
    _current = replace(
        _current,
        dark=_current.dark if dark is None else dark,
        scale=_current.scale if scale is None else scale,
    )
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    sheet = _style_sheet(_current)
    if sheet == app.styleSheet():
        return
    if not app.styleSheet():
        app.setStyle("Fusion")
    app.setStyleSheet("")  # Replacing one sheet by another takes three times as long.
    app.setFont(_current.font())
    app.setPalette(_palette(_current))
    app.setStyleSheet(sheet)


@cache
def _family() -> str:
    """The app brings its own typeface, so that text takes the same room on every system."""
    for weight in ("Regular", "SemiBold"):
        QFontDatabase.addApplicationFont(str(RESOURCES / "fonts" / f"Inter-{weight}.otf"))
    return "Inter"


@cache
def _font(pixels: int, bold: bool) -> QFont:
    font = QFont(_family())
    font.setPixelSize(pixels)
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    # Beside digits, Inter swaps signs and brackets for forms that a PDF maps to no character.
    font.setFeature(QFont.Tag("calt"), 0)
    return font


def _palette(look: Theme) -> QPalette:
    palette, parts = QPalette(look.colour("card"), look.colour("page")), QPalette.ColorRole
    roles: dict[Role, tuple[QPalette.ColorRole, ...]] = {
        "ink": (parts.WindowText, parts.Text, parts.ButtonText, parts.ToolTipText),
        "card": (parts.Base, parts.ToolTipBase),
        "faint": (parts.AlternateBase,),
        "muted": (parts.PlaceholderText,),
        "accent": (parts.Highlight, parts.Accent),
        "model": (parts.Link, parts.LinkVisited),
    }
    for role, uses in roles.items():
        for use in uses:
            palette.setColor(use, look.colour(role))
    for use in roles["ink"]:
        palette.setColor(QPalette.ColorGroup.Disabled, use, look.colour("muted", 0.6))
    palette.setColor(parts.HighlightedText, QColor("white"))
    return palette


def _style_sheet(look: Theme) -> str:
    values: dict[str, str] = {role: pair[look.dark] for role, pair in _COLOURS.items()}
    values |= {f"px{size}": f"{look.px(size)}px" for size in range(1, 30)}
    values["tab"] = f"{min(look.px(14), 16)}px"  # Any larger, and the tabs outgrow a projector.
    values["icons"] = str(RESOURCES / "icons").replace("\\", "/")
    return Template((RESOURCES / "style.qss").read_text("utf-8")).substitute(values)
