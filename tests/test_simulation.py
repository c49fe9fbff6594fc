from datetime import date

import pandas as pd
import pytest
from click.testing import CliRunner

from hemicycle import HemicycleError, load_source
from hemicycle.commands.simulate import simulate as command
from hemicycle.simulation import Scenario, simulate


def test_members_follow_the_lines_that_the_truth_gives():
    plan = {"discipline": 1, "absence": 0, "switchers": 3, "split": date(2021, 1, 10)}
    votes, truth = simulate(Scenario(**plan))
    table = votes.pivot(index=["date", "rollcall"], columns="member", values="vote").astype(str)
    days = table.index.get_level_values("date")
    leaders = truth.query("role == 'loyal'").groupby("party")["member"].first()
    for row in truth.itertuples():
        agrees = table[row.member] == table[leaders[row.party]]
        assert agrees[~(days >= row.since)].all()
        if row.role == "switcher":
            assert (table[row.member] == table[leaders[row.follows]])[days >= row.since].all()
        if row.role == "breakaway":
            assert agrees[days >= row.since].mean() == pytest.approx(2 / 3, abs=0.06)
    assert truth["role"].value_counts().to_dict() == {"loyal": 79, "breakaway": 18, "switcher": 3}


def test_mergers_wings_and_wavering_begin_when_asked():
    day = date(2021, 1, 10)
    plan = {"merger": day, "wing": 5, "wavering": 0.1, "wavering_from": day}
    votes, truth = simulate(Scenario(discipline=1, absence=0, **plan))
    table = votes.pivot(index=["date", "rollcall"], columns="member", values="vote").astype(str)
    later = table.index.get_level_values("date") >= pd.Timestamp(day)
    leaders = truth.query("role == 'loyal'").groupby("party")["member"].first()
    strayed = []
    for row in truth.query("role != 'loyal'").itertuples():
        agrees = table[row.member] == table[leaders.get(row.party, leaders["Party 2"])]
        if row.role == "merging":
            assert agrees[later].all()
            assert agrees[~later].mean() < 0.8
        elif row.role == "wing":
            assert agrees.mean() == pytest.approx(0.9, abs=0.03)
        else:
            assert agrees[~later].all()
            strayed.append(1 - agrees[later].mean())
    assert sum(strayed) / len(strayed) > 0.03


def test_discipline_and_absence_are_as_asked():
    votes, _ = simulate(Scenario(parties=(200,), months=2, discipline=0.9, absence=0.2))
    counts = pd.crosstab(votes["rollcall"], votes["vote"])
    cast = counts[["yes", "no"]]
    assert counts["absent"].sum() / len(votes) == pytest.approx(0.2, abs=0.01)
    assert cast.max(axis=1).sum() / cast.to_numpy().sum() == pytest.approx(0.9, abs=0.01)


def invoke(*arguments):
    return CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False)


def test_the_command_writes_a_readable_table_and_keeps_existing_files(tmp_path):
    options = [tmp_path / "new", "--parties", "6,4", "--months", 2]
    invoke(*options)
    written = (tmp_path / "new/votes.csv").read_bytes()
    assert len(load_source(tmp_path / "new/votes.csv").votes) == 10 * 2 * 60
    with pytest.raises(HemicycleError, match="--force"):
        invoke(*options, "--seed", 1)
    assert (tmp_path / "new/votes.csv").read_bytes() == written
    invoke(*options, "--seed", 1, "--force")
    assert (tmp_path / "new/votes.csv").read_bytes() != written
    invoke(*options, "--force")
    assert (tmp_path / "new/votes.csv").read_bytes() == written


@pytest.mark.parametrize("day", ["0", "20210101"])
def test_a_number_is_not_a_day(tmp_path, day):
    assert f"'--start': '{day}' does not match" in invoke(tmp_path, "--start", day).output


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--parties 5,x", "--parties"),
        ("--discipline 98", "--discipline"),
        ("--split 1999-01-01", "must fall after"),
        ("--parties 10 --switchers 1", "second party"),
        ("--wavering-from 2021-01-01", "needs a share"),
        ("--switchers 101", "too few"),
        ("--rollcalls 1000000", "the limit"),
    ],
)
def test_an_impossible_plan_is_refused(tmp_path, options, message):
    with pytest.raises(HemicycleError, match=message):
        invoke(tmp_path, *options.split())
    assert not list(tmp_path.iterdir())
