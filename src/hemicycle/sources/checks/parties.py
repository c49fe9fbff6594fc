"""Which labels are parties, and which party a ballot has where its row names none."""

import numpy as np
import pandas as pd

from hemicycle.sources.checks.attributes import commonest
from hemicycle.sources.checks.citing import cite
from hemicycle.sources.checks.ordering import Ballots
from hemicycle.sources.checks.settings import CheckSettings
from hemicycle.sources.quality import Quality
from hemicycle.sources.text import clean, fold, unify_spelling

NO_PARTY_LABELS = (
    "non-attached", "non-inscrit", "NI", "independent", "ind", "indep", "unaffiliated",
    "nonpartisan", "no party", "none", "unknown", "N/A", "NaN", "null", "fraktionslos", "S.PART.",
)  # fmt: skip
_SMALLEST_PARTY = 3


def rename_parties(voters: pd.DataFrame, spec: CheckSettings, quality: Quality) -> None:
    """Apply the setting `parties`, and give each party one spelling."""
    renamed = {clean(old).casefold(): new for old, new in spec.parties.items()}
    as_read = voters["party"]
    voters["party"] = unify_spelling(as_read.map(lambda p: renamed.get(p.casefold(), p)))
    changes = {f"“{a}” as “{b}”" for a, b in zip(as_read, voters["party"], strict=True) if a != b}
    quality.note("Party labels respelt", len(changes), "Read", changes)


def without_party(
    voters: pd.DataFrame, counts: np.ndarray, spec: CheckSettings, quality: Quality
) -> pd.Series:
    """Which voters' labels are not parties. Each voter has `counts` ballots."""
    labels = NO_PARTY_LABELS if spec.no_party is None else spec.no_party
    unattached = voters["party"].map(fold).isin({"", *map(fold, labels)})
    is_na = voters["party"] == "NA"
    if spec.no_party is not None or not is_na.any():
        return unattached
    # R writes NA for a missing value, and it is Latvia's National Alliance: its size decides.
    seats = commonest(voters[["party"]], voters["member"], counts)["party"].value_counts()
    others = seats[seats.index.isin(voters["party"][~unattached])]
    if others.empty or seats.get("NA", 0) < np.clip(others.min(), 2, _SMALLEST_PARTY):
        return unattached
    detail = "“NA” is taken for their party's name. If it means that they have none, set `no_party`"
    quality.note("Members of the party NA", seats["NA"], detail, important=True)
    return unattached & ~is_na


def fill_parties(
    ballots: Ballots,
    rollcalls: pd.DataFrame,
    party: pd.Series,
    member: np.ndarray,
    quality: Quality,
) -> None:
    """Where nobody has a party for no more than a day, each keeps that of their ballot before.

    `party` and `member` are those of each voter.
    """
    has_party = (party != "").to_numpy()
    if has_party.all() or not has_party.any():
        return
    slices = ballots.slices()
    blank = ~np.logical_or.reduceat(has_party[ballots.voter], [own.start for own in slices])
    for _, held in rollcalls.assign(blank=blank).groupby("chamber_term"):
        if held["blank"].all() or not held["blank"].any():
            continue
        stretches = held[held["blank"]].groupby((~held["blank"]).cumsum())["day"]
        brief = stretches.transform("nunique") == 1
        gaps = brief.index[brief]
        latest = np.full(len(member), -1)
        for at in held.index[~held["blank"]][::-1]:  # Before their first ballot, its party holds.
            latest[member[ballots.voter[slices[at]]]] = ballots.voter[slices[at]]
        for at in held.index:
            voters = ballots.voter[slices[at]]
            if at in gaps:
                known = latest[member[voters]]
                voters[known >= 0] = known[known >= 0]
            elif not blank[at]:
                latest[member[voters]] = voters
        detail = "Roll calls in which nobody has a party, so that members keep the one they had"
        quality.note("Gaps filled", len(gaps), detail, held["rollcall"][gaps])
        detail = "On several days running nobody has a party, unlike in the rest of the term"
        lasting = held.loc[brief.index[~brief]]
        quality.note(
            "Roll calls without parties", len(lasting), detail, cite(lasting), important=True
        )


def note_unattached(voters: pd.DataFrame, counts: np.ndarray, quality: Quality) -> None:
    """Count the ballots that have no party, unless the source gives none at all."""
    unattached = (voters["party"] == "") & (counts > 0)
    if (voters["party"] != "").any():
        quality.note(
            "Ballots without a party",
            counts[unattached].sum(),
            "Kept, but counted towards no party, as the party is given as",
            [f"“{label}”" if label else "blank" for label in voters["label"][unattached]],
        )
