"""Diagnostics and editing. Run it on a display, or under Xvfb."""

import numpy as np
import statsmodels.api as sm
from statsmodels.stats import diagnostic, stattools

from linreg_gui.engine.document import Document
from linreg_gui.engine.studies.diagnostics import verdicts
from tests.benchmarks.stage import Watch, window_on
from tests.benchmarks.timing import Row, against, best_time
from tests.engine.diagnostics.cases import CASES, fitted


def their_tests(x, y):
    fit = sm.OLS(y, sm.add_constant(x)).fit()
    diagnostic.linear_reset(fit, use_f=True)
    diagnostic.het_breuschpagan(fit.resid, fit.model.exog)
    stattools.jarque_bera(fit.resid)
    stattools.durbin_watson(fit.resid)
    return fit.get_influence().cooks_distance


def measure():
    for n in (100, 1_000_000):
        x, y = CASES["sound, three predictors"][0](np.random.default_rng(0), n)
        ours = best_time(lambda x=x, y=y: verdicts(fitted(x, y)))
        peer = best_time(lambda x=x, y=y: their_tests(x, y))
        yield against(f"Fit and five verdicts, {n:,} rows", ours, peer, "statsmodels")
    with window_on(Document().edit(points=1_000_000, runs=10), "table") as app:
        grid = app.view.grid
        actions = {
            "scroll to the end": grid.scrollToBottom,
            "select all": grid.selectAll,
            "select half": lambda: app.workspace.select(np.arange(500_000)),
            "exclude them": lambda: app.press("Exclude"),
            "delete them": lambda: app.press("Delete"),
            "undo": app.workspace.undo,
            "show the diagnostics": lambda: app.show("diagnostics"),
        }
        for name, action in actions.items():
            with Watch() as watch:
                action()
                app.settle()
            longest = watch.gaps.max()
            yield Row(f"A million rows: {name}", f"{longest:.0f} ms stall", "100 ms", longest < 100)
