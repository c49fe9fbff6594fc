"""The United States Congress, from Voteview's CSV files or the older fixed-width .ord."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from hemicycle.errors import HemicycleError
from hemicycle.sources.checks.raw import RawRecords, exclude
from hemicycle.sources.checks.rollcalls import readable_days
from hemicycle.sources.formats.block import Block
from hemicycle.sources.formats.cells import read_blocks, read_columns
from hemicycle.sources.formats.delimited import read_text
from hemicycle.sources.formats.files import File, FileFinder
from hemicycle.sources.formats.settings import TableSpec
from hemicycle.sources.layouts.settings import LayoutSettings
from hemicycle.sources.layouts.sides import attach, read_side
from hemicycle.sources.layouts.table import collect
from hemicycle.sources.publishers.common.attributes import (
    look_up,
    rows_for,
    set_attributes,
    true_or_false,
)
from hemicycle.sources.publishers.common.parties import Party, with_usual_names
from hemicycle.sources.publishers.common.periods import Calendar
from hemicycle.sources.publishers.common.settings import PublisherSettings
from hemicycle.sources.publishers.common.source import TABULAR, Source, with_columns
from hemicycle.sources.quality import Quality


def _addresses(spec: PublisherSettings, congress: int) -> list[str]:
    chamber = spec.chamber[0] if spec.chamber else "HS"
    number = f"{congress:03}" if congress else "all"
    return [f"{kind}/{chamber}{number}_{kind}.csv" for kind in ("votes", "rollcalls", "members")]


SOURCE = Source(
    title="United States Congress",
    credit="Lewis, Poole, Rosenthal, Boche, Rudkin and Sonnet, "
    "Voteview: Congressional Roll-Call Votes Database, voteview.com",
    ballots=("*_votes.*",),
    sides={"members": "*_members.*", "rollcalls": "*_rollcalls.*", "parties": "*_parties.*"},
    signature=r"^(hs|h|s)(\d+|all)_votes\.ord$|" + with_columns("rollnumber", "icpsr", "cast_code"),
    settings=TABULAR | {"chamber", "congresses"},
    analysis={"window": {"length": "1 month"}},
    parties=(
        Party("Democrat", "#2166c0"),
        Party("Republican", "#d62f2f"),
        Party("Federalist", "#ea9978"),
        Party("Democrat-Republican", "#2e8b57"),
        Party("Whig", "#e0b040"),
    ),
    right=("Republican",),
    base="https://voteview.com/static/data/out",
    shared_files=("parties/HSall_parties.csv",),
    period_files=_addresses,
    calendar=Calendar("congresses", of_year=lambda year: (year - 1787) // 2),
)
# Yea and nay may each be cast, paired or announced; 7 and 8 are "present".
CODES = dict(enumerate(["not_in_office"] + ["yes"] * 3 + ["no"] * 3 + ["abstain"] * 2 + ["absent"]))
_KEY: dict[Any, Any] = {
    "rollcall": ["chamber", "congress", "rollnumber"],
    "chamber": "chamber",
    "term": "congress",
}
_ROLLCALLS: dict[Any, Any] = _KEY | {
    "title": ["bill_number", "vote_question", "vote_desc", "dtl_desc"],
    "yes_total": "yea_count",
    "no_total": "nay_count",
}
_PARTIES = {"100": "Democrat", "200": "Republican", "328": "Independent"}
_PRESIDENT = "They are the president's stated positions, not votes"
_MAIN_VOTE = (
    "Passage|Suspend the Rules and (?:Pass|Agree|Concur)|Veto|^On (?:Agreeing to )?the "
    "(?:Nomination|Conference Report|(?:Joint |Concurrent )?Resolution)"
)
_TWO_THIRDS = "Suspend the Rules|Objections of the President|Veto|Resolution of Ratification|Guilty"
_PASSED = "Passed|Agreed to|Confirmed|Sustained|Overridden|Well Taken|Germane|Guilty"
_FAILED = "Failed|Rejected|Defeated|Not |Veto Sustained"
_CHAMBERS = {"h": "House", "s": "Senate"}
_FILE_NAME = re.compile(r"(hs|h|s)(\d+|all)_")
_ORD_BALLOTS = 36  # The character at which a line's ballots begin.


def read(spec: PublisherSettings, quality: Quality) -> tuple[RawRecords, LayoutSettings]:
    """Read votes files with the members, rollcalls and (if there) parties files beside them."""
    chosen = {"chamber": spec.chamber, "congress": SOURCE.periods_asked(spec)}
    general = spec.over(
        layout="long",
        columns=_KEY | {"member": ["congress", "icpsr"], "vote": "cast_code"},
        rollcalls={"files": SOURCE.sides["rollcalls"]},
        attributes={},
        codes=CODES,
        keep={column: values for column, values in chosen.items() if values},
        infer_absences=False,
    )
    with FileFinder(quality) as finder:
        files = _ballot_files(finder, spec, quality)
        blocks = (block for file in files for block in _blocks(file, spec, quality))
        raw = collect(blocks, general, quality)
        sides = {kind: _side_files(finder, spec, kind, files) for kind in SOURCE.sides}
        _attach_rollcalls(raw, sides["rollcalls"], general, quality)
        _attach_members(raw, sides["members"], _party_names(sides["parties"], spec), spec, quality)
    raw.tallied = {"yes": ["1"], "no": ["6"]}  # The totals leave out pairs and announcements.
    raw.trusted_ids = True
    return raw, general


def adopt_table(raw: RawRecords, settings: LayoutSettings) -> LayoutSettings:
    """Poole's and pscl's matrices of Congress are read as plain tables, but follow these customs.

    They list the president with the state "USA", and give parties by number.
    """
    states = raw.voters.get("state", pd.Series(dtype="str")).str.upper()
    # The USA is a state among nations too. Pennsylvania has sat in every Congress.
    if not states.str.fullmatch("PA|PENNSYL.*").any():
        return settings
    exclude(raw.voters, states == "USA", _PRESIDENT)
    return with_usual_names(settings, [Party(name, "", [code]) for code, name in _PARTIES.items()])


def _scope(file: File) -> tuple[str | None, list[int]]:
    """The chamber and the congress to which a file's name confines it, if it does."""
    if not (named := _FILE_NAME.match(file.name)):
        return None, []
    return _CHAMBERS.get(named[1]), [] if named[2] == "all" else [int(named[2])]


