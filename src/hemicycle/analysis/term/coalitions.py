"""Who takes the same side of contested votes, who wins, and whose votes the winners needed."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.term.labels import label
from hemicycle.analysis.term.lines import NO_LINE, Lines
from hemicycle.analysis.term.outcomes import Outcomes
from hemicycle.analysis.vectors import Term
from hemicycle.ballots import ABSTAIN, NO, YES

Count = Callable[[NDArray[np.intp]], pd.DataFrame]
"""Makes a table from the roll calls at these positions in the term."""


def count_coalitions(term: Term, settings: Analysis) -> dict[str, pd.DataFrame]:
    """Each table by window, and again for the whole term with `term_` before its name."""
    lines = Lines.of_parties(term, settings.absence_is_position)
    outcomes = Outcomes.of(term.rollcalls, lines, settings.absence_is_position)
    won = lines.line == outcomes.winning_side
    decisive = won & outcomes.reversed_by(np.where(outcomes.passed, -lines.yes, lines.no))
    parties = pd.Index(term.parties, dtype="str")
    winners = lines.name_those_on(outcomes.winning_side)
    contested = lines.contested
    decided = contested & ~outcomes.tied
    counts: dict[str, tuple[Count, NDArray[np.bool_]]] = {
        "party_agreement": (partial(count_agreement, "party", parties, lines.line), contested),
        "coalitions": (partial(_count_winning_sets, winners), decided),
        "party_wins": (partial(_count_wins, lines, won, decisive), decided),
    }

    tables = {}
    for name, (count, chosen) in counts.items():
        tables[name] = count_by_window(count, term, chosen)
        tables[f"term_{name}"] = count(np.flatnonzero(chosen))
    return tables


def count_by_window(count: Count, term: Term, chosen: NDArray[np.bool_]) -> pd.DataFrame:
    """The table for each window's chosen roll calls."""
    parts = {name: count(each.columns[chosen[each.columns]]) for name, each in term.windows.items()}
    return pd.concat(parts, names=["window_id"]).reset_index("window_id").reset_index(drop=True)


def count_agreement(
    kind: str, groups: pd.Index, line: NDArray[np.int8], columns: NDArray[np.intp]
) -> pd.DataFrame:
    """For each pair of groups, the roll calls in which both had a line, and the same one."""
    took = [(line[:, columns] == vote).astype(float) for vote in (YES, NO, ABSTAIN)]
    had_line = np.sum(took, axis=0)
    compared = (had_line @ had_line.T).astype(np.int64)
    agreed = np.sum([side @ side.T for side in took], axis=0).astype(np.int64)
    pairs = np.nonzero(np.triu(compared, 1))
    return pd.DataFrame(
        {
            f"{kind}_a": groups[pairs[0]],
            f"{kind}_b": groups[pairs[1]],
            "n_rollcalls": compared[pairs],
            "n_agreed": agreed[pairs],
            "agreement": agreed[pairs] / compared[pairs],
        }
    )


def _count_winning_sets(
    winners: pd.api.extensions.ExtensionArray, columns: NDArray[np.intp]
) -> pd.DataFrame:
    counts = pd.Series(winners[columns], name="parties").value_counts()
    return counts.reset_index(name="n_rollcalls").assign(share=counts.to_numpy() / len(columns))


def _count_wins(
    lines: Lines, won: NDArray[np.bool_], decisive: NDArray[np.bool_], columns: NDArray[np.intp]
) -> pd.DataFrame:
    n_rollcalls = (lines.line[:, columns] != NO_LINE).sum(axis=1)
    party = np.flatnonzero(n_rollcalls)
    n_wins, n_decisive = (each[np.ix_(party, columns)].sum(axis=1) for each in (won, decisive))
    return pd.DataFrame(
        {
            "party": label(lines.names, party),
            "n_rollcalls": n_rollcalls[party],
            "n_wins": n_wins,
            "win_share": n_wins / n_rollcalls[party],
            "n_decisive": n_decisive,
            "decisive_share": n_decisive / n_rollcalls[party],
        }
    )
