"""The United Nations General Assembly, from the tables of the R package unvotes."""

from typing import Any

from hemicycle.sources.checks.raw import Raw
from hemicycle.sources.layouts.settings import LayoutSettings
from hemicycle.sources.publishers.common.settings import PublisherSettings
from hemicycle.sources.publishers.common.source import RESAVED, Source
from hemicycle.sources.publishers.common.tables import read_declared
from hemicycle.sources.quality import Quality

SOURCE = Source(
    title="United Nations General Assembly",
    credit="Erik Voeten, United Nations General Assembly Voting Data (CC0), "
    "as reshaped by the R package unvotes",
    ballots=("unvotes.*", "un_votes.*"),
    sides={"rollcalls": "*roll_calls.*"},
    settings=RESAVED,
    defaults={"window": {"length": "term"}},
    stopped="December 2019",
)
_DECLARED: dict[str, Any] = {
    "columns": {"rollcall": "rcid", "member": "country_code", "name": "country", "vote": "vote"},
    "rollcalls": {"columns": {"rollcall": "rcid", "term": "session", "title": ["unres", "short"]}},
    "drop_undated": True,
}


def read(spec: PublisherSettings, quality: Quality) -> tuple[Raw, LayoutSettings]:
    """A session counts as a term."""
    return read_declared(SOURCE, spec, _DECLARED, quality)
