import numpy as np
import pytest
import statsmodels.api as sm
from PySide6.QtGui import QGuiApplication
from scipy import stats

from linreg_gui.engine.dataset import Clock
from linreg_gui.engine.document import Document
from linreg_gui.engine.source import with_table
from linreg_gui.storage.scenarios import example_document
from linreg_gui.storage.tables import read_pasted
from linreg_gui.ui.plots.marks import Axis, Curve, Note
from linreg_gui.ui.plots.ticks import ticks
from tests.ui.driver import number


def columns(grid):
    return {heading.text: cells for heading, *cells in zip(*grid.rows(), strict=True)}


def values(cells):
    return [cell.value for cell in cells]


def test_the_table_agrees_with_statsmodels(launch):
    app = launch(example_document(Document(), "engel"), "coefficients")
    data = app.analysis.fit.data
    peer = sm.OLS(data.y, sm.add_constant(data.x)).fit()
    table = columns(app.view.table)
    for heading, expected in (
        ("Estimate", peer.params),
        ("Std error", peer.bse),
        ("HC3 error", peer.HC3_se),
    ):
        assert values(table[heading]) == pytest.approx(expected)
        assert [number(cell.text) for cell in table[heading]] == pytest.approx(expected, rel=0.005)
    low, high = (number(text) for text in table["BCa 95%"][1].text.split(" to "))
    assert low < peer.params[1] < high
    assert values(columns(app.view.metrics)["R²"]) == pytest.approx([peer.rsquared])


def test_the_copied_table_is_numbers_and_inert_text(launch):
    table = read_pasted("=A1+1,y\n1,-2\n2,-4.5\n3,-5\n4,-9\n")
    app = launch(with_table(Document(), table), "coefficients")
    app.press("Copy table")
    name, slope, *_ = QGuiApplication.clipboard().text().splitlines()[2].split("\t")
    assert (name, float(slope)) == ("'=A1+1", pytest.approx(-2.15))
    headings, _, cells = (
        row.split("\t") for row in QGuiApplication.clipboard().text().splitlines()
    )
    copied = dict(zip(headings, cells, strict=True))
    peer = sm.OLS([-2, -4.5, -5, -9], sm.add_constant([1, 2, 3, 4])).fit()
    ends = [float(copied[f"95% interval {end}"]) for end in ("low", "high")]
    assert ends == pytest.approx(peer.conf_int()[1])


def test_every_term_has_a_histogram_and_any_pair_a_cloud(launch):
    app = launch(view="coefficients", degree=5)
    app.press("Later terms ›")
    assert [card.title.text() for card in app.view.cards if card.isVisible()] == ["x⁴", "x⁵"]
    app.choose_in(app.view.choosers[1], "x²")
    design = np.vander(np.linspace(0, 4, 50), 6, increasing=True)
    covariance = np.linalg.inv(design.T @ design)
    expected = covariance[0, 2] / np.sqrt(covariance[0, 0] * covariance[2, 2])
    assert number(app.view.joint.remark.text().split()[1]) == pytest.approx(expected, abs=0.05)


def test_one_samples_estimate_is_overlaid_around_its_own_fit(launch):
    app = launch(view="coefficients")
    app.toggle("overlay")
    marks = app.view.cards[1].plot.figure.marks
    (curve,) = (mark for mark in marks if isinstance(mark, Curve) and mark.role == "fit")
    assert curve.x[curve.y.argmax()] == pytest.approx(app.analysis.fit.coefficients[1], abs=0.15)


def test_the_cumulative_curve_is_marked_and_takes_a_threshold(launch):
    app = launch(view="prediction", runs=100_000)
    card = app.view.new_observation.cumulative
    notes = [mark.text.split() for mark in card.plot.figure.marks if isinstance(mark, Note)]
    assert [label for label, _ in notes] == ["P10", "P50", "P90"]
    assert [number(value) for _, value in notes] == pytest.approx([-8.48, 19, 46.48], abs=0.35)
    app.click_plot(card.plot, 0, 0.5)
    app.drag_plot(card.plot, (0, 0.5), (10, 0.5), (30, 0.5))
    threshold = app.document.question.threshold
    assert threshold == pytest.approx(30, abs=0.6)
    expected = 100 * stats.norm(19, 21.44).sf(threshold)
    assert number(card.remark.text().split()[0]) == pytest.approx(expected, abs=1)


def test_a_pasted_list_is_predicted(launch):
    app = launch("noise-free", "prediction")
    QGuiApplication.clipboard().setText("x\n1\n2,5\n10\n")
    app.press("Paste")
    table = columns(app.view.places.table)
    assert values(table["P50 base"]) == pytest.approx([7, 11.5, 34])
    assert [bool(cell.text) for cell in table[""]] == [False, False, True]
    app.type("listed", "1; two")
    assert "“two”" in app.control("listed").complaint.text()
    assert len(app.document.question.listed) == 3


@pytest.mark.parametrize(
    ("axis", "span", "labels"),
    [
        ({}, (1_000_000, 1_000_002), ["1,000,000", "1,000,001", "1,000,002"]),
        ({}, (0.05, 0.35), ["0.1", "0.2", "0.3"]),
        ({"log": True}, (4, 6), ["10,000", "10⁵", "10⁶"]),
        ({"clock": Clock(0, "days", 86400)}, (0, 700), ["1970", "1971"]),
        ({"levels": ("a", "b")}, (-0.5, 1.5), ["a", "b"]),
    ],
)
def test_ticks(axis, span, labels):
    assert [text for _, text in ticks(Axis("", span, **axis), span, 2)] == labels
