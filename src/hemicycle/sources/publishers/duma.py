"""The Russian State Duma: a JSON file for each roll call, in a folder for each day."""

import re
from collections.abc import Iterable, Iterator
from datetime import date

import msgspec
import numpy as np
from tqdm import tqdm

from hemicycle.errors import HemicycleError
from hemicycle.sources.checks.raw import TOTALS, Part, RawRecords
from hemicycle.sources.checks.rollcalls import terms_on
from hemicycle.sources.formats.files import File, FileFinder
from hemicycle.sources.layouts.collector import Collector
from hemicycle.sources.layouts.settings import LayoutSettings
from hemicycle.sources.publishers.common.attributes import set_attributes
from hemicycle.sources.publishers.common.parties import Party
from hemicycle.sources.publishers.common.settings import PublisherSettings
from hemicycle.sources.publishers.common.source import Source
from hemicycle.sources.quality import Quality
from hemicycle.sources.text import clean

SOURCE = Source(
    title="Russian State Duma",
    credit="vote.duma.gov.ru, as copied by github.com/data-dumaGovRu/vote",
    ballots=("[0-9]*.json",),
    signature=r'(?s)"deputy"\s*:\s*\{.*"faction".*"result"\s*:\s*"(accept|decline|abstain|none)"',
    analysis={"window": {"length": "1 month"}, "absence_is_position": True},
    parties=(
        Party("Communist Party", "#cc1111", ["КПРФ"]),
        Party("A Just Russia", "#f2b600", ["СР"]),
        Party("United Russia", "#2e4ea4", ["ЕР"]),
        Party("LDPR", "#4fb3e0", ["ЛДПР"]),
        Party("New People", "#0ad1c9", ["НЛ", "Новые люди"]),
        Party("Yabloko", "#00a23d", ["Яблоко"]),
    ),
    base="https://github.com/data-dumaGovRu/vote/archive/refs/heads",
    shared_files=("master.zip",),
    stopped="March 2024",
)
CODES = {"accept": "yes", "decline": "no", "abstain": "abstain", "none": "absent"}
NO_FACTION = ["Депутаты, не входящие во фракции", "Вне фракций"]

# The files do not name the convocation. These are the first days with votes in each.
_FIRST_DAYS = {
    "1": "1994-01-11", "2": "1996-01-16", "3": "2000-01-18", "4": "2004-01-06",
    "5": "2008-01-10", "6": "2011-12-21", "7": "2016-10-05", "8": "2021-10-12",
    "9": "2026-09-30",
}  # fmt: skip
# A Duma's last day with votes may already be the next one's opening day.
_HANDOVERS = {"2003-12-29": ("3", "4"), "2007-12-24": ("4", "5")}
_SAME_ROSTER = 0.8
# These need most of the 450 seats, vacant ones too. Constitutional laws need more and procedural
# motions less, and the files do not say how many.
_ORDINARY_BILL = "проекте федерального закона"
_MAX_FILE_BYTES = 16 << 20
_DAY_FOLDER = re.compile(r"(?:^|/)(\d{4}-\d\d-\d\d)/[^/]+$")


class _Faction(msgspec.Struct, gc=False):
    title: str | None = None


class _Deputy(msgspec.Struct, gc=False):
    id: str | int | None = None
    name: str | None = None
    faction: _Faction | None = None


class _Vote(msgspec.Struct, gc=False):
    deputy: msgspec.Raw  # Left undecoded: the roster is nearly always that of the file before.
    result: str | None = None


class _Poll(msgspec.Struct):
    id: str | int
    datetime: str
    votes: list[_Vote] | None
    title: str | None = None


