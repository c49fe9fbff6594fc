"""Null models: what complexity would be if members did not coordinate, or only as parties."""

from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.vectors import Window
from hemicycle.analysis.window.settings import NULLS
from hemicycle.analysis.window.subsamples import Subsampler, daa_complexity
from hemicycle.ballots import NOT_IN_OFFICE
from hemicycle.clustering.seeds import derive_seed


def draw_nulls(window: Window, settings: Analysis) -> dict[str, pd.DataFrame]:
    """The complexity of shuffled subsamples. Without parties there are no shuffles within them."""
    nulls = [null for null in NULLS if null != "party" or window.party_codes.max() >= 0]
    subsamples = list(Subsampler(window, settings).draw(settings.nulls.n_draws))

    def complexity(null: str, draw: int, part: Window) -> float:
        rng = np.random.default_rng(derive_seed(settings.seed, window.window_id, null, draw))
        groups = part.party_codes if null == "party" else np.zeros(len(part.members), int)
        shuffled = shuffle_ballots(part, groups, settings.absence_is_position, rng)
        return daa_complexity(shuffled.in_vote_order(), settings, "null", null, draw)

    rows = [
        (null, draw, complexity(null, draw, part)) for null in nulls for draw, _, part in subsamples
    ]
    types = {"null": "str", "draw": int, "complexity": float}
    return {"nulls": pd.DataFrame(rows, columns=list(types)).astype(types)}


def shuffle_ballots(
    window: Window, groups: NDArray[np.integer], absences_move: bool, rng: np.random.Generator
) -> Window:
    """Deal each roll call's ballots anew within each group. Those of group -1 stay as they are."""
    moves = window.ballots != NOT_IN_OFFICE if absences_move else window.cast
    # Ballots that stay are each a group of their own.
    own_group = np.arange(len(groups)) + groups.max() + 1
    strata = np.where(moves.T & (groups >= 0), groups, own_group)
    seats = np.argsort(strata.astype(np.int16), axis=1, kind="stable")
    dealt = np.argsort(strata + rng.random(strata.shape), axis=1)
    shuffled = np.empty_like(window.ballots)
    np.put_along_axis(shuffled.T, seats, np.take_along_axis(window.ballots.T, dealt, 1), 1)
    return replace(window, ballots=shuffled)
