import base64
import re
from html.parser import HTMLParser
from xml.etree import ElementTree

import numpy as np
import pytest

from linreg_gui.engine.analysis import Analyser
from linreg_gui.engine.document import Document
from linreg_gui.engine.source import with_table
from linreg_gui.engine.summaries.cloud import Shade
from linreg_gui.storage.scenarios import example_document, scenarios
from linreg_gui.storage.tables import read_pasted
from linreg_gui.ui.exports.report import save_report
from linreg_gui.ui.exports.tracing import as_vectors
from linreg_gui.ui.plots.marks import Picture
from tests.storage.exports.cases import AWKWARD, awkward_document, csv_text, document

pytestmark = pytest.mark.usefixtures("qapp")
LINE = scenarios()["noisy-line"].document


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.texts = set(), [], []
        self.feed(html)
        self.text = " ".join(" ".join(self.texts).split())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.texts.append(data)


@pytest.fixture
def report(tmp_path):
    def make(start, name="report.html"):
        with np.errstate(all="ignore"):
            save_report(Analyser().analyse(start), tmp_path / name, lambda share: None)
        content = (tmp_path / name).read_bytes()
        return Page(content.decode()) if name.endswith("html") else content

    return make


def crowded():
    rng = np.random.default_rng(1)
    named = {f"{j} " + "long name " * 30: rng.normal(size=150).tolist() for j in range(20)}
    named["y"] = rng.normal(size=100).tolist() + ["tbd"] * 25 + [""] * 25
    table = read_pasted(csv_text(named))
    start = with_table(Document(), table)
    return start.edit(x=[column.name for column in table.columns[:20]], y="y", degree=2, runs=50)


def test_it_says_what_a_reader_needs(report):
    start = example_document(Document(), "engel").edit(
        cursor=6000, listed=[1500], level=90, reserves=True, threshold=3000, seed=77
    )
    text = report(start).text
    for phrase in (
        "At Income = 6,000",
        "90% of outcomes",
        "P95 low P50 base P5 high above 3,000",
        "Extrapolation",
        "Income = 1,500",
        "Intercept 147.475 16 116 to 179",
        "Constant spread doubtful",
        "were held out",
        "Seed 77",
        "P95 is the low case, with a 95% chance of exceeding it",
    ):
        assert phrase in text


def test_html_stands_alone_and_names_stay_text(report):
    page = report(awkward_document())
    assert not page.tags & {"script", "link", "b", "i", "r"}
    assert all(" ".join(name.split()) in page.text for name in AWKWARD)
    assert len(page.links) == 3
    for link in page.links:
        svg = base64.b64decode(link.removeprefix("data:image/svg+xml;base64,"), validate=True)
        assert ElementTree.fromstring(svg).tag.endswith("svg")
        assert b"<image" not in svg


def test_long_lists_are_cut_with_a_count(report):
    text = report(crowded()).text
    shown, more = re.search(r"Skipped rows(.*)And (\d+) more", text).groups()
    assert "Line 102 " in shown
    assert shown.count("Line ") + int(more) == 50


@pytest.mark.parametrize(
    "start",
    [
        crowded,
        lambda: LINE.edit(points=2),
        lambda: LINE.edit(noise=0, threshold=3),
        lambda: LINE.edit(solver="gd", rate=50),
        lambda: LINE.edit(degree=15, split=True, runs=1),
        lambda: document(x=["kind", "when"], log_y=True, weights="weight", solver="map"),
        lambda: document(degree=0, listed=list(range(500))),
    ],
)
def test_any_document_fits_two_pages(start, report):
    assert len(re.findall(rb"/Type /Page\b", report(start(), "report.pdf"))) in (1, 2)


def test_traced_shading_holds_as_much_ink_as_the_image():
    up, across = np.mgrid[0:1:120j, 0:1:80j]
    opacity = (200 * np.exp(-(((up - 0.3 - 0.4 * across) / 0.08) ** 2))).astype(np.uint8)
    areas = as_vectors([Picture(Shade(opacity, ((10, 12), (0, 5))), "model")])
    clear, ink = 1.0, 0.0
    for area in areas:  # One to a layer, each within the one before.
        size = abs(area.x @ np.roll(area.y, 1) - area.y @ np.roll(area.x, 1)) / 2
        ink, clear = ink + size * clear * area.opacity, clear * (1 - area.opacity)
    assert ink == pytest.approx(opacity.mean() / 255 * 10, rel=0.02)


def test_a_minus_sign_survives_copying_from_the_pdf(report):
    """Each font lists the characters that its glyphs stand for, and U+2212 must be among them."""
    pdf = report(LINE.edit(truth="−100 − 30x", noise=1, runs=10), "report.pdf")
    maps = re.findall(rb"begincmap.*?endcmap", pdf, re.DOTALL)
    assert maps
    assert all(b"<2212>" in each for each in maps)
