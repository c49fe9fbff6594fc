"""Reading each publisher's files, beside the plainest code that would load them."""

import json
import tarfile
from functools import partial
from pathlib import Path

import pandas as pd

from benchmarks.chambers import duma_archive
from benchmarks.timing import Comparison, cpu_seconds
from hemicycle.sources.publishers.duma import CODES
from hemicycle.sources.read import read_records
from hemicycle.sources.spec import SourceSpec

# For tables the yardstick only loads the ballots' file: it joins, checks and sorts nothing.
_TABLES = {
    "howtheyvote": "howtheyvote/member_votes_2022_2025_for_against_only.csv.gz",
    "voteview": "voteview/H119_votes.csv.gz",
    "unga": "unga/unvotes.csv.gz",
    "publicwhip": "publicwhip/votematrix-2015.dat.gz",
    "camara": "camara/votacoesVotos-2023.xlsx",
    "bundestag": "bundestag/LP20.tar.gz",
}


def plain_duma(archive: Path) -> pd.DataFrame:
    """The table of ballots by `tarfile` and `json.loads`."""
    rows = []
    with tarfile.open(archive) as files:
        for entry in files:
            if stream := files.extractfile(entry):
                poll = json.loads(stream.read())
                day = poll["datetime"][:10]
                for vote in poll["votes"]:
                    deputy = vote["deputy"]
                    party = deputy["faction"]["title"]
                    rows.append((day, poll["id"], deputy["id"], party, CODES[vote["result"]]))
    return pd.DataFrame(rows, columns=["date", "rollcall", "member", "party", "vote"])


def plain_load(path: Path) -> list[pd.DataFrame]:
    """A file's cells by pandas."""
    if path.name.endswith(".tar.gz"):
        with tarfile.open(path) as files:
            streams = filter(None, map(files.extractfile, files))
            return [pd.read_excel(stream, engine="calamine") for stream in streams]
    if path.suffix == ".xlsx":
        return [pd.read_excel(path, engine="calamine")]
    return [pd.read_csv(path, sep="\t" if ".dat" in path.suffixes else ",", index_col=False)]


def measure(data: Path) -> list[Comparison]:
    """CPU time to read, check and order each source."""

    def ours(source: str, path: Path) -> float:
        return cpu_seconds(partial(read_records, SourceSpec(source=source, path=path)))

    archive = duma_archive(data)
    duma = Comparison(
        "Ingest of the 6th Duma's archive",
        ours("duma", archive),
        "a tarfile and json.loads loop",
        cpu_seconds(partial(plain_duma, archive)),
        target=2,
    )
    return [duma] + [
        Comparison(
            f"Ingest of {name}",
            ours(source, data / name),
            "pandas, loading the ballots' cells and no more",
            cpu_seconds(partial(plain_load, data / name)),
        )
        for source, name in _TABLES.items()
    ]