def read(spec: PublisherSettings, quality: Quality) -> tuple[RawRecords, LayoutSettings]:
    """Read a folder or archive, parsing only the days asked for."""
    collector = Collector()
    roster = _Roster(collector)
    decoder = msgspec.json.Decoder(_Poll)
    with FileFinder(quality) as finder:
        files = _within_dates(finder.find(spec.path, SOURCE.ballots), spec, quality)
        for file in tqdm(files, desc="Reading", unit=" roll calls", disable=None, delay=1):
            try:
                poll = decoder.decode(file.read(_MAX_FILE_BYTES).removeprefix(b"\xef\xbb\xbf"))
                votes = poll.votes or []
                voter = roster.number([vote.deputy for vote in votes])
            except (msgspec.DecodeError, UnicodeError) as error:
                raise HemicycleError(
                    f"{file.place} is not a Duma roll call in UTF-8 JSON ({error}). "
                    "Get a fresh copy, or remove the file."
                ) from error
            # The time is local, so its first part is the day in Moscow.
            day, title = re.sub(r"T\d.*", "", poll.datetime), clean(poll.title or "")
            described = (clean(str(poll.id)), day, "", "", title, *[""] * len(TOTALS))
            rollcall = np.broadcast_to(np.int32(collector.rollcalls[described]), len(votes))
            code = collector.codes.number([vote.result for vote in votes])
            collector.add(Part(file.place, range(1, len(votes) + 1), rollcall, voter, code))
    raw = collector.finish()
    raw.codes = [clean(code or "") for code in raw.codes]
    raw.trusted_ids = True
    _assign_terms(raw, quality)
    titles = raw.rollcalls["title"]
    set_attributes(
        raw,
        raw.rollcalls,
        type=titles.str.extract(r"^\(([^,)]*)", expand=False),
        majority=titles.str.contains(_ORDINARY_BILL).map({True: "at least 226"}),
        url="http://vote.duma.gov.ru/vote/" + raw.rollcalls["rollcall"],
    )
    return raw, spec.over(codes=CODES, no_party=NO_FACTION, infer_absences=False)


def _within_dates(
    files: Iterable[File], spec: PublisherSettings, quality: Quality
) -> Iterator[File]:
    first, last = str(spec.start or date.min), str(spec.end or date.max)
    for file in files:
        folder = _DAY_FOLDER.search(file.place)
        if folder and not first <= folder[1] <= last:
            quality.note("Files left out", 1, "Roll calls outside the dates asked for")
        else:
            yield file


class _Roster:
    """Numbers deputies, decoding each distinct description of one only once."""

    def __init__(self, collector: Collector) -> None:
        self._collector = collector
        self._voters: dict[bytes, tuple[str, str, str]] = {}
        self._last: list[msgspec.Raw] = []
        self._numbers = np.empty(0, dtype=np.uint8)

    def number(self, deputies: list[msgspec.Raw]) -> np.ndarray:
        if deputies != self._last:
            self._last = deputies
            self._numbers = self._collector.voters.number(map(self._decode, map(bytes, deputies)))
        return self._numbers

    def _decode(self, text: bytes) -> tuple[str, str, str]:
        if text not in self._voters:
            deputy = msgspec.json.decode(text, type=_Deputy)
            faction = deputy.faction.title if deputy.faction else None
            self._voters[text] = (
                clean(str(deputy.id or "")),
                clean(deputy.name or ""),
                clean(faction or ""),
            )
        return self._voters[text]


def _assign_terms(raw: RawRecords, quality: Quality) -> None:
    """Terms go by date, except on a handover day, when the roster decides."""
    days = raw.rollcalls["date"].to_numpy(dtype=str)
    terms = terms_on(raw.rollcalls["date"], _FIRST_DAYS)
    members = raw.voters["member"].to_numpy()
    rosters = {int(part.rollcall[0]): part.voter for part in raw.parts if len(part.voter)}
    for handover, (old, new) in _HANDOVERS.items():
        before = [at for at in rosters if days[at] < handover and terms[at] == old]
        after = [at for at in rosters if terms[at] == new]
        if not before and not after:
            continue
        nearest = max(before, key=days.__getitem__) if before else min(after, key=days.__getitem__)
        known = set(members[rosters[nearest]])
        for at in (at for at in rosters if days[at] == handover):
            same = np.mean([member in known for member in members[rosters[at]]]) >= _SAME_ROSTER
            if same != bool(before):
                terms[at] = new
                detail = f"Held on {handover} by the deputies of Duma {new}, and counted with it"
                quality.note("Roll calls on an opening day", 1, detail)
    raw.rollcalls["term"] = terms
