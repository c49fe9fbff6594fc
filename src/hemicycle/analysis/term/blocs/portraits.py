"""Each bloc and wing of a term: its name, its make-up and the roll calls that define it."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from statistics import mode
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hemicycle.analysis.makeup import describe_makeup
from hemicycle.analysis.term.blocs.naming import (
    BULK,
    Formula,
    count_parties,
    find_formula,
    name_group,
)
from hemicycle.analysis.term.blocs.seating import Seating
from hemicycle.ballots import VOTES
from hemicycle.clustering.blocs.tallies import NONE, Tally, line_of
from hemicycle.clustering.blocs.thresholds import MIN_DAYS, MIN_SITTINGS

_STRETCH = {"bloc": "int64", "bloc_name": "str", "n_members": "int64", "makeup": "str"}
_WING = {"bloc": "int64", "wing_number": "int64", "wing": "str", "n_members": "int64"}
_WING |= {"makeup": "str", "n_apart": "int64", "n_rollcalls": "int64", "last_rollcall": "int64"}
_DEFINING = {"bloc": "int64", "wing": "str", "rank": "int64", "position": "int64", "vote": "str"}
_DEFINING |= {"share": "float64", "share_others": "float64"} | dict.fromkeys(VOTES, "int64")


class Portrait:
    """Some spells, seen against others: a bloc against the chamber, or a wing against its bloc."""

    def __init__(self, seating: Seating, inside: NDArray[np.bool_], whole: Tally) -> None:
        self._seating, self.spells = seating, seating.spells[inside]
        self._seated = seating.seated.of_members(inside)
        self._own = self._seated.total
        self._rest = whole - self._own
        self._line, rival = line_of(self._own), line_of(self._rest)
        self.compared = (self._line != NONE) & (rival != NONE)
        self.apart = self.compared & (self._line != rival)

    def leading(
        self, members: NDArray[np.intp], parties: NDArray, sittings: range | None = None
    ) -> NDArray[np.intp]:
        """These members: the main party's first, by how often they then stood against the rest."""
        apart = self.apart & (sittings is None or np.isin(self._seating.ballots.sitting, sittings))
        stood = (self._seated.choices[:, apart] == self._line[apart]).sum(axis=1)
        counts = np.bincount(self.spells["member"], stood, len(self._seating.ballots))
        ids = self._seating.members["member"].iloc[members].to_numpy(str)
        return members[np.lexsort([ids, -counts[members], parties != mode(parties.tolist())])]

    def defining(self, n_rollcalls: int) -> Iterator[dict[str, Any]]:
        """The roll calls that most set the group apart, from different sittings if possible."""
        members, first, last = (self.spells[key].to_numpy() for key in ("member", "first", "last"))
        columns = np.flatnonzero(self.apart)
        line = self._line[columns]
        (own, n_own), (rest, n_rest) = (
            (tally[line, columns], tally[:, columns].sum(axis=0, dtype=float))
            for tally in (self._own, self._rest)
        )
        # An imagined voter on the other side lets a full turnout outrank a thin one.
        order = np.argsort((rest + 1) / (n_rest + 1) - own / (n_own + 1), kind="stable")
        repeated = pd.Series(self._seating.ballots.sitting[columns[order]]).duplicated().to_numpy()
        for rank, i in enumerate(order[np.argsort(repeated, kind="stable")][:n_rollcalls], 1):
            then = (first <= columns[i]) & (columns[i] <= last)
            cast = self._seating.term.ballots[members[then], columns[i]]
            yield {
                "rank": rank,
                "position": columns[i] + 1,
                "vote": VOTES[line[i]],
                "share": own[i] / n_own[i],
                "share_others": rest[i] / n_rest[i],
            } | {vote: (cast == code).sum() for code, vote in enumerate(VOTES)}


