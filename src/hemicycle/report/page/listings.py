"""The tables that the page shows of a term and of a chamber."""

import pandas as pd

from hemicycle.report.content import summaries
from hemicycle.report.content.chambers import ChamberResults
from hemicycle.report.content.terms import TermResults
from hemicycle.report.page.tables import (
    MEMBER,
    PARTY,
    ROLLCALL,
    Table,
    estimate,
    moment_column,
    tabulate,
)


def with_rollcalls(term: TermResults, table: pd.DataFrame) -> pd.DataFrame:
    """Add each roll call's `moment`, and its `link`: the id and the title."""
    rows = pd.Index(term.rollcalls["rollcall"]).get_indexer(table["rollcall"])
    titles = term.rollcalls["title"].iloc[rows]
    links = pd.Series(list(zip(table["rollcall"], titles, strict=True)), table.index, object)
    return table.assign(moment=term.chamber.moments(titles.index), link=links)


def tabulate_term(term: TermResults) -> dict[str, Table]:
    when = moment_column(term.chamber)
    outcomes, movers = term["outcomes"], term["movers"]
    dates = movers[["earliest", "latest", "party_changed"]].items()
    movers = movers.assign(**{name: term.chamber.dates.write(column) for name, column in dates})
    rebellions = {
        "n_rebellions": ("Rebellions", "count"),
        "n_votes": ("Ballots", "count"),
        "rebellion_rate": ("Rate", "percent"),
        "n_abstentions": ("Abstained against the line", "count"),
    }
    return {
        "movers": tabulate(
            "Members who changed bloc",
            movers.assign(moment=term.chamber.moments(term.in_chamber(movers["position"]))),
            member=MEMBER,
            moment=when,
            earliest=("Earliest", "date"),
            latest=("Latest", "date"),
            from_name=("From", "bloc"),
            to_name=("To", "bloc"),
            share_before=("With the new bloc before", "percent"),
            share_after=("And after", "percent"),
            party_changed=("New party label from", "date"),
        ),
        "rebels": tabulate(
            "Rebellions by member",
            summaries.rank_rebels(term["loyalty"]),
            member=MEMBER,
            party=PARTY,
            **rebellions,
        ),
        "party_loyalty": tabulate(
            "Rebellions by party",
            term["party_loyalty"].query("n_votes > 0").sort_values("n_votes", ascending=False),
            party=PARTY,
            **rebellions,
        ),
        "delegations": tabulate(
            "Delegations against their party’s line",
            term["delegations"].sort_values("break_rate", ascending=False, kind="stable"),
            party=PARTY,
            delegation=("Delegation", "text"),
            n_members=("Members", "count"),
            n_breaks=("Broke in", "count"),
            n_rollcalls=("Out of", "count"),
            break_rate=("Rate", "percent"),
        ),
        "turned": tabulate(
            "Roll calls that rebels turned",
            with_rollcalls(term, outcomes[outcomes["turned"].fillna(False).astype(bool)]),
            moment=when,
            link=ROLLCALL,
            n_rebellions=("Rebels", "count"),
            outcome=("Outcome", "text"),
            basis=("Basis", "text"),
        ),
        "coalitions": tabulate(
            "Winning coalitions",
            term["term_coalitions"].sort_values("n_rollcalls", ascending=False, kind="stable"),
            parties=("Winning side", "text"),
            n_rollcalls=("Roll calls", "count"),
            share=("Share", "percent"),
        ),
        "wins": tabulate(
            "Wins by party",
            term["term_party_wins"].sort_values("n_wins", ascending=False, kind="stable"),
            party=PARTY,
            n_wins=("Wins", "count"),
            n_rollcalls=("Out of", "count"),
            win_share=("Share won", "percent"),
            decisive_share=("Decisive in", "percent"),
        ),
    }


def tabulate_defining(term: TermResults, rows: pd.DataFrame, name: str, others: str) -> Table:
    """From rows `with_rollcalls`. The counts are the group's, not those of a party of its name."""
    return tabulate(
        f"Roll calls that define {name}",
        rows,
        moment=moment_column(term.chamber),
        link=ROLLCALL,
        yes=("Yes", "count"),
        no=("No", "count"),
        abstain=("Abstained", "count"),
        absent=("Did not vote", "count"),
        share_others=(f"Same vote {others}", "percent"),
    )


def tabulate_chamber(chamber: ChamberResults) -> dict[str, Table]:
    correlations = chamber["correlations"].dropna(subset="standardised_spearman")
    terms = summaries.term_means(chamber).reset_index()
    for end, keep in {"term_start": "first", "term_end": "last"}.items():
        # Its roll calls' dates, as its windows may reach beyond the term.
        dates = chamber.rollcalls.drop_duplicates("term", keep=keep).set_index("term")["date"]
        terms[end] = chamber.dates.write(terms["term"].map(dates))
    tables = {
        "terms": tabulate(
            "Complexity by term",
            terms,
            term=("Term", "text"),
            term_start=("From", "date"),
            term_end=("To", "date"),
            **estimate("standardised", "Standardised"),
            change_p=("Chance of such movement by luck", "chance"),
            complexity=("Raw index", "decimal"),
            instability=("Instability", "decimal"),
        ),
        "correlations": tabulate(
            "Complexity against simpler measures",
            correlations.assign(measure=correlations["yardstick"].replace(summaries.YARDSTICKS)),
            measure=("Measure", "text"),
            standardised_spearman=("Rank correlation", "decimal"),
        ),
        "quality": tabulate(
            "What was read, and what was left out",
            chamber.results["quality"],
            check=("Check", "text"),
            count=("Count", "count"),
            detail=("Detail", "text"),
        ),
    }
    if chamber.settings.robustness.enabled:
        tables["robustness"] = tabulate(
            "Complexity under other settings",
            chamber.results["robustness_agreement"],
            variant=("Variant", "text"),
            standardised_spearman=("Rank correlation", "decimal"),
            mean_standardised=("Mean complexity", "decimal"),
        )
    if "inputs" in chamber.results:
        tables["inputs"] = tabulate(
            "Files read",
            chamber.results["inputs"],
            file=("File", "text"),
            bytes=("Bytes", "count"),
            address=("From", "text"),
            retrieved=("Retrieved", "text"),
            sha256=("SHA-256", "text"),
        )
    return tables
