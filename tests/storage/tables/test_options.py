import argparse

import pytest

from linreg_gui.cli.table_options import add_table_options, table_options
from linreg_gui.storage.tables import ReadOptions


def parsed(line):
    parser = argparse.ArgumentParser(exit_on_error=False)
    add_table_options(parser)
    return table_options(parser.parse_args(line.split()))


def test_each_choice_has_an_option():
    assert parsed("") == ReadOptions()
    assert parsed("--header-row none --separator ;") == ReadOptions(None, "none", ";")
    assert parsed(
        "--sheet B --header-row 3 --separator tab --decimal comma --date-order mdy --encoding big5"
    ) == ReadOptions("B", 3, "\t", ",", "mdy", "big5")


@pytest.mark.parametrize("line", ["--header-row top", "--separator ab", "--decimal ;"])
def test_bad_values_name_their_option(line):
    with pytest.raises(argparse.ArgumentError, match=line.split()[0]):
        parsed(line)
