from dataclasses import replace

import pandas as pd
import pytest

from hemicycle import HemicycleError
from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.term.rebels import find_rebels

BOYCOTTS = Analysis(absence_is_position=True)


def rows(table, *columns):
    return sorted(table[list(columns)].fillna("").itertuples(index=False, name=None))


def test_every_table_equals_plain_pandas(real):
    term, votes = real
    tables = find_rebels(term, Analysis())
    pair = votes["vote"] + "/" + votes["party_line"]
    votes = votes.assign(
        n_votes=pair.notna() & (votes["vote"] != "absent"),
        n_rebellions=pair.isin(["yes/no", "no/yes"]),
        n_abstentions=pair.isin(["abstain/yes", "abstain/no"]),
        n_sides_taken=pair.isin(["yes/abstain", "no/abstain"]),
        n_absences=pair.notna() & (votes["vote"] == "absent"),
    )
    counts = list(votes.filter(regex="^n_"))
    ballot = "date", "rollcall", "member", "party", "vote", "party_line"
    assert rows(tables["rebellions"], *ballot) == rows(votes.query("n_rebellions"), *ballot) != []
    deviations = votes.query("n_abstentions or n_sides_taken")
    assert rows(tables["deviations"], *ballot) == rows(deviations, *ballot)
    for name, keys, columns in [
        ("loyalty", ["member", "party"], counts),
        ("party_loyalty", ["party"], counts),
        ("outcomes", ["rollcall"], ["n_rebellions", "n_abstentions"]),
    ]:
        totals = votes.groupby(keys, as_index=False)[columns].sum()
        assert rows(tables[name], *totals) == rows(totals, *totals)
    tallies = votes.join(pd.get_dummies(votes["vote"]))
    keys = ["rollcall", "party", "party_line"]
    columns = ["yes", "no", "abstain", "absent", "n_rebellions"]
    totals = tallies.groupby(keys, as_index=False, dropna=False)[columns].sum()
    assert rows(tables["party_votes"], *totals) == rows(totals, *totals)


def test_turned_results_equal_a_recount(real):
    term, votes = real
    term = replace(term, rollcalls=term.rollcalls[["date", "rollcall", "title"]])
    sign = {"yes": 1, "no": -1}
    cast, line = votes["vote"].map(sign), votes["party_line"].map(sign)
    margin = cast.groupby(votes["rollcall"]).sum()
    if_loyal = cast.mask(cast == -line, line).groupby(votes["rollcall"]).sum()
    turned = margin.index[margin * if_loyal < 0]
    tables = find_rebels(term, Analysis())
    assert set(tables["outcomes"].query("turned")["rollcall"]) == set(turned) != set()
    won = (cast == 1) == (votes["rollcall"].map(margin) > 0)
    turners = votes[(cast == -line) & won & votes["rollcall"].isin(turned)]
    ballot = "rollcall", "member"
    assert rows(tables["rebellions"].query("turned"), *ballot) == rows(turners, *ballot)
    assert tables["loyalty"]["n_turned"].sum() == len(turners)


def test_delegations_equal_plain_pandas(real, plain_lines):
    term, votes = real
    members = term.members.assign(initial=term.members["name"].str[0].replace("M", None))
    settings = Analysis(group_by=["party", "initial"])
    found = find_rebels(replace(term, members=members), settings)["delegations"]
    votes = votes.merge(members[["member", "initial"]])
    votes = votes.join(
        plain_lines(votes, "party", "initial").rename("own"), on=["rollcall", "party", "initial"]
    )
    lines = votes.drop_duplicates(["rollcall", "party", "initial"]).dropna(
        subset=["own", "party_line"]
    )
    broke = (lines["own"] != lines["party_line"]).groupby([lines["party"], lines["initial"]])
    expected = (
        broke.agg(["size", "sum"])
        .join(votes.groupby(["party", "initial"])["member"].nunique())
        .reset_index()
    )
    columns = "party", "delegation", "n_rollcalls", "n_breaks", "n_members"
    assert rows(found, *columns) == rows(expected, *expected) != []


def test_labours_rebellions_are_those_of_the_record(read_term):
    _, term = read_term("publicwhip")
    labour = find_rebels(term, Analysis())["rebellions"].query("party.str.startswith('Lab')")
    syria, trident, article_50 = "32455", "32625", ["32753", "32774"]
    counts = labour["rollcall"].value_counts()
    assert counts[[syria, trident, *article_50]].tolist() == [66, 47, 47, 52]


