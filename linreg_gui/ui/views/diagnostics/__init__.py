"""The Diagnostics view: five verdicts, and the plots behind them."""
