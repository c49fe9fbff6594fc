"""Any US state's legislature, from LegiScan's CSV datasets: a folder or zip for each session."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any

import numpy as np
import pandas as pd

from hemicycle.errors import HemicycleError
from hemicycle.sources.checks.raw import RawRecords
from hemicycle.sources.formats.block import Block
from hemicycle.sources.formats.cells import read_blocks, read_columns
from hemicycle.sources.formats.files import File, FileFinder
from hemicycle.sources.formats.settings import TableSpec
from hemicycle.sources.layouts.settings import LayoutSettings
from hemicycle.sources.layouts.sides import attach, read_side
from hemicycle.sources.layouts.table import collect
from hemicycle.sources.publishers.common.attributes import rows_for, set_attributes
from hemicycle.sources.publishers.common.parties import Party
from hemicycle.sources.publishers.common.settings import PublisherSettings
from hemicycle.sources.publishers.common.source import TABULAR, Source, with_columns
from hemicycle.sources.quality import Quality

SOURCE = Source(
    title="State legislature",
    credit="LegiScan, legiscan.com, under CC BY 4.0",
    ballots=("votes.csv",),
    sides={"members": "people.csv", "rollcalls": "rollcalls.csv", "bills": "bills.csv"},
    signature=with_columns("roll_call_id", "people_id", "vote_desc"),
    settings=TABULAR,
    analysis={"window": {"length": "1 month"}},
    parties=(
        Party("Democrat", "#2166c0", ["D"]),
        Party("Republican", "#d62f2f", ["R"]),
        Party("Green", "#17aa5c", ["G"]),
        Party("Libertarian", "#e5b800", ["L"]),
    ),
    right=("Republican",),
)
_DECLARED = {
    "layout": "long",
    # A member's party and district are those of one session's list.
    "columns": {"rollcall": "roll_call_id", "member": ["folder", "people_id"], "vote": "vote_desc"},
    "rollcalls": {"files": SOURCE.sides["rollcalls"]},
    "attributes": {},
    "codes": {"Yea": "yes", "Nay": "no", "NV": "absent", "Absent": "absent"},
    "no_party": ["I", "N"],
}
_ROLLCALLS: dict[str, Any] = {
    "columns": {
        "rollcall": "roll_call_id",
        "title": "description",
        "yes_total": "yea",
        "no_total": "nay",
        "absent_total": ["nv", "absent"],
    },
    "attributes": {"bill_id": "bill_id"},
}
_SESSION_FOLDER = re.compile(r"(?:^|/)([A-Z]{2})[/_](\d{4})-(\d{4})_")
_STATES = {
    "AK": "Alaska", "AL": "Alabama", "AR": "Arkansas", "AZ": "Arizona", "CA": "California",
    "CO": "Colorado", "CT": "Connecticut", "DC": "District of Columbia", "DE": "Delaware",
    "FL": "Florida", "GA": "Georgia", "HI": "Hawaii", "IA": "Iowa", "ID": "Idaho",
    "IL": "Illinois", "IN": "Indiana", "KS": "Kansas", "KY": "Kentucky", "LA": "Louisiana",
    "MA": "Massachusetts", "MD": "Maryland", "ME": "Maine", "MI": "Michigan", "MN": "Minnesota",
    "MO": "Missouri", "MS": "Mississippi", "MT": "Montana", "NC": "North Carolina",
    "ND": "North Dakota", "NE": "Nebraska", "NH": "New Hampshire", "NJ": "New Jersey",
    "NM": "New Mexico", "NV": "Nevada", "NY": "New York", "OH": "Ohio", "OK": "Oklahoma",
    "OR": "Oregon", "PA": "Pennsylvania", "RI": "Rhode Island", "SC": "South Carolina",
    "SD": "South Dakota", "TN": "Tennessee", "TX": "Texas", "UT": "Utah", "VA": "Virginia",
    "VT": "Vermont", "WA": "Washington", "WI": "Wisconsin", "WV": "West Virginia", "WY": "Wyoming",
}  # fmt: skip


def read(spec: PublisherSettings, quality: Quality) -> tuple[RawRecords, LayoutSettings]:
    """Read each session's votes with the tables beside them."""
    # Some chambers list no absentees. But nobody is absent from a committee that is not theirs.
    general = spec.over(**_DECLARED, infer_absences=False if spec.min_ballots else None)
    with FileFinder(quality) as finder:
        files = list(finder.find(spec.path, SOURCE.ballots))
        raw = collect(_blocks(files, spec, quality), general, quality)
        sides = {kind: SOURCE.side(finder, spec.path, kind) for kind in SOURCE.sides}
        lists = [_beside(file, sides["members"], "members") for file in files]
        rollcalls = [_beside(file, sides["rollcalls"], "rollcalls") for file in files]
        side = read_side(rollcalls, TableSpec(**_ROLLCALLS), "rollcall", general, quality)
        attach(raw, "rollcall", side, quality)
        session = _attach_members(raw, lists, spec, quality)
        bills = read_columns(sides["bills"], ["bill_id", "bill_number", "title", "url"], spec)
    _describe_rollcalls(raw, bills.set_index("bill_id"))
    _assign_sessions(raw, session, [f"{spec.path}/{file.place}" for file in files])
    raw.trusted_ids = True
    return raw, general


