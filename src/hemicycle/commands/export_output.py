"""The files that `hemicycle export` writes."""

from collections.abc import Hashable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd
import yaml

from hemicycle.ballots import VOTES
from hemicycle.errors import HemicycleError
from hemicycle.sources.checks.records import Records
from hemicycle.tables import to_csv

CODES = {"yes": 1, "no": 6, "abstain": 7, "absent": 9, "not_in_office": 0}
MAX_CELLS = 500_000_000
MAX_STATA_COLUMNS = 32_767


def write_export(records: Records, folder: Path, settings: dict[str, Any]) -> None:
    """Write a new folder, whole or not at all, with a config that has these further settings."""
    shape = len(records.members), len(records.rollcalls)
    if shape[0] * shape[1] > MAX_CELLS:
        raise HemicycleError(
            f"{shape[0]:,} members by {shape[1]:,} roll calls are over {MAX_CELLS:,} cells, the "
            "limit. Export a part at a time, with `start` and `end` or `keep`."
        )
    votes = records.votes
    row = _positions(votes["member"], records.members["member"])
    column = _positions(votes["rollcall"], records.rollcalls["rollcall"])
    matrix = np.full(shape, CODES["not_in_office"], np.int8)
    matrix[row, column] = np.array([CODES[vote] for vote in VOTES], np.int8)[
        votes["vote"].cat.codes
    ]
    spells = _party_spells(records, row, column)
    members = records.members.copy()
    members.insert(2, "party", spells.groupby("member")["party"].nth(-1).to_numpy())
    tables = {
        "members.csv": members,
        "rollcalls.csv": records.rollcalls.rename(columns={v: f"{v}_total" for v in VOTES}),
        "quality.csv": records.quality,
    }
    if records.dated and len(spells) > len(members):
        tables["party_spells.csv"] = records.members.merge(spells)

    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".", dir=folder.parent) as scratch:
        draft = Path(scratch, folder.name)
        draft.mkdir()
        _write_matrix(matrix, records, draft / "votes.csv")
        if shape[1] + 3 <= MAX_STATA_COLUMNS:
            _write_stata(matrix, members, records.rollcalls["rollcall"], draft / "votes.dta")
        for name, table in tables.items():
            (draft / name).write_text(to_csv(table), encoding="utf-8", newline="")
        reading = _reading(records, "party_spells.csv" if "party_spells.csv" in tables else None)
        config = {"datasets": {folder.name: settings | reading}}
        text = yaml.safe_dump(config, sort_keys=False, allow_unicode=True)
        (draft / "config.yaml").write_text(text, encoding="utf-8")
        draft.rename(folder)


def _positions(ids: pd.Series, listed: pd.Series) -> np.ndarray:
    return pd.Index(listed).get_indexer(ids.cat.categories).astype(np.int32)[ids.cat.codes]


def _party_spells(records: Records, row: np.ndarray, column: np.ndarray) -> pd.DataFrame:
    """Each stretch of days in which a member had one party, or none, in the members' order."""
    day, dates = pd.factorize(records.rollcalls["date"], use_na_sentinel=False)
    party, unseen = records.votes["party"].cat, -2
    held = np.full((len(records.members), len(dates)), unseen, party.codes.dtype)
    held[row, day.astype(np.int32)[column]] = party.codes
    members, days = np.nonzero(held != unseen)
    codes = held[members, days]
    changes = (np.diff(members) != 0) | (np.diff(codes) != 0)
    first, last = np.append(True, changes), np.append(changes, True)
    spells = {
        "member": records.members["member"].array[members[first]],
        "party": pd.Categorical.from_codes(codes[first], party.categories).astype("str"),
        "start_date": dates[days[first]],
        "end_date": dates[days[last]],
    }
    return pd.DataFrame(spells)


def _cells(texts: pd.Series | pd.Index) -> list[str]:
    """Quoted as CSV needs, and safe to open in a spreadsheet."""
    return to_csv(pd.DataFrame({"text": list(texts)})).split("\n")[1:-1]


def _write_matrix(matrix: np.ndarray, records: Records, path: Path) -> None:
    line = np.full((matrix.shape[1], 2), ord(","), np.uint8)
    with path.open("wb") as file:
        file.write(",".join(["member", *_cells(records.rollcalls["rollcall"])]).encode() + b"\n")
        for member, codes in zip(_cells(records.members["member"]), matrix, strict=True):
            line[:, 1] = codes + ord("0")
            file.write(member.encode() + line.tobytes() + b"\n")


def _write_stata(matrix: np.ndarray, members: pd.DataFrame, ids: pd.Series, path: Path) -> None:
    """Stata's names cannot be numbers, so roll calls are v1, v2 and so on, labelled with ids."""
    labels: dict[Hashable, str] = {f"v{number}": text[:80] for number, text in enumerate(ids, 1)}
    who = members[["member", "name", "party"]].fillna("").astype(object)
    table = who.join(pd.DataFrame(matrix, columns=list(labels)))
    table.to_stata(path, write_index=False, version=118, variable_labels=labels)


def _reading(records: Records, spells: str | None) -> dict[str, Any]:
    """The settings with which Hemicycle reads the export."""
    undated: dict[str, Any] = {} if records.dated else {"columns": {"date": []}}
    return {
        "source": "table",
        "path": "votes.csv",
        "layout": "members_in_rows",
        "codes": {code: meaning for meaning, code in CODES.items()},
        "members": {"path": spells or "members.csv"},
        "rollcalls": {"path": "rollcalls.csv", **undated},
        "no_party": [],
        "min_ballots": 1,
    }
