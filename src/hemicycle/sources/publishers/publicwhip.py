"""The UK House of Commons, from The Public Whip's vote matrices."""

import html
import re
from collections.abc import Iterator

import pandas as pd

from hemicycle.errors import HemicycleError
from hemicycle.sources.checks.raw import Raw
from hemicycle.sources.checks.rollcalls import read_days
from hemicycle.sources.formats.block import Block
from hemicycle.sources.formats.cells import read_blocks, read_columns
from hemicycle.sources.formats.files import File, Shelf
from hemicycle.sources.layouts.settings import LayoutSettings
from hemicycle.sources.layouts.table import collect
from hemicycle.sources.publishers.common.periods import Calendar
from hemicycle.sources.publishers.common.settings import PublisherSettings
from hemicycle.sources.publishers.common.source import RESAVED, Source
from hemicycle.sources.quality import Quality

SOURCE = Source(
    title="House of Commons of the United Kingdom",
    credit="The Public Whip, publicwhip.org.uk, under the Open Database License",
    ballots=("votematrix*.dat",),
    sides={"members": "votematrix*.txt"},
    settings=RESAVED | {"years"},
    defaults={"window": {"length": "3 months"}},
    base="https://www.publicwhip.org.uk/data",
    period_files=lambda _, year: [f"votematrix-{year}.{ending}" for ending in ("dat", "txt")],
    calendar=Calendar(
        "years",
        default=[1997, 2001, 2005, 2010, 2015, 2017, 2019, 2024],
        elections=(1997, 2001, 2005, 2010, 2015, 2017, 2019, 2024),
    ),
    stopped="May 2025",
)
DECLARED = {
    "layout": "members_in_columns",
    # `voteno` restarts with each session.
    "columns": {"rollcall": "rowid", "date": "date", "title": "Bill", "term": "parliament"},
    "ignore": ["voteno"],
    # Tellers (1 and 5) count with their side, and 3 is a walk through both lobbies.
    # -9 may be an absence or no seat, so it is no ballot, and absences are inferred.
    "codes": {1: "yes", 2: "yes", 3: "abstain", 4: "no", 5: "no", -9: "not_in_office"},
    "no_party": ["Independent", "Ind", "whilst Independent", "Speaker", "SPK", "CWM", "DCWM"],
    "infer_absences": True,
}


def read(spec: PublisherSettings, quality: Quality) -> tuple[Raw, LayoutSettings]:
    """Read each parliament's matrix with the list of members beside it."""
    general = spec.over(**DECLARED)
    patterns = [f"votematrix-{year}.dat" for year in SOURCE.periods_asked(spec)] or SOURCE.ballots
    with Shelf() as shelf:
        files = list(shelf.find(spec.path, patterns))
        raw = collect(_blocks(files, spec, quality), general, quality)
        lists = {_year(file): file for file in SOURCE.side(shelf, spec.path, "members")}
        members = pd.concat(_members(file, lists, spec) for file in files)
    if raw.parts:
        _attach_members(raw, members.drop_duplicates("mpid").set_index("mpid"), spec, quality)
    raw.rollcalls["title"] = raw.rollcalls["title"].map(html.unescape)
    return raw, general


def _year(file: File) -> str:
    return "".join(re.findall(r"\d{4}", file.name)[:1])


def _blocks(files: list[File], spec: PublisherSettings, quality: Quality) -> Iterator[Block]:
    for file in files:
        for block in read_blocks([file], spec, quality):
            yield block.with_column("parliament", _year(file))


def _members(matrix: File, lists: dict[str, File], spec: PublisherSettings) -> pd.DataFrame:
    if _year(matrix) not in lists:
        raise HemicycleError(
            f"{matrix.place} needs its list of members, votematrix-{_year(matrix) or 'YEAR'}.txt, "
            "beside it. Get it from publicwhip.org.uk/data."
        )
    names = ["mpid", "firstname", "surname", "party"]
    members = read_columns([lists[_year(matrix)]], names, spec)
    name = (members["firstname"] + " " + members["surname"]).map(html.unescape)
    return members.assign(name=name, parliament=_year(matrix))


def _attach_members(
    raw: Raw, members: pd.DataFrame, spec: PublisherSettings, quality: Quality
) -> None:
    """A switcher gets a new id, and no id links the two.

    Namesakes in a parliament are taken for one person if each stopped voting before the next began.
    """
    voters = raw.voters
    voters["record"] = voters["member"] = voters["member"].str.lower().str.removeprefix("mpid")
    listed = members.reindex(voters["record"]).set_axis(voters.index).fillna("")
    voters[["name", "party"]] = listed[["name", "party"]]
    unlisted = voters["record"][listed["name"] == ""]
    quality.note("Members not listed", len(unlisted), "Not in the list of members", unlisted)
    spans = _voting_spans(raw, spec).join(listed)
    silent = listed["name"].drop(spans.index)
    quality.note("Members without ballots", len(silent), "They never voted", silent)
    named = spans[spans["name"] != ""].sort_values(["min", "max"])
    for _, rows in named.groupby(["parliament", "name"]):
        if (rows["max"].to_numpy()[:-1] <= rows["min"].to_numpy()[1:]).all():
            voters.loc[rows.index, "member"] = voters["record"][rows.index[0]]


def _voting_spans(raw: Raw, spec: PublisherSettings) -> pd.DataFrame:
    """The first and last day, as `min` and `max`, of each voter who has ballots."""
    ordinals = read_days(raw, spec, raw.rollcalls["date"] != "").to_numpy()
    spans = [
        pd.Series(ordinals[rollcall]).groupby(voter).agg(["min", "max"])
        for rollcall, voter, _ in raw.batches()
    ]
    return pd.concat(spans).groupby(level=0).agg({"min": "min", "max": "max"})