def test_a_tie_a_party_of_two_and_independents_have_no_line(make_term):
    term = make_term({"A": "yynn yyn- yn-- y---", "B": "yn yy yy yy", "_": "yyn yyn yyn yyn"})
    tables = find_rebels(term, Analysis())
    assert rows(tables["rebellions"], "rollcall", "member") == [("1", "2")]
    assert rows(tables["party_votes"].dropna(), "rollcall", "party") == [("1", "A"), ("3", "A")]
    assert tables["loyalty"]["n_votes"].tolist() == [2, 1, 1, 0, 0, 0]


def test_a_switcher_is_held_to_the_party_of_the_day(make_term):
    term = make_term({"A": "yyyn yyyn", "B": "nnn nnn"})
    term.party_codes[3, 1] = 1
    loyalty = find_rebels(term, Analysis())["loyalty"].query("member == '3'")
    assert rows(loyalty, "party", "n_votes", "n_rebellions") == [("A", 1, 1), ("B", 1, 0)]


@pytest.mark.parametrize(
    ("given", "outcome", "basis", "turned"),
    [
        ({}, "passed", "simple majority assumed", False),
        ({"majority": "2/3"}, "failed", "majority given", True),
        ({"majority": "3/5"}, "passed", "majority given", False),
        ({"majority": "3/5 of members"}, "failed", "majority given", True),
        ({"majority": "at least 7"}, "failed", "majority given", True),
        ({"majority": "at least 6"}, "passed", "majority given", False),
        ({"outcome": "failed", "majority": "2/3"}, "failed", "outcome given", True),
        ({"outcome": "failed"}, "failed", "outcome given", pd.NA),
    ],
)
def test_the_sources_outcome_and_majority_are_used(make_term, given, outcome, basis, turned):
    term = make_term({"A": "yyyyyyn", "B": "nnn-"}, **given)
    row = find_rebels(term, Analysis())["outcomes"].iloc[0]
    assert (row["outcome"], row["basis"], str(row["turned"])) == (outcome, basis, str(turned))


def test_abstentions_count_against_a_majority_of_those_present(make_term):
    term = make_term({"A": "yyyn yyyy", "B": "naa- naa-"}, majority="1/2 of those present")
    outcomes = find_rebels(term, Analysis())["outcomes"]
    assert rows(outcomes, "outcome", "turned") == [("failed", True), ("passed", False)]


def test_no_claim_is_made_where_loyalty_would_have_meant_a_tie(make_term):
    term = make_term({"A": "yyyn", "B": "nnnn"})
    assert find_rebels(term, Analysis())["outcomes"]["turned"].isna().all()


def test_a_tie_without_an_outcome_has_no_winners_and_was_turned_by_nobody(make_term):
    tables = find_rebels(make_term({"A": "yyyyn", "B": "nnn"}), Analysis())
    assert tables["outcomes"]["outcome"].tolist() == ["tied"]
    assert tables["outcomes"][["winners", "losers", "turned"]].isna().all(axis=None)
    assert tables["rebellions"]["turned"].tolist() == [False]


def test_a_tie_passed_by_a_casting_vote_can_be_turned(make_term):
    term = make_term({"A": "yyy", "B": "nnnny"}, outcome="passed")
    assert find_rebels(term, Analysis())["rebellions"]["turned"].tolist() == [True]


@pytest.mark.parametrize("majority", ["two thirds", "3/2", "0/1", "1/0"])
def test_an_unknown_majority_is_refused(make_term, majority):
    with pytest.raises(HemicycleError, match=majority):
        find_rebels(make_term({"A": "yyn"}, majority=majority), Analysis())


def test_where_absence_is_a_position_a_party_can_oppose_by_not_voting(make_term):
    term = make_term({"A": "----yn yyyy-n", "B": "yyy yyy"})
    tables = find_rebels(term, BOYCOTTS)
    assert rows(tables["rebellions"], "member", "vote", "party_line") == [
        ("4", "yes", "absent"),
        ("5", "no", "yes"),
    ]
    assert tables["loyalty"]["n_absences"].tolist() == [0, 0, 0, 0, 1, 0, 0, 0, 0]
    assert rows(tables["outcomes"], "rollcall", "outcome", "winners") == [
        ("0", "failed", "A"),
        ("1", "passed", "A + B"),
    ]
    assert find_rebels(term, Analysis())["outcomes"]["outcome"].tolist() == ["passed"] * 2


def test_a_chamber_without_parties_has_outcomes_and_no_rebels(make_term):
    tables = find_rebels(make_term({"_": "yyn ynn"}), Analysis())
    assert tables["outcomes"]["outcome"].tolist() == ["passed", "failed"]
    assert tables["rebellions"].empty
    assert tables["loyalty"].empty
