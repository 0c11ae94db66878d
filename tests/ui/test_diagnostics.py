"""The Diagnostics view, worked through its controls."""

import numpy as np
import pytest
from PySide6.QtCore import Qt

from linreg_gui.engine.document import Document
from linreg_gui.engine.source import with_table
from linreg_gui.storage.examples import find_example, load_example
from linreg_gui.ui.plots.marks import Dots


def example(name):
    about = find_example(name)
    return with_table(Document(), load_example(name)).edit(x=about.x, y=about.y, runs=20)


def dots(plot, shape="dot", role=None):
    marks = [m for m in plot.figure.marks if isinstance(m, Dots) and m.shape == shape]
    return [xy for m in marks if role in (None, m.role) for xy in zip(m.x, m.y, strict=True)]


def test_a_remedy_button_mends_the_model_and_can_be_undone(launch):
    app = launch("parabola", "diagnostics", runs=20)
    linearity = app.view.verdicts.rows["linearity"]
    assert "doubtful" in linearity.state.text()
    app.press("Use degree 2")
    assert (app.document.model.degree, linearity.remedy.isVisible()) == (2, False)
    assert "fine" in linearity.state.text()
    app.command("undo")
    assert linearity.remedy.isVisible()


def test_a_click_selects_the_same_row_on_every_plot(launch):
    app = launch(example("anscombe-3"), "diagnostics")
    cards = app.view.cards
    app.click_plot(cards["predictor"].plot, 13, 3.24)
    assert app.workspace.selected.tolist() == [2]
    assert dots(cards["actual"].plot, "ring") == [pytest.approx((12.74, 9.5), abs=0.01)]
    assert all(len(dots(card.plot, "ring")) == 1 for card in cards.values())
    assert cards["leverage"].remark.text() == "Cook's D up to 1.4"
    app.drag_plot(
        cards["predictor"].plot, (3.7, 1), (5.5, -1), modifiers=Qt.KeyboardModifier.ShiftModifier
    )
    assert sorted(app.analysis.fit.data.x[app.workspace.selected, 0]) == [4, 5, 13]


def test_several_predictors_bring_a_heat_map_and_a_choice_of_axis(launch):
    app = launch(example("longley"), "diagnostics")
    view = app.view
    assert view.overlap.isVisible()
    assert view.overlap.map.inflation[1] == pytest.approx(1788.5, abs=0.1)
    app.choose_in(view.against, "Year")
    assert [x for x, _ in dots(view.cards["predictor"].plot)] == list(range(1947, 1963))
    app.workspace.edit(x=["GNP"])
    app.settle()
    assert not view.overlap.isVisible()
    assert view.against.currentText() == "GNP"


def test_held_out_rows_and_a_pinned_run_have_their_own_colours(launch):
    app = launch("parabola", "diagnostics", split=True, runs=20)
    app.command("pin")
    app.press("Use degree 2")
    plot = app.view.cards["fitted"].plot
    now, pinned = (np.array(dots(plot, role=role))[:, 1] for role in ("data", "pinned"))
    assert len(dots(plot, "diamond", "test")) == 20
    assert pinned.std() > 1.3 * now.std()


@pytest.mark.parametrize(
    ("settings", "blank"),
    [
        ({"noise": 0}, 5),
        ({"points": 2}, 5),
        ({"solver": "gd", "rate": 1000, "steps": 500}, 6),
        ({"degree": 0}, 0),
        ({"degree": 15, "intercept": False}, 0),
        ({"predictors": 20, "solver": "map"}, 0),
        ({"truth": "500 + 3x", "log_y": True, "solver": "mle", "likelihood": "laplace"}, 0),
    ],
)
def test_every_kind_of_fit_gets_plots_or_reasons(launch, settings, blank):
    app = launch(view="diagnostics", runs=5, **settings)
    app.window.grab()
    assert sum(card.plot.figure is None for card in app.view.cards.values()) == blank
    assert all(row.sentence.text() for row in app.view.verdicts.rows.values())
