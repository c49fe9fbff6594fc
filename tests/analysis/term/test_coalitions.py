from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from hemicycle import analyse
from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.term.coalitions import count_coalitions


def plain_counts(votes):
    """Agreement, winning sets and wins under a simple majority."""
    sign = votes["vote"].map({"yes": 1, "no": -1})
    totals = sign.groupby(votes["rollcall"]).agg(margin="sum", cast="count")
    minority = (totals["cast"] - totals["margin"].abs()) / 2
    totals = totals[minority / totals["cast"] >= 0.025]
    winner = totals["margin"].gt(0).map({True: "yes", False: "no"})
    votes = votes.assign(with_winners=sign.where(votes["vote"] == votes["rollcall"].map(winner)))
    lines = votes.groupby(["rollcall", "party", "party_line"], as_index=False)["with_winners"].sum()
    lines = lines.join(totals, on="rollcall", how="inner")
    lines["won"] = lines["party_line"] == lines["rollcall"].map(winner)
    if_opposed = lines["margin"] - 2 * lines["with_winners"]
    lines["decisive"] = (
        lines["won"] & (if_opposed != 0) & (if_opposed.gt(0) != lines["margin"].gt(0))
    )

    pairs = lines.merge(lines, on="rollcall", suffixes=("_a", "_b")).query("party_a < party_b")
    pairs["agreed"] = pairs["party_line_a"] == pairs["party_line_b"]
    agreement = pairs.groupby(["party_a", "party_b"])["agreed"]
    lines = lines.query("margin != 0")
    sets = lines.query("won").groupby("rollcall")["party"].agg(frozenset).value_counts()
    wins = lines.groupby("party").agg(
        n_rollcalls=("won", "size"),
        n_wins=("won", "sum"),
        win_share=("won", "mean"),
        n_decisive=("decisive", "sum"),
        decisive_share=("decisive", "mean"),
    )
    agreement = agreement.agg(n_rollcalls="size", n_agreed="sum", agreement="mean")
    return agreement.reset_index(), sets.to_dict(), wins.reset_index()


@pytest.mark.parametrize("prefix", ["term_", ""])
def test_every_table_equals_plain_pandas(real, prefix):
    term, votes = real
    term = replace(term, rollcalls=term.rollcalls[["rollcall"]])
    tables = count_coalitions(term, Analysis())
    found = [tables[prefix + name] for name in ("party_agreement", "coalitions", "party_wins")]
    if not prefix:
        window_id, window = list(term.windows.items())[-1]
        votes = votes[votes["rollcall"].isin(term.rollcalls["rollcall"].iloc[window.columns])]
        found = [table.set_index("window_id").loc[[window_id]] for table in found]
    agreement, sets, wins = (table.reset_index(drop=True) for table in found)
    expected = plain_counts(votes)
    pd.testing.assert_frame_equal(agreement, expected[0])
    named = sets["parties"].str.split(" + ", regex=False).map(frozenset)
    assert dict(zip(named, sets["n_rollcalls"], strict=True)) == expected[1]
    pd.testing.assert_frame_equal(wins, expected[2])


@pytest.mark.parametrize("name", ["senate", "bundestag"])
def test_blocs_agreement_equals_plain_pandas(read_term, plain_lines, name):
    records, _ = read_term(name)
    results = analyse(
        records, tables=["bloc_agreement", "term_bloc_agreement", "bloc_spells"], cores=1
    )
    rollcalls = results.rollcalls.assign(number=results.rollcalls.groupby("term").cumcount() + 1)
    contested = rollcalls[["yes", "no"]].min(axis=1) >= 0.025 * (rollcalls["yes"] + rollcalls["no"])
    votes = results.votes[["rollcall", "member", "vote"]].astype("str")
    votes = votes.merge(rollcalls.loc[contested, ["rollcall", "term", "number"]])
    votes = votes.merge(results.bloc_spells).query("first_rollcall <= number <= last_rollcall")
    lines = plain_lines(votes, "term", "bloc").reset_index()
    pairs = lines.merge(lines, on=["rollcall", "term"], suffixes=("_a", "_b")).query(
        "bloc_a < bloc_b"
    )
    keys = ["term", "bloc_a", "bloc_b"]
    expected = pairs.assign(agreed=pairs["vote_a"] == pairs["vote_b"]).groupby(keys)["agreed"]
    found = results.term_bloc_agreement.set_index(keys)
    assert found["n_agreed"].to_dict() == expected.sum().to_dict() != {}
    assert found["n_rollcalls"].to_dict() == expected.size().to_dict()
    names = set(results.bloc_spells["bloc_name"])
    assert {*found["name_a"], *found["name_b"]} <= names
    by_window = results.bloc_agreement.groupby(keys)["n_rollcalls"].sum()
    assert 0.8 < by_window.sum() / found["n_rollcalls"].sum() <= 1


def test_a_chamber_without_blocs_has_no_pairs_of_them():
    grid = pd.MultiIndex.from_product([range(40), range(30)], names=["rollcall", "member"])
    votes = grid.to_frame(index=False).assign(date="2020-01-01")
    votes["vote"] = np.random.default_rng(0).choice(["yes", "no"], len(votes))
    assert analyse(votes, tables=["bloc_agreement"], cores=1).bloc_agreement.empty


def test_a_small_party_is_decisive_only_when_it_is_needed(make_term):
    term = make_term(
        {"Large": "yyyyyy yyyyyy yyyyyy", "Next": "nnnnn yyyyy yyyyy", "Hinge": "yyy nnn yyy"}
    )
    tables = count_coalitions(term, Analysis())
    assert tables["term_coalitions"].to_numpy().tolist() == [
        ["Large + Hinge", 1, 0.5],
        ["Large + Next", 1, 0.5],
    ]
    decisive = tables["term_party_wins"].set_index("party")["n_decisive"]
    assert decisive.to_dict() == {"Hinge": 1, "Large": 2, "Next": 1}


def test_a_tie_without_an_outcome_counts_for_agreement_and_not_for_wins(make_term):
    tables = count_coalitions(make_term({"A": "yyy yyy", "B": "nnn nn-"}), Analysis())
    assert tables["term_party_agreement"]["n_rollcalls"].tolist() == [2]
    assert tables["term_coalitions"].to_numpy().tolist() == [["A", 1, 1.0]]
    assert tables["term_party_wins"]["win_share"].tolist() == [1, 0]


def test_a_minority_that_blocks_a_supermajority_wins(make_term):
    term = make_term({"A": "yyyyy", "B": "nnn"}, majority="2/3")
    assert count_coalitions(term, Analysis())["coalitions"]["parties"].tolist() == ["B"]


@pytest.mark.parametrize("words", [{"_": "yyn ynn"}, {"A": "yyy yyy", "B": "yyy yyy"}])
def test_no_parties_or_no_contest_gives_empty_tables(make_term, words):
    assert all(table.empty for table in count_coalitions(make_term(words), Analysis()).values())
