"""How often a part of a party, such as its members from one country, takes its own line."""

import numpy as np
import pandas as pd

from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.term.lines import NO_LINE, Lines
from hemicycle.analysis.vectors import Term

_COLUMNS = {
    "party": "str",
    "delegation": "str",
    "n_members": "int64",
    "n_rollcalls": "int64",
    "n_breaks": "int64",
}


def compare_delegations(term: Term, settings: Analysis, party_lines: Lines) -> pd.DataFrame:
    """A row for each value of `group_by`'s second attribute within each party, if it has one."""
    rows = []
    for attribute in settings.group_by[1:]:
        codes, names = pd.factorize(term.members[attribute], sort=True)
        for code, party in enumerate(term.parties):
            in_party = term.party_codes == code
            ever = in_party.any(axis=1)
            groups = np.where(in_party[ever], codes[ever, None], -1)
            line = Lines.of(term.ballots[ever], groups, names, settings.absence_is_position).line
            compared = (line != NO_LINE) & (party_lines.line[code] != NO_LINE)
            broke = compared & (line != party_lines.line[code])
            rows += [
                (party, names[each], size, compared[each].sum(), broke[each].sum())
                for each, size in zip(*np.unique(codes[ever], return_counts=True), strict=True)
                if compared[each].any()
            ]
    table = pd.DataFrame(rows, columns=list(_COLUMNS)).astype(_COLUMNS)
    return table.assign(break_rate=table["n_breaks"] / table["n_rollcalls"])