def _covers(file: File, chamber: str | None, congresses: list[int]) -> bool:
    """Whether a file's name allows that it holds this chamber and one of these congresses."""
    own_chamber, own_congresses = _scope(file)
    return (not (chamber and own_chamber) or chamber == own_chamber) and (
        not (congresses and own_congresses) or own_congresses[0] in congresses
    )


def _ballot_files(finder: FileFinder, spec: PublisherSettings, quality: Quality) -> list[File]:
    found = list(finder.find(spec.path, SOURCE.ballots))
    files = [file for file in found if _covers(file, spec.chamber, SOURCE.periods_asked(spec))]
    if not files:
        raise HemicycleError(
            f"{spec.path} has no votes file for that `chamber` and those `congresses`."
        )
    as_csv = {
        file.name.removesuffix(".csv") + ".ord" for file in files if file.name.endswith(".csv")
    }
    twice = [file.place for file in files if file.name in as_csv]
    quality.note("Files left out", len(twice), "The same votes were read from CSV", twice)
    return [file for file in files if file.name not in as_csv]


def _side_files(
    finder: FileFinder, spec: PublisherSettings, kind: str, ballots: list[File]
) -> list[File]:
    pattern = SOURCE.sides[kind]
    files = SOURCE.side(finder, spec.path, kind)
    needed: dict[str, File] = {}
    for ballot in ballots:
        found = {file.place: file for file in files if _covers(file, *_scope(ballot))}
        if not found and kind != "parties":
            named = _FILE_NAME.match(ballot.name)
            expected = f"{named[0].upper().replace('ALL', 'all')}{kind}.csv" if named else pattern
            raise HemicycleError(f"{ballot.place} needs {expected} beside it, from voteview.com.")
        needed |= found
    return list(needed.values())


def _blocks(file: File, spec: PublisherSettings, quality: Quality) -> Iterator[Block]:
    if file.name.endswith(".ord"):
        yield _ord_block(file, spec)
    else:
        yield from read_blocks([file], spec, quality)


def _ord_block(file: File, spec: PublisherSettings) -> Block:
    """A line per member and a digit per roll call, turned into the CSV's long layout."""
    chamber = _scope(file)[0] or spec.chamber
    if not chamber:
        raise HemicycleError(f"{file.place} does not say which chamber it is. Set `chamber`.")
    text = read_text(file, spec).split("\n")
    lines = {number: line.rstrip() for number, line in enumerate(text, 1) if line.strip()}
    if not lines:
        raise HemicycleError(f"{file.place} is empty.")
    width = int(np.median([len(line) for line in lines.values()]))
    for number, line in lines.items():
        if len(line) != width or not re.fullmatch(r"[ \d]{8}.{28}[0-9]+", line):
            raise HemicycleError(
                f"{file.place}, line {number}: expected {_ORD_BALLOTS} characters on the member, "
                f"then a digit for each roll call, {width} in all. Get a fresh copy."
            )
    count = width - _ORD_BALLOTS
    line_of, rollcall_of = np.divmod(np.arange(len(lines) * count), count)
    columns = {
        "congress": pa.array([line[:3].lstrip(" 0") for line in lines.values()]).take(line_of),
        "icpsr": pa.array([line[3:8].lstrip(" 0") for line in lines.values()]).take(line_of),
        "rollnumber": pa.array(rollcall_of + 1).cast(pa.string()),
        "cast_code": pa.array(list("".join(line[_ORD_BALLOTS:] for line in lines.values()))),
    }
    block = Block(file.place, list(columns), np.array(list(lines))[line_of], list(columns.values()))
    return block.with_column("chamber", chamber)


