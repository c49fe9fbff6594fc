"""Roll calls that list only part of the chamber: committees' votes, and files cut short."""

import numpy as np
import pandas as pd

from hemicycle.ballots import ABSENT
from hemicycle.sources.checks.citing import cite, cite_each
from hemicycle.sources.checks.ordering import Ballots
from hemicycle.sources.quality import Quality

_FULL = 0.9
"""The share of the seats from which a roll call counts as listing the whole chamber."""
_RARE = 0.05
"""Below this share of a chamber's roll calls, short lists are taken for accidents."""
_NEIGHBOURS = 20


def find_committee_votes(
    ballots: Ballots, rollcalls: pd.DataFrame, member: np.ndarray, quality: Quality
) -> np.ndarray:
    """Which roll calls are plainly committees'. The ballots' codes are votes."""
    sizes, slices = ballots.sizes, ballots.slices()
    found, foreign, thin = np.zeros((3, len(sizes)), bool)
    # A chamber may grow, and terms may be unknown, so each year is judged by itself.
    for rows in rollcalls.groupby(["chamber_term", rollcalls["date"].str[:4]]).indices.values():
        seats = np.quantile(sizes[rows], 0.75, weights=sizes[rows], method="inverted_cdf")
        thin[rows] = sizes[rows] <= seats / 4
        full = sizes[rows] >= _FULL * seats
        floor, others = rows[full], rows[~full]
        if not len(others):
            continue
        on_floor = np.zeros(len(member), bool)
        for at in floor:
            on_floor[member[ballots.voter[slices[at]]]] = True
        # A joint committee's members from the other chamber do not count.
        rosters = [member[ballots.voter[slices[at]]] for at in others]
        own = np.array([on_floor[roster].sum() for roster in rosters])
        small = own < seats / 2
        recurring = pd.Series([roster.tobytes() for roster in rosters]).duplicated(keep=False)
        # Where turnout varies, or anyone may make up the few, they are a thin house.
        if (~small).sum() > len(floor) / 10 or (small & recurring).sum() < max(3, small.sum() / 2):
            continue
        # One group that sits only before or after the rest is the chamber, when it was smaller.
        amid = (floor[0] < others) & (others < floor[-1])
        n_people = len(np.unique(np.concatenate([rosters[at] for at in np.flatnonzero(small)])))
        if not (small & amid).any() and n_people <= 1.5 * sizes[others[small]].max():
            continue
        foreign[others] = own < sizes[others] / 5
        # The same few may be those who stay in a walkout, unless absentees would be listed.
        lists_absentees = any(ABSENT in ballots.code[slices[at]] for at in floor)
        if lists_absentees or np.median(own[small]) <= seats / 3:
            found[others] = small & ~foreign[others]
    found &= pd.Series(found).groupby(rollcalls["chamber"]).transform("mean").to_numpy() >= _RARE
    detail = (
        "They list under half of the chamber, as a committee's do, while the rest list all of it "
        "(`min_ballots: 1` keeps them)"
    )
    quality.note("Roll calls left out", found.sum(), detail, cite(rollcalls[found]), important=True)
    quality.note("Ballots left out", sizes[found].sum(), "Their roll calls seem to be committees'")
    detail = "Kept, though they seem to be another chamber's. Name the column for `chamber`"
    cited = cite(rollcalls[foreign])
    quality.note("Roll calls of other members", foreign.sum(), detail, cited, important=True)
    thin &= ~(found | foreign)
    detail = "Kept, though they list at most a quarter of the chamber (`min_ballots` drops them)"
    quality.note("Small roll calls", thin.sum(), detail, rollcalls["rollcall"][thin])
    return found


def note_cut_short(
    rollcalls: pd.DataFrame, sizes: np.ndarray, read_last: pd.Series, quality: Quality
) -> None:
    """Note a last roll call, in time or in the files, that lists too few members.

    That is fewer than its neighbours by more than they differ among themselves.
    """
    ends = {*rollcalls.drop_duplicates("chamber", keep="last").index, *rollcalls.index[read_last]}
    for at in ends:
        rows = np.flatnonzero(rollcalls["chamber_term"] == rollcalls["chamber_term"][at])
        near = sizes[rows[np.argsort(abs(rows - at), kind="stable")[1 : _NEIGHBOURS + 1]]]
        if len(near) > 1 and sizes[at] < near.min() - max(np.ptp(near), 1):
            (cited,) = cite_each(rollcalls.loc[[at]])
            quality.note(
                "Last roll call cut short",
                1,
                "It lists far fewer members than those around it, so the file may be incomplete",
                [f"{cited} ({sizes[at]} against at least {near.min()})"],
                important=True,
            )