def portray(seating: Seating, n_rollcalls: int) -> dict[str, pd.DataFrame]:
    """The tables `term_stretches`, `term_wings` and `term_defining`."""
    blocs, wings = seating.spells[["bloc", "wing"]].to_numpy().T
    chamber = seating.ballots.total
    stretches, wing_rows, defining = [], [], []
    for bloc in np.unique(blocs[blocs != NONE]):
        portrait = Portrait(seating, blocs == bloc, chamber)
        life = [{"bloc": bloc} | row for row in _stretches(seating, bloc, portrait)]
        stretches += life
        defining += [{"bloc": bloc} | row for row in portrait.defining(n_rollcalls)]
        whole = seating.seated.of_members(blocs == bloc).total
        for wing in np.unique(wings[(blocs == bloc) & (wings != NONE)]):
            own = Portrait(seating, (blocs == bloc) & (wings == wing), whole)
            described = _describe_wing(seating, own, portrait, {row["bloc_name"] for row in life})
            wing_rows.append({"bloc": bloc, "wing_number": wing} | described)
            named = {"bloc": bloc, "wing": described["wing"]}
            defining += [named | row for row in own.defining(n_rollcalls)]
    extents = seating.extent(*([row[key] for row in stretches] for key in ("first", "last")))
    listed = typed(defining, _DEFINING)
    for column in ("rollcall", "date", "title"):
        listed[column] = seating.look_up(column, listed["position"] - 1)
    return {
        "term_stretches": typed(stretches, _STRETCH).join(extents),
        "term_wings": typed(wing_rows, _WING),
        "term_defining": listed,
    }


def typed(rows: list[dict[str, Any]], types: dict[str, str]) -> pd.DataFrame:
    """A table that has its columns and their types even without a row."""
    return pd.DataFrame(rows, columns=list(types)).astype(types)


def _stretches(seating: Seating, bloc: int, portrait: Portrait) -> Iterator[dict[str, Any]]:
    """A bloc's life, cut where a group joins or leaves it and where other parties describe it."""
    inside = seating.bloc_by_sitting == bloc
    formulas = _formulas(seating, inside)
    events = {
        move.step.sitting
        for move in seating.history.realignments
        if bloc in (move.from_bloc, move.to_bloc)
    }
    turns = [s for s, now in enumerate(formulas) if not s or now != formulas[s - 1] or s in events]
    previous_name = ""
    for start, stop in pairwise([*turns, len(formulas)]):
        if (formula := formulas[start]) is None:
            continue
        earlier = formulas[start - 1] if start else None
        # If its parties were dissolved and it stayed together, it is still known by them.
        dissolved = earlier and earlier.whole and start not in events
        former = "former " + previous_name if dissolved else ""
        for row in _name_stretch(seating, portrait, inside, formula, former, range(start, stop)):
            previous_name = row["bloc_name"]
            yield row


def _name_stretch(
    seating: Seating,
    portrait: Portrait,
    inside: NDArray[np.bool_],
    formula: Formula,
    former: str,
    sittings: range,
    is_rest: bool = False,
) -> Iterator[dict[str, Any]]:
    """In parts, if the bloc is named after members who were in it for only some of the time."""
    if not sittings:
        return
    # Its make-up on the last day on which it was at its usual size.
    sizes = inside[:, sittings].sum(axis=0)
    day = sittings[np.flatnonzero(sizes >= np.median(sizes))[-1]]
    members, codes = np.flatnonzero(inside[:, day]), seating.party_by_sitting[:, day]
    parties, held = seating.term.parties, sittings
    name = formula.spell_out(parties, count_parties(codes[members], len(parties)))
    if not name and former:
        name = former
    elif not formula.whole:
        akin = np.isin(codes, list(formula.partial) or [-1]) | inside[:, day]
        peers = seating.term.members[akin & seating.in_office[:, day]]
        leading = portrait.leading(members, codes[members], sittings if is_rest else None)
        name, n_listed = name_group(
            name, seating.members.iloc[leading], peers, bool(parties and not name)
        )
        all_there = np.logical_and.reduce(inside[leading[:n_listed]])
        held = _run_around(day, all_there, sittings, seating.ballots.sitting_days)
    name_rest = partial(_name_stretch, seating, portrait, inside, formula, former, is_rest=True)
    yield from name_rest(range(sittings.start, held.start))
    yield {
        "bloc_name": name,
        "n_members": len(members),
        "makeup": describe_makeup(seating.parties(members, day)),
        "first": seating.ballots.sitting_starts[held.start],
        "last": seating.ballots.sitting_starts[held.stop] - 1,
    }
    yield from name_rest(range(held.stop, sittings.stop))


