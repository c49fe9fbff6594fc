"""Keeping the direction of the axes from term to term."""

import numpy as np
import pandas as pd

from hemicycle.analysis.settings import Analysis

_TERM = ["chamber", "term"]
_AXES = ["dim1", "dim2"]
_FOLLOWERS = {
    "dim1": "dim1",
    "slope1": "dim1",
    "cut_point": "dim1",
    "dim2": "dim2",
    "slope2": "dim2",
}
"""The columns that change sign when an axis is mirrored, and that axis."""


def align_positions(
    settings: Analysis,
    *,
    unaligned_positions: pd.DataFrame,
    unaligned_cutting_lines: pd.DataFrame,
    unaligned_position_fit: pd.DataFrame,
) -> dict[str, pd.DataFrame]:
    """Mirror each term's axes to put the anchors on the right, or else to match earlier terms.

    A chamber's first term follows the same term of another chamber, such as another topic.
    """
    fit = unaligned_position_fit.set_index(_TERM)
    signs = pd.DataFrame(1.0, fit.index, _AXES)
    continuity = pd.DataFrame(np.nan, fit.index, _AXES)
    left_right = pd.Series(False, fit.index)
    latest_of_chamber: dict[str, pd.DataFrame] = {}
    first_of_term: dict[str, pd.DataFrame] = {}
    for key, members in unaligned_positions.groupby(_TERM, sort=False):
        chamber, term = key
        n_dimensions = fit.loc[key, "n_dimensions"]
        if not n_dimensions:
            continue
        earlier = latest_of_chamber.get(chamber, first_of_term.get(term))
        if earlier is not None:
            likeness = _correlate(members, earlier)
            signs.loc[key] = np.where(likeness < 0, -1, 1)
        if side := _side_of(members, settings.positions.right):
            signs.loc[key, "dim1"], left_right[key] = side, True
        if chamber in latest_of_chamber:
            continuity.loc[key] = likeness * signs.loc[key]
        aligned = members[["member", "party"]].join(members[_AXES] * signs.loc[key])
        latest_of_chamber[chamber] = aligned
        first_of_term.setdefault(term, aligned)
    fit = fit.assign(left_right=left_right).join(continuity.add_suffix("_continuity"))
    return {
        "positions": _mirror(unaligned_positions, signs),
        "cutting_lines": _mirror(unaligned_cutting_lines, signs),
        "position_fit": fit.reset_index(),
    }


def _correlate(members: pd.DataFrame, earlier: pd.DataFrame) -> pd.Series:
    """Each axis with where its members stood before; for a newcomer, where their party did."""
    own = members[["member"]].join(earlier.set_index("member")[_AXES], on="member")
    of_party = members[["party"]].join(earlier.groupby("party")[_AXES].mean(), on="party")
    before = own[_AXES].fillna(of_party[_AXES])
    # Unlike corrwith, a frame's corr is silent about an axis that does not vary.
    matrix = members[_AXES].join(before.add_suffix("_before")).corr()
    return pd.Series(np.diag(matrix, len(_AXES)), _AXES)


def _side_of(members: pd.DataFrame, parties: tuple[str, ...]) -> int:
    """The side of the first axis, 1 or -1, that these parties share. 0 if they share none."""
    anchors = members[members["party"].str.casefold().isin(map(str.casefold, parties))]
    sides = np.unique(np.sign(anchors.groupby("party")["dim1"].mean()))
    return int(sides[0]) if len(sides) == 1 and len(anchors) < len(members) else 0


def _mirror(table: pd.DataFrame, signs: pd.DataFrame) -> pd.DataFrame:
    by_row = table[_TERM].join(signs, on=_TERM)
    present = {name: axis for name, axis in _FOLLOWERS.items() if name in table}
    return table.assign(**{name: table[name] * by_row[axis] for name, axis in present.items()})
