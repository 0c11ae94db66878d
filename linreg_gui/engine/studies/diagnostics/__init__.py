"""Whether the model suits the data: five verdicts, and the pictures behind them."""

from linreg_gui.engine.studies.diagnostics.judging import verdicts
from linreg_gui.engine.studies.diagnostics.verdict import Verdict

__all__ = ["Verdict", "verdicts"]
