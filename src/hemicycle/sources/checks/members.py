"""From the ways in which voters are described to one list of members."""

from collections import Counter
from typing import NamedTuple

import numpy as np
import pandas as pd

from hemicycle.errors import HemicycleError
from hemicycle.sources.checks.attributes import commonest
from hemicycle.sources.checks.identity import check_one_holder
from hemicycle.sources.checks.parties import without_party
from hemicycle.sources.checks.raw import RawRecords
from hemicycle.sources.checks.settings import CheckSettings
from hemicycle.sources.quality import Quality


class Voters(NamedTuple):
    """The distinct combinations of member, id as read, name and party, ordered by member."""

    table: pd.DataFrame
    """`label` is the party as given, and `party` is "" where that is no party."""
    number: np.ndarray
    """For each of the reader's voters, its row in `table`."""
    member: np.ndarray
    """For each row, a number that stands for its member."""


def list_voters(
    raw: RawRecords, spec: CheckSettings, counts: np.ndarray, quality: Quality
) -> Voters:
    """Check and order the voters, of whom each has `counts` ballots that are kept."""
    voters = raw.voters[counts > 0]
    if len(blank := voters.index[voters["member"] == ""]):
        raise HemicycleError(f"{raw.locate(voter=blank)}: the ballot has no member. Fill it in.")
    nameless = voters["name"][voters["record"] == ""].unique()
    quality.note("Members without an id", len(nameless), "Known by their names", nameless)
    if not raw.trusted_ids:
        check_one_holder(raw, voters, quality)
    unattached = without_party(voters, counts[voters.index], spec, quality)
    voters = voters.assign(label=voters["party"], party=voters["party"].mask(unattached, ""))
    groups = voters.groupby(["member", "record", "name", "party", "label"])
    number = np.full(len(raw.voters), -1)
    number[voters.index] = groups.ngroup()
    table = groups.size().index.to_frame(index=False)
    return Voters(table, number, pd.factorize(table["member"])[0])


def list_members(voters: pd.DataFrame, counts: np.ndarray, quality: Quality) -> pd.DataFrame:
    """Each member under the name that most of their ballots bear."""
    names = commonest(voters[["name"]], voters["member"], counts)
    voters = voters[counts > 0]
    members = voters[["member"]].drop_duplicates().join(names, on="member")
    members["name"] = members["name"].fillna(members["member"])
    shown = dict(members.to_numpy())
    for column, check, detail in (
        ("record", "Members with several ids", "Each is treated as one person"),
        ("name", "Members with several names", "The most used spelling is shown"),
        ("party", "Members with several parties", "Each ballot keeps the party of its day"),
    ):
        pairs = set(zip(voters["member"].tolist(), voters[column].tolist(), strict=True))
        kinds = Counter(member for member, value in pairs if value)
        several = [shown[member] for member, count in kinds.items() if count > 1]
        quality.note(check, len(several), detail, several)
    return members.reset_index(drop=True)
