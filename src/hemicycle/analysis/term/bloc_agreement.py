"""How often each pair of blocs took the same side of a contested vote."""

from functools import partial

import numpy as np
import pandas as pd

from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.term.coalitions import count_agreement, count_by_window
from hemicycle.analysis.term.lines import Lines
from hemicycle.analysis.vectors import Term

_TERM = ["chamber", "term"]


def compare_blocs(
    term: Term, settings: Analysis, *, term_spells: pd.DataFrame
) -> dict[str, pd.DataFrame]:
    """As for parties, with each ballot in the member's bloc of that day, by the term's numbers."""
    codes, blocs = pd.factorize(term_spells["bloc"], sort=True)
    rows = pd.Index(term.members["member"]).get_indexer(term_spells["member"])
    extents = term_spells[["first_rollcall", "last_rollcall"]].to_numpy()
    groups = np.full(term.ballots.shape, -1, np.int16)
    for row, code, (first, last) in zip(rows, codes, extents, strict=True):
        groups[row, first - 1 : last] = code
    lines = Lines.of(term.ballots, groups, blocs.astype(str), settings.absence_is_position)
    count = partial(count_agreement, "bloc", blocs.astype("int64"), lines.line)
    contested = Lines.of_parties(term, settings.absence_is_position).contested
    return {
        "window_bloc_pairs": count_by_window(count, term, contested),
        "term_bloc_pairs": count(np.flatnonzero(contested)),
    }


def name_bloc_pairs(
    settings: Analysis,
    *,
    window_bloc_pairs: pd.DataFrame,
    term_bloc_pairs: pd.DataFrame,
    bloc_identities: pd.DataFrame,
    bloc_summary: pd.DataFrame,
    term_blocs: pd.DataFrame,
) -> dict[str, pd.DataFrame]:
    """With lasting numbers, and each bloc's name in the window, or else its last in the term."""
    lasting = bloc_identities.set_index([*_TERM, "term_bloc"])["bloc"]
    in_window = bloc_summary.set_index(["window_id", "bloc"])["bloc_name"]
    in_term = term_blocs.sort_values("first_rollcall").groupby([*_TERM, "bloc"])["bloc_name"].last()

    def name(pairs: pd.DataFrame) -> pd.DataFrame:
        numbers = [_look_up(lasting, pairs[[*_TERM, bloc]]) for bloc in ("bloc_a", "bloc_b")]
        pairs = pairs.assign(bloc_a=np.minimum(*numbers), bloc_b=np.maximum(*numbers))
        # A pair that outlasts an election within the term has been counted on both sides of it.
        counts = ["n_rollcalls", "n_agreed"]
        keys = list(pairs.columns.drop([*counts, "agreement"]))
        pairs = pairs.groupby(keys, sort=False, as_index=False)[counts].sum()
        pairs["agreement"] = pairs["n_agreed"] / pairs["n_rollcalls"]
        for side in "ab":
            names = _look_up(in_term, pairs[[*_TERM, f"bloc_{side}"]])
            if "window_id" in pairs:
                names = _look_up(in_window, pairs[["window_id", f"bloc_{side}"]]).fillna(names)
            pairs.insert(pairs.columns.get_loc("n_rollcalls"), f"name_{side}", names)
        return pairs

    return {"bloc_agreement": name(window_bloc_pairs), "term_bloc_agreement": name(term_bloc_pairs)}


def _look_up(values: pd.Series, keys: pd.DataFrame) -> pd.Series:
    return values.reindex(pd.MultiIndex.from_frame(keys)).set_axis(keys.index)
