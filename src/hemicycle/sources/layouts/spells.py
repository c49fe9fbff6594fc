"""Give each ballot the party of its day, from a list of members' spells in parties."""

from collections import defaultdict
from datetime import date
from typing import NamedTuple

import numpy as np
import pandas as pd

from hemicycle.errors import HemicycleError
from hemicycle.sources.checks.dates import parse_dates
from hemicycle.sources.checks.raw import RawRecords
from hemicycle.sources.checks.rollcalls import readable_days
from hemicycle.sources.checks.settings import CheckSettings
from hemicycle.sources.quality import Quality

_NEVER = date.max.toordinal() + 1
_OPEN = ("", "na", "null", "present", "current", "-")


class _Spell(NamedTuple):
    start: int
    end: int
    """The last ordinal day."""
    party: str
    place: str


def assign_parties(
    raw: RawRecords, spells: pd.DataFrame, spec: CheckSettings, quality: Quality
) -> None:
    """Split each voter by party. Where spells overlap, the one that began later holds.

    `spells` has the text columns `member`, `party`, `start` and `end`, of which the dates count
    as within the spell and may be empty. Its index says where each row is, for messages.
    """
    dates = readable_days(raw, spec)
    if len(dates) and (dates == "").all():
        raise HemicycleError("Parties are given with dates, but the roll calls have none.")
    days = np.array([date.fromisoformat(day).toordinal() if day else 0 for day in dates], int)
    by_member = _read_spells(spells[spells["member"].isin(raw.voters["member"])], spec)
    changes = [
        (voter, day, party)
        for voter, member in enumerate(raw.voters["member"])
        for day, party in _changes(member, by_member[member])
    ]
    table = pd.DataFrame(changes, columns=["voter", "day", "party"])
    begins = (table["voter"] * (_NEVER + 1) + table["day"]).to_numpy()
    numbers = np.arange(len(table), dtype=np.min_scalar_type(len(table)))
    used = np.zeros(len(table), dtype=bool)
    for at, part in enumerate(raw.parts):
        moments = part.voter.astype(np.int64) * (_NEVER + 1) + days[part.rollcall]
        raw.parts[at] = part._replace(voter=numbers[np.searchsorted(begins, moments, "right") - 1])
        used[raw.parts[at].voter] = True
    voters = raw.voters.iloc[table["voter"]].reset_index(drop=True)
    voters["party"] = table["party"].astype("str")
    raw.voters = voters[used].reset_index(drop=True)
    renumbered = (np.cumsum(used) - 1).astype(numbers.dtype)
    raw.parts[:] = [part._replace(voter=renumbered[part.voter]) for part in raw.parts]
    outside = raw.voters["member"][raw.voters["party"] == ""].unique()
    detail = "Members who have no party on the day of some ballots"
    quality.note("Ballots outside spells", len(outside), detail, outside)


def _read_spells(spells: pd.DataFrame, spec: CheckSettings) -> dict[str, list[_Spell]]:
    texts = pd.concat([spells["start"], spells["end"]])
    texts = texts[~texts.str.lower().isin(_OPEN)]
    parsed = parse_dates(texts, spec.date_format, lambda text: str(texts.index[texts == text][0]))
    days = {text: day.toordinal() for text, day in parsed.items()}
    by_member = defaultdict(list)
    for place, member, party, start, end in spells[
        ["member", "party", "start", "end"]
    ].itertuples():
        spell = _Spell(days.get(start, 0), days.get(end, _NEVER - 1), party, str(place))
        if spell.end < spell.start:
            raise HemicycleError(f"{place}: the spell ends on {end}, before its start on {start}.")
        by_member[member].append(spell)
    return by_member


def _changes(member: str, spells: list[_Spell]) -> list[tuple[int, str]]:
    """The days from which a member has another party, or none."""
    changes: list[tuple[int, str]] = []
    for day in sorted({0, *(s.start for s in spells), *(s.end + 1 for s in spells)}):
        running = [spell for spell in spells if spell.start <= day <= spell.end]
        # Of spells that begin together, as those with only an end do, the shorter comes first.
        running.sort(key=lambda spell: (-spell.start, spell.end))
        rivals = [spell for spell in running if spell[:2] == running[0][:2]]
        if len({spell.party for spell in rivals}) > 1:
            raise HemicycleError(
                f"{'; '.join(spell.place for spell in rivals)}: member {member!r} has several "
                "parties for the same dates. Correct the dates, or remove the wrong row."
            )
        party = running[0].party if running else ""
        if not changes or changes[-1][1] != party:
            changes.append((day, party))
    return changes
