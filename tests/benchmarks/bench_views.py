"""Every view, from loading a document until it is drawn. Run it on a display, or under Xvfb."""

from functools import partial

from linreg_gui.engine.document import Document
from linreg_gui.ui.views import TABS
from tests.benchmarks.stage import Tally, window_on

SHAPES = ((12, 1), (120, 1), (1200, 1), (120, 20), (1200, 20))
SOLVER_PAGES = (
    {"solver": "gd"},
    {"solver": "mle", "likelihood": "t"},
    {"solver": "map"},
    {"solver_page": "hand"},
    {"solver_page": "compare"},
)


def shaped(points, predictors, **settings):
    document = Document().edit(truth="30 + 2x − 0.4x²", x_to=9, noise=3, noise_shape="heavy")
    return document.edit(points=points, predictors=predictors, seed=points, **settings)


def case_name(points, predictors, *more):
    return ", ".join([f"{points:,} × {predictors}", *map(str, more)])


def measure():
    with window_on(Document()) as app:
        for view, tab in TABS.items():
            tally = Tally(app)
            tally.time("first showing", partial(app.window.tabs.select, view))
            variants = [{}, {"method": "pairs"}, *(SOLVER_PAGES if view == "solver" else ())]
            for shape in SHAPES:
                for settings in variants:
                    load = partial(app.workspace.load, shaped(*shape, **settings))
                    tally.time(case_name(*shape, *settings.values()), load)
            yield tally.row(f"{tab.title} view")

        tally = Tally(app)
        tally.time("loading", partial(app.workspace.load, shaped(1_000_000, 1, runs=20)))
        for view, tab in TABS.items():
            tally.time(tab.title, partial(app.window.tabs.select, view))
        yield tally.row("Each view of a million points")

        app.workspace.load(Document())
        app.window.tabs.select("overview")
        app.settle()
        tally = Tally(app)
        for name in ("dark", "dark", "lesson_predicting", "next_page", "present", "present"):
            tally.time(f"{name} {len(tally.times) + 1}", app.window.bar.action(name).trigger)
        yield tally.row("Colours, lessons and presenting, with every view built")
