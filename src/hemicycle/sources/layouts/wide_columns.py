"""Tell a wide table's columns of ballots from those that describe its rows."""

import re
from collections import Counter

import numpy as np
import pandas as pd
import pyarrow as pa

from hemicycle.ballots import NO, YES
from hemicycle.errors import HemicycleError
from hemicycle.sources.formats.block import Block, distinct
from hemicycle.sources.layouts.roles import Roles, holds_vote_words
from hemicycle.sources.layouts.settings import LayoutSettings
from hemicycle.sources.quality import Quality
from hemicycle.sources.text import fold
from hemicycle.sources.vocabulary import UNKNOWN_CODE, decode, describes_a_motion

BLANKS = ("", "NA")
_SURNAMES = ("house", "bill", "motion", "question", "subject")
_ENOUGH_ROLLCALLS = 20
_KINSHIP = 0.4
"""Agreements less disagreements, as a share: the same side in seven votes of ten."""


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
        remarks = np.array([describes_a_motion(name) for name in names])
        detail = "Columns that describe the motion, and are no members"
        quality.note("Columns not read", (remarks & ~other).sum(), detail, names[remarks & ~other])
        other |= remarks
        remarks = _in_own_words(cells, codes, voting) & ~other
        detail = "Taken for remarks on the motion, as they spell yes and no unlike the members"
        quality.note("Columns not read", remarks.sum(), detail, names[remarks], important=True)
        other |= remarks
    kept = ~other & (voting | (names != ""))
    if not kept.any():
        raise HemicycleError(f"{block.place} has no columns left that could hold ballots.")
    if of_members:
        odd = names[kept][_unlike_full_names(names[kept]) | _like_remarks(cells[:, kept], codes)]
        detail = (
            "Read as members, though their names or votes are unlike the others'. If they "
            "describe the motion, `ignore` skips them"
        )
        quality.note("Doubtful members", len(odd), detail, odd, important=True)
    return np.array(positions)[kept].tolist()


def _check_has_header(block: Block, names: np.ndarray, spec: LayoutSettings) -> None:
    votes = names[np.array(decode(list(names), spec.codes)) != UNKNOWN_CODE]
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


def _in_own_words(cells: np.ndarray, codes: list[str], voting: np.ndarray) -> np.ndarray:
    """The few columns of yes and no alone, in other words than most members', if none mixes."""
    word, spellings = pd.factorize(np.array([fold(code) for code in codes], dtype=object))
    meaning = np.array(decode(list(spellings), {}))
    uses = np.zeros((len(spellings), cells.shape[1]), dtype=bool)
    uses[word[cells], np.arange(cells.shape[1])] = True
    uses[np.isin(spellings, [fold(blank) for blank in BLANKS])] = False
    is_answer = np.isin(meaning, (YES, NO))
    is_usual = is_answer & (2 * uses.sum(axis=1) >= voting.sum())
    is_rival = np.isin(meaning, meaning[is_usual]) & ~is_usual
    rivals = uses[is_rival].any(axis=0)
    mixed = uses[is_usual | ~is_answer][:, rivals].any()
    return rivals & (not mixed and 3 * rivals.sum() <= voting.sum())


def _like_remarks(cells: np.ndarray, codes: list[str]) -> np.ndarray:
    """The outermost columns that are never absent, as most members are, and vote like none.

    They always give the result, or else side with no member much more than chance would.
    """
    votes = np.array(decode(codes, {}), dtype=np.int8)[cells]
    sides = (votes == YES).astype(np.float32) - (votes == NO)
    always = sides.all(axis=0)
    if len(cells) < _ENOUGH_ROLLCALLS or 2 * always.sum() >= len(always):
        return np.zeros_like(always)
    outer = np.minimum.accumulate(always) | np.minimum.accumulate(always[::-1])[::-1]
    columns, members = sides[:, outer], sides[:, ~outer]
    result = np.sign(members.sum(axis=1, keepdims=True))
    gives_result = (columns * result >= 0).all(axis=0) & ~(members * result >= 0).all(axis=0).any()
    kinship = (columns.T @ members) / np.maximum(abs(members).sum(axis=0), 1)
    outer[outer] = gives_result | (kinship.max(axis=1) < _KINSHIP)
    return outer


def _unlike_full_names(names: np.ndarray) -> np.ndarray:
    """The few names that are not in two capitalised words, if the rest are."""
    odd = np.array([sum(word[0].isupper() for word in name.split()) < 2 for name in names])
    return odd & (4 * odd.sum() <= len(names))
