"""The settings of what is computed in each window."""

from typing import Annotated, Literal

from pydantic import Field

from hemicycle.section import Section, Share

Dichotomies = Annotated[int, Field(ge=1, le=50)]
Runs = Annotated[int, Field(ge=1, le=1000)]
Paths = Annotated[int, Field(ge=1, le=100_000)]
Neighbours = Annotated[int, Field(ge=1, le=1000)]
Dissimilarity = Literal["euclidean", "hamming", "disagreement"]

NULLS = ("chamber", "party")
"""Within what a null model shuffles ballots."""


class DaaSettings(Section):
    """The divisive-agglomerative algorithm. Complexities compare only at equal k, r and T."""

    n_dichotomies: Dichotomies = 10
    """Cuts in a run, k. K-means tries 2 to k + 1 classes."""
    n_runs: Runs = 10
    """Independent runs, r, also of K-means."""
    n_paths: Paths = 1000
    """Paths that load the graph before each cut, T."""
    n_neighbors: Neighbours = 4
    """Each member is joined to this many nearest members, and to all tied with the last."""
    connect: bool = True
    """Add the shortest links that make the graph connected."""
    split: Literal["largest", "best_cut"] = "largest"
    """Which class a run cuts next: the largest, as in the paper, or the one with the best cut."""


class StandardisedSettings(Section):
    """Standardised complexity: the mean of the index over random subsamples of one size."""

    n_members: int = Field(default=80, ge=2, le=1000)
    """Members in a subsample. A chamber with too few seats takes a smaller round number."""
    n_rollcalls: int = Field(default=10, ge=1)
    """Divisive roll calls in a subsample. A window with fewer has no standardised value."""
    n_draws: int = Field(default=24, ge=4, le=1000)
    """Subsamples of each window. More make the intervals narrower."""
    min_dissent: float = Field(default=0.05, ge=0, le=0.5)
    """A roll call is divisive if this share of those who took a position left the largest camp."""


class NullSettings(Section):
    """The null bands: complexity after shuffling ballots, among all members and within parties."""

    enabled: bool = True
    """Whether to draw them."""
    n_draws: int = Field(default=4, ge=1, le=999)
    """Shuffled subsamples for each band and window. More make the bands narrower."""


class LevelsSettings(Section):
    """Each window's cores, from Constantinescu's level pattern."""

    enabled: bool = True
    """Whether to find them."""
    shares: tuple[Share, ...] = Field(
        default=(0, 0.02, 0.05, 0.1, 0.2), min_length=1, max_length=20
    )
    """The levels, as shares of a window's roll calls on which two members of a core may differ."""
    min_size: int = Field(default=5, ge=2)
    """The fewest members that a core may have."""
    max_cores: int = Field(default=8, ge=1, le=100)
    """The most cores listed on one level."""


class RobustnessSettings(Section):
    """How complexity depends on the settings. Each is varied with the others left as they are."""

    enabled: bool = False
    """Whether to run the study."""
    n_dichotomies: tuple[Dichotomies, ...] = Field(default=(5, 10, 15), min_length=1)
    """Values of k, each tried with every value of r."""
    n_runs: tuple[Runs, ...] = Field(default=(5, 10, 20), min_length=1)
    """Values of r."""
    n_paths: tuple[Paths, ...] = (300, 3000)
    """Values of T."""
    n_neighbors: tuple[Neighbours, ...] = (3, 6)
    """Numbers of neighbours."""
    dissimilarity: tuple[Dissimilarity, ...] = ("hamming", "disagreement")
    """Dissimilarities."""


class WindowStageSettings(Section):
    """The keys that these stages add to a config."""

    dissimilarity: Dissimilarity = "euclidean"
    """Between vectors of +1 (yes), -1 (no) and 0; `disagreement` skips what either missed."""
    daa: DaaSettings = DaaSettings()
    standardised: StandardisedSettings = StandardisedSettings()
    nulls: NullSettings = NullSettings()
    levels: LevelsSettings = LevelsSettings()
    robustness: RobustnessSettings = RobustnessSettings()
