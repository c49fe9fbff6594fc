"""A chamber's blocs and parties, each with one colour and one place in the order of seats."""

import numpy as np
import pandas as pd

from hemicycle.report.content.palette import GREYS, assign_colours, customary_colour
from hemicycle.report.content.wording import UNAFFILIATED

_MAX_LINED_UP = 300
"""The effort grows with the cube of this. Any lesser blocs sit at the end."""


def describe_groups(
    summary: pd.DataFrame, bloc_parties: pd.DataFrame, flows: pd.DataFrame
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Blocs by id and parties by name, the largest first, with `name`, `colour` and `place`."""
    blocs = summary.groupby("bloc").agg(
        name=("bloc_name", _lasting_name), seats=("n_members", "sum")
    )
    blocs = blocs.sort_values("seats", ascending=False, kind="stable")
    blocs["place"] = _line_up(blocs.index, flows)

    seats = bloc_parties.groupby(["bloc", "party"], as_index=False)["n_members"].sum()
    seats = seats.sort_values("n_members", ascending=False, kind="stable")
    parties = _describe_parties(seats, blocs["place"])

    # A bloc takes after its main party, so that the two seating charts read alike.
    main_party = seats.drop_duplicates("bloc").set_index("bloc")["party"]
    wishes = main_party.map(parties["colour"])[blocs.index]
    blocs["colour"] = assign_colours(wishes.tolist(), set(parties["colour"]))
    return blocs, parties


def _lasting_name(names: pd.Series) -> str:
    """One label for a bloc whose name changed with the term: its two commonest, in their order."""
    commonest = names.value_counts(sort=False).nlargest(2).index
    return ", later ".join(names[names.isin(commonest)].unique())


def _describe_parties(seats: pd.DataFrame, bloc_place: pd.Series) -> pd.DataFrame:
    weighted = seats.assign(moment=seats["n_members"] * seats["bloc"].map(bloc_place))
    parties = weighted.groupby("party").agg(seats=("n_members", "sum"), moment=("moment", "sum"))
    parties = parties.sort_values("seats", ascending=False, kind="stable")
    named = parties.index.drop(UNAFFILIATED, errors="ignore")
    colours = dict(zip(named, assign_colours(list(map(customary_colour, named))), strict=True))
    return parties.assign(
        name=parties.index,
        place=(parties["moment"] / parties["seats"]).rank(method="first").astype(int) - 1,
        colour=[colours.get(party, GREYS[0]) for party in parties.index],
    )


def _line_up(blocs: pd.Index, flows: pd.DataFrame) -> list[int]:
    """Each bloc's place. From the largest down, each goes where members would cross the fewest.

    That keeps the ribbons between windows short. It says nothing of left and right in politics.
    """
    main = blocs[:_MAX_LINED_UP]
    traffic = flows.groupby(["from_bloc", "to_bloc"])["n_members"].sum().unstack(fill_value=0)
    between = traffic.reindex(index=main, columns=main, fill_value=0).to_numpy(float)
    between = between + between.T
    row: list[int] = []
    for bloc in range(len(main)):
        ahead = np.triu(between[np.ix_(row, row)], 1)
        passing = np.append(0, ahead.sum(axis=1) - ahead.sum(axis=0)).cumsum()
        distances = np.abs(np.arange(len(row) + 1)[:, None] - 0.5 - np.arange(len(row)))
        # For each gap: those who already pass over it, and the way that the bloc's own would go.
        cost = passing + distances @ between[bloc, row]
        row.insert(int(cost.argmin()), bloc)
    return [*np.argsort(row).tolist(), *range(len(main), len(blocs))]
