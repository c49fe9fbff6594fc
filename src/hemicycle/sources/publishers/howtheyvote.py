"""The European Parliament, from HowTheyVote.eu's weekly export."""

from typing import Any

import pandas as pd

from hemicycle.sources.checks.dates import parse_dates
from hemicycle.sources.checks.raw import RawRecords
from hemicycle.sources.formats.cells import read_columns
from hemicycle.sources.formats.files import File, FileFinder
from hemicycle.sources.layouts.settings import LayoutSettings
from hemicycle.sources.publishers.common.attributes import look_up, set_attributes
from hemicycle.sources.publishers.common.parties import Party
from hemicycle.sources.publishers.common.settings import PublisherSettings
from hemicycle.sources.publishers.common.source import TABULAR, Source, with_columns
from hemicycle.sources.publishers.common.tables import read_declared
from hemicycle.sources.quality import Quality

SOURCE = Source(
    title="European Parliament",
    credit="HowTheyVote.eu, under the Open Database License",
    ballots=("member_votes.*",),
    sides={"members": "members.*", "rollcalls": "votes.*", "terms": "group_memberships.*"},
    signature=with_columns("vote_id", "member_id", "position", "group_code"),
    settings=TABULAR,
    analysis={"window": {"length": "1 month"}},
    parties=(
        Party("The Left", "#8b1a1a", ["GUE_NGL"]),
        Party("Greens/EFA", "#3fa535", ["GREEN_EFA"]),
        Party("S&D", "#e8202a", ["SD"]),
        Party("Renew", "#f2b600", ["RENEW"]),
        Party("EPP", "#3399ff"),
        Party("ECR", "#196ca8"),
        Party("ID", "#2b3856"),
        Party("Patriots", "#4b2a85", ["PFE"]),
        Party("ESN", "#7a5230"),
    ),
    right=("ECR", "ID", "Patriots", "ESN"),
    base="https://github.com/HowTheyVote/data/releases/latest/download",
    shared_files=tuple(
        f"{table}.csv.gz" for table in ("member_votes", "votes", "members", "group_memberships")
    ),
)
_DECLARED: dict[str, Any] = {
    "columns": {
        "rollcall": "vote_id",
        "member": "member_id",
        "vote": "position",
        "party": "group_code",
    },
    "codes": {"FOR": "yes", "AGAINST": "no", "ABSTENTION": "abstain", "DID_NOT_VOTE": "absent"},
    "members": {"columns": {"member": "id", "name": ["first_name", "last_name"]}},
    "rollcalls": {
        "columns": {
            "rollcall": "id",
            "date": "timestamp",
            "title": ["display_title", "description"],
            "yes_total": "count_for",
            "no_total": "count_against",
            "abstain_total": "count_abstention",
            "absent_total": "count_did_not_vote",
        }
    },
    "no_party": ["NI"],
    "terms": {"9": "2019-07-02", "10": "2024-07-16"},
}
_COUNTRIES = {
    "AUT": "Austria", "BEL": "Belgium", "BGR": "Bulgaria", "CYP": "Cyprus", "CZE": "Czechia",
    "DEU": "Germany", "DNK": "Denmark", "ESP": "Spain", "EST": "Estonia", "FIN": "Finland",
    "FRA": "France", "GBR": "United Kingdom", "GRC": "Greece", "HRV": "Croatia", "HUN": "Hungary",
    "IRL": "Ireland", "ITA": "Italy", "LTU": "Lithuania", "LUX": "Luxembourg", "LVA": "Latvia",
    "MLT": "Malta", "NLD": "Netherlands", "POL": "Poland", "PRT": "Portugal", "ROU": "Romania",
    "SVK": "Slovakia", "SVN": "Slovenia", "SWE": "Sweden",
}  # fmt: skip


def read(spec: PublisherSettings, quality: Quality) -> tuple[RawRecords, LayoutSettings]:
    """Later terms come from the groups' memberships, if those are there."""
    with FileFinder(quality) as finder:
        files = SOURCE.side(finder, spec.path, "terms")
        memberships = read_columns(files, ["term", "start_date"], spec)
    days = parse_dates(memberships["start_date"], spec.date_format, lambda _: files[0].place)
    found = pd.Series(memberships["start_date"].map(days)).groupby(memberships["term"]).min()
    terms = dict(found) | _DECLARED["terms"]
    raw, general = read_declared(SOURCE, spec, _DECLARED | {"terms": terms}, quality)
    with FileFinder(quality) as finder:
        _describe_members(raw, SOURCE.side(finder, spec.path, "members"), spec)
        _describe_rollcalls(raw, SOURCE.side(finder, spec.path, "rollcalls"), spec, quality)
    return raw, general


def _describe_members(raw: RawRecords, files: list[File], spec: PublisherSettings) -> None:
    codes = look_up(raw.voters["member"], files, ["id"], ["country_code"], spec)["country_code"]
    set_attributes(raw, raw.voters, country=codes.replace(_COUNTRIES))


def _describe_rollcalls(
    raw: RawRecords, files: list[File], spec: PublisherSettings, quality: Quality
) -> None:
    table = raw.rollcalls
    votes = look_up(table["rollcall"], files, ["id"], ["is_main", "procedure_type", "result"], spec)
    is_main = votes["is_main"].str.lower()
    set_attributes(
        raw,
        table,
        type=votes["procedure_type"],
        is_main=is_main,
        outcome=votes["result"].map({"ADOPTED": "passed", "REJECTED": "failed"}),
        url="https://howtheyvote.eu/votes/" + table["rollcall"],
    )
    if "is_main" not in {*spec.keep, *spec.drop}:
        quality.note(
            "Amendments included",
            table["rollcall"][is_main == "false"].nunique(),
            "Votes in the files that are on amendments or parts of a text. "
            "`keep: {is_main: true}` leaves them out",
        )
