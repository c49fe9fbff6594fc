"""The real windows that the benchmarks work on, read once."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hemicycle import load_source
from hemicycle.analysis.building import build_vectors
from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.vectors import Window


def duma_archive(data: Path) -> Path:
    return data / "duma" / "duma6-poll.tar.xz"


@cache
def duma_months(data: Path) -> list[Window]:
    return _months(duma_archive(data), "duma")


def house_months(data: Path) -> list[Window]:
    return _months(data / "voteview", "voteview", chamber="House", congresses=110)


def parliament_months(data: Path) -> list[Window]:
    """The European Parliament in 2023, from the large file, which has yes and no only."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        for table in ("members", "votes", "group_memberships"):
            (folder / f"{table}.csv.gz").symlink_to(data / "howtheyvote" / f"{table}.csv.gz")
        (ballots,) = (data / "howtheyvote").glob("member_votes_*")
        (folder / "member_votes.csv.gz").symlink_to(ballots)
        return _months(folder, "howtheyvote", start="2023-01-01", end="2023-12-31")


def _months(path: Path, source: str, **settings: Any) -> list[Window]:
    records = load_source(path, source, **settings)
    vectors = build_vectors(records.votes, records.rollcalls, records.members, Analysis())
    return list(vectors.usable_windows())
