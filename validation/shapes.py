"""`DAA.labels_` on data that are not only votes."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray
from sklearn import datasets

from hemicycle import DAA
from hemicycle.clustering.partitions import adjusted_rand
from hemicycle.clustering.seeds import derive_seed
from hemicycle.simulation import Scenario, simulate
from validation.printing import Row

N_SAMPLES = 10
UNEQUAL = (238, 92, 64, 56)


def planted_votes(parties: tuple[int, ...], seed: int) -> tuple[NDArray, NDArray]:
    """A month's vote vectors, and each member's party."""
    votes, truth = simulate(Scenario(parties=parties, months=1, seed=seed))
    signs = (votes["vote"] == "yes").astype(int) - (votes["vote"] == "no")
    return signs.to_numpy().reshape(-1, len(truth)).T, truth["party"].to_numpy()


SHAPES: dict[str, Callable[[int], tuple[NDArray, NDArray]]] = {
    "Two moons, noise 0.05": lambda seed: datasets.make_moons(300, noise=0.05, random_state=seed),
    "Two moons, noise 0.1": lambda seed: datasets.make_moons(300, noise=0.1, random_state=seed),
    "Two rings, radii 1 and 0.5, noise 0.05": lambda seed: datasets.make_circles(
        300, noise=0.05, factor=0.5, random_state=seed
    ),
    "Three blobs, 6 deviations apart": lambda seed: datasets.make_blobs(
        300, centers=[[0, 0], [6, 0], [3, 5.2]], random_state=seed
    ),
    "Six blobs in five dimensions": lambda seed: datasets.make_blobs(
        300, n_features=5, centers=6, random_state=seed
    ),
    "Parties of 238/92/64/56": lambda seed: planted_votes(UNEQUAL, seed),
    "Fisher's irises": lambda _: datasets.load_iris(return_X_y=True),
}


def labels(seed: int) -> Iterator[Row]:
    """`DAA.labels_` against known classes."""
    for name, draw in SHAPES.items():
        scores = []
        for state in derive_seed(seed, name).generate_state(N_SAMPLES).tolist():
            rows, classes = draw(state)
            scores.append(adjusted_rand(DAA(random_state=state).fit_predict(rows), classes))
        yield {
            "Data": name,
            "Mean ARI": np.mean(scores),
            "Samples with ARI ≥ 0.95": f"{sum(score >= 0.95 for score in scores)} of {N_SAMPLES}",
        }
