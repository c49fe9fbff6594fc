"""Ideal points beside emIRT and W-NOMINATE, if R has them; and the stages beside K-means."""

import os
import shutil
import subprocess
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from numpy.typing import NDArray

from benchmarks.chambers import duma_archive
from benchmarks.timing import Comparison, cpu_seconds
from hemicycle import load_source
from hemicycle.analysis.building import build_vectors
from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.stages import STAGES
from hemicycle.analysis.term.lines import Lines
from hemicycle.analysis.vectors import as_vectors
from hemicycle.clustering.ideal_points import fit_ideal_points

CONGRESS = 108
N_REPEATS = 5
_STAGES = ("find_rebels", "count_coalitions", "estimate_positions")

# Each prints its CPU seconds, without loading or reading, and its share of errors.
_READ = """
suppressMessages(library({package}))
votes <- as.matrix(read.csv("votes.csv", header = FALSE))
rc <- pscl::rollcall(votes, yea = 1, nay = -1, missing = 0, notInLegis = 9)
seconds <- function(work) sum(system.time(capture.output(work))[1:2])
"""
_SCRIPTS = {
    "emIRT": """
rc <- convertRC(rc)
set.seed(0)
took <- seconds(fit <- binIRT(rc, getStarts(rc$n, rc$m, 1), makePriors(rc$n, rc$m, 1),
                              .control = list(threads = 1)))
cat(took, mean((cbind(1, fit$means$x) %*% t(fit$means$beta) * votes <= 0)[votes != 0]))
""",
    "wnominate": """
took <- seconds(fit <- wnominate(rc, dims = {n_axes}, polarity = rep(1, {n_axes})))
cat(took, 1 - fit$fits[{n_axes}] / 100)
""",
}
_PEERS = [("emIRT", 1), ("wnominate", 1), ("wnominate", 2)]
"""R packages, and their numbers of axes."""


def measure(data: Path) -> list[Comparison]:
    return [*beside_r(data), beside_kmeans(data)]


def beside_kmeans(data: Path) -> Comparison:
    settings = Analysis(absence_is_position=True)
    records = load_source(duma_archive(data), "duma")
    vectors = build_vectors(records.votes, records.rollcalls, records.members, settings)
    (term,), windows = vectors.terms, list(vectors.usable_windows())
    kmeans = STAGES["run_kmeans"].load()
    stages = [STAGES[name].load() for name in _STAGES]
    kmeans(windows[0], settings)  # Compiled kernels load here, off the clock.
    fit_ideal_points(windows[0].vectors, 1)
    return Comparison(
        "Rebels, coalitions and positions, 6th Duma",
        cpu_seconds(lambda: [stage(term, settings) for stage in stages]),
        "the K-means baseline",
        cpu_seconds(lambda: [kmeans(window, settings) for window in windows]),
    )


def beside_r(data: Path) -> list[Comparison]:
    """Time, and the share of votes classified wrongly."""
    peers = [peer for peer in _PEERS if _is_installed(peer[0])]
    if not peers:
        return []
    votes = _contested_votes(data)
    comparisons = []
    for package, n_axes in peers:
        work = f"Ideal points in {n_axes}-D, {len(votes)} members by {votes.shape[1]} roll calls"
        fit = partial(fit_ideal_points, votes, n_axes)
        our_errors = fit()[-1].n_errors.sum() / np.count_nonzero(votes)
        our_time = float(np.median([cpu_seconds(fit) for _ in range(N_REPEATS)]))
        their_time, their_errors = _run_in_r(package, n_axes, votes)
        comparisons += [
            Comparison(work, our_time, package, their_time),
            Comparison(f"{work}, errors", 100 * our_errors, package, 100 * their_errors, unit="%"),
        ]
    return comparisons


def _contested_votes(data: Path) -> NDArray[np.int8]:
    """A House's matrix, of which W-NOMINATE's own rules would drop no member."""
    records = load_source(data / "voteview", "voteview", chamber="House", congresses=CONGRESS)
    (term,) = build_vectors(records.votes, records.rollcalls, records.members, Analysis()).terms
    votes = as_vectors(term.ballots)[:, Lines.of_parties(term, False).contested]
    return votes[np.count_nonzero(votes, axis=1) >= Analysis().positions.min_votes]


def _is_installed(package: str) -> bool:
    command = ["Rscript", "-e", f"library({package})"]
    return (
        bool(shutil.which("Rscript"))
        and not subprocess.run(command, capture_output=True).returncode
    )


def _run_in_r(package: str, n_axes: int, votes: NDArray[np.int8]) -> list[float]:
    with TemporaryDirectory() as folder:
        np.savetxt(Path(folder, "votes.csv"), votes, "%d", ",")
        script = (_READ + _SCRIPTS[package]).format(package=package, n_axes=n_axes)
        Path(folder, "fit.R").write_text(script, "utf-8")
        one_core = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
        printed = subprocess.check_output(["Rscript", "fit.R"], cwd=folder, env=one_core, text=True)
    return [float(number) for number in printed.split()[-2:]]
