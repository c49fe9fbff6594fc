import pandas as pd
import pytest

from hemicycle.errors import HemicycleError
from hemicycle.retrieval.loss import refuse_loss


def record(n_rollcalls, first=0):
    numbers = pd.RangeIndex(first, first + n_rollcalls)
    days = pd.Timestamp("2020-01-01") + pd.to_timedelta(numbers // 5, unit="D")
    counts = {"yes": 60, "no": 30, "abstain": 5, "absent": 5}
    return pd.DataFrame({"rollcall": numbers.astype(str), "date": days, **counts})


def with_last(table, **counts):
    return pd.concat([table[:-1], table[-1:].assign(**counts)])


GOOD = record(300)
CORRECTIONS = {
    "new roll calls": record(400),
    "a sitting withdrawn": GOOD[5:],
    "votes changed": GOOD.assign(yes=30, no=60),
    "a member removed": GOOD.assign(yes=59),
    "absences no longer listed": GOOD.assign(absent=0),
    "other ids": GOOD.assign(rollcall="no. " + GOOD["rollcall"]),
    "other dates": GOOD.assign(date=GOOD["date"] + pd.Timedelta(days=365)),
    "a few votes struck": with_last(GOOD, yes=55),
}
LOSSES = {
    "a third is left": GOOD[:100],
    "old ones make way for new": record(300, first=50),
    "a party is gone": GOOD.assign(no=0, absent=35),
    "the last is cut short": with_last(GOOD, yes=20, absent=45),
}


@pytest.mark.parametrize("correction", CORRECTIONS)
def test_a_correction_passes(correction):
    assert refuse_loss(GOOD, CORRECTIONS[correction]) is None


@pytest.mark.parametrize("dated", [True, False])
@pytest.mark.parametrize("loss", LOSSES)
def test_a_loss_is_refused(loss, dated):
    tables = [table if dated else table.assign(date=None) for table in (GOOD, LOSSES[loss])]
    with pytest.raises(HemicycleError, match="--accept-loss"):
        refuse_loss(*tables)


def test_a_long_record_does_not_hide_a_loss():
    with pytest.raises(HemicycleError, match="lacks 50 of the 20,000 roll calls and 4,750 of"):
        refuse_loss(record(20_000), record(19_950))
