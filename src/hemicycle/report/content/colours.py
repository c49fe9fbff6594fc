"""One colour for each party and for each bloc."""

from collections.abc import Iterator, Mapping
from colorsys import hls_to_rgb
from itertools import chain, count

import pandas as pd

from hemicycle.ballots import VOTES

INK = "#1d2330"
MUTED = "#5f6775"
GRID = "#e6e7ea"
GREY = "#9aa0aa"
PALE = "#c4c8cf"
"""For members in no party, or in no bloc."""

HUES = (
    "#0072b2", "#d55e00", "#009e73", "#e69f00", "#56b4e9",
    "#cc79a7", "#332288", "#882255", "#ddcc77", "#665c14",
)  # fmt: skip
"""Okabe and Ito's and Paul Tol's, which colour-blind readers tell apart."""

METHODS = {"daa": "#14406b", "kmeans": "#009e73"}
NULLS = {"chamber": "#8b919c", "party": "#e69f00"}
BAND_OPACITY = 0.2

_NEAR = 60
"""Colours closer than this, over red, green and blue together, are taken for each other."""
_N_APART = 24
"""More colours than this cannot all be that far apart, and need only differ."""


def colour_parties(party_votes: pd.DataFrame, chosen: Mapping[str, str]) -> dict[str, str]:
    sizes = party_votes.groupby("party")[list(VOTES)].sum().sum(axis=1)
    parties = sizes.sort_values(ascending=False, kind="stable").index
    return assign_colours(dict.fromkeys(parties), chosen)


def colour_blocs(
    spells: pd.DataFrame,
    term_blocs: pd.DataFrame,
    latest_names: Mapping[str, str],
    party_colours: Mapping[str, str],
) -> dict[str, str]:
    """A bloc takes after its main party, so that charts by bloc and by party read alike.

    A new name alone gives it no new colour.
    """
    term_blocs = term_blocs.assign(bloc_name=term_blocs["bloc_name"].map(latest_names))
    named = term_blocs[["term", "bloc", "bloc_name"]].drop_duplicates()
    spells = spells.drop(columns="bloc_name").merge(named)
    sizes = spells.groupby("bloc_name")["n_votes"].sum().sort_values(ascending=False, kind="stable")
    by_party = spells.groupby(["bloc_name", "party"], as_index=False)["n_votes"].sum()
    by_party = by_party.sort_values("n_votes", kind="stable")
    main_party = dict(zip(by_party["bloc_name"], by_party["party"], strict=True))
    # One that bears a party's very name has the first claim on its colour.
    names = sorted(
        dict.fromkeys([*sizes.index, *term_blocs["bloc_name"]]),
        key=lambda n: n not in party_colours,
    )
    wishes = {name: party_colours.get(main_party.get(name, "")) for name in names}
    chosen = term_blocs.dropna(subset="colour")
    colours = assign_colours(wishes, dict(zip(chosen["bloc_name"], chosen["colour"], strict=True)))
    return {name: colours[latest] for name, latest in latest_names.items()}


def assign_colours(wishes: Mapping[str, str | None], chosen: Mapping[str, str]) -> dict[str, str]:
    """Each name's `chosen` colour, or its wish, a shade of its wish, or a hue that is still free.

    >>> assign_colours({"a": "#0072b2", "b": "#0072b2", "c": None}, {})
    {'a': '#0072b2', 'b': '#73b1d5', 'c': '#d55e00'}
    """
    colours = {name: chosen[name] for name in wishes if name in chosen}
    spare = _spare_hues()
    for name in sorted(wishes, key=lambda name: wishes[name] is None):
        if name not in colours:
            wish = wishes[name]
            near = _NEAR if len(colours) < _N_APART else 1
            taken = [PALE, *colours.values()]
            if wish and wish not in taken:
                colours[name] = wish
                continue
            shades = [mix(wish, "#ffffff", 0.45), mix(wish, "#000000", 0.45)] if wish else []
            free = (c for c in chain(shades, spare) if all(_gap(c, t) >= near for t in taken))
            colours[name] = next(free)
    return {name: colours[name] for name in wishes}


def mix(colour: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + share * (b - a)) for a, b in pairs).hex()


def _gap(colour: str, other: str) -> int:
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return sum(abs(a - b) for a, b in pairs)


def _spare_hues() -> Iterator[str]:
    """Without end: after the named ones, irrational steps never come back to a colour."""
    yield from HUES
    for i in count():
        rgb = hls_to_rgb(0.618034 * i % 1, 0.3 + 0.4 * (0.414214 * i % 1), 0.65)
        yield "#" + bytes(round(255 * part) for part in rgb).hex()
