"""Histories are written a window to a string, in which the nth letter is member n's bloc.

A capital is a doubtful placement, and a space is a member who is not there.
"""

from datetime import date, timedelta

import numpy as np
import pandas as pd
import pytest

from hemicycle.analysis.term.blocs.history import trace_history
from hemicycle.analysis.settings import BlocSettings, WindowSettings

TWO = "a" * 12 + "b" * 8
THREE = "a" * 12 + "b" * 8 + "c" * 5
MOVED = "b" + TWO[1:]
PARTIES = ["Red"] * 12 + ["Blue"] * 8 + ["Green"] * 5


def inputs(story, parties=PARTIES, complexity=None, days=7, chamber=""):
    ids = [f"{chamber}w{i}" for i in range(len(story))]
    starts = [date(2020, 1, 6) + timedelta(weeks=i) for i in range(len(story))]
    seats = []
    for window_id, letters in zip(ids, story, strict=True):
        blocs = sorted(set(letters.lower()) - {" "}, key=lambda b: (-letters.lower().count(b), b))
        seats += [
            (window_id, f"m{i:02}", parties[i], blocs.index(x.lower()), 0.5 + x.islower() / 2, 1.0)
            for i, x in enumerate(letters)
            if x != " "
        ]
    columns = ["window_id", "member", "party", "bloc", "confidence", "attendance"]
    windows = pd.DataFrame({"window_id": ids, "chamber": chamber, "term": ""})
    return {
        "settings": BlocSettings(),
        "window": WindowSettings(),
        "windows": windows.assign(
            window_start=starts, window_end=[day + timedelta(days - 1) for day in starts]
        ),
        "window_blocs": pd.DataFrame(seats, columns=columns),
        "window_divides": pd.DataFrame(
            {"window_id": ids[-1:], "bloc_a": 0, "bloc_b": 1, "rank": 1, "rollcall": "r"}
        ),
        "complexity": pd.DataFrame(
            {"window_id": ids, "method": "daa", "complexity": complexity or 0.3}
        ),
        "members": pd.DataFrame([(f"m{i:02}", f"N{i:02}") for i in range(25)]).set_axis(
            ["member", "name"], axis=1
        ),
        "rollcalls": pd.DataFrame({"rollcall": ["r"], "date": starts[-1], "title": "Budget"}),
    }


def trace(story, **options):
    return trace_history(**inputs(story, **options))


def blocs_of(tables, member):
    return tables["blocs"].query("member == @member")["bloc"].tolist()


def test_an_absorbed_bloc_gets_its_identity_back():
    tables = trace([THREE] + [THREE.replace("c", "b")] * 5 + [THREE])
    assert blocs_of(tables, "m24") == [2, 1, 1, 1, 1, 1, 2]
    assert blocs_of(tables, "m12") == [1] * 7
    flows = tables["bloc_flows"].query("from_window == 'w0'")
    assert flows[["from_bloc", "to_bloc", "n_members"]].to_numpy().tolist() == [
        [0, 0, 12],
        [1, 1, 8],
        [2, 1, 5],
    ]


def test_identity_follows_members_and_not_size():
    tables = trace([TWO, " " * 7 + TWO[7:]])
    assert blocs_of(tables, "m11") == [0, 0]
    divide = tables["divides"].iloc[0]
    assert (divide["bloc_a"], divide["bloc_b"], divide["title"]) == (1, 0, "Budget")


def test_a_bloc_that_becomes_a_coalition_is_named_for_it_in_the_new_term():
    given = inputs([THREE] * 4 + [THREE.replace("c", "b")] * 4)
    given["windows"]["term"] = list("11112222")
    seats = trace_history(**given)["blocs"].query("member == 'm12'")
    assert seats["bloc"].nunique() == 1
    assert seats["bloc_name"].tolist() == ["Blue"] * 4 + ["Blue + Green"] * 4


