"""Any legislature's votes in the Popolo standard, as JSON or as CSV tables."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from operator import attrgetter

import msgspec
import numpy as np
import pandas as pd

from hemicycle.errors import HemicycleError
from hemicycle.sources.checks.raw import RawRecords
from hemicycle.sources.checks.rollcalls import readable_days, terms_on
from hemicycle.sources.formats.block import columns_named, find_column
from hemicycle.sources.formats.cells import read_blocks
from hemicycle.sources.formats.files import File, FileFinder
from hemicycle.sources.layouts.settings import LayoutSettings
from hemicycle.sources.layouts.spells import assign_parties
from hemicycle.sources.publishers.common.attributes import optional_text, set_attributes
from hemicycle.sources.publishers.common.documents import FieldCollector, decode_json, text
from hemicycle.sources.publishers.common.settings import PublisherSettings
from hemicycle.sources.publishers.common.source import RESAVED, Source, with_columns
from hemicycle.sources.quality import Quality
from hemicycle.sources.text import fold

_KINDS = ("vote_events", "motions", "people", "persons", "organizations", "memberships", "events")
SOURCE = Source(
    title="Legislature (Popolo data)",
    credit="",
    ballots=("*.json", "votes.csv"),
    sides={f"{kind}.{ending}": f"{kind}.{ending}" for kind in _KINDS for ending in ("json", "csv")},
    signature=r'(?s:"(?:vote_events|start_date)"\s*:.*"votes"\s*:.*"voter_id")|'
    + with_columns("vote_event_id", "voter_id", "option"),
    settings=RESAVED,
    analysis={"window": {"length": "6 months"}},
)
_CODES = {"not voting": "absent", "paired": "absent"}
_OUTCOMES = {"pass": "passed", "passed": "passed", "fail": "failed", "failed": "failed"}
_Id = str | int | None


class _Vote(msgspec.Struct, gc=False):
    option: str | None
    voter_id: _Id = None
    group_id: _Id = None
    party_id: _Id = None  # The name of `group_id` in early versions of the standard.


class _Count(msgspec.Struct):
    option: str
    value: float | str | None
    group_id: _Id = None


class _Link(msgspec.Struct):
    url: str | None = None


class _Context(msgspec.Struct):
    sources: list[_Link] = []


class _Object(msgspec.Struct):
    """The properties that are read of any Popolo class, or of a file that lists several."""

    id: _Id = None
    name: str | None = None
    text: str | None = None
    classification: str | None = None
    result: str | None = None
    date: str | None = None
    start_date: str | None = None
    end_date: str | None = None
    motion_id: _Id = None
    person_id: _Id = None
    organization_id: _Id = None
    on_behalf_of_id: _Id = None
    legislative_period_id: _Id = None
    area: "_Object | None" = None
    motion: "_Object | str | None" = None
    object: "dict | str | None" = None
    context: _Context | str | None = None
    sources: list[_Link] = []
    counts: list[_Count] = []
    votes: list[_Vote] | None = None
    vote_events: "list[_Object]" = []
    motions: "list[_Object]" = []
    people: "list[_Object]" = []
    persons: "list[_Object]" = []
    organizations: "list[_Object]" = []
    memberships: "list[_Object]" = []
    events: "list[_Object]" = []


_DECODER: "msgspec.json.Decoder[_Object | list[_Object]]" = msgspec.json.Decoder(
    _Object | list[_Object]
)
_VOTER = attrgetter("voter_id", "group_id", "party_id")


@dataclass
class _Dataset:
    """What the files hold. Popolo nests any class in any other, or refers to it by id."""

    ballots: FieldCollector = field(
        default_factory=lambda: FieldCollector(["rollcall"], ["member", "group_id", "party_id"])
    )
    vote_events: dict[str, _Object] = field(default_factory=dict)
    motions: dict[str, _Object] = field(default_factory=dict)
    people: dict[str, str] = field(default_factory=dict)
    """Names by id, as for `organizations`."""
    organizations: dict[str, str] = field(default_factory=dict)
    periods: dict[str, _Object] = field(default_factory=dict)
    memberships: list[_Object] = field(default_factory=list)

    def add(self, item: _Object, kind: str, place: str) -> None:
        """Take in an object and all within it. `kind` is that of the list that it is in."""
        if item.votes is not None or (kind == "vote_events" and not item.vote_events):
            self._add_vote_event(item, text(item.id or item.motion_id), place)
        elif item.vote_events and (item.id or item.text):
            self.motions[text(item.id or item.text)] = item
            self._add_vote_events_of(item, place)
        elif kind == "motions":
            self.motions[text(item.id)] = item
        elif kind == "memberships":
            self.memberships.append(item)
        elif kind == "events" and item.classification == "legislative period":
            self.periods[text(item.id)] = item
        elif item.name:
            names = self.organizations if kind == "organizations" else self.people
            names[text(item.id)] = text(item.name)
        for membership in item.memberships:
            membership.person_id = membership.person_id or item.id
        for inner in _KINDS:
            for nested in getattr(item, inner):
                self.add(nested, inner, place)

    def _add_vote_events_of(self, motion: _Object, place: str) -> None:
        """Those without an id of their own take the motion's, numbered if there are several."""
        events, motion.vote_events = motion.vote_events, []
        for number, event in enumerate(events, 1):
            event.motion = motion
            fallback = text(motion.id or motion.text) + f"-{number}" * (len(events) > 1)
            self._add_vote_event(event, text(event.id) or fallback, place)

    def _add_vote_event(self, event: _Object, key: str, place: str) -> None:
        votes, event.votes = event.votes or [], None
        known = self.vote_events.setdefault(key, event)
        if known.start_date != event.start_date:  # Ids may restart with each sitting.
            key = f"{event.start_date}:{key}"
            self.vote_events[key] = event
        voter = self.ballots.voters.number(map(_VOTER, votes))
        rollcall = self.ballots.rollcalls[key,]
        self.ballots.cast(f"{place} ({key})", rollcall, voter, map(attrgetter("option"), votes))


