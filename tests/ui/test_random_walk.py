"""Set LINREG_GUI_WALK to a number of actions, and LINREG_GUI_WALK_SEED, for a longer walk."""

import gc
import os
import sys

import numpy as np
import pytest
from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QApplication

from linreg_gui.engine.analysis import Analyser
from linreg_gui.engine.figures import DASH
from linreg_gui.engine.fitting.equation import short_equation
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.summaries.answer import answer_at
from tests.ui.walk import Walker

ACTIONS = int(os.environ.get("LINREG_GUI_WALK", "300"))
SEED = int(os.environ.get("LINREG_GUI_WALK_SEED", "0"))


@np.errstate(all="ignore")  # As on the workers.
def check_against_a_fresh_computation(app):
    workspace = app.workspace
    try:
        fresh = Analyser().analyse(app.document, workspace.held)
    except InputError as error:
        fresh = str(error)
    if isinstance(fresh, str):
        assert str(workspace.problem) == fresh
        return
    before = app.window.tabs.name
    app.window.tabs.select("overview")
    app.settle()
    quoted, card = answer_at(fresh, fresh.cursor).quoted, app.view.answer
    for row, of in (
        (card.new_observation, quoted.new_observation),
        (card.mean_response, quoted.mean_response),
    ):
        expected = [of.write(case) for case in of.cases] if of else [DASH] * 3
        assert [cell.text() for cell in row.cells[:3]] == expected
    assert app.view.fit.equation.text() == short_equation(fresh.picking(workspace.picked).shown_fit)
    app.window.tabs.select(before)


@pytest.mark.timeout(300 + ACTIONS)
def test_no_action_breaks_the_window_or_leaves_it_stale(app, tmp_path, monkeypatch):
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    monkeypatch.chdir(tmp_path)
    app.patient = False
    walker, faults, sizes = Walker(app, SEED, tmp_path), [], []
    report = sys.excepthook
    monkeypatch.setattr(sys, "excepthook", lambda *fault: (faults.append(fault), report(*fault)))
    for count in range(1, ACTIONS + 1):
        walker.step()
        if count % 25 == 0:
            walker.come_to_rest()
            check_against_a_fresh_computation(app)
            gc.collect()
            sizes.append((sys.getallocatedblocks(), len(app.window.findChildren(QObject))))
        assert not faults, "\n".join(walker.trail)
    QApplication.clipboard().clear()
    print(dict(walker.done), sizes[:: max(1, len(sizes) // 20)])
    if ACTIONS >= 4000:  # By half-way every view has been built, and the undo list is full.
        middle, end = sizes[len(sizes) // 2], sizes[-1]
        assert end[0] < 1.1 * middle[0]
        assert end[1] < 1.3 * middle[1]
