"""Sweden's Riksdag: a JSON file for each vote, or a CSV file without a header for each session."""

import re
from operator import attrgetter

import msgspec
import numpy as np

from hemicycle.errors import HemicycleError
from hemicycle.sources.checks.raw import RawRecords, exclude
from hemicycle.sources.formats.cells import read_blocks
from hemicycle.sources.formats.files import File, FileFinder
from hemicycle.sources.layouts.settings import LayoutSettings
from hemicycle.sources.publishers.common.attributes import set_attributes
from hemicycle.sources.publishers.common.documents import FieldCollector, decode_json
from hemicycle.sources.publishers.common.parties import Party
from hemicycle.sources.publishers.common.periods import Calendar
from hemicycle.sources.publishers.common.settings import PublisherSettings
from hemicycle.sources.publishers.common.source import RESAVED, Source
from hemicycle.sources.publishers.common.tables import is_empty
from hemicycle.sources.quality import Quality


def _addresses(_: PublisherSettings, year: int) -> list[str]:
    session = "19992000" if year == 1999 else f"{year}{(year + 1) % 100:02}"
    return [f"votering-{session}.csv.zip"]


SOURCE = Source(
    title="Riksdag of Sweden",
    credit="Sveriges riksdag, data.riksdagen.se",
    ballots=("*.json", "*.csv"),
    signature=r'"dokvotering"|^\W?\d{4}/\d\d\W+\w+\W+[\da-f-]{36}\W.*(sak|motiv)fr',
    settings=RESAVED | {"years"},
    analysis={"window": {"length": "3 months"}},
    parties=(
        Party("Left", "#8f1414", ["V"]),
        Party("Social Democrats", "#e8112d", ["S"]),
        Party("Greens", "#83cf39", ["MP"]),
        Party("Centre", "#009933", ["C"]),
        Party("Liberals", "#006ab3", ["L", "FP"]),
        Party("Moderates", "#52bdec", ["M"]),
        Party("Christian Democrats", "#231977", ["KD"]),
        Party("Sweden Democrats", "#ddcd00", ["SD"]),
    ),
    right=("Moderates", "Christian Democrats", "Sweden Democrats"),
    base="https://data.riksdagen.se/dataset/votering",
    period_files=_addresses,
    calendar=Calendar("years", default=["2018-"]),
)
_CODES = {"Ja": "yes", "Nej": "no", "Avstår": "abstain", "Frånvarande": "absent"}
_CSV_COLUMNS = (
    "rm", "beteckning", "votering_id", "punkt", "namn", "intressent_id", "parti", "valkrets",
    "rost", "avser", "banknummer", "kon", "fodd", "datum",
)  # fmt: skip
_ROLLCALL = ("votering_id", "avser", "rm", "beteckning", "punkt", "datum")
_VOTER = ("intressent_id", "namn", "parti", "valkrets")
# A report's designation, such as FiU6, begins with its committee's letters.
_COMMITTEES = {
    "au": "Labour market", "bou": "Housing", "cu": "Civil affairs", "fiu": "Finance",
    "föu": "Defence", "juu": "Justice", "kru": "Culture", "ku": "Constitution", "lu": "Civil law",
    "mju": "Environment and agriculture", "nu": "Industry and trade", "sfu": "Social insurance",
    "sku": "Taxation", "sou": "Health and welfare", "tu": "Transport and communications",
    "ubu": "Education", "ufou": "Foreign affairs", "uföu": "Foreign affairs",
    "uu": "Foreign affairs",
}  # fmt: skip


class _Ballot(msgspec.Struct, gc=False):
    votering_id: str
    rm: str
    datum: str
    rost: str | None
    avser: str | None = None
    beteckning: str | None = None
    punkt: str | int | None = None
    intressent_id: str | None = None
    namn: str | None = None
    parti: str | None = None
    valkrets: str | None = None


class _Ballots(msgspec.Struct):
    votering: list[_Ballot] | None = None


class _Document(msgspec.Struct):
    dokvotering: _Ballots | None


_DECODER = msgspec.json.Decoder(_Document)


