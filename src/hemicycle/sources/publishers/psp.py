"""The Czech Chamber of Deputies, from psp.cz's tables: no headers, and a bar after each cell."""

import re
from collections.abc import Iterable, Iterator

import pandas as pd

from hemicycle.errors import HemicycleError
from hemicycle.sources.checks.raw import RawRecords, exclude
from hemicycle.sources.formats.block import Block
from hemicycle.sources.formats.cells import read_blocks
from hemicycle.sources.formats.files import File, FileFinder
from hemicycle.sources.formats.settings import TableSpec
from hemicycle.sources.layouts.settings import LayoutSettings
from hemicycle.sources.layouts.sides import attach
from hemicycle.sources.layouts.spells import assign_parties
from hemicycle.sources.layouts.table import collect
from hemicycle.sources.publishers.common.attributes import rows_for, set_attributes
from hemicycle.sources.publishers.common.parties import Party
from hemicycle.sources.publishers.common.periods import Calendar
from hemicycle.sources.publishers.common.settings import PublisherSettings
from hemicycle.sources.publishers.common.source import Source
from hemicycle.sources.publishers.common.tables import is_empty
from hemicycle.sources.quality import Quality

SOURCE = Source(
    title="Czech Chamber of Deputies",
    credit="Poslanecká sněmovna Parlamentu České republiky, psp.cz",
    ballots=("hl[0-9][0-9][0-9][0-9]h*.unl",),
    sides={
        "rollcalls": "hl[0-9][0-9][0-9][0-9]s.unl",
        "void": "zmatecne.unl",
        "void by term": "hl[0-9][0-9][0-9][0-9]z.unl",
        "mandates": "poslanec.unl",
        "people": "osoby.unl",
        "memberships": "zarazeni.unl",
        "bodies": "organy.unl",
    },
    side_archive="poslanci.zip",
    signature=r"^\d+\|\d+\|.\|",
    analysis={"window": {"length": "1 month"}},
    parties=(
        Party("ANO", "#261060", ["ANO2011"]),
        Party("ČSSD", "#f07d00"),
        Party("KDU-ČSL", "#f2c500"),
        Party("KSČM", "#c10506"),
        Party("Motorists", "#00b4e6", ["MS"]),
        Party("ODA", "#5b9bd5"),
        Party("ODS", "#034ea2"),
        Party("Pirates", "#333333", ["Piráti"]),
        Party("SPD", "#8a5a2b"),
        Party("SPR-RSČ", "#6b4226"),
        Party("STAN", "#cd0f69"),
        Party("SZ", "#60b44c"),
        Party("TOP 09", "#723769", ["TOP09", "TOP09-S"]),
        Party("US", "#00a79d", ["US-DEU"]),
        Party("Úsvit", "#9fc53a"),
        Party("VV", "#24b7e8"),
    ),
    base="https://www.psp.cz/eknih/cdrom/opendata",
    shared_files=("poslanci.zip",),
    period_files=lambda _, year: [f"hl-{year}ps.zip"],
    calendar=Calendar(
        "years",
        default=["2017-"],
        elections=(1993, 1996, 1998, 2002, 2006, 2010, 2013, 2017, 2021, 2025),
    ),
    settings=frozenset({"years"}),
)
_DECLARED = {
    "layout": "long",
    "columns": {"member": "mandate", "rollcall": "rollcall", "vote": "vote", "term": "term"},
    "rollcalls": {"files": SOURCE.sides["rollcalls"]},
    # Being logged in and pressing nothing (F) counts against a motion just as abstaining (C) does,
    # and since 1995 the Chamber does not tell the two apart (K).
    "attributes": {},
    "codes": {"A": "yes", "B": "no", "N": "no", "C": "abstain", "F": "abstain", "K": "abstain"}
    | {"@": "absent", "M": "absent", "W": "not_in_office"},
    "no_party": ["Nezařaz", "Nezařazení"],
    "infer_absences": False,
}
_FORMAT = TableSpec(header_row=0, separator="|", quoted=False, encoding="cp1250")
# The columns that are read, by position from 0.
_COLUMNS = {
    "ballots": {"mandate": 0, "rollcall": 1, "vote": 2},
    "rollcalls": {"rollcall": 0, "date": 5, "yes_total": 7, "no_total": 8, "present": 11}
    | {"needed": 12, "result": 14, "title": 15, "short_title": 16},
    "void": {"rollcall": 0},
    "void by term": {"rollcall": 0},
    "mandates": {"mandate": 0, "person": 1, "region": 2},
    "people": {"person": 0, "surname": 2, "given": 3},
    "memberships": {"member": 0, "body": 1, "is_office": 2, "start": 3, "end": 4},
    "bodies": {"body": 0, "kind": 2, "abbreviation": 3, "name": 4},
}
_CLUB = "1"
_CONSTITUTIONAL_MAJORITIES = {"101": "1/2 of members", "120": "3/5 of members"}


