from linreg_gui.engine import analysis
from linreg_gui.engine.cancel import rest
from linreg_gui.engine.document import Document
from linreg_gui.engine.source import with_table
from linreg_gui.storage.tables import read_pasted


def test_a_long_fit_says_so_and_can_be_cancelled(app, monkeypatch):
    fit_model, status, before = analysis.fit_model, app.window.status, app.document

    def endless_at_degree_9(data, model, seed):
        rest(100 * (model.degree == 9))
        return fit_model(data, model, seed)

    monkeypatch.setattr(analysis, "fit_model", endless_at_degree_9)
    app.patient = False
    app.type("degree", "9")
    app.wait_until(status.abandon.isVisible)
    assert status.count.text().startswith("Fitting")
    app.patient = True
    app.press("Cancel the fit")
    assert app.document == before
    assert not status.abandon.isVisible()
    assert status.count.text() == f"1,000 of 1,000 runs  ·  seed {before.sampling.seed}"


def test_skipped_rows_lead_to_the_table(launch):
    app = launch(with_table(Document(), read_pasted("x,y\n1,2\n2,tbd\n3,5\n4,9\n5,9\n")))
    app.press("Show the rows")
    assert app.window.tabs.name == "table"
