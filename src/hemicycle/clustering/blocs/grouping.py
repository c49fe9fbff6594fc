"""The blocs of members who stay where they are."""

import numpy as np
from numpy.random import SeedSequence

from hemicycle.clustering.blocs.contrasts import separation, vote_apart
from hemicycle.clustering.blocs.pieces import (
    AreApart,
    consolidate,
    cut_into_pieces,
    group_test,
    merge,
)
from hemicycle.clustering.blocs.tallies import NONE, Ballots, Labels
from hemicycle.clustering.blocs.thresholds import SEPARATION
from hemicycle.clustering.seeds import derive_seed


def find_blocs(ballots: Ballots, seed: SeedSequence) -> Labels:
    """Each member's nearest bloc. Bloc 0 is the largest."""
    are_apart = bloc_test(ballots)
    coarse = merge(ballots, cut_into_pieces(ballots, derive_seed(seed, "chamber")), are_apart)
    # The first cuts may all be spent on some blocs, and leave others joined.
    finer = coarse.copy()
    for bloc in range(coarse.max() + 1):
        rows = np.flatnonzero(coarse == bloc)
        own = ballots.of_members(rows)
        parts = merge(own, cut_into_pieces(own, derive_seed(seed, bloc)), are_apart)
        finer[rows] = np.where(parts > 0, finer.max() + parts, bloc)
    return consolidate(ballots, finer, are_apart)


def find_outsiders(ballots: Ballots, blocs: Labels, seed: SeedSequence) -> Labels:
    """For the members in no bloc: the groups among them that surely vote apart from every bloc."""
    outsiders = ballots.of_members(blocs == NONE)
    groups = consolidate(outsiders, cut_into_pieces(outsiders, seed), group_test(ballots))
    others = [tally for tally in ballots.tally(blocs) if tally.any()]
    stands = np.array(
        [
            bool(others) and all(vote_apart(own, other, ballots) for other in others)
            for own in outsiders.tally(groups)
        ]
    )
    return np.where(stands[groups], groups, NONE)


def bloc_test(chamber: Ballots) -> AreApart:
    differ = group_test(chamber)
    return lambda a, b: differ(a, b) and separation(a, b, chamber) >= SEPARATION
