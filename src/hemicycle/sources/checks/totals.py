"""Count ballots, and compare the counts with the publisher's own."""

import numpy as np
import pandas as pd

from hemicycle.ballots import VOTES
from hemicycle.sources.checks.citing import cite_each
from hemicycle.sources.checks.ordering import Ballots
from hemicycle.sources.checks.raw import TOTALS, RawRecords
from hemicycle.sources.quality import Quality

_SLIPS = 0.05


def count_codes(ballots: Ballots, kind_of: np.ndarray, n_kinds: int) -> np.ndarray:
    """For each roll call, how many of its codes are of each kind."""
    counts = np.zeros(len(ballots.sizes) * n_kinds, dtype=np.int64)
    for batch, rollcall in ballots.batches():
        cells = rollcall * n_kinds + kind_of.take(ballots.code[batch])
        counts += np.bincount(cells, minlength=len(counts))
    return counts.reshape(-1, n_kinds)


def reconcile(
    raw: RawRecords,
    rollcalls: pd.DataFrame,
    ballots: Ballots,
    vote_of: np.ndarray,
    quality: Quality,
) -> None:
    """Note how many roll calls have the totals that their publisher states, and which do not."""
    stated = np.column_stack([_numbers(rollcalls[total]) for total in TOTALS])
    if np.isnan(stated).all():
        return
    uncounted = len(VOTES)
    kind_of = np.where(vote_of < 0, uncounted, vote_of)
    for vote, codes in raw.tallied.items():
        kind_of[(vote_of == VOTES.index(vote)) & ~np.isin(raw.codes, codes)] = uncounted
    counted = count_codes(ballots, kind_of, uncounted + 1)[:, :uncounted]
    wrong = (stated != counted) & ~np.isnan(stated)
    matching = ~np.isnan(stated).all(axis=1) & ~wrong.any(axis=1)
    detail = "Roll calls whose ballots add up to every total that the publisher states"
    quality.note("Totals that match", matching.sum(), detail, keep=True)
    differing = np.flatnonzero(wrong.any(axis=1))
    cited = cite_each(rollcalls.iloc[differing])
    examples = [
        f"{name} ({counted[at, vote]} {VOTES[vote]}, stated {stated[at, vote]:.0f})"
        for name, at, vote in zip(cited, differing, wrong[differing].argmax(axis=1), strict=True)
    ]
    detail = "Roll calls whose ballots do not add up to the publisher's totals; the ballots stand"
    # A few slips are usual. Many mean that codes are misread, and one at the end a file cut short.
    serious = len(differing) > _SLIPS * len(rollcalls) or (stated[-1] > counted[-1]).any()
    quality.note(
        "Totals that differ", len(differing), detail, examples, keep=True, important=serious
    )


def _numbers(totals: pd.Series) -> np.ndarray:
    """Totals as numbers, NaN where there is none. One made of several columns reads `3+4`."""
    parts = {text: text.split("+") for text in totals.unique()}
    sums = {text: sum(map(int, p)) for text, p in parts.items() if all(map(str.isdecimal, p))}
    return np.array([sums.get(text, np.nan) for text in totals.tolist()], dtype=float)