def _attach_rollcalls(
    raw: RawRecords, files: list[File], spec: LayoutSettings, quality: Quality
) -> None:
    side = read_side(files, TableSpec(columns=_ROLLCALLS, attributes={}), "rollcall", spec, quality)
    bodies = pd.MultiIndex.from_frame(raw.rollcalls[["chamber", "term"]])
    side = side[pd.MultiIndex.from_frame(side[["chamber", "term"]]).isin(bodies)]
    attach(raw, "rollcall", side, quality)
    ids = raw.rollcalls["rollcall"]
    columns = ["rollnumber", "bill_number", "vote_question", "vote_result"]
    listed = look_up(ids, files, _KEY["rollcall"], columns, spec)
    table = raw.rollcalls
    table["rollcall"] = ids.str.replace(r"^(.)[^-]*-", r"\1", regex=True)  # S107-12
    question, result = listed["vote_question"], listed["vote_result"]
    page = table["chamber"].str[:1] + table["term"].str.zfill(3) + listed["rollnumber"].str.zfill(4)
    set_attributes(
        raw,
        table,
        type=question,
        is_main=true_or_false(question.str.contains(_MAIN_VOTE), known=question != ""),
        outcome=pd.Series("passed", table.index)
        .where(result.str.contains(_PASSED))
        .mask(result.str.contains(_FAILED), "failed"),
        majority=_majorities(listed, readable_days(raw, spec)),
        url="https://voteview.com/rollcall/R" + page,
    )


def _majorities(listed: pd.DataFrame, dates: pd.Series) -> pd.Series:
    """Those that the question settles. Others, such as 60 votes by agreement, are not told."""
    question = listed["vote_question"]
    cloture = question.str.contains("Cloture")
    on_nomination = listed["bill_number"].str.startswith("PN") & (dates >= "2013-11-21")
    return (
        pd.Series("", listed.index)
        .mask(question.str.contains(_TWO_THIRDS, case=False), "2/3")
        .mask(cloture & (dates > "1975-03-07") & ~on_nomination, "3/5 of members")
    )


def _party_names(files: list[File], spec: PublisherSettings) -> dict[str, str]:
    return _PARTIES | dict(read_columns(files, ["party_code", "party_name"], spec).to_numpy())


def _attach_members(
    raw: RawRecords,
    files: list[File],
    parties: dict[str, str],
    spec: PublisherSettings,
    quality: Quality,
) -> None:
    """A switcher gets a second ICPSR number but keeps the Bioguide id, which is thus the key."""
    names = ["congress", "icpsr", "chamber", "party_code", "bioname", "bioguide_id"]
    members = read_columns(files, names, spec)
    members.index = members["congress"] + "-" + members["icpsr"]
    members = members.sort_values(names)
    voters = raw.voters
    listed = rows_for(voters["member"], members)
    seat = look_up(voters["member"], files, names[:2], ["state_abbrev", "district_code"], spec)
    state, district = seat["state_abbrev"], seat["district_code"]
    constituency = state.mask(~district.isin(["", "0"]), state + "-" + district)
    set_attributes(raw, voters, state=state, constituency=constituency)
    voters["record"] = voters["member"].str.replace(r"^\d+-", "", regex=True)
    voters["member"] = listed["bioguide_id"].replace("", None).fillna(voters["record"])
    voters["name"] = listed["bioname"].fillna("")
    voters["party"] = listed["party_code"].map(parties).fillna(listed["party_code"]).fillna("")
    # Some members files omit the president, whose numbers lie in a range of their own.
    unlisted = listed["icpsr"].isna()
    president = (listed["chamber"] == "President") | (
        unlisted & voters["record"].str.fullmatch(r"99(8[6-9]|9[01])\d")
    )
    exclude(voters, president, _PRESIDENT)
    missing = voters["record"][unlisted & ~president].unique()
    quality.note("Members not listed", len(missing), "Not in the members file", missing)
