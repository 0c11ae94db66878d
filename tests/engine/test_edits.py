"""Edits of the rows, and the sheet that lists them."""

from datetime import datetime

import numpy as np
import pytest

from linreg_gui.engine import edits
from linreg_gui.engine.analysis import Analyser
from linreg_gui.engine.document import Document
from linreg_gui.engine.messages import InputError
from linreg_gui.engine.source import make_source, with_table
from linreg_gui.engine.studies.sheet import Fate, make_sheet
from linreg_gui.storage.tables import read_pasted

UNTIDY = """when,kind,size,cost
2024-01-01,oak,1,$10
2024-01-11,elm,2,tbd
2024-01-21,oak,3,$31
2024-01-31,elm,4,$39
2024-02-10,oak,5,
2024-02-20,elm,6,$62
2024-03-01,oak,7,$70
Total,,28,$212
"""


def untidy(**settings):
    document = with_table(Document(), read_pasted(UNTIDY)).edit(x=["size"], y="cost")
    for column in document.table.columns:
        column.values.flags.writeable = False  # So that a change in place fails the test.
    return document.edit(**settings)


def rows(*numbers):
    return np.array(numbers)


@pytest.mark.parametrize(
    "settings", [{}, {"predictors": 3, "split": True, "degree": 2}, {"y_name": "x"}]
)
def test_a_sample_as_a_table_gives_the_same_fit_at_the_same_cursor(settings):
    generated = Document().edit(spacing="random", **settings)
    before, after = (Analyser(1).infer(each) for each in (generated, edits.as_table(generated)))
    assert not after.document.is_generated
    assert after.fit.coefficients == pytest.approx(before.fit.coefficients, rel=1e-12)
    assert after.cursor.tolist() == before.cursor.tolist()
    assert edits.same_rows(generated, after.document)


def test_mending_a_cell_brings_its_row_in_and_shares_the_other_columns():
    before = untidy()
    after = edits.set_cell(before, 1, 3, " $20,5 ")
    assert make_source(after).data.y.tolist() == [10, 20.5, 31, 39, 62, 70]
    assert not after.table.columns[3].unreadable
    assert after.table.columns[:3] == before.table.columns[:3]


def test_an_emptied_cell_is_a_gap_and_the_same_value_is_no_edit():
    before = untidy()
    assert make_source(edits.set_cell(before, 0, 3, "")).selection.open_rows.tolist() == [0, 1, 4]
    assert edits.set_cell(before, 0, 3, "10.0") is before


@pytest.mark.parametrize(
    ("place", "text", "cause"),
    [(2, "many", "not a number"), (2, "1,286", "two ways"), (2, "nan", "not a number"),
     (2, "1e999", "too large"), (0, "03/04/2024", "not a date")],
)  # fmt: skip
def test_a_bad_entry_is_refused_with_its_cause(place, text, cause):
    with pytest.raises(InputError, match=cause):
        edits.set_cell(untidy(), 0, place, text)


def test_a_new_label_takes_its_sorted_place_and_a_known_one_is_matched():
    document = edits.set_cell(edits.set_cell(untidy(), 0, 1, "fir"), 1, 1, "OAK")
    column = document.table.columns[1]
    assert column.levels == ("elm", "fir", "oak")
    assert [column.levels[int(code)] for code in column.values[:4]] == ["fir", "oak", "oak", "elm"]


def test_dates_are_typed_and_dragged_in_whole_days_and_keep_their_origin():
    document = untidy(x=["when"])
    (predictor,) = make_source(document).predictors
    document = edits.move_point(edits.set_cell(document, 0, 0, "2023-12-30"), 2, predictor, 24.4, 5)
    source = make_source(document)
    assert source.data.x[:2, 0].tolist() == [-2, 24]
    assert source.predictors[0].clock.moment(0) == datetime(2024, 1, 1)


def test_an_added_point_is_fitted_with_a_typical_weight_on_a_line_of_its_own():
    document = untidy(x=["kind"], weights="size")
    document = edits.add_point(document, make_source(document).predictors[0], 1.4, 99)
    data = make_source(document).data
    assert (data.x[-1, 0], data.y[-1], data.weights[-1]) == (1, 99, 4)
    assert document.table.lines[-1] == 10


def test_deleting_keeps_lines_reasons_and_exclusions_with_their_rows():
    before = edits.exclude_rows(untidy(), rows(2, 5))
    after = edits.delete_rows(before, rows(0, 2))
    sheet = make_sheet(after, None)
    assert [(sheet.line(row), sheet.note(row)) for row in range(5)] == [
        (3, "skipped: cost is “tbd”, not a number"),
        (5, ""),
        (6, "skipped: cost is empty"),
        (7, "excluded by you"),
        (8, ""),
    ]
    assert [sheet.line(row) for row in sheet.listing(Fate.SKIPPED)] == [3, 6, 9]
    assert not edits.same_rows(before, after)


@pytest.mark.parametrize("edit", [edits.delete_rows, edits.exclude_rows])
def test_one_row_must_remain(edit):
    with pytest.raises(InputError, match="every row"):
        edit(untidy(), np.arange(7))


def test_a_point_cannot_go_where_it_has_no_logarithm():
    document = untidy(log_y=True)
    with pytest.raises(InputError, match="above zero"):
        edits.move_point(document, 0, make_source(document).predictors[0], 1, -3)


@pytest.mark.parametrize("seed", range(5))
def test_random_edits_agree_with_a_plain_list(seed):
    rng, document = np.random.default_rng(seed), Document().edit(points=30)
    source = make_source(document)
    plain = [[x, y, True] for x, y in zip(source.data.x[:, 0], source.data.y, strict=True)]
    for action in rng.integers(0, 5, 25):
        row, (x, y) = int(rng.integers(len(plain))), rng.random(2)
        if action == 0:
            document, plain[row][:2] = (
                edits.move_point(document, row, *source.predictors, x, y),
                (x, y),
            )
        elif action == 1:
            document, plain = (
                edits.add_point(document, *source.predictors, x, y),
                [*plain, [x, y, True]],
            )
        elif action == 2:
            document = edits.delete_rows(document, rows(row))
            del plain[row]
        else:
            edit = edits.exclude_rows if action == 3 else edits.restore_rows
            document, plain[row][2] = edit(document, rows(row)), action == 4
    data = make_source(document).data
    assert np.column_stack([data.x, data.y]).tolist() == [[x, y] for x, y, used in plain if used]
