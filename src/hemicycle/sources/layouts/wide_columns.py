"""Tell a wide table's columns of ballots from those that describe its rows."""

import re
from collections import Counter

import numpy as np
import pyarrow as pa

from hemicycle.ballots import NO, YES
from hemicycle.errors import HemicycleError
from hemicycle.sources.formats.block import Block, distinct
from hemicycle.sources.layouts.roles import Roles, holds_vote_words
from hemicycle.sources.layouts.settings import LayoutSettings
from hemicycle.sources.quality import Quality
from hemicycle.sources.vocabulary import UNKNOWN_CODE, decode, describes_a_motion

BLANKS = ("", "NA")
_SURNAMES = ("house", "bill", "motion", "question", "subject")


def matrix(block: Block, positions: list[int]) -> tuple[np.ndarray, list[str]]:
    """Some columns as a matrix of positions in a list of codes, and that list."""
    numbers, codes = distinct(pa.concat_arrays([block.cells[at] for at in positions]))
    return numbers.reshape(len(positions), len(block.rows)).T, codes


def is_no_member(block: Block, spec: LayoutSettings, role: str, at: list[int], _: Roles) -> bool:
    """Whether a column that is named like a role has it: House and Nay are surnames too."""
    if role in ("vote", "outcome", "is_main"):
        return True
    if block.header[at[0]].casefold() in _SURNAMES and spec.codes:
        return UNKNOWN_CODE in decode(block.values(at[0]) or [""], spec.codes)
    return not holds_vote_words(block, at[0])


def ballot_columns(
    block: Block, positions: list[int], of_members: bool, spec: LayoutSettings, quality: Quality
) -> list[int]:
    """Those of the `positions` that hold ballots. The others are named in the quality table."""
    if not positions:
        raise HemicycleError(f"{block.place} has no columns left that could hold ballots.")
    names = np.array(block.header, dtype=object)[positions]
    cells, codes = matrix(block, positions)
    voting = (np.array(decode(codes, spec.codes)) != UNKNOWN_CODE)[cells].any(axis=0)
    _check_has_header(block, names, spec)
    other = _at_the_edge(cells, codes, voting) | _before_the_series(names, positions)
    is_index = (names == "") & (np.array(positions) == 0)  # As programs write it.
    skipped = [name or "(unnamed)" for name in names[other & ~is_index]]
    other |= is_index
    quality.note("Columns not read", len(skipped), "Columns that hold no vote", skipped)
    if of_members:
        remarks = _tick_boxes(cells, codes, voting) | [describes_a_motion(name) for name in names]
        detail = "Columns that describe the motion, and are no members"
        quality.note("Columns not read", (remarks & ~other).sum(), detail, names[remarks & ~other])
        other |= remarks
    kept = ~other & (voting | (names != ""))
    if not kept.any():
        raise HemicycleError(f"{block.place} has no columns left that could hold ballots.")
    if of_members:
        _note_odd_members(names[kept].tolist(), quality)
    return np.array(positions)[kept].tolist()


def _check_has_header(block: Block, names: np.ndarray, spec: LayoutSettings) -> None:
    votes = [n for n, code in zip(names, decode(list(names), spec.codes), strict=True) if code > -2]
    if 2 * len(votes) > len(names) and len(set(votes)) < len(votes):
        raise HemicycleError(
            f"{block.place} seems to have no header, as its first row holds votes. "
            "Set `header_row: 0`, and give any `columns` by position."
        )


def _at_the_edge(cells: np.ndarray, codes: list[str], voting: np.ndarray) -> np.ndarray:
    """The columns to either side of the votes that share no value with them."""
    filled = ~np.isin(codes, BLANKS)
    shared = np.isin(np.arange(len(codes)), cells[:, voting]) & filled
    among = np.maximum.accumulate(voting) & np.maximum.accumulate(voting[::-1])[::-1]
    return ~shared[cells].any(axis=0) & filled[cells].any(axis=0) & voting.any() & ~among


def _before_the_series(names: np.ndarray, positions: list[int]) -> np.ndarray:
    """Columns that a described one parts from a series such as V1, V2. Numbers can mislead."""
    stems = [re.sub(r"\d+$", "#", name) for name in names]
    stem, count = Counter(stems).most_common(1)[0]
    first = stems.index(stem)
    parted = [at for at in range(1, first + 1) if positions[at] > positions[at - 1] + 1]
    is_series = stem.endswith("#") and count == len(names) - first > first
    return np.arange(len(names)) < max(parted, default=0) * is_series


def _tick_boxes(cells: np.ndarray, codes: list[str], voting: np.ndarray) -> np.ndarray:
    """The columns of TRUE and FALSE alone, if most members vote in other words and none mixes."""
    ticks = np.isin([code.casefold() for code in codes], ("true", "false"))
    ticked = ticks[cells].any(axis=0)
    worded = (~ticks & ~np.isin(codes, BLANKS))[cells].any(axis=0)
    voted = np.isin(decode(codes, {}), (YES, NO)) & ~ticks
    in_other_words = voted[cells].any(axis=0).sum() > voting.sum() / 2
    return ticked & (in_other_words and not (ticked & worded).any())


def _note_odd_members(names: list[str], quality: Quality) -> None:
    """Among full names, a column of another shape may be a remark whose words are not known."""
    odd = [name for name in names if sum(word[0].isupper() for word in name.split()) < 2]
    if 4 * len(odd) <= len(names):
        detail = "Read as members, though unlike the others' full names; `ignore` skips them"
        quality.note("Doubtful members", len(odd), detail, odd, important=True)
