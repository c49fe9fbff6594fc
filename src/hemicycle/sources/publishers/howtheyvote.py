"""The European Parliament, from HowTheyVote.eu's weekly export."""

from typing import Any

import pandas as pd

from hemicycle.sources.checks.dates import parse_dates
from hemicycle.sources.checks.raw import Raw
from hemicycle.sources.formats.cells import read_columns
from hemicycle.sources.formats.files import Shelf
from hemicycle.sources.layouts.settings import LayoutSettings
from hemicycle.sources.publishers.common.settings import PublisherSettings
from hemicycle.sources.publishers.common.source import RESAVED, Source
from hemicycle.sources.publishers.common.tables import read_declared
from hemicycle.sources.quality import Quality

SOURCE = Source(
    title="European Parliament",
    credit="HowTheyVote.eu, under the Open Database License",
    ballots=("member_votes.*",),
    sides={"members": "members.*", "rollcalls": "votes.*", "terms": "group_memberships.*"},
    settings=RESAVED,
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


def read(spec: PublisherSettings, quality: Quality) -> tuple[Raw, LayoutSettings]:
    """Later terms come from the groups' memberships, if those are there."""
    with Shelf() as shelf:
        files = SOURCE.side(shelf, spec.path, "terms")
        memberships = read_columns(files, ["term", "start_date"], spec)
    days = parse_dates(memberships["start_date"], spec.date_format, lambda _: files[0].place)
    found = pd.Series(memberships["start_date"].map(days)).groupby(memberships["term"]).min()
    terms = dict(found) | _DECLARED["terms"]
    return read_declared(SOURCE, spec, _DECLARED | {"terms": terms}, quality)