def test_names_come_from_parties_or_else_from_members():
    story = [THREE.replace("c", "b")]
    summary = trace(story)["bloc_summary"]
    assert summary["bloc_name"].tolist() == ["Blue + Green", "Red"]
    assert summary["makeup"].tolist() == ["Blue 8, Green 5", "Red 12"]
    names = trace(story, parties=[None] * 25)["bloc_summary"]["bloc_name"]
    assert names.tolist() == ["N12, N13 and others", "N00, N01 and others"]
    assert trace([TWO], parties=["Red"] * 20)["bloc_summary"]["bloc_name"].tolist() == [
        "Red",
        "Red (2)",
    ]


def test_a_mover_is_dated_and_a_lapse_does_not_end_the_stay():
    movers = trace([TWO] * 3 + [MOVED] * 3 + [TWO] + [MOVED] * 3)["movers"]
    columns = ["name", "window_id", "from_name", "to_name", "n_windows", "party_after"]
    assert movers[columns].to_numpy().tolist() == [["N00", "w3", "Red", "Blue", 6, "Red"]]


@pytest.mark.parametrize(
    "middle",
    [[MOVED] * 2, ["B" + TWO[1:]] * 4, [" " + TWO[1:]] * 4, ["a" * 20] * 4],
    ids=["brief", "doubtful", "away", "blocs merged"],
)
def test_what_is_not_a_move(middle):
    assert trace([TWO] * 3 + middle + [TWO] * 3)["movers"].empty


def test_a_spell_of_absence_is_not_a_move():
    given = inputs([TWO] * 3 + [MOVED] * 4)
    seats = given["window_blocs"]
    seats.loc[(seats["member"] == "m00") & (seats["bloc"] == 1), "attendance"] = 0.4
    assert trace_history(**given)["movers"].empty


def test_a_change_of_party_bears_out_a_short_first_spell():
    given = inputs([TWO] + [MOVED] * 3)
    assert trace_history(**given)["movers"].empty
    seats = given["window_blocs"]
    seats.loc[(seats["member"] == "m00") & (seats["bloc"] == 1), "party"] = "Blue"
    movers = trace_history(**given)["movers"]
    assert movers[["party_before", "party_after"]].to_numpy().tolist() == [["Red", "Blue"]]


@pytest.mark.parametrize(
    ("before", "after", "verb"),
    [("b", "c", "split off"), ("c", "b", "merged into"), ("b", "a", "went over")],
)
def test_what_a_whole_party_does_is_a_change_and_names_no_movers(before, after, verb):
    tables = trace([THREE.replace("c", before)] * 4 + [THREE.replace("c", after)] * 4)
    (change,) = tables["changes"].itertuples()
    assert (change.window_id, change.kind, change.strength) == ("w4", "blocs", 0.2)
    assert verb in change.description
    assert tables["movers"].empty


def test_a_step_in_complexity_is_dated_and_noise_seldom_is():
    rng = np.random.default_rng(0)
    stepped = np.repeat([0.2, 0.4], [10, 14]) + rng.normal(0, 0.03, 24)
    (change,) = trace([TWO] * 24, complexity=stepped.tolist())["changes"].itertuples()
    assert (change.window_id, change.kind) == ("w10", "complexity")
    assert change.strength == pytest.approx(stepped[10:].mean() - stepped[:10].mean())
    noise = rng.normal(0.3, 0.08, (20, 16)).tolist()
    assert sum(len(trace([TWO] * 16, complexity=x)["changes"]) > 0 for x in noise) <= 2


def test_overlapping_windows_count_once():
    story = [TWO] * 9 + [MOVED] * 4 + [TWO] * 9
    assert len(trace(story)["movers"]) == 2
    assert trace(story, days=21)["movers"].empty
    by_count = WindowSettings(length="30 rollcalls", step="10 rollcalls")
    assert trace_history(**inputs(story) | {"window": by_count})["movers"].empty


def test_chambers_share_nothing():
    lower, upper = inputs([TWO] * 3, chamber="Lower"), inputs([MOVED] * 3, chamber="Upper")
    names = ["windows", "window_blocs", "complexity"]
    tables = trace_history(
        **lower | {name: pd.concat([lower[name], upper[name]]) for name in names}
    )
    assert tables["blocs"]["bloc"].nunique() == 4
    assert tables["movers"].empty
    assert "Upperw0" not in tables["bloc_flows"]["to_window"].tolist()
