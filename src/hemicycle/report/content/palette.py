"""Colours. The hues are Okabe and Ito's and Paul Tol's, which colour-blind readers tell apart."""

import re
from collections.abc import Collection, Sequence
from itertools import cycle, islice

INK = "#1d2330"
MUTED = "#5f6775"
GRID = "#e6e7ea"

BLUE, VERMILION, GREEN, ORANGE = "#0072b2", "#d55e00", "#009e73", "#e69f00"
SKY, PINK, INDIGO, WINE = "#56b4e9", "#cc79a7", "#332288", "#882255"
HUES = (BLUE, VERMILION, GREEN, ORANGE, SKY, PINK, INDIGO, WINE, "#ddcc77", "#665c14")
GREYS = ("#9aa0aa", MUTED, "#c4c8cf")
"""For whatever is too small to get a hue of its own."""

METHODS = {"daa": "#14406b", "kmeans": GREEN}
NULLS = {"chamber": "#8b919c", "party": ORANGE}
NULL_OPACITY = 0.22

CUSTOMARY = {
    VERMILION: "republican|labour|lab|s&d|sd|spd|кпрф",
    BLUE: "democrat|conservative|con|epp|cdu/csu|ер",
    GREEN: "greens?|greens/efa|green_efa|.*grüne.*|bü90/gr",
    ORANGE: "renew|fdp|ldem|liberal democrat|ср",
    WINE: "the left|gue/ngl|gue_ngl|die linke",
    SKY: "ecr|afd|лдпр",
}
"""Parties that readers would misread in another hue, as patterns for their whole names."""


def assign_colours(wishes: Sequence[str | None], reserved: Collection[str] = ()) -> list[str]:
    """A colour for each group, the largest first: its wish if that is free, else a spare hue.

    Hues in `reserved` mean something else nearby, and are handed out last.
    """
    favoured = list(wishes[: len(HUES)])
    granted = [
        wish if wish in HUES and wish not in favoured[:i] else None
        for i, wish in enumerate(favoured)
    ]
    spare = iter(sorted((hue for hue in HUES if hue not in granted), key=reserved.__contains__))
    greys = islice(cycle(GREYS), len(wishes) - len(favoured))
    return [*(colour or next(spare) for colour in granted), *greys]


def customary_colour(party: str) -> str | None:
    return next((hue for hue, names in CUSTOMARY.items() if re.fullmatch(names, party, re.I)), None)
