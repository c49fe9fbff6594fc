"""Standardised complexity: the paper's index on random parts of a window, all of one size."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.vectors import Window
from hemicycle.analysis.window.baseline import kmeans_family
from hemicycle.analysis.window.divisive import are_divisive
from hemicycle.analysis.window.ensembles import run_daa
from hemicycle.analysis.window.settings import DaaSettings
from hemicycle.ballots import VOTES
from hemicycle.clustering.family import Family
from hemicycle.clustering.seeds import derive_seed

SMALLER_SIZES = (2, 3, 4, 5, 7, 10, 15, 20, 30, 40, 60, 80, 100, 150, 200, 300, 500)
"""For chambers with too few seats for the size asked. They are few, so that chambers share them."""
MAX_SEAT_SHARE = 0.85
"""The rest allows for vacancies, and for members who are away for a whole window."""


class Subsample(NamedTuple):
    draw: int
    group: int
    """Subsamples of different groups have no roll call in common."""
    window: Window


class Subsampler:
    """Draws a window's subsamples, which are the same for every method, null model and variant."""

    def __init__(self, window: Window, settings: Analysis) -> None:
        self._window, self._seed, self._asked = window, settings.seed, settings.standardised
        counts = np.stack([(window.ballots == code).sum(axis=0) for code in range(len(VOTES))], 1)
        divisive = are_divisive(counts, self._asked.min_dissent, settings.absence_is_position)
        self.divisive = np.flatnonzero(divisive)
        self.n_members = subsample_size(window.n_seats, self._asked.n_members)

    @property
    def obstacle(self) -> str | None:
        """Why the window has no subsamples, if it has none."""
        if len(self.divisive) < self._asked.n_rollcalls:
            return f"fewer than {self._asked.n_rollcalls} divisive roll calls"
        if len(self._window.members) < self.n_members:
            return f"fewer than {self.n_members} members who voted often enough"
        return None

    def draw(self, n_draws: int) -> Iterator[Subsample]:
        """From each group of roll calls in turn. Fewer draws are the first of more."""
        if self.obstacle:
            return
        window, n_rollcalls = self._window, self._asked.n_rollcalls
        rng = np.random.default_rng(derive_seed(self._seed, window.window_id, "subsamples"))
        # Two draws or more from each group tell the luck of the draw from that of the roll calls.
        n_groups = min(len(self.divisive) // n_rollcalls, self._asked.n_draws // 2)
        groups = np.array_split(rng.permutation(self.divisive), n_groups)
        for draw in range(n_draws):
            group = draw % n_groups
            columns = np.sort(rng.choice(groups[group], n_rollcalls, replace=False))
            rows = rng.choice(len(window.members), self.n_members, replace=False)
            part = replace(
                window, rollcalls=window.rollcalls[columns], ballots=window.ballots[:, columns]
            )
            yield Subsample(draw, group, part.take_members(rows).in_vote_order())


def subsample_size(n_seats: int, asked: int) -> int:
    """How many members each subsample of a series has.

    >>> [subsample_size(n_seats, 80) for n_seats in (450, 96, 50, 30, 9)]
    [80, 80, 40, 20, 7]
    """
    room = min(asked, MAX_SEAT_SHARE * n_seats)
    return max((size for size in (*SMALLER_SIZES, asked) if size <= room), default=2)


def run_subsamples(window: Window, settings: Analysis) -> dict[str, pd.DataFrame]:
    """Both methods' complexity on each subsample, and what the subsamples are made of."""
    subsampler = Subsampler(window, settings)
    rows = []
    for draw, group, part in subsampler.draw(settings.standardised.n_draws):
        by_kmeans = kmeans_family(part, settings, "subsample", draw)
        n_possible = settings.daa.n_runs * _full_depth(len(part.members), settings.daa)
        rows += [
            ("daa", draw, group, daa_complexity(part, settings, "subsample", draw)),
            ("kmeans", draw, group, len(by_kmeans.classifications) / n_possible),
        ]
    types = {"method": "str", "draw": int, "group": int, "complexity": float}
    design = {
        "n_contested": len(subsampler.divisive),
        "subsample_members": subsampler.n_members,
        "subsample_rollcalls": settings.standardised.n_rollcalls,
        "standardised_reason": pd.array([subsampler.obstacle], "str"),
    }
    return {
        "subsamples": pd.DataFrame(rows, columns=list(types)).astype(types),
        "subsample_designs": pd.DataFrame(design),
    }


def daa_complexity(part: Window, settings: Analysis, *purpose: str | int) -> float:
    matrix = part.dissimilarities(settings.dissimilarity)
    return share_of_possible(run_daa(matrix, settings, part.window_id, *purpose), settings.daa)


def share_of_possible(family: Family, daa: DaaSettings) -> float:
    """Distinct classifications over all that runs to full depth give. `family` may have more runs.

    Runs end early among few distinct voters. Dividing by only what they gave would rank a chamber
    of two perfect parties above one with some dissent.
    """
    depth = _full_depth(family.classifications.shape[1], daa)
    distinct = np.unique(family.generated[: daa.n_runs, family.depths <= depth])
    return len(distinct) / (daa.n_runs * depth * (depth + 1) / 2)


def _full_depth(n_members: int, daa: DaaSettings) -> int:
    return min(daa.n_dichotomies, n_members - 1)
