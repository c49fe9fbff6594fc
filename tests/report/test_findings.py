"""The first screen's sentences, against what was planted and what the ballots say."""

from datetime import date

import numpy as np
import pandas as pd
import pytest

from hemicycle.report.content import wording
from hemicycle.report.content.chambers import split_chambers
from hemicycle.report.content.findings import headline, list_caveats, list_findings, tell_positions
from hemicycle.report.content.terms import split_terms


def told(term):
    return {
        finding.section: f"{finding.lead} {finding.evidence}" for finding in list_findings(term)
    }


def ballots_with_lines(results, term):
    """By plain pandas. The planted parties are never tied."""
    votes = results["votes"].astype(str)
    cast = votes[votes["rollcall"].isin(term.rollcalls["rollcall"]) & (votes["vote"] != "absent")]
    lines = cast.groupby(["rollcall", "party"])["vote"].transform(lambda v: v.mode()[0])
    return cast.assign(line=lines)


def test_the_questions_come_in_the_readers_order(term_of):
    assert list(told(term_of())) == ["blocs", "changes", "rebels", "coalitions", "complexity"]


def test_three_parties_a_wing_and_a_switcher_are_told_as_such(term_of, planted):
    assert headline(term_of()) == "Members voted in three blocs"
    sentences = told(term_of())
    assert (
        "Each main party had its own bloc, and 97.7%" in sentences["blocs"]
    )  # all 44 but the switcher
    assert "One wing" in sentences["blocs"]
    assert sentences["changes"].startswith(
        f"One member changed bloc. {planted.names[planted.switcher]} went from"
    )


def test_the_leading_rebel_is_the_one_that_the_ballots_show(term_of, results, planted):
    ballots = ballots_with_lines(results, term_of())
    counts = (ballots["vote"] != ballots["line"]).groupby(ballots["member"]).agg(["sum", "size"])
    n, total = counts.loc[counts["sum"].idxmax()]
    assert told(term_of())["rebels"].startswith(planted.names[counts["sum"].idxmax()])
    assert f": {n} of {total} ballots" in told(term_of())["rebels"]


def test_the_leading_winner_is_the_one_that_the_ballots_show(term_of, results):
    ballots = ballots_with_lines(results, term_of())
    yes = (ballots["vote"] == "yes").groupby(ballots["rollcall"]).mean()
    outcome = (yes[yes.between(0.025, 0.975)] > 0.5).map({True: "yes", False: "no"})
    lines = ballots.drop_duplicates(["rollcall", "party"])
    wins = (lines["line"] == lines["rollcall"].map(outcome)).groupby(lines["party"]).sum()
    sentence = told(term_of())["coalitions"]
    assert sentence.startswith(wins.idxmax())
    assert f"{wins.max()} of {len(outcome)} contested" in sentence
    assert "simple majority is assumed" in sentence


def test_a_tie_names_no_single_rebel(term_of, results):
    results["loyalty"] = results["loyalty"].assign(n_rebellions=2)
    assert told(term_of())["rebels"].startswith(
        "44 members cast the most votes against their party’s line"
    )


def test_a_chamber_without_parties_gets_no_word_on_them(term_of):
    assert headline(term_of("Plain")) == "Members voted in two blocs"
    assert not {"rebels", "coalitions"} & told(term_of("Plain")).keys()
    assert "party" not in " ".join(told(term_of("Plain")).values())


def test_everyone_voting_alike_is_said_plainly(term_of):
    assert headline(term_of("Alike")) == "Every member voted alike"
    assert tell_positions(term_of("Alike")).startswith("No map is drawn")


def test_parties_that_share_a_bloc_are_named(term_of, results, planted):
    spells = results["bloc_spells"] = results["bloc_spells"].copy()
    allies = spells["party"].isin(planted.parties[1:])
    spells.loc[allies, "bloc"] = spells.loc[allies, "bloc"].mode()[0]
    assert "=1+1 and <b>Яблоко</b> voted as one bloc" in told(term_of())["blocs"]


def test_a_fringe_is_not_counted_among_the_main_blocs(term_of, results, planted):
    spells = results["bloc_spells"] = results["bloc_spells"].copy()
    spells.loc[spells["member"] == planted.switcher, "bloc"] = 99
    fringe = results["term_blocs"].query("term == 'second'")[:1].assign(bloc=99, bloc_name="Few")
    results["term_blocs"] = pd.concat([results["term_blocs"], fringe], ignore_index=True)
    assert headline(term_of()) == "Members voted in three main blocs"
    assert "One member formed the small bloc “Few”." in told(term_of())["blocs"]


@pytest.mark.parametrize(("n_parties", "is_told"), [(1, True), (3, False)])
def test_a_walkout_is_told_unless_all_stayed_away(term_of, results, n_parties, is_told):
    votes = results["party_votes"] = results["party_votes"].copy()
    may = results["rollcalls"].loc[
        lambda r: r["date"].astype(str).str.startswith("2022-05"), "rollcall"
    ]
    away = votes["rollcall"].isin(may) & votes["party"].isin(
        votes["party"].dropna().unique()[:n_parties]
    )
    votes.loc[away, ["yes", "no", "abstain", "absent"]] = 3, 0, 0, 7
    sentence = told(term_of())["changes"]
    assert ("In May 2022" in sentence and "cast only 30% of" in sentence) == is_told


