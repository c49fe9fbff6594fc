"""From a classification that is too fine to the blocs that stand apart."""

import numpy as np
from numpy.typing import NDArray

from hemicycle.analysis.term.blocs.placement import Placement
from hemicycle.clustering.leaks import class_flows

BASE_LEAK = 0.12
"""What a bloc may leak into one that it never votes against, as a share of what chance gives."""
MAX_TRUST, HALF_TRUST_AT = 1.6, 60
"""What it may leak is scaled by the number of roll calls: by 1 at 100, and by 0.8 at 60."""

# Where many votes stray, everyone is far from everyone, and even plain parties leak. So a class
# also stands apart if it is this large, disagrees this much, and fits this clearly.
PLAIN_SIZE = 5
PLAIN_DISAGREEMENT = 0.1
PLAIN_CLARITY = 6

# A class this small that disagrees this little is a few members who were away on the same days.
ERRAND_SHARE = 0.05
ERRAND_DISAGREEMENT = 0.02


def merge_leaky(
    labels: NDArray,
    shares: NDArray[np.float64],
    vectors: NDArray[np.int8],
    placement: Placement,
    min_blocs: int,
) -> NDArray[np.intp]:
    """Merge the leakiest class into the one that it leaks to most, until all stand apart.

    A class may leak more the more it disagrees with that one: a few members between two opposed
    parties do not make them one bloc, but members who differ only in attendance are one.
    """
    labels = placement.settle(labels)
    says_yes, says_no = (vectors > 0).astype(float), (vectors < 0).astype(float)
    trust = MAX_TRUST * vectors.shape[1] / (vectors.shape[1] + HALF_TRUST_AT)
    while labels.max() >= min_blocs:
        sizes = np.bincount(labels)
        flows = class_flows(shares, labels)
        np.fill_diagonal(flows, 0)
        leak = flows.sum(axis=1) / (sizes * (1 - sizes / len(labels)))
        nearest = flows.round(9).argmax(axis=1)
        means = (np.eye(len(sizes))[labels] / sizes).T
        disagreement = _disagreement(means @ says_yes, means @ says_no, nearest)
        excess = (leak / (trust * (BASE_LEAK + disagreement))).round(9)
        doubtful = (excess > 1) & (sizes >= PLAIN_SIZE) & (disagreement >= PLAIN_DISAGREEMENT)
        if doubtful.any():
            clarity = placement.clarity(labels)[np.arange(len(sizes)), nearest]
            excess[doubtful & (clarity >= PLAIN_CLARITY)] = 0
        excess[(sizes < ERRAND_SHARE * len(labels)) & (disagreement < ERRAND_DISAGREEMENT)] = np.inf
        worst = excess.argmax()
        if excess[worst] <= 1:
            break
        labels = placement.settle(np.where(labels == worst, nearest[worst], labels))
    return labels


def _disagreement(yes: NDArray, no: NDArray, other: NDArray[np.intp]) -> NDArray[np.float64]:
    """For each class: the mean squared gap to its `other` in the share of yes among yes and no.

    For united classes, that is the share of roll calls in which they vote against each other.
    """
    turnout = yes + no
    support = yes / np.maximum(turnout, 1e-9)
    weight = turnout * turnout[other]
    gaps = weight * (support - support[other]) ** 2
    return gaps.sum(axis=1) / np.maximum(weight.sum(axis=1), 1e-9)
