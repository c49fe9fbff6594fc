"""The checkpoint's work: storing a dataset's vote vectors, and dividing them into batches.

A batch's name ends in a digest of its content. So one whose votes are the same keeps its name and
its results, and one whose votes differ has none yet.
"""

from collections import defaultdict
from hashlib import sha256
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hemicycle.analysis.building import Vectors, build_vectors
from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.stage import Scope
from hemicycle.analysis.terms import COLUMNS
from hemicycle.analysis.vectors import Term, Window
from hemicycle.pipeline.fingerprints import fingerprint
from hemicycle.pipeline.listing import LISTING
from hemicycle.pipeline.matrices import write_terms
from hemicycle.storage import write_json
from hemicycle.tables import read_by_column, write_table


def store_vectors(records: Path, settings: Analysis, folder: Path) -> set[str]:
    """From one folder of tables to another. Returns the names of the batches."""
    votes = read_by_column(records / "votes.parquet", COLUMNS)
    rollcalls, members, quality = (
        pd.read_parquet(records / f"{name}.parquet") for name in ("rollcalls", "members", "quality")
    )
    vectors = build_vectors(votes, rollcalls, members, settings)
    del votes
    write_terms(vectors.terms, folder / "vectors.parquet")
    for name, table in vectors.tables(quality).items():
        write_table(table, folder / f"{name}.parquet")
    listing = _list_batches(vectors)
    write_json(folder / LISTING, listing)
    return {*listing[Scope.WINDOW], *listing[Scope.TERM]}


def _list_batches(vectors: Vectors) -> dict[str, Any]:
    """The windows and terms of each batch; and for a refresh, a digest of every window."""
    rows = vectors.windows.set_index("window_id")
    batches: dict[Scope, dict[str, list]] = defaultdict(lambda: defaultdict(list))
    contents = {}
    # Each sitting changes the windows that are still open, which need not redo their whole year.
    is_open = rows["last_rollcall"] == rows.groupby("chamber")["last_rollcall"].transform("max")
    batch_of = rows["batch"].mask(is_open, "latest")
    for number, term in enumerate(vectors.terms):
        first = next(iter(term.windows))
        batches[Scope.TERM][rows.at[first, "batch"]].append(_describe(number, term))
        for window_id in term.windows:
            unit = _describe(number, term.window(window_id))
            batches[Scope.WINDOW][batch_of[window_id]].append(unit)
            contents[window_id] = unit["digest"]
    listing: dict[str, Any] = {
        scope: {
            f"{period}-{fingerprint([unit['digest'] for unit in units])}": units
            for period, units in sorted(by_period.items())
        }
        for scope, by_period in batches.items()
    }
    sizes = rows[["n_members", "n_rollcalls"]].iterrows()
    return listing | {
        "digests": {id_: fingerprint(*size, contents.get(id_)) for id_, size in sizes}
    }


def _describe(term_number: int, unit: Window | Term) -> dict[str, Any]:
    matrices: list[NDArray] = [unit.ballots]
    if isinstance(unit, Window):
        texts = (unit.members, unit.parties, unit.rollcalls)
        facts = [unit.window_id, unit.n_seats, *(text.tolist() for text in texts)]
    else:
        matrices.append(unit.party_codes)
        windows = [(id_, len(rows), len(at), n) for id_, (rows, at, n) in unit.windows.items()]
        matrices += [np.append(rows, at) for rows, at, _ in unit.windows.values()]
        tables = unit.members, unit.rollcalls
        matrices += [pd.util.hash_pandas_object(table).to_numpy() for table in tables]
        facts = [unit.chamber, unit.name, unit.parties, windows, *map(list, tables)]
    return {
        "term": term_number,
        "window_id": getattr(unit, "window_id", None),
        "members": unit.ballots.shape[0],
        "rollcalls": unit.ballots.shape[1],
        "digest": fingerprint(facts, [sha256(matrix.tobytes()).hexdigest() for matrix in matrices]),
    }
