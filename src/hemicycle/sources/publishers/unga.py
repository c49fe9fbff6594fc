"""The United Nations General Assembly, from the tables of the R package unvotes."""

from typing import Any

import pandas as pd

from hemicycle.sources.checks.raw import RawRecords
from hemicycle.sources.checks.rollcalls import readable_days
from hemicycle.sources.formats.files import FileFinder
from hemicycle.sources.layouts.settings import LayoutSettings
from hemicycle.sources.publishers.common.attributes import look_up, set_attributes
from hemicycle.sources.publishers.common.settings import PublisherSettings
from hemicycle.sources.publishers.common.source import TABULAR, Source, with_columns
from hemicycle.sources.publishers.common.tables import read_declared
from hemicycle.sources.quality import Quality

SOURCE = Source(
    title="United Nations General Assembly",
    credit="Erik Voeten, United Nations General Assembly Voting Data (CC0), "
    "as reshaped by the R package unvotes",
    ballots=("unvotes.*", "un_votes.*"),
    sides={"rollcalls": "*roll_calls.*"},
    signature=with_columns("rcid", "country_code", "vote"),
    settings=TABULAR,
    # A session is a natural window, but no election: blocs outlast it.
    analysis={"window": {"length": "term"}, "pool_terms": True},
    stopped="December 2019",
)
_DECLARED: dict[str, Any] = {
    "columns": {"rollcall": "rcid", "member": "country_code", "name": "country", "vote": "vote"},
    "rollcalls": {"columns": {"rollcall": "rcid", "term": "session", "title": "unres"}},
    "drop_undated": True,
}
_TITLE_LENGTH = 300
_LAST_MISDATED_SESSION = 57


def read(spec: PublisherSettings, quality: Quality) -> tuple[RawRecords, LayoutSettings]:
    """A session counts as a term."""
    raw, general = read_declared(SOURCE, spec, _DECLARED, quality)
    table = raw.rollcalls
    with FileFinder(quality) as finder:
        files = SOURCE.side(finder, spec.path, "rollcalls")
        listed = look_up(table["rollcall"], files, ["rcid"], ["descr", "short"], spec)
    subjects = listed["descr"].mask(listed["descr"] == "", listed["short"])
    subjects = subjects.mask(subjects.str.len() > _TITLE_LENGTH, subjects.str[:_TITLE_LENGTH] + "…")
    table["title"] = (table["title"] + " – " + subjects).str.strip(" –")
    _round_to_months(raw, general, quality)
    return raw, general


def _round_to_months(raw: RawRecords, settings: LayoutSettings, quality: Quality) -> None:
    """The older dates give the day of the week, 1 to 7, in place of the day of the month."""
    table = raw.rollcalls
    days = readable_days(raw, settings)
    old = pd.to_numeric(table["term"], errors="coerce") <= _LAST_MISDATED_SESSION
    misdated = old & days.str.contains("-0[1-7]$")
    table["date"] = table["date"].mask(misdated, days.str[:-2] + "01")
    set_attributes(raw, table, session=table["term"], date_precision=misdated.map({True: "month"}))
    quality.note(
        "Dates known only to the month",
        table["rollcall"][misdated].nunique(),
        f"Up to session {_LAST_MISDATED_SESSION} the source's days of the month are wrong, "
        "so these roll calls bear the first of their month",
        important=True,
    )
