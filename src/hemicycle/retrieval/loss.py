"""Telling a publisher's correction from a download that has lost part of the record."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hemicycle.errors import HemicycleError

if TYPE_CHECKING:
    import pandas as pd

CORRECTED_SHARE = 0.02
"""Of the roll calls, what a correction may withdraw: at least one."""
CORRECTED_ROLLCALLS = 10
"""The most that it may withdraw, however long the record."""
CORRECTED_VOTES_SHARE = 0.1
"""Of one roll call's votes, what a correction may withdraw: at least two."""


def refuse_loss(before: pd.DataFrame, after: pd.DataFrame) -> None:
    """Raise if the `rollcalls` table of a download lacks more than a correction would remove.

    `before` is that of the last good copy, read with the same settings. What is new makes up for
    nothing. Only votes that were cast count, since missing rows may be read as absences.
    """
    before, after = _sizes(before), _sizes(after)
    allowed = min(max(1, CORRECTED_SHARE * len(before)), CORRECTED_ROLLCALLS)
    # Publishers renumber roll calls and mend dates, so a loss must show by id and by day alike.
    keys = ["rollcall", "date"] if before["date"].notna().any() else ["rollcall"]
    rollcalls = min(_lost(before, after, key, "rollcalls") for key in keys)
    votes = min(_lost(before, after, key, "votes") for key in keys)
    if rollcalls > allowed or votes > allowed * before["votes"].max():
        raise _refusal(
            f"it lacks {rollcalls:,} of the {len(before):,} roll calls and {votes:,} of the "
            f"{before['votes'].sum():,} votes in the last good copy"
        )
    if votes:
        _refuse_partial_rollcalls(before, after)


def _sizes(rollcalls: pd.DataFrame) -> pd.DataFrame:
    keys = rollcalls[["rollcall", "date"]].astype("string")
    return keys.assign(rollcalls=1, votes=rollcalls[["yes", "no", "abstain"]].sum(axis=1))


def _lost(before: pd.DataFrame, after: pd.DataFrame, key: str, size: str) -> int:
    had, has = (table.groupby(key, dropna=False)[size].sum() for table in (before, after))
    return int((had - has.reindex(had.index, fill_value=0)).clip(lower=0).sum())


def _refuse_partial_rollcalls(before: pd.DataFrame, after: pd.DataFrame) -> None:
    both = before.merge(after, on=["rollcall", "date"], suffixes=("", "_now"))
    allowed = (CORRECTED_VOTES_SHARE * both["votes"]).clip(lower=2)
    partial = both[both["votes"] - both["votes_now"] > allowed]
    if len(partial):
        first = partial.iloc[0]
        raise _refusal(
            f"roll call {first['rollcall']} has {first['votes_now']:,} votes, where the last good "
            f"copy has {first['votes']:,}"
        )


def _refusal(cause: str) -> HemicycleError:
    return HemicycleError(
        f"{cause}. It may be cut short. If the loss is meant, run `hemicycle refresh` with "
        "--accept-loss."
    )
