from linreg_gui.engine.intervals.trust import bootstrap_notices
from tests.engine.intervals.cases import PINNED, fitted, funnel


def test_an_ordinary_sample_gets_no_notice():
    assert bootstrap_notices(fitted(*funnel(40)), 1000, 0) == ()


def test_a_sample_that_hangs_on_one_row_gets_every_notice():
    degenerate, leverage, few = bootstrap_notices(fitted(*PINNED), 1000, 335)
    assert "335 of 1,000" in degenerate.message
    assert "do not trust" in degenerate.message
    assert "x = 4" in leverage.message
    assert "6 rows" in few.message


def test_a_rare_degenerate_resample_is_counted_without_alarm():
    (notice,) = bootstrap_notices(fitted(*funnel(40)), 1000, 1)
    assert notice.code == "degenerate-resamples"
    assert "trust" not in notice.message


def test_one_far_row_is_named_though_no_resample_fails():
    x, y = funnel(40)
    x[7] = 80
    (notice,) = bootstrap_notices(fitted(x, y), 1000, 0)
    assert notice.code == "bootstrap-leverage"
    assert "x = 80" in notice.message