def test_a_party_that_seldom_votes_anyway_makes_no_walkout(term_of, results):
    votes = results["party_votes"] = results["party_votes"].copy()
    dates = votes["rollcall"].map(results["rollcalls"].set_index("rollcall")["date"]).astype(str)
    seldom = votes["party"] == votes["party"].dropna().iloc[0]
    counts = ["yes", "no", "abstain", "absent"]
    votes.loc[seldom, counts] = 3, 0, 0, 7
    votes.loc[seldom & dates.str.startswith("2022-05"), counts] = 1, 0, 0, 9
    assert "cast only" not in told(term_of())["changes"]


def test_a_group_that_moved_never_stands_beside_nobody_moved(term_of, results):
    event = {"chamber": "Lower", "window_id": term_of().windows.index[2], "kind": "blocs"}
    event |= {
        "date": date(2022, 3, 9),
        "n_members": 12,
        "earliest": date(2022, 3, 2),
        "latest": date(2022, 3, 9),
        "description": "Twelve split off.",
    }
    results["changes"], results["movers"] = pd.DataFrame([event]), results["movers"][:0]
    assert (
        told(term_of())["changes"].strip()
        == "Between 2 March 2022 and 9 March 2022, twelve split off."
    )


@pytest.mark.parametrize(
    ("change_p", "lead", "names_a_peak"),
    [
        (np.nan, "There are too few months to tell", False),
        (0.05, "No change in coherence was detected", False),
        (0.01, "Coherence varied", True),
    ],
)
def test_a_peak_is_named_only_if_the_test_finds_change(
    term_of, results, change_p, lead, names_a_peak
):
    peak, trough = term_of().windows.index[:2]
    results["complexity_changes"] = results["complexity_changes"][:0]
    results["terms"] = results["terms"].assign(
        change_p=change_p, real_share=0.4, peak_window=peak, trough_window=trough
    )
    sentence = told(term_of())["complexity"]
    assert sentence.startswith(lead)
    assert ("highest in January 2022 and lowest in February 2022" in sentence) == names_a_peak


def test_a_rise_in_complexity_is_less_coherence_and_keeps_its_doubt(term_of, results):
    ids = dict(
        zip(
            ["earliest_window", "window_id", "latest_window"], term_of().windows.index, strict=False
        )
    )
    step = {"chamber": "Lower", "term": "second", "before": 0.2, "after": 0.5}
    results["complexity_changes"] = pd.DataFrame([step | ids])
    sentence = told(term_of())["complexity"]
    assert sentence.startswith(
        "Voting grew less coherent at some time between January 2022 and March 2022."
    )
    assert "It rose from 0.20 to 0.50." in sentence
    earlier = results["complexity"].query("chamber == 'Lower'")["window_id"].iloc[0]
    results["complexity_changes"]["earliest_window"] = earlier
    assert "grew" not in told(term_of())["complexity"]
    assert "Across terms, it rose from 0.20 to 0.50" in told(term_of())["complexity"]


@pytest.mark.parametrize(
    ("low", "size", "differs"), [(0.5, 44, True), (0.3, 44, False), (0.5, 9, False)]
)
def test_terms_differ_only_beyond_their_intervals_and_at_one_size(
    term_of, results, low, size, differs
):
    columns = ["standardised_low", "standardised", "standardised_high", "subsample_members"]
    terms = results["terms"] = results["terms"].copy()
    terms.loc[terms["term"] == "first", columns] = 0.2, 0.3, 0.4, 44
    terms.loc[terms["term"] == "second", columns] = low, 0.6, 0.7, size
    assert ("up from 0.30 in term first" in told(term_of())["complexity"]) == differs


@pytest.mark.parametrize("anchored", [True, False])
def test_an_axis_is_left_and_right_only_if_anchored(term_of, results, anchored):
    results["position_fit"] = results["position_fit"].assign(left_right=anchored)
    assert ("runs from left to right" in tell_positions(term_of())) == anchored


def test_a_hole_in_the_data_and_only_important_notes_are_caveats(chamber_of, results):
    notes = {
        "check": ["Grave", "Slight"],
        "count": 1200,
        "detail": "Why.",
        "important": [True, False],
    }
    results["quality"] = pd.DataFrame(notes)
    hole, note = list_caveats(chamber_of())
    assert "March 2020 and " in hole
    assert hole.endswith("January 2022.")
    assert note == "Grave (1,200). Why."


def test_undated_data_is_told_by_roll_call(undated):
    (term,) = split_terms(*split_chambers([undated]))
    assert term.period == ""
    assert "members at roll call 240" in told(term)["blocs"]
    assert " at roll call " in told(term)["changes"]


def test_a_day_that_the_source_does_not_know_is_not_named(term_of, results):
    results["rollcalls"] = results["rollcalls"].assign(date_precision="month")
    assert term_of().period == "January 2022 to August 2022"


def test_no_two_chambers_share_a_title(results):
    assert len({chamber.title for chamber in split_chambers([results, results])}) == 6


@pytest.mark.parametrize(
    ("start", "end", "label"),
    [
        ("2004-02-01", "2004-02-29", "February 2004"),
        ("2004-02-01", "2004-02-28", "1–28 Feb 2004"),
        ("2005-01-01", "2005-03-31", "Jan–Mar 2005"),
        ("2005-01-01", "2005-12-31", "2005"),
        ("2005-12-06", "2006-01-09", "6 Dec 2005–9 Jan 2006"),
        ("2005-01-06", "2005-01-06", "6 January 2005"),
    ],
)
def test_periods_are_named_as_shortly_as_is_exact(start, end, label):
    assert wording.period(date.fromisoformat(start), date.fromisoformat(end)) == label
