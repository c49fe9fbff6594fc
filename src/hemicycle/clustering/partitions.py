"""Comparing classifications. A classification is a row of class numbers, counted from 0."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hemicycle.clustering.compiled import kernel


@kernel
def renumber(labels: NDArray[np.int32]) -> NDArray[np.int32]:
    """Number classes in order of first appearance, so that equal classifications are equal rows."""
    number = np.full(len(labels) + labels.max(), -1, np.int32)
    renumbered = np.empty_like(labels)
    n_classes = 0
    for i, label in enumerate(labels):
        if number[label] < 0:
            number[label] = n_classes
            n_classes += 1
        renumbered[i] = number[label]
    return renumbered


def adjusted_rand(first: ArrayLike, second: ArrayLike) -> float:
    """The adjusted Rand index of two labellings, whose labels may be of any sortable type."""
    codes = [np.unique(labels, return_inverse=True)[1][None] for labels in (first, second)]
    return float(adjusted_rand_matrix(*codes)[0, 0])


def adjusted_rand_matrix(first: NDArray, second: NDArray) -> NDArray[np.float64]:
    """The adjusted Rand index of every row of `first` with every row of `second`."""
    return _adjusted_rand_matrix(*(np.array(rows, np.int32, order="C") for rows in (first, second)))


@kernel
def _adjusted_rand_matrix(first: NDArray[np.int32], second: NDArray[np.int32]) -> NDArray:
    n = first.shape[1]
    all_pairs = max(n * (n - 1) / 2, 1.0)
    scores = np.ones((len(first), len(second)))
    if not scores.size:
        return scores
    second_pairs = [_pairs_together(np.bincount(labels)) for labels in second]
    widths = [labels.max() + 1 for labels in second]
    table = np.empty((first.max() + 1) * max(widths), np.int64)
    kinds = np.zeros(n, np.int32)
    for others in second:
        kinds = _overlap(kinds, others)
    for i, labels in enumerate(first):
        sizes = np.bincount(labels)
        pairs = _pairs_together(sizes)
        # Members whom neither this row nor any row of `second` tells apart are counted at once.
        groups = _overlap(kinds, labels)
        weights = np.bincount(groups)
        member_of = np.empty(len(weights), np.uint32)
        for member, group in enumerate(groups):
            member_of[group] = member
        for j, others in enumerate(second):
            cells = table[: len(sizes) * widths[j]]
            cells[:] = 0
            for group, one in enumerate(member_of):
                cells[labels[one] * widths[j] + others[one]] += weights[group]
            shared = _pairs_together(cells)
            if shared < max(pairs, second_pairs[j]):  # or else they are the same, and score 1
                expected = pairs * second_pairs[j] / all_pairs
                scores[i, j] = (shared - expected) / ((pairs + second_pairs[j]) / 2 - expected)
    return scores


@kernel
def _overlap(first: NDArray[np.int32], second: NDArray[np.int32]) -> NDArray[np.int32]:
    """The classification that keeps together only those whom both do."""
    both = np.empty_like(first)
    width = second.max() + 1
    for member in range(len(both)):
        both[member] = first[member] * width + second[member]
    return renumber(both)


@kernel
def _pairs_together(sizes: NDArray[np.int64]) -> float:
    pairs = 0
    for size in sizes:
        pairs += size * (size - 1)
    return pairs / 2
