"""The Swiss National Council, from parlament.ch's workbook for each session."""

import re
from collections.abc import Iterator

import numpy as np
import pandas as pd
import pyarrow as pa

from hemicycle.errors import HemicycleError
from hemicycle.sources.checks.raw import RawRecords
from hemicycle.sources.formats.block import Block, distinct
from hemicycle.sources.formats.cells import read_blocks
from hemicycle.sources.formats.files import File, FileFinder
from hemicycle.sources.layouts.settings import LayoutSettings
from hemicycle.sources.publishers.common.attributes import set_attributes, true_or_false
from hemicycle.sources.publishers.common.documents import FieldCollector
from hemicycle.sources.publishers.common.parties import Party
from hemicycle.sources.publishers.common.settings import PublisherSettings
from hemicycle.sources.publishers.common.source import RESAVED, Source
from hemicycle.sources.quality import Quality
from hemicycle.sources.text import fold

SOURCE = Source(
    title="Swiss National Council",
    credit="Parliamentary Services of the Federal Assembly, Bern, parlament.ch",
    ballots=("*.xlsx", "*.csv"),
    signature=r"(?s)\bCouncillorBioId\b.*\bCouncillorName\b.*\n\W*VoteDate\b",
    settings=RESAVED,
    analysis={"window": {"length": "3 months"}},
    parties=(
        Party("Greens", "#84b547", ["G"]),
        Party("SP", "#e4002b", ["S"]),
        Party("Green Liberals", "#b5a800", ["GL"]),
        Party("CVP/Centre", "#ff9b00", ["C", "CE", "CEg", "M-CEB", "M-E"]),
        Party("BDP", "#ffdc00", ["BD"]),
        Party("FDP", "#0e52a0", ["RL"]),
        Party("SVP", "#007a3d", ["V"]),
    ),
    right=("SVP",),
)
_CODES = {
    "N'a pas participé": "absent",
    "N'a pas participer": "absent",
    "Excusé": "absent",
    "Président ne vote pas": "absent",
    "Hat nicht teilgenommen": "absent",
    "Entschuldigt": "absent",
    "Entschuldigt gemäss Art. 57 Abs. 4": "absent",
    "Entschuldigt gem. Art. 57 Abs. 4": "absent",
    "Der Präsident stimmt nicht": "absent",
    "Die Präsidentin/der Präsident stimmt nicht": "absent",
    "": "not_in_office",
}
# The labels of rows about members and of columns about roll calls, in French and German editions.
_MEMBER_ROWS = {
    "member": ["CouncillorBioId"],
    "name": ["CouncillorName"],
    "party": ["Groupe parlementaire", "Fraktion"],
    "canton": ["Canton", "Kanton"],
}
_ROLLCALL_COLUMNS = {
    "rollcall": ["VoteRegistrationNumber"],
    "date": ["VoteDate"],
    "affair": ["AffairId"],
    "affair_title": ["AffairTitle"],
    "question": ["DivisionText"],
    "department": ["Dept."],
    "decision": ["Decision"],
    "yes_total": ["Oui", "Ja"],
    "no_total": ["Non", "Nein"],
}
_REQUIRED = {"member", "name", "party", "rollcall", "date", "decision"}
_TYPES = {
    "final vote": r"schlussabstimmung|vote final",
    "vote on the whole": r"gesamtabstimmung|vote sur l.ensemble",
    "entry into debate": r"eintreten|entr(?:er|ée) en matière",
}
_OUTCOMES = {"yes": "passed", "ja": "passed", "no": "failed", "nein": "failed"}
_DEPARTMENTS = {
    "Foreign affairs": "DFAE EDA",
    "Home affairs": "DFI EDI",
    "Justice and police": "DFJP EJPD",
    "Defence, civil protection and sport": "DDPS VBS",
    "Finance": "DFF EFD",
    "Economy, education and research": "DEFR DFE WBF EVD",
    "Environment, transport, energy and communications": "DETEC UVEK",
    "Parliament and Chancellery": "Parl ChF BK",
}
_TOPICS = {code: topic for topic, codes in _DEPARTMENTS.items() for code in codes.split()}


