"""The UK House of Commons, from The Public Whip's vote matrices."""

import html
import re
from collections.abc import Iterator

import numpy as np
import pandas as pd

from hemicycle.errors import HemicycleError
from hemicycle.sources.checks.raw import RawRecords
from hemicycle.sources.checks.rollcalls import readable_days
from hemicycle.sources.formats.block import Block
from hemicycle.sources.formats.cells import read_blocks, read_columns
from hemicycle.sources.formats.files import File, FileFinder
from hemicycle.sources.layouts.settings import LayoutSettings
from hemicycle.sources.layouts.table import collect
from hemicycle.sources.publishers.common.attributes import look_up, rows_for, set_attributes
from hemicycle.sources.publishers.common.parties import Party
from hemicycle.sources.publishers.common.periods import Calendar
from hemicycle.sources.publishers.common.settings import PublisherSettings
from hemicycle.sources.publishers.common.source import RESAVED, Source
from hemicycle.sources.quality import Quality

SOURCE = Source(
    title="House of Commons of the United Kingdom",
    credit="The Public Whip, publicwhip.org.uk, under the Open Database License",
    ballots=("votematrix*.dat",),
    sides={"members": "votematrix*.txt"},
    signature=r"^\W*rowid\W+date\W+voteno\W+Bill\W+mpid\d",
    settings=RESAVED | {"years"},
    analysis={"window": {"length": "3 months"}},
    parties=(
        Party("Conservative", "#0087dc", ["Con"]),
        Party("Labour", "#e4003b", ["Lab", "Lab/Co-op"]),
        Party("Liberal Democrats", "#faa61a", ["LDem"]),
        Party("SNP", "#f5dc00"),
        Party("Plaid Cymru", "#005b54", ["PC"]),
        Party("Green", "#02a95b"),
        Party("Reform UK", "#12b6cf"),
        Party("UKIP", "#6d3177"),
        Party("DUP", "#d46a4c"),
        Party("UUP", "#48a5ee"),
        Party("SDLP", "#2aa82c"),
        Party("Alliance", "#c9a400"),
        Party("Sinn Féin", "#326760", ["SF"]),
    ),
    right=("Conservative",),
    base="https://www.publicwhip.org.uk/data",
    period_files=lambda _, year: [f"votematrix-{year}.{ending}" for ending in ("dat", "txt")],
    calendar=Calendar(
        "years",
        # The files of 2019 are reported to be missing from the site.
        default=[1997, 2001, 2005, 2010, 2015, 2017, "2024-"],
        elections=(1997, 2001, 2005, 2010, 2015, 2017, 2019, 2024),
    ),
    stopped="May 2025",
)
DECLARED = {
    "layout": "members_in_columns",
    # `voteno` restarts with each session.
    "columns": {"rollcall": "rowid", "date": "date", "title": "Bill", "term": "parliament"}
    | {"chamber": "house"},
    "attributes": {},
    "ignore": ["voteno"],
    # Tellers (1 and 5) count with their side, and 3 is a walk through both lobbies.
    # -9 may be an absence or no seat, so it is no ballot, and absences are inferred.
    "codes": {1: "yes", 2: "yes", 3: "abstain", 4: "no", 5: "no", -9: "not_in_office"},
    "no_party": [
        "Independent", "Ind", "whilst Independent", "Ind Con", "Ind Lab", "Speaker", "SPK", "CWM",
        "DCWM", "XB", "Crossbench", "Non-affiliated",
    ],
    "infer_absences": True,
}  # fmt: skip


def read(spec: PublisherSettings, quality: Quality) -> tuple[RawRecords, LayoutSettings]:
    """Read each parliament's matrix with the list of members beside it."""
    general = spec.over(**DECLARED)
    patterns = [f"votematrix-{year}.dat" for year in SOURCE.periods_asked(spec)] or SOURCE.ballots
    with FileFinder(quality) as finder:
        files = _one_house(list(finder.find(spec.path, patterns)), quality)
        raw = collect(_blocks(files, spec, quality), general, quality)
        lists = {_year(file): file for file in SOURCE.side(finder, spec.path, "members")}
        numbers = look_up(raw.rollcalls["rollcall"], files, ["rowid"], ["voteno"], spec)["voteno"]
        members = pd.concat(_members(file, lists, spec) for file in files)
    if raw.parts:
        _attach_members(raw, members.set_index("mpid"), quality)
    raw.rollcalls["title"] = raw.rollcalls["title"].map(html.unescape)
    _link_to_pages(raw, numbers, general)
    return raw, general


def _link_to_pages(raw: RawRecords, numbers: pd.Series, settings: LayoutSettings) -> None:
    table = raw.rollcalls
    days = readable_days(raw, settings)
    house = table["chamber"].map({"": "commons", "House of Lords": "lords"})
    query = "date=" + days + "&number=" + numbers[numbers != ""] + "&house=" + house
    set_attributes(raw, table, url="https://www.publicwhip.org.uk/division.php?" + query)


def _is_of_lords(file: File) -> bool:
    return "lords" in file.name


def _one_house(files: list[File], quality: Quality) -> list[File]:
    """The Commons, unless there is nothing but the Lords."""
    commons = [file for file in files if not _is_of_lords(file)]
    lords = [file.place for file in files if commons and _is_of_lords(file)]
    quality.note("Files left out", len(lords), "The Lords need a dataset of their own", lords)
    return commons or files


def _year(file: File) -> str:
    return "".join(re.findall(r"\d{4}", file.name)[:1])


def _blocks(files: list[File], spec: PublisherSettings, quality: Quality) -> Iterator[Block]:
    for file in files:
        for block in read_blocks([file], spec, quality):
            block = block.with_column("house", "House of Lords" * _is_of_lords(file))
            yield block.with_column("parliament", _year(file))


def _members(matrix: File, lists: dict[str, File], spec: PublisherSettings) -> pd.DataFrame:
    if _year(matrix) not in lists:
        raise HemicycleError(
            f"{matrix.place} needs its list of members, votematrix-{_year(matrix) or 'lords'}.txt, "
            "beside it. Get it from publicwhip.org.uk/data."
        )
    names = ["mpid", "firstname", "surname", "party"]
    members = read_columns([lists[_year(matrix)]], names, spec)
    name = (members["firstname"] + " " + members["surname"]).map(html.unescape)
    return members.assign(name=name)


def _attach_members(raw: RawRecords, members: pd.DataFrame, quality: Quality) -> None:
    """An MP gets a new id with each parliament and each party, and nothing but the name lasts."""
    voters = raw.voters
    voters["member"] = voters["member"].str.lower().str.removeprefix("mpid")
    listed = rows_for(voters["member"], members).fillna("")
    voters[["name", "party"]] = listed[["name", "party"]]
    raw.link_by_name = True
    unlisted = voters["member"][listed["name"] == ""]
    quality.note("Members not listed", len(unlisted), "Not in the list of members", unlisted)
    voted = np.unique(np.concatenate([part.voter for part in raw.parts]))
    silent = listed["name"].drop(voted)
    quality.note("Members without ballots", len(silent), "They never voted", silent)
