"""Which bloc a member's ballots fit best, and how surely."""

import numpy as np
from numpy.typing import NDArray

from hemicycle.ballots import ABSENT, VOTES

PRESENCE = np.array([1, 0.7, 0.35], np.float32)
"""How much of the time a member may be there at all. Whichever fits best is taken."""
ATTENDANCE_WEIGHT = 0.15
"""Absences come by the sitting, not by the roll call, so each one is weak evidence."""
STRAY = 0.03
"""Added to every share, so that no single ballot rules a bloc out."""
MIN_SIZE = 3
MAX_ROUNDS = 6
N_RESAMPLES = 200

# Log-chances are multiples of this, so that their sums are exact in single precision.
_GRAIN = 1 / 256


class Placement:
    """Fits members to blocs, a bloc being how its other members acted in each roll call.

    A member may also be away for reasons of their own. So missing votes at random points to no
    bloc, while missing just those that a bloc boycotts points to that bloc.
    """

    def __init__(self, ballots: NDArray[np.int8]) -> None:
        # Roll calls come last, as numpy is slow along a short last axis.
        self._chosen = (ballots[:, None] == np.arange(len(VOTES))[:, None]).astype(np.float32)
        self._rows = np.arange(len(ballots))
        self._min_size = MIN_SIZE if len(ballots) >= 10 * MIN_SIZE else 2

    def settle(self, labels: NDArray) -> NDArray[np.intp]:
        """Move members to the blocs that fit best, giving up blocs that become too small."""
        labels = _without_gaps(labels)
        for _ in range(MAX_ROUNDS):
            fit = self._fit(labels)[0].max(axis=2)
            fit[self._rows, labels] += _GRAIN / 2  # A tie moves nobody.
            fit[:, self._too_small(labels, fit.shape[1])] = -np.inf
            fit[:, self._too_small(fit.argmax(axis=1), fit.shape[1])] = -np.inf
            labels, before = _without_gaps(fit.argmax(axis=1)), labels
            if np.array_equal(labels, before):
                break
        return labels

    def confidence(self, labels: NDArray, rng: np.random.Generator) -> NDArray[np.float64]:
        """How often, in resampled roll calls, each member fits their bloc better than the next."""
        if labels.max() == 0:
            return np.ones(len(labels))
        fit, as_outsider, as_insider = self._fit(labels)
        presence, fit = fit.argmax(axis=2), fit.max(axis=2)
        fit[self._rows, labels] = -np.inf
        rival = fit.argmax(axis=1)
        lead = as_insider[labels, presence[self._rows, labels]]
        lead -= as_outsider[rival, presence[self._rows, rival]]
        lead = np.einsum("mvr,mvr->mr", lead, self._chosen)
        n = lead.shape[1]
        return (lead @ rng.multinomial(n, np.full(n, 1 / n), N_RESAMPLES).T > 0).mean(axis=1)

    def clarity(self, labels: NDArray) -> NDArray[np.float64]:
        """For each pair of blocs: the gap between them in which fits better, in deviations."""
        fit = self._fit(labels)[0].max(axis=2)
        lead = fit[self._rows, labels, None] - fit
        means = (np.eye(labels.max() + 1)[labels] / np.bincount(labels)).T
        mean = means @ lead
        variance = means @ (lead - mean[labels]) ** 2
        return (mean + mean.T) / np.sqrt((variance + variance.T) / 2 + 1e-9)

    def _too_small(self, labels: NDArray, n_blocs: int) -> NDArray[np.bool_]:
        sizes = np.bincount(labels, minlength=n_blocs)
        return sizes < min(self._min_size, sizes.max())

    def _fit(self, labels: NDArray) -> tuple[NDArray, NDArray, NDArray]:
        """Log-likelihoods by member, bloc and presence, and the two tables that they sum."""
        membership = np.eye(labels.max() + 1, dtype=np.float32)[labels].T
        counts = np.tensordot(membership, self._chosen, axes=1)
        as_outsider, as_insider = _log_chances(counts, own=0), _log_chances(counts, own=1)
        fits = np.tensordot(self._chosen, np.hstack([as_outsider, as_insider]), ([1, 2], [2, 3]))
        fit, in_own_bloc = np.split(fits, 2, axis=2)
        fit[self._rows, labels] = in_own_bloc[self._rows, labels]
        return fit, as_outsider, as_insider


def _log_chances(counts: NDArray[np.float32], own: int) -> NDArray[np.float32]:
    """By bloc, presence, vote and roll call; with `own` = 1, less the member's own ballot."""
    cast, absent = counts[:, None, :ABSENT], counts[:, None, ABSENT:]
    n_cast = cast.sum(axis=2, keepdims=True)

    def share(part: NDArray, whole: NDArray, n_choices: int) -> NDArray:
        others = np.maximum(part - own, 0) / np.maximum(whole - own, 1)
        return (others + STRAY) / (1 + n_choices * STRAY)

    presence = PRESENCE[:, None, None]
    comes = presence * share(n_cast, n_cast + absent, 2)
    misses = 1 - presence + presence * share(absent, n_cast + absent, 2)
    chooses = np.where(n_cast > own, share(cast, n_cast, ABSENT), 1 / ABSENT)
    logs = np.concatenate(
        [np.log(chooses) + ATTENDANCE_WEIGHT * np.log(comes), ATTENDANCE_WEIGHT * np.log(misses)],
        axis=2,
    )
    return np.rint(logs / _GRAIN) * _GRAIN


def _without_gaps(labels: NDArray) -> NDArray[np.intp]:
    return np.unique(labels, return_inverse=True)[1]
