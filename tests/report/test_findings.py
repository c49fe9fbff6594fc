"""The first screen's sentences, against what was planted and what the ballots say."""

import re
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
    yes = (cast["vote"] == "yes").groupby([cast["rollcall"], cast["party"]]).transform("mean")
    return cast.assign(line=np.where(yes > 0.5, "yes", "no"))


def test_the_questions_come_in_the_readers_order(term_of):
    assert list(told(term_of())) == ["blocs", "changes", "rebels", "coalitions", "complexity"]


def test_three_parties_a_wing_and_a_switcher_are_told_as_such(term_of, planted):
    assert headline(term_of()) == "Members voted in three blocs"
    sentences = told(term_of())
    assert (
        "three main parties were in separate blocs, and 97.7%" in sentences["blocs"]
    )  # all 44 but the switcher
    assert "One wing" in sentences["blocs"]
    assert sentences["changes"].startswith(
        f"One member changed bloc. {planted.names[planted.switcher]} went from the bloc"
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
    outcome = (yes[yes.between(0.025, 0.975) & (yes != 0.5)] > 0.5).map({True: "yes", False: "no"})
    lines = ballots.drop_duplicates(["rollcall", "party"])
    wins = (lines["line"] == lines["rollcall"].map(outcome)).groupby(lines["party"]).sum()
    sentence = told(term_of())["coalitions"]
    assert sentence.startswith(wins.idxmax())
    assert f"{wins.max()} of {len(outcome)} contested" in sentence
    assert f"Next came {wins.nlargest(2).index[1]}, with {wins.nlargest(2).iloc[1]}." in sentence
    assert sentence.endswith("a simple majority is assumed.")


def test_a_few_assumed_outcomes_are_counted(term_of, results):
    outcomes = results["outcomes"] = results["outcomes"].assign(basis="outcome given")
    few = outcomes.query("term == 'second' and contested").index[:2]
    outcomes.loc[few, "basis"] = "simple majority assumed"
    assert told(term_of())["coalitions"].endswith("is assumed in two roll calls.")


@pytest.mark.parametrize(
    ("n_parties", "phrase"),
    [(8, "without Party 7 (50%)"), (11, "the largest being Party 0, Party 1 and Party 2 (50%)")],
)
def test_a_broad_side_is_told_briefly_and_a_code_as_a_party(term_of, results, n_parties, phrase):
    parties, key = list(map(str, range(n_parties))), {"chamber": "Lower", "term": "second"}
    wins = {"party": parties, "n_wins": range(20, 20 - n_parties, -1), "n_rollcalls": 20}
    side = {"parties": [" + ".join(parties[:7])], "n_rollcalls": 10, "share": 0.5}
    results["term_party_wins"] = pd.DataFrame(key | wins)
    results["term_coalitions"] = pd.DataFrame(key | side)
    sentence = told(term_of())["coalitions"]
    assert sentence.startswith("Party 0 was on the winning side most often: in all 20")
    assert f"made up of seven parties, {phrase}" in sentence


def test_rebellions_in_two_parties_add_up(term_of, results):
    loyalty = results["loyalty"].query("term == 'second'").assign(n_rebellions=3, n_votes=10)
    twice = loyalty[:1].assign(party="Later", n_rebellions=1)
    results["loyalty"] = pd.concat([loyalty, twice], ignore_index=True)
    name, party = loyalty[["name", "party"]].iloc[0]
    assert told(term_of())["rebels"].startswith(
        f"{name} cast the most votes against their party’s line ({party}, Later): 4 of 20 ballots"
    )


@pytest.mark.parametrize("is_relisted", [False, True])
def test_a_defector_who_keeps_the_old_label_is_told_from_a_rebel(term_of, results, is_relisted):
    if is_relisted:
        results["movers"] = results["movers"].assign(
            party_after=None, party_changed=date(2022, 6, 1)
        )
    sentences = told(term_of())
    party = results["movers"]["party_before"].item()
    assert (f"still listed with {party}." in sentences["rebels"]) != is_relisted
    assert ("first listed without a party on 1 June 2022" in sentences["changes"]) == is_relisted


def test_a_wing_that_was_seldom_apart_is_no_news(term_of, results):
    results["wings"] = results["wings"].assign(n_apart=6, n_rollcalls=1401)
    assert "wing" not in told(term_of())["blocs"]


def test_a_month_is_too_short_to_say_that_nothing_changed(term_of):
    assert told(term_of("Plain"))["changes"].startswith("The period is too short")


def test_a_tie_names_no_single_rebel(term_of, results):
    results["loyalty"] = results["loyalty"].assign(n_rebellions=2)
    assert told(term_of())["rebels"].startswith(
        "44 members cast the most votes against their party’s line"
    )


def test_a_chamber_without_parties_gets_no_word_on_them(term_of):
    assert headline(term_of("Plain")) == "Members voted in two blocs"
    assert not term_of("Plain").chamber.has_parties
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


@pytest.mark.parametrize("is_in_a_bloc", [True, False])
def test_only_members_in_other_blocs_divide_a_party(term_of, results, is_in_a_bloc):
    seats = term_of().seated
    *_, second, smallest = seats["bloc"].value_counts().index
    away = seats[seats["bloc"] == smallest][:4]
    spells = results["bloc_spells"] = results["bloc_spells"].copy()
    spells.loc[spells["member"].isin(away["member"]), "bloc"] = second if is_in_a_bloc else None
    assert ("was divided" in told(term_of())["blocs"]) == is_in_a_bloc


def test_a_bloc_named_as_a_party_counts_the_members_that_it_lacks(term_of, results):
    seats, votes = term_of().seated, results["votes"].copy()
    name = seats["bloc_name"].mode()[0]
    own, others = (seats.loc[(seats["bloc_name"] == name) == side, "member"] for side in (1, 0))
    votes["party"] = np.where(votes["member"].isin([*own, *others[:2]]), name, "Other")
    results["votes"] = votes
    assert "That leaves out two of the party’s members" in told(term_of())["blocs"]


@pytest.mark.parametrize("n_guests", [0, 1, 2])
def test_a_bloc_named_as_a_party_counts_its_other_members(term_of, results, n_guests):
    seats = term_of().seated
    largest = seats[seats["bloc_name"] == seats["bloc_name"].mode()[0]]
    guests, votes = largest[:n_guests], results["votes"].copy()
    votes.loc[votes["member"].isin(largest["member"]), "party"] = largest["bloc_name"].iloc[0]
    votes.loc[votes["member"].isin(guests["member"]), "party"] = None
    results["votes"] = votes
    who = [[], list(guests["name"]), ["two members"]][n_guests]
    assert re.findall("That includes (.*) from outside the party", told(term_of())["blocs"]) == who


@pytest.mark.parametrize("verdict", ["fitted no single bloc", "voted too seldom to be placed"])
def test_one_in_no_bloc_is_a_misfit_only_with_enough_votes(term_of, results, planted, verdict):
    spells = results["bloc_spells"] = results["bloc_spells"].copy()
    spells.loc[spells["member"] == planted.switcher, "bloc"] = None
    if "seldom" in verdict:
        results["positions"] = results["positions"].query("member != @planted.switcher")
    assert told(term_of())["blocs"].endswith(f"{planted.names[planted.switcher]} {verdict}.")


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
        "after": "Twelve",
        "earliest": date(2022, 3, 2),
        "latest": date(2022, 3, 9),
        "description": "Twelve split off.",
    }
    movers = results["movers"]
    results["changes"], results["movers"] = pd.DataFrame([event]), movers[:0]
    assert (
        told(term_of())["changes"].strip()
        == "Twelve split off, between 2 March 2022 and 9 March 2022."
    )
    results["changes"] = pd.DataFrame([event, event | {"n_members": 5}])
    assert "It is the larger of two changes" in told(term_of())["changes"]
    vague = event | {"earliest": date(2022, 1, 5), "description": "Others left."}
    results["changes"] = pd.DataFrame([vague, event])
    assert re.match("Twelve split off.* It is one of two changes", told(term_of())["changes"])
    for alone in (True, False):
        results["movers"] = movers.assign(alone=alone)
        assert ("one member changed bloc alone" in told(term_of())["changes"]) == alone


