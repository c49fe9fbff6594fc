"""One person is one member and two are two, across files, spellings and terms."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import combinations, product

import numpy as np
import pandas as pd

from hemicycle.errors import HemicycleError
from hemicycle.sources.checks.names import (
    Name,
    bare_id,
    compare,
    extends,
    pairs_sharing,
    split_name,
    stems,
)
from hemicycle.sources.checks.raw import RawRecords
from hemicycle.sources.checks.settings import CheckSettings
from hemicycle.sources.quality import Quality
from hemicycle.sources.text import clean

_YEAR = 366


@dataclass
class _Person:
    """What the ballots under one id tell of their holder."""

    id: str
    spellings: set[str] = field(default_factory=set)
    parties: set[str] = field(default_factory=set)
    chambers: set[str] = field(default_factory=set)
    terms: set[str] = field(default_factory=set)
    rollcalls: np.ndarray = field(default_factory=lambda: np.empty(0, np.int32))
    first_day: int = 0
    last_day: int = 0

    def __post_init__(self) -> None:
        self.names = {split_name(text) for text in self.spellings}

    def never_with(self, other: "_Person") -> bool:
        """Whether no roll call lists both."""
        return self.days_from(other) > 0 or not np.isin(self.rollcalls, other.rollcalls).any()

    def days_from(self, other: "_Person") -> int:
        return max(self.first_day - other.last_day, other.first_day - self.last_day)

    def named_like(self, other: "_Person", fit: Callable[[Name, Name], bool]) -> bool:
        return any(fit(a, b) for a, b in product(self.names, other.names))


_Pair = tuple[_Person, _Person]


def identify(raw: RawRecords, spec: CheckSettings, is_ballot: np.ndarray, quality: Quality) -> None:
    """Settle each voter's `member`. The id as it was read becomes `record`.

    `is_ballot` says for each code whether it means that the member was in office.
    """
    voters = raw.voters
    if "record" not in voters:
        voters["record"] = voters["member"]
    same = {clean(old): clean(new) for old, new in spec.same_member.items()}
    as_read = _ids(voters)
    voters["member"] = pd.array([same.get(member, member) for member in as_read], dtype="str")
    unused = [f"“{old}”" for old in same.keys() - as_read]
    detail = "`same_member` joined nobody, as no member has the id"
    quality.note("Members not joined", len(unused), detail, unused, important=True)

    ids = ((member, bare_id(member)) for member in voters["member"].unique() if member)
    respelt = [pair for pair in _look_up(raw, pairs_sharing(ids), is_ballot) if _respelt(*pair)]
    _join(voters, respelt, _respelt)
    alike = _look_up(raw, pairs_sharing(_name_keys(raw)), is_ballot)
    if raw.link_by_name:
        _join(voters, [pair for pair in alike if _linked(*pair)], _Person.never_with)
        alike = _look_up(raw, pairs_sharing(_name_keys(raw)), is_ballot)
    suspects = [pair for pair in alike if _suspect(*pair)]
    # Real ids settle it for a parent and child, but not when namesakes abound.
    by_name = any(is_a_name(a.id, min(a.spellings, default="")) for a, _ in suspects)
    quality.note(
        "Members who may be one person",
        len(suspects),
        "Pairs with similar names who are never in the same roll call. They count as two, unless "
        "`same_member` joins them",
        [" and ".join(map(_label, pair)) for pair in suspects],
        important=by_name or raw.link_by_name or len(suspects) > 2,
    )


def _ids(voters: pd.DataFrame) -> list[str]:
    """A blank id is the only one that the name has elsewhere, or else the name itself."""
    pairs = list(zip(voters["member"].tolist(), voters["name"].tolist(), strict=True))
    known: dict[str, str] = {}
    for member, name in pairs:
        if member and name and known.setdefault(name, member) != member:
            known[name] = name
    return [member or known.get(name, name) for member, name in pairs]


def is_a_name(member: str, name: str) -> bool:
    """Whether a member's id is no more than their name."""
    if any(map(str.isdigit, member)):
        return member == name
    return not name or set(split_name(member)) <= set(split_name(name))


def _name_keys(raw: RawRecords) -> Iterable[tuple[str, str]]:
    """Where names stand for ids, any similar name is a lead. Beside an id, only the same one is."""
    for member, name in raw.voters[["member", "name"]].drop_duplicates().to_numpy():
        text = name or member
        if (raw.link_by_name or is_a_name(member, name)) and not any(map(str.isdigit, text)):
            yield from ((member, stem) for stem in stems(split_name(text)))
        if name and (raw.link_by_name or not raw.trusted_ids):
            yield member, bare_id(name)


