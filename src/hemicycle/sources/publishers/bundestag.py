"""The German Bundestag: a workbook for each roll call, dated only by its file name."""

import re
from collections.abc import Iterable, Iterator

import numpy as np

from hemicycle.errors import HemicycleError
from hemicycle.sources.checks.raw import RawRecords
from hemicycle.sources.formats.block import Block, find_column
from hemicycle.sources.formats.cells import read_blocks
from hemicycle.sources.formats.files import File, FileFinder
from hemicycle.sources.layouts.settings import LayoutSettings
from hemicycle.sources.layouts.table import collect
from hemicycle.sources.publishers.common.parties import Party
from hemicycle.sources.publishers.common.settings import PublisherSettings
from hemicycle.sources.publishers.common.source import Source, with_columns
from hemicycle.sources.quality import Quality
from hemicycle.sources.text import words

SOURCE = Source(
    title="German Bundestag",
    credit="Deutscher Bundestag, bundestag.de",
    ballots=("*.xls", "*.xlsx", "*.csv"),
    signature=with_columns("Wahlperiode", "Sitzungnr", "Abstimmnr", "nichtabgegeben"),
    settings=frozenset({"encoding"}),
    analysis={"window": {"length": "6 months"}},
    parties=(
        Party("Die Linke", "#be3075", ["DIE LINKE", "DIE LINKE."]),
        Party("BSW", "#792350"),
        Party("Grüne", "#409a3c", ["BÜNDNIS`90/DIE GRÜNEN", "BÜNDNIS 90/DIE GRÜNEN", "BÜ90/GR"]),
        Party("SPD", "#e3000f"),
        Party("FDP", "#f2cb00"),
        Party("CDU/CSU", "#32302e"),
        Party("AfD", "#009ee0"),
    ),
)
# Each of these is a column, and a member has a 1 in one of them.
CODES = {
    "ja": "yes",
    "nein": "no",
    "Enthaltung": "abstain",
    "ungültig": "abstain",
    "nichtabgegeben": "absent",
}
DECLARED = {
    "layout": "long",
    "columns": {
        "rollcall": ["Wahlperiode", "Sitzungnr", "Abstimmnr"],
        "term": "Wahlperiode",
        "name": ["Vorname", "Name"],
        "party": "Fraktion/Gruppe",
    },
    "attributes": {},
    "codes": CODES,
    "no_party": ["fraktionslos"],
}


def read(spec: PublisherSettings, quality: Quality) -> tuple[RawRecords, LayoutSettings]:
    """Read a folder or archive of workbooks."""
    general = spec.over(**DECLARED)
    with FileFinder(quality) as finder:
        files = finder.find(spec.path, SOURCE.ballots)
        raw = collect(_blocks(files, spec, quality), general, quality)
    _identify(raw)
    raw.trusted_ids = True
    return raw, general


def _blocks(files: Iterable[File], spec: PublisherSettings, quality: Quality) -> Iterator[Block]:
    for file in files:
        if not (day := re.search(r"((?:19|20)\d\d)[-_.]?(\d\d)[-_.]?(\d\d)", file.name)):
            raise HemicycleError(
                f"{file.place} has no date in its name, and the sheet has none. "
                "Name it as the Bundestag does, like 20240314_1_xls.xlsx, or move it away."
            )
        for block in read_blocks([file], spec, quality):
            marks = np.array([block.text(find_column(block, code)) for code in CODES]).T
            # No mark or several make a code that is unknown, and so an error with its row.
            votes = [
                " and ".join(c for c, mark in zip(CODES, row, strict=True) if mark not in ("", "0"))
                for row in marks
            ]
            surnames, given = (block.text(find_column(block, name)) for name in ("Name", "Vorname"))
            people = [f"{s}, {g}" if s or g else "" for s, g in zip(surnames, given, strict=True)]
            block = block.with_column("vote", votes).with_column("member", people)
            yield block.with_column("date", "-".join(day.groups()))


def _identify(raw: RawRecords) -> None:
    """There are no ids, and names gain and lose accents, middle names and home towns.

    The id is the bare surname and first name, unless several spellings share that. Then it is the
    name in full, and the checks decide which spellings are one person's.
    """
    voters = raw.voters
    full = voters["member"].map(lambda name: "-".join(words(name)))
    bare = voters["member"].map(_bare_name)
    voters["member"] = bare.where(full.groupby(bare).transform("nunique") == 1, full)
    # A home town is no part of a name, and is shown only to tell namesakes apart.
    plain = voters["name"].str.replace(r" *\(.*?\)", "", regex=True)
    voters["name"] = plain.where(full.groupby(plain).transform("nunique") == 1, voters["name"])
    raw.link_by_name = True


def _bare_name(name: str) -> str:
    surname, _, given = re.sub(r"\(.*?\)", "", name).rpartition(",")
    return "-".join(words(surname) + words(" ".join(given.split()[:1])))
