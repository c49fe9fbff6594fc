"""Reading each format and publisher, beside the plainest code that would load the cells."""

import fnmatch
import json
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd
import rdata

from benchmarks.chambers import duma_archive
from benchmarks.timing import Comparison, cpu_seconds
from hemicycle.bundle import ROOT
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
    "legiscan": "legiscan/OR_2023*.zip",
    "popolo": "popolo/popolo.tar.xz",
    "riksdag": "riksdag/votering-201819-201920.json.tar.xz",
    "psp": "psp/hl-1996ps.zip",
    "parlament-ch": "parlament-ch/4902.xlsx",
}
_ZIPPED: dict[str, dict[str, Any]] = {
    "*/votes.csv": {},
    "hl*h1.unl": {"sep": "|", "header": None, "encoding": "cp1250"},
}
_CODES = {"yes": 1, "no": 6, "abstain": 7, "absent": 9}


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


def plain_load(path: Path) -> list[Any]:
    """A file's cells by pandas, or its JSON by the standard library."""
    if path.name.endswith(".tar.xz"):
        with tarfile.open(path) as files:
            contents = (stream.read() for stream in filter(None, map(files.extractfile, files)))
            return [json.loads(content) for content in contents if content.strip()]
    if path.suffix == ".zip":
        with zipfile.ZipFile(path) as archive:
            return [
                pd.read_csv(archive.open(name), dtype=str, **options)
                for pattern, options in _ZIPPED.items()
                for name in fnmatch.filter(archive.namelist(), pattern)
            ]
    if path.name.endswith(".tar.gz"):
        with tarfile.open(path) as files:
            streams = filter(None, map(files.extractfile, files))
            return [pd.read_excel(stream, engine="calamine") for stream in streams]
    if path.suffix == ".xlsx":
        return [pd.read_excel(path, engine="calamine")]
    return [pd.read_csv(path, sep="\t" if ".dat" in path.suffixes else ",", index_col=False)]


def senate_formats(folder: Path, times: int) -> Iterator[tuple[Path, Callable[[], object]]]:
    """The bundled Senate, repeated, in each format, with the library call that loads it."""
    senate = pd.read_csv(ROOT / "resources" / "senate109.csv.gz")
    long = pd.concat(senate.assign(rollcall=senate["rollcall"] + 1000 * n) for n in range(times))
    long = long.reset_index(drop=True)
    codes = long.assign(vote=long["vote"].map(_CODES), rollcall="V" + long["rollcall"].astype(str))
    matrix = codes.pivot(index="member", columns="rollcall", values="vote").reset_index()
    forms: dict[str, tuple[Callable[[Path], object], Callable[[Path], object]]] = {
        "long.csv": (partial(long.to_csv, index=False), pd.read_csv),
        "long.parquet": (long.to_parquet, pd.read_parquet),
        "long.json": (partial(long.to_json, orient="records"), pd.read_json),
        "long.jsonl": (
            partial(long.to_json, orient="records", lines=True),
            partial(pd.read_json, lines=True),
        ),
        "wide.csv": (partial(matrix.to_csv, index=False), pd.read_csv),
        "wide.xlsx": (
            partial(matrix.to_excel, index=False),
            partial(pd.read_excel, engine="calamine"),
        ),
        "wide.dta": (partial(matrix.to_stata, version=118), pd.read_stata),
        "wide.rds": (lambda path: rdata.write_rds(path, matrix), rdata.read_rds),
    }
    for name, (write, load) in forms.items():
        write(folder / name)
        yield folder / name, partial(load, folder / name)


def measure_formats() -> list[Comparison]:
    """CPU time to read, check and order each general format, at two sizes."""
    meanings: dict[str, Any] = {str(code): vote for vote, code in _CODES.items()}
    with TemporaryDirectory() as folder:
        return [
            Comparison(
                f"Ingest of {times} × the Senate as {path.name}",
                cpu_seconds(partial(read_records, SourceSpec(path=path, codes=meanings))),
                "pandas or rdata, loading the cells and no more",
                cpu_seconds(load),
            )
            for times in (1, 10)
            for path, load in senate_formats(Path(folder), times)
        ]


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
    )
    return [duma, *measure_formats()] + [
        Comparison(
            f"Ingest of {name}",
            ours(source, path),
            "pandas or json, loading the ballots' cells and no more",
            cpu_seconds(partial(plain_load, path)),
        )
        for source, name in _TABLES.items()
        for path in [min(data.glob(name))]
    ]
