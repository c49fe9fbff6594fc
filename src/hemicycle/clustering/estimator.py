"""The DAA as a scikit-learn estimator."""

from numbers import Integral
from typing import Any, Self, get_args

import numpy as np
from joblib import effective_n_jobs
from numpy.typing import ArrayLike, NDArray
from scipy.spatial.distance import pdist, squareform
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.metrics.pairwise import nan_euclidean_distances
from sklearn.utils import Tags, check_random_state, check_scalar
from sklearn.utils.validation import check_non_negative, validate_data

from hemicycle.clustering.blocs.grouping import find_blocs
from hemicycle.clustering.blocs.tallies import NONE, Ballots
from hemicycle.clustering.daa.ensemble import run_ensemble
from hemicycle.clustering.daa.graph import build_neighbourhood
from hemicycle.clustering.daa.runs import SplitRule
from hemicycle.clustering.distances import METRICS, check_size, dissimilarities, lexical_order
from hemicycle.clustering.family import Family
from hemicycle.clustering.leaks import choose_classification, fewer_if_small
from hemicycle.clustering.partitions import renumber
from hemicycle.clustering.precomputed import in_canonical_order
from hemicycle.clustering.seeds import derive_seed
from hemicycle.errors import HemicycleError

_FOR_MISSING = ("disagreement", "nan_euclidean")
_MAX_OPTIONS = 16
"""Columns with more values than this are measurements, and no choices."""
_BEST_CUT_RUNS = 4