def read(spec: PublisherSettings, quality: Quality) -> tuple[RawRecords, LayoutSettings]:
    """Read the votes, with whatever lists of people, organizations and motions go with them."""
    dataset = _Dataset()
    with FileFinder(quality) as finder:
        for file in _files(finder, spec):
            kind = file.name.partition(".")[0]
            if file.name.endswith(".json"):
                content = decode_json(file, _DECODER, "Popolo data") or []
                if not content:
                    quality.note_empty(file.place)
                for item in content if isinstance(content, list) else [content]:
                    dataset.add(item, kind, file.place)
            elif kind in _KINDS:
                for item in _rows(file, spec, quality):
                    dataset.add(item, kind, file.place)
            else:
                _add_csv_votes(file, dataset.ballots, spec, quality)
    raw = dataset.ballots.finish()
    if not any(len(part.code) for part in raw.parts):
        raise HemicycleError(f"{spec.path} holds no vote event with `votes`. Check `path`.")
    general = spec.over(codes=_CODES)
    _describe_rollcalls(raw, dataset, spec)
    _describe_voters(raw, dataset, quality)
    raw.rollcalls["term"] = _terms(raw, dataset, general)
    if (raw.voters["party"] == "").all() and len(spells := _party_spells(raw, dataset, general)):
        assign_parties(raw, spells, general, quality)
    raw.trusted_ids = True
    return raw, general


def _files(finder: FileFinder, spec: PublisherSettings) -> Iterator[File]:
    """Those of the ballots, then any side files that were not among them."""
    seen = set()
    for file in finder.find(spec.path, [*SOURCE.ballots, *SOURCE.sides.values()]):
        seen.add(file.name)
        yield file
    yield from SOURCE.next_to(finder, spec.path, sorted(set(SOURCE.sides.values()) - seen))


def _rows(file: File, spec: PublisherSettings, quality: Quality) -> Iterator[_Object]:
    """A table's rows as objects. The table of vote events may call its id `vote_event_id`."""
    scalars = _Object.__struct_fields__[: _Object.__struct_fields__.index("area")]
    for block in read_blocks([file], spec, quality):
        sources = {name: name for name in (*scalars, "motion")}
        if file.name.startswith("vote_events") and not columns_named(block, "id"):
            sources["id"] = "vote_event_id"
        cells = {
            name: block.text(find_column(block, column))
            for name, column in sources.items()
            if columns_named(block, column) or (name == "id" and "memberships" not in file.name)
        }
        for row in zip(*cells.values(), strict=True):
            yield _Object(**dict(zip(cells, row, strict=True)))


def _add_csv_votes(
    file: File, ballots: FieldCollector, spec: PublisherSettings, quality: Quality
) -> None:
    for block in read_blocks([file], spec, quality):
        event, person, option = (
            block.text(find_column(block, name)) for name in ("vote_event_id", "voter_id", "option")
        )
        groups = [optional_text(block, name) for name in ("group_id", "party_id")]
        voter = ballots.voters.number(zip(person, *groups, strict=True))
        ballots.cast(file.place, ballots.rollcalls.number(zip(event)), voter, option, block.rows)


def _describe_rollcalls(raw: RawRecords, dataset: _Dataset, spec: PublisherSettings) -> None:
    if not dataset.vote_events:
        raise HemicycleError(
            f"The dates of roll calls are in vote_events.csv, which is empty, or not in or beside "
            f"{spec.path}. A single table with its own dates needs no `source`."
        )
    table = raw.rollcalls
    events = (dataset.vote_events.get(key, _Object()) for key in table["rollcall"])
    described = pd.DataFrame([_description(event, dataset) for event in events], dtype="str")
    if described["chamber"].nunique() == 1:
        described["chamber"] = ""
    attributes = ["type", "outcome", "url"]
    set_attributes(raw, table, **{name: described.pop(name) for name in attributes})
    table[described.columns] = described.fillna("")


