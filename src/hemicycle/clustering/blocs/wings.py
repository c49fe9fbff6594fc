"""The groups within each bloc: its mainstream and its wings."""

from collections.abc import Callable

import numpy as np
from numpy.random import SeedSequence
from numpy.typing import NDArray

from hemicycle.clustering.blocs.contrasts import distance
from hemicycle.clustering.blocs.pieces import consolidate, cut_into_pieces, group_test
from hemicycle.clustering.blocs.tallies import (
    NONE,
    Ballots,
    Labels,
    by_size,
    line_of,
    lines_without_self,
)
from hemicycle.clustering.compiled import kernel
from hemicycle.clustering.seeds import derive_seed

FEW_CUTS = 2


def find_groups(ballots: Ballots, blocs: Labels, seed: SeedSequence) -> tuple[Labels, Labels]:
    """Each member's group, and each group's bloc. A bloc's first group is its mainstream."""
    groups, bloc_of = _divide(ballots, blocs, lambda own, _: _find_wings(own, seed))
    # A small party between two blocs may have been shared out among them: let it gather.
    lines = line_of(ballots.tally(groups))
    best = _best_lines(ballots.choices, lines_without_self(ballots, groups), lines, groups)
    groups = np.where(bloc_of[best] != blocs, best, groups)
    bloc_of = _nearest_blocs(ballots, groups, bloc_of)
    return _divide(ballots, by_size(bloc_of[groups]), lambda _, rows: by_size(groups[rows]))


def wings_among(bloc_of: Labels) -> list[int]:
    """The groups that are not their bloc's first."""
    return np.flatnonzero(np.diff(bloc_of, prepend=NONE) == 0).tolist()


def _divide(
    ballots: Ballots, blocs: Labels, start: Callable[[Ballots, Labels], Labels]
) -> tuple[Labels, Labels]:
    """From a start for each bloc. Only votes cast count, or those often away would be a wing."""
    groups = np.empty_like(blocs)
    bloc_of: list[int] = []
    for bloc in range(blocs.max() + 1):
        rows = np.flatnonzero(blocs == bloc)
        own = ballots.of_members(rows).cast().contested()
        parts = consolidate(own, start(own, rows), group_test(own))
        groups[rows] = len(bloc_of) + _mainstream_first(own, parts)
        bloc_of += [bloc] * (parts.max() + 1)
    return groups, np.array(bloc_of)


def _find_wings(bloc: Ballots, seed: SeedSequence) -> Labels:
    """Crumbs that cannot be told apart merge back even where halves can, so try those too."""
    groups = consolidate(bloc, cut_into_pieces(bloc, seed), group_test(bloc))
    waiting = list(range(groups.max() + 1))
    for group in waiting:
        rows = np.flatnonzero(groups == group)
        own = bloc.of_members(rows).contested()
        parts = consolidate(
            own, cut_into_pieces(own, derive_seed(seed, group), FEW_CUTS), group_test(own)
        )
        if parts.any():
            waiting += [group, *range(groups.max() + 1, groups.max() + 1 + parts.max())]
            groups[rows] = np.where(parts > 0, groups.max() + parts, group)
    return groups


def _mainstream_first(bloc: Ballots, groups: Labels) -> Labels:
    """The mainstream is the group whose line is most often the bloc's, and the largest of such."""
    tallies = bloc.tally(groups)
    mainstream = (line_of(tallies) == line_of(tallies.sum(axis=0))).sum(axis=1).argmax()
    return np.where(groups == mainstream, 0, groups + (groups < mainstream))


@kernel
def _best_lines(
    choices: NDArray[np.int8], own: NDArray[np.int8], lines: NDArray[np.int8], groups: Labels
) -> Labels:
    """By member: the other group whose line beats their `own` by the most ballots, if one does.

    Two lines are compared where both exist, or else a small group would lose whenever it is away.
    """
    best = groups.copy()
    for member in range(len(choices)):
        row, usual, most = choices[member], own[member], np.int32(0)
        for group in range(len(lines)):
            line, lead = lines[group], np.int32(0)
            for j in range(len(row)):
                compared = (usual[j] != NONE) & (line[j] != NONE)
                lead += np.int32(compared & (row[j] == line[j]))
                lead -= np.int32(compared & (row[j] == usual[j]))
            if lead > most and group != groups[member]:
                best[member], most = group, lead
    return best


def _nearest_blocs(ballots: Ballots, groups: Labels, bloc_of: Labels) -> Labels:
    """A wing belongs to the bloc whose other members are nearest, wherever it was first found."""
    tallies, nearest = ballots.tally(groups, len(bloc_of)), bloc_of.copy()
    blocs = ballots.tally(bloc_of[groups], bloc_of.max() + 1)
    for wing in wings_among(bloc_of):
        own = tallies[wing]
        others = (tally - own * (bloc == bloc_of[wing]) for bloc, tally in enumerate(blocs))
        distances = np.array([distance(own, other, ballots.disagreement) for other in others])
        if not np.isnan(distances[bloc_of[wing]]):
            nearest[wing] = np.nanargmin(distances)
    return nearest