def read(spec: PublisherSettings, quality: Quality) -> tuple[RawRecords, LayoutSettings]:
    """Read each term's ballots and roll calls, and the lists of deputies that all terms share."""
    general = spec.over(**_DECLARED)
    patterns = [f"hl{year}h*.unl" for year in SOURCE.periods_asked(spec)] or SOURCE.ballots
    with FileFinder(quality) as finder:
        files = [file for file in finder.find(spec.path, patterns) if not is_empty(file, quality)]
        if not files:
            raise HemicycleError(f"{spec.path} holds no ballots yet. Check `years`.")
        raw = collect(_ballots(files, quality), general, quality)
        years = set(map(_year, files))
        tables = {kind: _side(finder, spec, kind, years, quality) for kind in SOURCE.sides}
    _attach_rollcalls(raw, tables, quality)
    _attach_members(raw, tables)
    assign_parties(raw, _club_spells(tables), general, quality)
    raw.trusted_ids = True
    return raw, general


def _year(file: File) -> str:
    return "".join(re.findall(r"^hl(\d{4})", file.name))


def _blocks(file: File, kind: str, quality: Quality) -> Iterator[Block]:
    columns = _COLUMNS[kind]
    for block in read_blocks([file], _FORMAT, quality):
        if len(block.cells) <= max(columns.values()):
            raise HemicycleError(
                f"{file.place} has {len(block.cells)} columns, too few for psp.cz's table of "
                f"{kind}. Get a fresh copy."
            )
        cells = [block.cells[at] for at in columns.values()]
        yield block._replace(header=list(columns), cells=cells)


def _ballots(files: Iterable[File], quality: Quality) -> Iterator[Block]:
    for file in files:
        for block in _blocks(file, "ballots", quality):
            yield block.with_column("term", _year(file))


def _side(
    finder: FileFinder, spec: PublisherSettings, kind: str, years: set[str], quality: Quality
) -> pd.DataFrame:
    """A side table, indexed by file and row."""
    files = [file for file in SOURCE.side(finder, spec.path, kind) if _year(file) in {"", *years}]
    if not files and not kind.startswith("void"):
        name = SOURCE.sides[kind].replace("[0-9]" * 4, min(years))
        archive = f"hl-{min(years)}ps.zip" if kind == "rollcalls" else SOURCE.side_archive
        raise HemicycleError(
            f"{name} is not in or beside {spec.path}. It is in {archive}, at {SOURCE.base}."
        )
    frames = [
        block.to_frame().set_axis([f"{block.place}, row {row}" for row in block.rows])
        for file in files
        if not (kind.startswith("void") and is_empty(file, Quality()))
        for block in _blocks(file, kind, quality)
    ]
    return pd.concat([pd.DataFrame(columns=list(_COLUMNS[kind]), dtype="str"), *frames])


def _attach_rollcalls(raw: RawRecords, tables: dict[str, pd.DataFrame], quality: Quality) -> None:
    side = tables["rollcalls"]
    side["date"] = side["date"].str.replace(r"^(\d+)\.(\d+)\.(\d{4})$", r"\3-\2-\1", regex=True)
    side["title"] = side["title"].mask(side["title"] == "", side["short_title"])
    attach(raw, "rollcall", side, quality)
    raw.attributes.clear()  # The table's further columns only serve to derive those below.
    table = raw.rollcalls
    present, needed = (pd.to_numeric(table[n], errors="coerce") for n in ("present", "needed"))
    majority = table["needed"].map(_CONSTITUTIONAL_MAJORITIES)
    set_attributes(
        raw,
        table,
        outcome=table["result"].map({"A": "passed", "R": "failed"}),
        majority=majority.mask(needed == present // 2 + 1, "1/2 of those present"),
        url="https://www.psp.cz/sqw/hlasy.sqw?g=" + table["rollcall"],
    )
    void = pd.concat([tables["void"], tables["void by term"]])["rollcall"]
    exclude(table, table["rollcall"].isin(void), "The Chamber declared them void")


def _attach_members(raw: RawRecords, tables: dict[str, pd.DataFrame]) -> None:
    """Ballots name a mandate, which lasts a term. The member is the person who holds it."""
    voters = raw.voters
    listed = rows_for(voters["member"], tables["mandates"].set_index("mandate"))
    if len(missing := listed.index[listed["person"].isna()]):
        raise HemicycleError(
            f"{raw.locate(voter=missing)}: deputy {voters['member'][missing[0]]!r} is not in "
            f"poslanec.unl. Get the current {SOURCE.side_archive}, at {SOURCE.base}."
        )
    people = rows_for(listed["person"], tables["people"].set_index("person"))
    voters["member"] = listed["person"]
    voters["name"] = (people["given"] + " " + people["surname"]).fillna("")
    set_attributes(raw, voters, constituency=listed["region"].map(_bodies(tables)["name"]))


def _bodies(tables: dict[str, pd.DataFrame]) -> pd.DataFrame:
    return tables["bodies"].drop_duplicates("body").set_index("body")


def _club_spells(tables: dict[str, pd.DataFrame]) -> pd.DataFrame:
    """A row for an office held has the office's id where the others have a body's."""
    bodies, rows = _bodies(tables), tables["memberships"]
    party = rows["body"].map(bodies["abbreviation"][bodies["kind"] == _CLUB])
    days = {end: rows[end].str[: len("1996-06-11")] for end in ("start", "end")}
    spells = rows[["member"]].assign(party=party, **days)
    return spells[party.notna() & (rows["is_office"] == "0")]