def _blocks(files: list[File], spec: PublisherSettings, quality: Quality) -> Iterator[Block]:
    for number, file in enumerate(files):
        for block in read_blocks([file], spec, quality):
            yield block.with_column("folder", str(number))


def _beside(votes: File, candidates: list[File], kind: str) -> File:
    folder = PurePosixPath(votes.place).parent
    for file in candidates:
        if PurePosixPath(file.place).parent == folder:
            return file
    raise HemicycleError(
        f"{votes.place} needs {SOURCE.sides[kind]} beside it. Both are in LegiScan's CSV dataset."
    )


def _attach_members(
    raw: RawRecords, lists: list[File], spec: PublisherSettings, quality: Quality
) -> np.ndarray:
    """Name the voters, and return the position of each one's session among the files."""
    columns = ["people_id", "name", "party", "district"]
    people = pd.concat(
        read_columns([file], columns, spec).assign(folder=str(number))
        for number, file in enumerate(lists)
    )
    people.index = people["folder"] + "-" + people["people_id"]
    voters = raw.voters
    listed = rows_for(voters["member"], people)
    session = voters["member"].str.extract(r"^(\d+)", expand=False).astype(int).to_numpy()
    voters["member"] = voters["member"].str.replace(r"^\d+-?", "", regex=True)
    voters[["name", "party"]] = listed[["name", "party"]].fillna("")
    set_attributes(raw, voters, constituency=listed["district"])
    missing = voters["member"][listed["name"].isna()].unique()
    quality.note("Members not listed", len(missing), "Not in people.csv", missing)
    return session


def _describe_rollcalls(raw: RawRecords, bills: pd.DataFrame) -> None:
    table = raw.rollcalls
    raw.attributes.discard("bill_id")
    bill = rows_for(table["bill_id"], bills).fillna("")
    motion, known = table["title"], bill["bill_number"] != ""
    table["title"] = motion.mask(known, bill["bill_number"] + " " + bill["title"] + " – " + motion)
    page = bill["url"].str.extract(r"^(.*)/bill/([^/]+)")
    set_attributes(
        raw,
        table,
        type=motion.str.replace(r":? *(Roll Call|RCS?|RV)? *#? *\d+$", "", regex=True),
        url=page[0] + "/rollcall/" + page[1] + "/id/" + table["rollcall"],
    )


def _assign_sessions(raw: RawRecords, session_of_voter: np.ndarray, places: list[str]) -> None:
    """Take states and terms from the folders' names. A special session is in its regular one."""
    named = [_SESSION_FOLDER.findall(place) for place in places]
    sessions = [found[-1] if found else ("", "", "") for found in named]
    states = np.array([state for state, _, _ in sessions])
    terms = np.array([_term(session, sessions) for session in sessions])
    session = np.zeros(len(raw.rollcalls), dtype=int)
    for rollcall, voter, _ in raw.batches():
        session[rollcall] = session_of_voter[voter]
    table = raw.rollcalls
    table["term"] = terms[session]
    if len(set(states)) > 1:
        table["chamber"] = (states[session] + (" " + table["chamber"])).str.strip()
    set_attributes(raw, raw.voters, state=pd.Series(states[session_of_voter]).replace(_STATES))


def _term(session: tuple[str, str, str], sessions: list[tuple[str, str, str]]) -> str:
    state, first, last = session
    around = [(a, b) for other, a, b in sessions if other == state and a <= first and last <= b]
    first, last = min(a for a, _ in around), max(b for _, b in around)
    return first if first == last else f"{first}-{last}"
