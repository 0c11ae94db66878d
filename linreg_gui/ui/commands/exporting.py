"""Exports in the File menu, and on a right-click on any plot."""

from functools import cache
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu

from linreg_gui.ui.command_bar import Command
from linreg_gui.ui.plots.plot import Plot
from linreg_gui.ui.window import MainWindow

if TYPE_CHECKING:
    from linreg_gui.ui.exports.exporter import Exporter


def commands(window: MainWindow) -> list[Command]:
    @cache
    def exporter() -> "Exporter":
        from linreg_gui.ui.exports.exporter import Exporter

        return Exporter(window)

    def offer_plot(position: QPoint) -> None:
        under = window.childAt(position)
        plot = under and under.parentWidget()  # The pointer is on the plot's viewport.
        if isinstance(plot, Plot) and plot.figure is not None:
            menu = QMenu(window)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            exporter().fill_plot(menu, plot)
            menu.popup(window.mapToGlobal(position))

    def has_results() -> bool:
        return window.workspace.analysis is not None

    # A right-click that nothing else wants comes up to the window, from plots in every view.
    window.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
    window.customContextMenuRequested.connect(offer_plot)
    return [
        Command("export_report", "File", "Export report…", lambda: exporter().save_report(),
                "Ctrl+E", "The answer, plots, checks and method on two pages, as PDF or HTML.",
                enabled=has_results, starts_group=True),
        Command("export_tables", "File", "Export numbers", enabled=has_results,
                fill=lambda menu: exporter().fill_tables(menu)),
        Command("export_plot", "File", "Export plot",
                fill=lambda menu: exporter().fill_plots(menu)),
        Command("export_script", "File", "Export numpy script", enabled=has_results,
                fill=lambda menu: exporter().fill_script(menu)),
        Command("copy_equation", "File", "Copy equation", enabled=has_results,
                fill=lambda menu: exporter().fill_equation(menu)),
    ]  # fmt: skip