class DAA(ClusterMixin, BaseEstimator):
    """Rubchinsky's divisive-agglomerative algorithm, with its complexity index.

    Each run cuts a neighbourhood graph where random traffic jams, again and again, and merges the
    pieces back. The more the runs' classifications differ, the more complex the data.

    Parameters
    ----------
    n_dichotomies : int, default=10
        Cuts in a run, k. A run gives k(k+1)/2 classifications, of 2 to k + 1 classes.
    n_runs : int, default=10
        Independent runs, r.
    n_paths : int, default=1000
        Paths that load the graph before each cut, T.
    n_neighbors : int, default=4
        Each row is joined to this many nearest rows, and to all tied with the last.
    metric : str, default="euclidean"
        "euclidean"; "hamming", the positions that differ; "disagreement", the share that differ
        among those that are not NaN in either row; "nan_euclidean", which also skips NaN;
        "precomputed", if X is a dissimilarity matrix; or any other name that
        `scipy.spatial.distance.pdist` knows.
    split : {"largest", "best_cut"}, default="largest"
        Which class a run cuts next: the largest, as in the paper, or the one with the best cut.
    connect : bool, default=True
        Whether to add the shortest links that make the graph connected.
    n_jobs : int, optional
        Threads; -1 is one for each core. The result does not depend on it.
    random_state : int or RandomState, optional
        An int makes the result reproducible.

    Attributes
    ----------
    complexity_ : float
        Distinct classifications / all generated. It is 0 if all rows are alike.
    classifications_ : ndarray of shape (n_distinct, n_samples)
        The solution family, the most frequent first.
    counts_ : ndarray of shape (n_distinct,)
        How often each classification appeared.
    labels_ : ndarray of shape (n_samples,)
        For ballots, each row's nearest bloc, found as a term's are; it is one bloc if no groups
        stand apart. X counts as ballots if the metric is "hamming" or "disagreement", or if it is
        Euclidean and X holds only 1, -1, 0 and NaN.
        For other data, the classification that stands out. A class *leaks* the share of its rows'
        near neighbours that lie outside it. This is the classification after which one more class
        would multiply the worst leak the most, or the finest after which it would rise sixfold
        and to 4% or more. It has two or more classes whenever the rows differ.

    Examples
    --------
    >>> from hemicycle import DAA
    >>> votes = [[1, 1, -1]] * 6 + [[-1, -1, 1]] * 5
    >>> DAA(random_state=0).fit(votes).labels_
    array([0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1], dtype=int32)
    """

    def __init__(
        self,
        n_dichotomies: int = 10,
        *,
        n_runs: int = 10,
        n_paths: int = 1000,
        n_neighbors: int = 4,
        metric: str = "euclidean",
        split: SplitRule = "largest",
        connect: bool = True,
        n_jobs: int | None = None,
        random_state: int | np.random.RandomState | None = None,
    ) -> None:
        self.n_dichotomies = n_dichotomies
        self.n_runs = n_runs
        self.n_paths = n_paths
        self.n_neighbors = n_neighbors
        self.metric = metric
        self.split = split
        self.connect = connect
        self.n_jobs = n_jobs
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: Any = None) -> Self:
        """Classify the rows of `X`. `y` is ignored."""
        self._check_parameters()
        rows = validate_data(self, X, dtype=np.float64, ensure_all_finite="allow-nan")
        if self.metric not in _FOR_MISSING and np.isnan(rows).any():
            raise ValueError(
                f"X holds NaN, which the metric {self.metric!r} cannot skip. "
                "Use metric='disagreement' for ballots, or 'nan_euclidean' for measurements."
            )
        order, matrix = self._ordered_dissimilarities(rows)
        seed = np.random.SeedSequence(check_random_state(self.random_state).randint(2**31))
        family = self._run(matrix, seed, self.n_neighbors, self.n_dichotomies, self.n_runs)
        self.complexity_ = family.complexity()
        self.counts_ = family.counts
        self.classifications_ = np.empty_like(family.classifications)
        self.classifications_[:, order] = family.classifications
        for labels in self.classifications_:
            labels[:] = renumber(labels)
        seed = derive_seed(seed, "labels")
        if ballots := self._as_ballots(rows[order]):
            chosen = find_blocs(ballots.contested(), seed).astype(np.int32)
        else:
            # Splitting the largest class can spend every cut on it and leave small clusters joined.
            n_classes, fewer = self.n_dichotomies + 1, fewer_if_small(self.n_neighbors, len(rows))
            best_cuts = self._run(matrix, seed, fewer, n_classes, _BEST_CUT_RUNS, "best_cut")
            chosen = choose_classification(matrix, [family, best_cuts], n_classes)
        self.labels_ = renumber(chosen[np.argsort(order)])
        return self

    def _check_parameters(self) -> None:
        for name in ("n_dichotomies", "n_runs", "n_paths", "n_neighbors"):
            check_scalar(getattr(self, name), name, Integral, min_val=1)
        check_scalar(self.metric, "metric", str)
        check_scalar(self.connect, "connect", (bool, np.bool_))
        if self.n_jobs is not None:
            check_scalar(self.n_jobs, "n_jobs", Integral)
        if self.split not in (rules := get_args(SplitRule)):
            raise ValueError(f"split must be one of {rules}, not {self.split!r}.")

    def _run(
        self,
        matrix: NDArray,
        seed: np.random.SeedSequence,
        n_neighbors: int,
        n_dichotomies: int,
        n_runs: int,
        split: SplitRule | None = None,
    ) -> Family:
        return run_ensemble(
            build_neighbourhood(matrix, n_neighbors, self.connect),
            seed,
            n_dichotomies=n_dichotomies,
            n_runs=n_runs,
            n_paths=self.n_paths,
            split=split or self.split,
            n_threads=effective_n_jobs(self.n_jobs),
        )

    def _as_ballots(self, rows: NDArray) -> Ballots | None:
        known = ~np.isnan(rows)
        options = np.unique(rows[known])
        are_choices = self.metric in ("hamming", "disagreement") and len(options) <= _MAX_OPTIONS
        are_votes = self.metric.endswith("euclidean") and np.isin(options, [-1, 0, 1]).all()
        if len(options) < 2 or not (are_choices or are_votes):
            return None
        choices = np.where(known, np.searchsorted(options, rows), NONE).astype(np.int8, order="C")
        return Ballots(choices, np.arange(rows.shape[1]), len(options))

    def _ordered_dissimilarities(self, rows: NDArray) -> tuple[NDArray[np.intp], NDArray]:
        """An order that does not depend on the input's, and the matrix in that order."""
        check_size(len(rows))
        if self.metric == "precomputed":
            check_non_negative(rows, "DAA with a precomputed matrix")  # In scikit-learn's words.
            return in_canonical_order(rows, tolerance=1e-6, keep=np.minimum)
        order = lexical_order(rows)
        rows = rows[order]
        if self.metric in METRICS:
            return order, dissimilarities(rows, self.metric, known=~np.isnan(rows))
        if self.metric == "nan_euclidean":
            matrix = nan_euclidean_distances(rows)
            # Rows with no column in common are as far apart as any. Rounding leaves it asymmetric.
            matrix = np.nan_to_num(np.minimum(matrix, matrix.T), nan=np.nanmax(matrix, initial=0))
            np.fill_diagonal(matrix, 0)
            return order, matrix
        matrix = squareform(pdist(rows, self.metric))
        if not np.isfinite(matrix).all():
            raise HemicycleError(f"The {self.metric} distance is undefined for some rows of X.")
        return order, matrix

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = tags.input_tags.positive_only = self.metric == "precomputed"
        tags.input_tags.allow_nan = self.metric in _FOR_MISSING
        return tags
