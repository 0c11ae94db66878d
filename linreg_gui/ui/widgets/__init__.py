"""Small widgets that know nothing of regression."""

from linreg_gui.ui.widgets.overrides import guard_overrides

guard_overrides()