def read(spec: PublisherSettings, quality: Quality) -> tuple[RawRecords, LayoutSettings]:
    """Read a workbook, or a folder or archive of them."""
    ballots = FieldCollector(list(_ROLLCALL_COLUMNS), list(_MEMBER_ROWS))
    unheaded = spec.model_copy(update={"header_row": 0})
    with FileFinder(quality) as finder:
        for file in finder.find(spec.path, SOURCE.ballots):
            if blocks := list(read_blocks([file], unheaded, quality)):
                rows = np.concatenate([block.rows for block in blocks])
                _add_session(file, np.vstack(list(map(_cells, blocks))), rows, ballots)
    raw = ballots.finish()
    _describe_rollcalls(raw)
    set_attributes(raw, raw.voters, constituency=raw.voters["canton"])
    raw.trusted_ids = True
    return raw, spec.over(codes=_CODES, no_party=["-"], terms=dict(_terms()), infer_absences=False)


def _cells(block: Block) -> np.ndarray:
    numbers, values = distinct(pa.concat_arrays(block.cells))
    return np.array(values, dtype=object)[numbers].reshape(len(block.cells), -1).T


def _add_session(
    file: File, cells: np.ndarray, row_numbers: np.ndarray, ballots: FieldCollector
) -> None:
    """Members' columns lie between the labels of their header rows and the tallies."""
    members, rollcalls = (
        _find(file, cells, labels) for labels in (_MEMBER_ROWS, _ROLLCALL_COLUMNS)
    )
    body = slice(rollcalls["date"][0] + 1, None)
    seats = slice(members["member"][1] + 1, rollcalls["decision"][1])
    votes = cells[body, seats]
    n_rollcalls, n_members = votes.shape
    columns = [
        cells[body, rollcalls[name][1]] if name in rollcalls else [""] * n_rollcalls
        for name in _ROLLCALL_COLUMNS
    ]
    rows = [
        cells[members[name][0], seats] if name in members else [""] * n_members
        for name in _MEMBER_ROWS
    ]
    ballots.cast(
        file.place,
        ballots.rollcalls.number(zip(*columns, strict=True)).repeat(n_members),
        np.tile(ballots.voters.number(zip(*rows, strict=True)), n_rollcalls),
        votes.ravel(),
        row_numbers[body].repeat(n_members),
    )


def _find(
    file: File, cells: np.ndarray, labels: dict[str, list[str]]
) -> dict[str, tuple[int, int]]:
    """The row and column of each label's first occurrence in the head of a sheet."""
    first: dict[str, tuple[int, int]] = {}
    for (row, column), cell in np.ndenumerate(cells[:20]):
        first.setdefault(fold(cell), (row, column))
    found = {}
    for name, spellings in labels.items():
        if places := [first[fold(label)] for label in spellings if fold(label) in first]:
            found[name] = min(places)
        elif name in _REQUIRED:
            raise HemicycleError(
                f"{file.place} has no label {' or '.join(spellings)} in its first rows, as "
                "parlament.ch's workbooks of sessions do. Move it away, or read it as a `table`."
            )
    return found


def _describe_rollcalls(raw: RawRecords) -> None:
    table = raw.rollcalls
    affair = (table["affair"] + " " + table["affair_title"]).str.strip()
    table["title"] = affair.mask(table["question"] != "", affair + " – " + table["question"])
    kind = pd.Series("", index=table.index, dtype="str")
    for name, pattern in _TYPES.items():
        kind = kind.mask(table["question"].str.match(pattern, flags=re.IGNORECASE), name)
    set_attributes(
        raw,
        table,
        topic=table["department"].str.split(",").str[0].map(_TOPICS),
        type=kind,
        is_main=true_or_false(kind.isin(list(_TYPES)[:2]), known=table["question"] != ""),
        outcome=table["decision"].str.lower().map(_OUTCOMES),
    )


def _terms() -> Iterator[tuple[str, str]]:
    """Elections are every four years in October, and the new Council first meets in the winter."""
    for term in range(45, 60):
        yield str(term), f"{2011 + 4 * (term - 49)}-11-15"
