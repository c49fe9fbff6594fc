"""What readers hand over beyond the ballots, as it reaches the records."""

import numpy as np
import pandas as pd
import pytest

from hemicycle.errors import HemicycleError
from hemicycle.sources.checks.assemble import assemble
from hemicycle.sources.checks.raw import ROLLCALL_ROLES, VOTER_ROLES, Part, RawRecords
from hemicycle.sources.checks.settings import CheckSettings
from hemicycle.sources.quality import Quality


def handed_over(rollcalls, voters, ballots, **fields):
    """Everyone votes yes. A ballot is the positions of its roll call and voter."""
    tables = [
        pd.DataFrame(dict.fromkeys([*roles, "excluded"], "") | columns, dtype="str")
        for roles, columns in ((ROLLCALL_ROLES, rollcalls), (VOTER_ROLES, voters))
    ]
    rollcall, voter = np.array(ballots).T
    part = Part("file", range(len(ballots)), rollcall, voter, np.zeros_like(voter))
    return RawRecords([part], *tables, ["yes"], **fields)


def test_attributes_take_the_value_of_most_ballots():
    raw = handed_over(
        {"rollcall": ["3", "2", "1"], "date": "2020-01-01", "is_main": ["True", "", "FALSE"]},
        {"member": ["1", "1", "2"], "state": ["West", "East", ""], "other": "x"},
        [(0, 0), (1, 1), (2, 1), (0, 2)],
        attributes={"is_main", "state"},
    )
    records = assemble(raw, CheckSettings(), Quality())
    assert (records.member_attributes, records.rollcall_attributes) == (["state"], ["is_main"])
    assert list(records.members["state"].fillna("null")) == ["East", "null"]
    assert list(records.rollcalls["is_main"].fillna("null")) == ["false", "null", "true"]


def undated():
    ballots = [(0, 0), (1, 0), (2, 0), (3, 0), (0, 1), (2, 1)]
    return handed_over({"rollcall": list("zbya")}, {"member": ["1", "2"]}, ballots, undated=True)


def test_undated_roll_calls_keep_their_order(tmp_path):
    records = assemble(undated(), CheckSettings(), Quality())
    assert not records.dated
    assert list(records.rollcalls["rollcall"]) == list("zbya")
    assert list(records.rollcalls["absent"]) == [0, 1, 0, 0]
    assert list(records.quality.query("important")["check"]) == ["Roll calls without dates"]
    records.write(tmp_path)
    assert pd.read_parquet(tmp_path / "votes.parquet")["date"].isna().all()


def test_undated_roll_calls_cannot_be_chosen_by_date():
    with pytest.raises(HemicycleError, match="`start` needs dates"):
        assemble(undated(), CheckSettings(start="2020-01-01"), Quality())