def _run_around(sitting: int, holds: NDArray[np.bool_], within: range, days: NDArray) -> range:
    """The unbroken sittings around one in which something holds, and any brief rest of `within`."""
    start = max((s + 1 for s in range(within.start, sitting) if not holds[s]), default=within.start)
    stop = min((s for s in range(sitting, within.stop) if not holds[s]), default=within.stop)
    return range(
        start if days[start] - days[within.start] > MIN_DAYS else within.start,
        stop if days[within.stop - 1] - days[stop - 1] > MIN_DAYS else within.stop,
    )


def _formulas(seating: Seating, inside: NDArray[np.bool_]) -> list[Formula | None]:
    """By sitting, or None while the bloc has no members. A formula stays as long as it holds."""
    n_parties, sizes = len(seating.term.parties), inside.sum(axis=0)
    # Where terms of office are inferred, the first and last sittings show only part of a chamber.
    seated = seating.in_office.sum(axis=0) * (sizes > 0)
    telling = np.flatnonzero(seated >= BULK * np.median(seated[sizes > 0]))
    counts, totals = (
        np.array(
            [count_parties(seating.party_by_sitting[rows[:, s], s], n_parties) for s in telling]
        )
        for rows in (inside, seating.in_office)
    )
    usual = find_formula(counts.sum(axis=0), totals.sum(axis=0))
    found: list[Formula] = []
    for sitting, *then in zip(telling, counts, totals, strict=True):
        if sitting < MIN_SITTINGS and usual.holds(*then):  # A small party may only now have voted.
            found = [usual] * len(found)
        holding = (formula for formula in (*found[-1:], usual) if formula.holds(*then))
        found.append(next(holding, None) or find_formula(*then))
    latest = np.maximum(np.searchsorted(telling, np.arange(len(sizes)), "right") - 1, 0)
    return [found[i] if size else None for i, size in zip(latest, sizes, strict=True)]


def _describe_wing(
    seating: Seating, wing: Portrait, bloc: Portrait, bloc_names: set[str]
) -> dict[str, Any]:
    parties = seating.term.parties
    own, peers = (p.spells.drop_duplicates("member", keep="last") for p in (wing, bloc))
    everyone = seating.spells.drop_duplicates("member", keep="last")
    codes = [seating.party_by_sitting[s["member"], s["stop"] - 1] for s in (own, peers, everyone)]
    counts, in_bloc, totals = (count_parties(part, len(parties)) for part in codes)
    formula = find_formula(counts, totals)
    name = formula.spell_out(parties, counts)
    if not formula.whole:
        named = list(formula.partial) or [-1]
        akin = np.isin(codes[1], named) | peers["member"].isin(own["member"])
        goes_without_saying = in_bloc[named].max() >= BULK * len(peers)
        name_after = partial(
            name_group,
            "" if goes_without_saying else name,
            peers=seating.term.members.iloc[peers.loc[akin, "member"]],
            unaffiliated=not (name or goes_without_saying),
        )
        leading = wing.leading(own["member"].to_numpy(), codes[0])
        name, n_listed = name_after(seating.members.iloc[leading])
        if name in bloc_names:
            name, _ = name_after(seating.members.iloc[np.roll(leading, -n_listed)])
    return {
        "wing": name,
        "n_members": len(own),
        "makeup": describe_makeup(seating.parties(own["member"], own["stop"] - 1)),
        "n_apart": wing.apart.sum(),
        "n_rollcalls": wing.compared.sum(),
        "last_rollcall": own["last"].max() + 1,
    }