def test_a_renamed_bloc_keeps_its_colour_and_is_told_by_both_names(term_of, results):
    blocs = results["term_blocs"]
    last = blocs.query("term == 'second'")[-1:]
    early = last.assign(bloc_name="Early", first_rollcall=0)
    results["term_blocs"] = pd.concat([blocs, early], ignore_index=True)
    event = {"chamber": "Lower", "window_id": term_of().windows.index[2], "kind": "blocs"}
    event |= dict.fromkeys(["date", "earliest", "latest"], date(2022, 3, 9))
    event |= {"n_members": 12, "after": "Early", "description": "Twelve split off."}
    results["changes"] = pd.DataFrame([event])
    name, colours = last["bloc_name"].item(), term_of().chamber.bloc_colours
    assert f"That bloc is later named “{name}”." in told(term_of())["changes"]
    assert colours["Early"] == colours[name]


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
    sentence = tell_positions(term_of())
    assert ("parties of the right on the right" in sentence) == anchored
    order = results["positions"].query("term == 'second'").groupby("party")["dim1"].mean()
    assert f"runs from {order.idxmin()} to {order.idxmax()}." in sentence


def test_a_hole_in_the_data_and_only_important_notes_are_caveats(chamber_of, results):
    notes = {
        "check": ["Grave", "Long", "Slight"],
        "count": 1200,
        "detail": ["Why: 7.", f"Why (`set: 1`): {'12345, ' * 20}6.", "Why."],
        "important": [True, True, False],
    }
    results["quality"] = pd.DataFrame(notes)
    hole, note, long = list_caveats(chamber_of())
    assert "March 2020 and " in hole
    assert hole.endswith("January 2022.")
    assert note == "Grave (1,200, in all chambers). Why: 7."
    assert long.endswith("Why (`set: 1`): see “Data and method”.")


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


@pytest.mark.parametrize(("chosen", "title"), [(None, "Assembly (Ohio)"), ("Assembly", "Assembly")])
def test_a_title_gains_the_state_of_all_members(chamber_of, results, chosen, title):
    settings = results.about["settings"] | {"title": chosen}
    results.about = results.about | {"title": "Assembly", "settings": settings}
    results["members"] = results["members"].assign(state="Ohio", country=results["members"].index)
    assert chamber_of().title == f"{title}: Lower"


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