def read(spec: PublisherSettings, quality: Quality) -> tuple[RawRecords, LayoutSettings]:
    """Read a file, folder or archive in either form."""
    ballots = FieldCollector(_ROLLCALL, _VOTER)
    with FileFinder(quality) as finder:
        for file in finder.find(spec.path, SOURCE.ballots):
            if file.name.endswith(".json"):
                _add_json(file, ballots, quality)
            elif not is_empty(file, quality):
                _add_csv(file, ballots, spec, quality)
    raw = ballots.finish()
    _describe_rollcalls(raw, SOURCE.periods_asked(spec))
    voters = raw.voters
    voters["member"] = voters["intressent_id"].replace("?", "")
    voters[["name", "party"]] = voters[["namn", "parti"]]
    set_attributes(raw, voters, constituency=voters["valkrets"])
    raw.trusted_ids = True
    return raw, spec.over(codes=_CODES, no_party=["-"], infer_absences=False)


def _add_json(file: File, ballots: FieldCollector, quality: Quality) -> None:
    document = decode_json(file, _DECODER, "a vote of the Riksdag")
    if not (document and document.dokvotering and (rows := document.dokvotering.votering)):
        quality.note_empty(file.place)
        return
    rollcall = ballots.rollcalls.number(map(attrgetter(*_ROLLCALL), rows))
    voter = ballots.voters.number(map(attrgetter(*_VOTER), rows))
    ballots.cast(file.place, rollcall, voter, map(attrgetter("rost"), rows))


def _add_csv(
    file: File, ballots: FieldCollector, spec: PublisherSettings, quality: Quality
) -> None:
    for block in read_blocks([file], spec.model_copy(update={"header_row": 0}), quality):
        if len(block.header) < len(_CSV_COLUMNS):
            raise HemicycleError(
                f"{file.place} has {len(block.header)} columns, and the Riksdag's files have "
                f"these: {', '.join(_CSV_COLUMNS)}. Get a fresh copy, or remove the file."
            )
        cells = {
            name: block.text(_CSV_COLUMNS.index(name)) for name in (*_ROLLCALL, *_VOTER, "rost")
        }
        # People add a title, totals, or the header that the file lacks.
        added = ((cells["votering_id"] == "") & (cells["rost"] == "")) | np.isin(
            cells["rost"], ["rost", "Rost", "ROST"]
        )
        quality.note("Rows without a ballot", added.sum(), "Titles, headers and totals")
        cells = {name: column[~added] for name, column in cells.items()}
        rollcall = ballots.rollcalls.number(zip(*map(cells.get, _ROLLCALL), strict=True))
        voter = ballots.voters.number(zip(*map(cells.get, _VOTER), strict=True))
        ballots.cast(file.place, rollcall, voter, cells["rost"], block.rows[~added])


def _describe_rollcalls(raw: RawRecords, years: list[int]) -> None:
    """One id may cover a vote on the matter (sakfrågan) and one on the reasons (motivfrågan)."""
    table = raw.rollcalls
    ids, kind = table["votering_id"].str.upper(), table["avser"].str.lower()
    table["rollcall"] = ids.where(kind.isin(["sakfrågan", ""]), ids + "-" + kind)
    table["date"] = table["datum"]
    table["title"] = table["rm"] + ":" + table["beteckning"] + ", point " + table["punkt"]
    table["term"] = table["rm"].map(_term)
    committee = table["beteckning"].str.lower().str.replace(r"\d.*", "", regex=True)
    set_attributes(
        raw,
        table,
        topic=committee.map(_COMMITTEES),
        type=kind,
        url="https://data.riksdagen.se/votering/" + ids,
    )
    if years:
        asked = table["rm"].str[:4].isin(map(str, years))
        exclude(table, ~asked, "They are outside the `years` asked for")


def _term(session: str) -> str:
    """A session reads 2019/20. Since 1994, elections have been held every four years."""
    if not re.match(r"\d{4}", session):
        return ""
    elected = int(session[:4]) - (int(session[:4]) - 1994) % 4
    return f"{elected}-{elected + 4}"
