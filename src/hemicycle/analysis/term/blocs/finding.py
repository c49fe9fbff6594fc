"""The stage that finds one term's blocs. Their numbers hold within the term."""

from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.term.blocs.divides import find_divides
from hemicycle.analysis.term.blocs.events import list_events, list_moves
from hemicycle.analysis.term.blocs.portraits import portray
from hemicycle.analysis.term.blocs.seating import Seating
from hemicycle.analysis.vectors import Term, was_cast
from hemicycle.clustering.blocs.history import during
from hemicycle.clustering.blocs.tallies import NONE
from hemicycle.clustering.seeds import derive_seed


def find_blocs(term: Term, settings: Analysis) -> dict[str, pd.DataFrame]:
    seed = derive_seed(settings.seed, term.chamber, term.name, "blocs")
    seating = Seating.find(term, settings.absence_is_position, seed)
    tables = portray(seating, settings.blocs.n_divides)
    spells = _list_spells(seating, tables["term_wings"])
    # Unlike `seating.seated`, this keeps the absences.
    by_spell = during(replace(seating.ballots, choices=term.ballots), seating.history.spells)
    member, bloc = seating.spells[["member", "bloc"]].to_numpy().T
    seats, divides = [], []
    for window_id, window in term.windows.items():
        rows, columns = window.rows, window.columns
        held = _spells_held(seating, rows, columns)
        ballots = term.ballots[np.ix_(rows, columns)]
        last = seating.ballots.sitting[columns[-1]]
        seats.append(
            spells.loc[held, ["member", "bloc", "wing", "confidence"]].assign(
                window_id=window_id,
                party=pd.array(seating.parties(rows, last), "str"),
                agreement=_share(*(part[np.ix_(held, columns)] for part in seating.loyalty)),
                attendance=was_cast(ballots).mean(axis=1),
                # The bloc's name is that of the moment when the member was in it.
                position=np.clip(
                    columns[len(columns) // 2] + 1,
                    *spells.loc[held, ["first_rollcall", "last_rollcall"]].to_numpy().T,
                ),
            )
        )
        then = by_spell.choices[:, columns]
        counted = np.isin(member, rows) & (then != NONE).any(axis=1)
        found = find_divides(then[counted], bloc[counted], settings.blocs.n_divides)
        divides.append(found.assign(window_id=window_id, column=columns[found["column"]]))
    dividing = pd.concat(divides, ignore_index=True)
    for column in ("rollcall", "date", "title"):
        dividing[column] = seating.look_up(column, dividing["column"])
    return tables | {
        "window_blocs": pd.concat(seats, ignore_index=True),
        "window_divides": dividing.drop(columns="column"),
        "term_spells": spells,
        "term_moves": list_moves(seating),
        "term_events": list_events(seating),
    }


def _list_spells(seating: Seating, wings: pd.DataFrame) -> pd.DataFrame:
    spells = seating.spells
    wing_names = wings.set_index(["bloc", "wing_number"])["wing"]
    table = pd.DataFrame(
        {
            "member": seating.term.members["member"].array[spells["member"]],
            "party": pd.array(seating.parties(spells["member"], spells["stop"] - 1), "str"),
            "bloc": spells["bloc"].astype("Int64").mask(spells["bloc"] == NONE),
            "wing": wing_names.reindex(pd.MultiIndex.from_frame(spells[["bloc", "wing"]])).array,
        }
    )
    return table.join(seating.extent(spells["first"], spells["last"])).assign(
        n_votes=(seating.seated.choices != NONE).sum(axis=1),
        agreement=_share(*seating.loyalty),
        confidence=spells["confidence"],
    )


def _spells_held(seating: Seating, rows: NDArray, columns: NDArray) -> NDArray[np.intp]:
    """For each member: the spell that covers the most of these roll calls, the later on a tie."""
    member, first, last = seating.spells[["member", "first", "last"]].to_numpy().T
    covered = np.searchsorted(columns, last, "right") - np.searchsorted(columns, first)
    order = np.lexsort([first, covered, member])
    return order[np.searchsorted(member[order], rows, "right") - 1]


def _share(hits: NDArray[np.bool_], trials: NDArray[np.bool_]) -> NDArray[np.float64]:
    with np.errstate(invalid="ignore"):
        return hits.sum(axis=1) / trials.sum(axis=1)
