import numpy as np
import pytest
from statsmodels import datasets

from linreg_gui.engine.messages import InputError
from linreg_gui.engine.selection import select
from linreg_gui.storage.examples import find_example, load_example


def data_of(name):
    example = find_example(name)
    selection = select(load_example(name), example.x, example.y, None, frozenset())
    assert not selection.skipped
    return selection.data


@pytest.mark.parametrize("name", ["engel", "longley"])
def test_tables_match_statsmodels(name):
    published, data = getattr(datasets, name).load_pandas(), data_of(name)
    x, y = (
        (published.data[["income"]], published.data["foodexp"])
        if name == "engel"
        else (published.exog, published.endog)
    )
    np.testing.assert_allclose(data.x, x, rtol=1e-15)
    np.testing.assert_allclose(data.y, y, rtol=1e-15)


def test_mauna_loa_is_in_years_since_its_first_week():
    published, data = datasets.co2.load_pandas().data.dropna(), data_of("mauna-loa")
    np.testing.assert_allclose(data.y, published["co2"], rtol=1e-15)
    np.testing.assert_allclose(data.x[:, 0], (published.index - published.index[0]).days / 365.25)


@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_anscombes_sets_share_their_summaries(number):
    data = data_of(f"anscombe-{number}")
    x, y = data.x[:, 0], data.y
    assert (len(x), x.mean(), x.var(ddof=1)) == (11, 9, 11)
    summaries = [*np.polyfit(x, y, 1), y.mean(), y.var(ddof=1), np.corrcoef(x, y)[0, 1]]
    assert summaries == pytest.approx([0.5, 3, 7.5, 4.125, 0.816], abs=0.003)


def test_an_unknown_example_lists_the_known():
    with pytest.raises(InputError, match="engel, longley"):
        load_example("iris")