def _look_up(
    raw: RawRecords, pairs: Iterable[tuple[str, str]], is_ballot: np.ndarray
) -> list[_Pair]:
    """The people behind pairs of ids, if both have ballots."""
    wanted = sorted(set(pairs))
    if not wanted:
        return []
    members = pd.Index(sorted({member for pair in wanted for member in pair}))
    position = members.get_indexer(raw.voters["member"])
    table = raw.rollcalls
    number = table.groupby(["chamber", "term", "day", "rollcall"]).ngroup().to_numpy(np.int32)
    live = (table["excluded"] == "").to_numpy()
    listed = defaultdict(list)
    for rollcall, voter, code in raw.batches():
        kept = (position[voter] >= 0) & live[rollcall] & is_ballot[code]
        rows = rollcall[kept].astype(np.int32)
        for at, own in pd.Series(rows).groupby(position[voter[kept]]).indices.items():
            listed[at].append(rows[own])
    days = table["day"].to_numpy()
    names, parties = raw.voters[["name", "party"]].to_numpy().T
    chambers, terms = (pd.factorize(table[role])[0] for role in ("chamber", "term"))
    people = {}
    for member, own in raw.voters.groupby("member").indices.items():
        if member in members and (pieces := listed.pop(members.get_loc(member), None)):
            rows = np.concatenate(pieces)
            people[member] = _Person(
                member,
                set(names[own]) - {""},
                set(parties[own]),
                set(np.unique(chambers[rows])),
                set(np.unique(terms[rows])),
                number[rows],
                days[rows].min(),
                days[rows].max(),
            )
    return [(people[a], people[b]) for a, b in wanted if a in people and b in people]


def _respelt(a: _Person, b: _Person) -> bool:
    """Whether two forms of an id, such as 007 and 7, are one person's."""
    if {text.casefold() for text in a.spellings} & {text.casefold() for text in b.spellings}:
        return True
    return a.never_with(b) and (not (a.names and b.names) or a.named_like(b, _may_be_one))


def _may_be_one(a: Name, b: Name) -> bool:
    shared, lacking = compare(a, b)
    return shared >= lacking


def _linked(a: _Person, b: _Person) -> bool:
    """A new id comes with a new term, a new party or a longer name, but not with all at once."""
    if a.names & b.names:
        fits = bool(a.parties & b.parties or a.terms & b.terms)
    else:
        fits = bool(a.parties & b.parties) and a.named_like(b, extends)
    return fits and bool(a.chambers & b.chambers) and a.never_with(b)


def _suspect(a: _Person, b: _Person) -> bool:
    if a.days_from(b) > _YEAR or not a.chambers & b.chambers:
        return False
    names = list(product(*(person.names or {split_name(person.id)} for person in (a, b))))
    same = any(x == y for x, y in names)
    similar = bool(a.parties & b.parties) and any(not compare(x, y)[1] for x, y in names)
    return (same or similar) and a.never_with(b)


def _label(person: _Person) -> str:
    name = min(person.spellings, default=person.id)
    return f"“{name}”" if name == person.id else f"{name} (“{person.id}”)"


def _join(
    voters: pd.DataFrame, pairs: list[_Pair], fit: Callable[[_Person, _Person], bool]
) -> None:
    """Give linked people the earliest id among them, unless any two of them do not `fit`."""
    groups: dict[str, dict[str, _Person]] = {}
    for a, b in pairs:
        group = groups.get(a.id, {a.id: a}) | groups.get(b.id, {b.id: b})
        groups |= dict.fromkeys(group, group)
    joined: dict[str, str] = {}
    for member, group in groups.items():
        first = min(group.values(), key=lambda person: (person.first_day, person.id))
        if member == first.id and all(fit(*pair) for pair in combinations(group.values(), 2)):
            joined |= dict.fromkeys(group, member)
    voters["member"] = pd.array([joined.get(old, old) for old in voters["member"]], dtype="str")


def check_one_holder(raw: RawRecords, voters: pd.DataFrame, quality: Quality) -> None:
    """Under one id a name may be respelt, or a surname changed, but not most of it."""
    named = voters[(voters["name"] != "") & (voters["record"] != "")]
    renamed = named[named.groupby("record")["name"].transform("nunique") > 1]
    doubtful = []
    for record, rows in renamed.groupby("record"):
        parties = rows.groupby("name", sort=False)["party"].agg(set)
        usual = min(parties.index, key=lambda name: (-len(name), name))
        for name in parties.index.drop(usual):
            shared, lacking = compare(split_name(usual), split_name(name))
            if shared < lacking:
                places = "; ".join(
                    f"{text!r} in {raw.locate(voter=at)}"
                    for at, text in rows["name"].drop_duplicates().head(5).items()
                )
                raise HemicycleError(
                    f"Several people have the id {record!r}: {places}. Give each their own id, or "
                    "join columns as in `columns: {member: [TERM, ID]}`. If they are one person, "
                    "spell the name in one way or set `columns: {name: []}`."
                )
            if lacking > 1 or (lacking and not parties[usual] & parties[name]):
                doubtful.append(f"{usual} and {name} (“{record}”)")
    detail = "Names that share an id and little else. They count as one, unless each has its own id"
    quality.note("Members who may be two people", len(doubtful), detail, doubtful, important=True)
