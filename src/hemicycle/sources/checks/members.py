"""From the ways in which voters are described to people and parties."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from hemicycle.errors import HemicycleError
from hemicycle.sources.checks.raw import Raw
from hemicycle.sources.checks.settings import CheckSettings
from hemicycle.sources.quality import Quality
from hemicycle.sources.text import clean, fold, unify_spelling, words

NO_PARTY = (
    "non-attached", "non-inscrit", "NI", "independent", "ind", "unaffiliated", "nonpartisan",
    "no party", "none", "unknown", "NA", "NaN", "null", "fraktionslos", "S.PART.",
)  # fmt: skip


class Voters(NamedTuple):
    """The distinct combinations of person, name and party, ordered by person."""

    table: pd.DataFrame
    number: np.ndarray
    """For each of the reader's voters, its row in `table`."""

    @property
    def person(self) -> np.ndarray:
        """For each row, a number that stands for its member."""
        return pd.factorize(self.table["member"])[0]


def identify(raw: Raw, spec: CheckSettings, quality: Quality) -> None:
    """Settle each voter's `member` and party. The id as it was read becomes `record`."""
    voters = raw.voters
    if "record" not in voters:
        voters["record"] = voters["member"]
    same = {clean(old): clean(new) for old, new in spec.same_member.items()}
    ids = pd.Series(_ids(voters), index=voters.index, dtype="str")
    # Letter case can tell two ids apart, but not two names that stand in for ids.
    names = ids[ids == voters["name"]]
    spelling = dict(zip(names, unify_spelling(names), strict=True))
    people = (same.get(member, member) for member in ids)
    voters["member"] = pd.array([spelling.get(member, member) for member in people], dtype="str")
    renamed = {clean(old).casefold(): new for old, new in spec.parties.items()}
    as_read = voters["party"]
    voters["party"] = unify_spelling(as_read.map(lambda p: renamed.get(p.casefold(), p)))
    changes = {f"“{a}” as “{b}”" for a, b in zip(as_read, voters["party"], strict=True) if a != b}
    quality.note("Party labels respelt", len(changes), "Read", changes)


def _ids(voters: pd.DataFrame) -> list[str]:
    """A blank id is the only one that the name has elsewhere, or else the name itself."""
    pairs = voters.loc[(voters["member"] != "") & (voters["name"] != ""), ["name", "member"]]
    known = dict(pairs.drop_duplicates().drop_duplicates("name", keep=False).to_numpy())
    return [
        member or known.get(name, name) for member, name in voters[["member", "name"]].to_numpy()
    ]


def list_voters(raw: Raw, spec: CheckSettings, counts: np.ndarray, quality: Quality) -> Voters:
    """Check and order the voters, of whom each has `counts` ballots that are kept."""
    voters = raw.voters[counts > 0].copy()
    if len(blank := voters.index[voters["member"] == ""]):
        raise HemicycleError(f"{raw.locate(voter=blank)}: the ballot has no member. Fill it in.")
    nameless = voters["name"][voters["record"] == ""].unique()
    quality.note("Members without an id", len(nameless), "Known by their names", nameless)
    if not raw.trusted_ids:
        _check_one_person(raw, voters)
    no_party = {fold(label) for label in (NO_PARTY if spec.no_party is None else spec.no_party)}
    unattached = voters["party"].map(fold).isin(no_party | {""})
    if not unattached.all():
        quality.note(
            "Ballots without a party",
            counts[voters.index[unattached]].sum(),
            "Kept, but counted towards no party, as the party is given as",
            [f"“{label}”" if label else "blank" for label in voters["party"][unattached].unique()],
        )
    voters["party"] = voters["party"].mask(unattached, "")
    voters["ballots"] = counts[voters.index]
    groups = voters.groupby(["member", "record", "name", "party"])
    number = np.full(len(raw.voters), -1)
    number[voters.index] = groups.ngroup()
    return Voters(groups["ballots"].sum().reset_index(), number)


def list_members(voters: pd.DataFrame, quality: Quality) -> pd.DataFrame:
    """Each member under the name that most of their ballots bear."""
    names = voters.groupby(["member", "name"], as_index=False)["ballots"].sum()
    names["ballots"] *= names["name"] != ""
    members = names.sort_values(["member", "ballots", "name"]).drop_duplicates(
        "member", keep="last"
    )
    members["name"] = members["name"].where(members["name"] != "", members["member"])
    shown = members.set_index("member")["name"]
    for column, check, detail in (
        ("record", "Members with several ids", "Each is treated as one person"),
        ("name", "Members with several names", "The most used spelling is shown"),
        ("party", "Members with several parties", "Each ballot keeps the party of its day"),
    ):
        kinds = voters[voters[column] != ""].groupby("member")[column].nunique()
        quality.note(check, (kinds > 1).sum(), detail, shown[kinds.index[kinds > 1]])
    return members[["member", "name"]].reset_index(drop=True)


def _check_one_person(raw: Raw, voters: pd.DataFrame) -> None:
    """A name may be respelt, or a surname changed, but not the whole of it."""
    named = voters[(voters["name"] != "") & (voters["record"] != "")]
    named = named.drop_duplicates(["record", "name"])
    for record, rows in named[named.duplicated("record", keep=False)].groupby("record"):
        parts = [{w for w in words(name) if len(w) > 1} | {fold(name)} for name in rows["name"]]
        if not set.intersection(*parts):
            names = rows["name"].head(5).items()
            places = "; ".join(f"{name!r} in {raw.locate(voter=at)}" for at, name in names)
            raise HemicycleError(
                f"Several people have the id {record!r}: {places}. Give each their own id, or "
                "join columns as in `columns: {member: [TERM, ID]}`. If they are one person, "
                "spell the name in one way or set `columns: {name: []}`."
            )