def _description(event: _Object, dataset: _Dataset) -> dict[str, str]:
    motion = event.motion
    if not isinstance(motion, _Object):
        motion = dataset.motions.get(text(event.motion_id)) or _Object(text=motion)
    about = motion.object if isinstance(motion.object, dict) else {}
    context = motion.context.sources if isinstance(motion.context, _Context) else []
    links = [link.url for link in (*event.sources, *motion.sources, *context) if link.url]
    chamber = text(event.organization_id or motion.organization_id)
    titles = map(text, (about.get("bill") or about.get("subject"), motion.text or event.name))
    totals = {
        f"{count.option}_total": text(count.value)
        for count in event.counts
        if count.option in ("yes", "no", "abstain") and count.group_id is None
    }
    return totals | {
        "date": text(event.start_date or event.date or motion.date),
        "chamber": _name(chamber, dataset),
        "title": " – ".join(filter(None, titles)),
        "type": text(motion.classification or about.get("stage")),
        "outcome": _OUTCOMES.get(fold(text(event.result or motion.result)), ""),
        "url": links[0] if links else "",
    }


def _name(organization: str, dataset: _Dataset) -> str:
    """Its name, or else the last part of an id such as popit.eduskunta/party/kok."""
    return dataset.organizations.get(organization) or organization.rpartition("/")[2]


def _describe_voters(raw: RawRecords, dataset: _Dataset, quality: Quality) -> None:
    voters, names = raw.voters, dataset.people
    voters["name"] = voters["member"].map(lambda member: names.get(member, ""))
    group = voters["group_id"].mask(voters["group_id"] == "", voters["party_id"])
    voters["party"] = group.map(lambda key: _name(key, dataset))
    areas = {text(m.person_id): text(m.area.name) for m in dataset.memberships if m.area}
    set_attributes(raw, voters, constituency=voters["member"].map(areas))
    missing = voters["member"][voters["name"] == ""].unique()
    quality.note("Members not listed", len(missing), "Not in a list of people", missing)


def _terms(raw: RawRecords, dataset: _Dataset, settings: LayoutSettings) -> pd.Series:
    """The legislative period of each roll call's day.

    Periods that are not dated begin on the first day on which the members voting fit them best.
    """
    days = readable_days(raw, settings)
    starts = {key: text(p.start_date) for key, p in dataset.periods.items() if p.start_date}
    starts = starts or _first_days(_rosters(raw, days), dataset.memberships)
    return pd.Series(terms_on(days, starts)).map(lambda key: _period_name(key, dataset))


def _period_name(key: str, dataset: _Dataset) -> str:
    return text(dataset.periods.get(key, _Object()).name) or key.rpartition("/")[2]


def _rosters(raw: RawRecords, days: pd.Series) -> dict[str, set[str]]:
    """The members listed on each day."""
    day, distinct = pd.factorize(days)
    listed = np.zeros((len(distinct), len(raw.voters)), dtype=bool)
    for rollcall, voter, _ in raw.batches():
        listed[day[rollcall], voter] = True
    members = raw.voters["member"].to_numpy()
    return {day: set(members[row]) for day, row in zip(distinct, listed, strict=True) if day}


def _first_days(rosters: dict[str, set[str]], memberships: Iterable[_Object]) -> dict[str, str]:
    periods = defaultdict(set)
    for membership in memberships:
        if membership.legislative_period_id:
            periods[text(membership.person_id)].add(text(membership.legislative_period_id))
    first_days: dict[str, str] = {}
    for day, members in sorted(rosters.items()):
        best = Counter(period for member in members for period in periods[member]).most_common(2)
        if len(best) == 1 or (best and best[0][1] > best[1][1]):
            first_days.setdefault(best[0][0], day if first_days else min(rosters))
    return first_days


def _party_spells(raw: RawRecords, dataset: _Dataset, settings: LayoutSettings) -> pd.DataFrame:
    """For votes that name no group. A membership without dates lasts for its period."""
    spans = readable_days(raw, settings).groupby(raw.rollcalls["term"]).agg(["min", "max"])
    spells = []
    for held in dataset.memberships:
        period = _period_name(text(held.legislative_period_id), dataset)
        if held.on_behalf_of_id and (not period or period in spans.index):
            first, last = spans.loc[period] if period else ("", "")
            party = _name(text(held.on_behalf_of_id), dataset)
            dates = text(held.start_date) or first, text(held.end_date) or last
            spells.append((text(held.person_id), party, *dates))
    return pd.DataFrame(spells, columns=["member", "party", "start", "end"], dtype="str")
