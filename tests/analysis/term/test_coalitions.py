from dataclasses import replace

import pandas as pd
import pytest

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


def test_a_minority_that_blocks_a_supermajority_wins(make_term):
    term = make_term({"A": "yyyyy", "B": "nnn"}, majority="2/3")
    assert count_coalitions(term, Analysis())["coalitions"]["parties"].tolist() == ["B"]


@pytest.mark.parametrize("words", [{"_": "yyn ynn"}, {"A": "yyy yyy", "B": "yyy yyy"}])
def test_no_parties_or_no_contest_gives_empty_tables(make_term, words):
    assert all(table.empty for table in count_coalitions(make_term(words), Analysis()).values())
