"""Readable names for blocs."""

from collections import Counter, defaultdict

import numpy as np
import pandas as pd

MAIN_SHARE = 0.15
"""A party is in a bloc's name if it makes up this share of it in three windows out of four."""
MAX_PARTIES = 3


def name_blocs(seats: pd.DataFrame) -> pd.Series:
    """The name of each seat's bloc. No two blocs of a chamber share one.

    Parties name a bloc term by term, as an election can turn a small party's bloc into a coalition.
    """
    names = np.empty(len(seats), object)
    for _, chamber in seats.reset_index(drop=True).groupby("chamber", dropna=False):
        claims: dict[tuple[int, str], list[int]] = defaultdict(list)
        for bloc, rows in chamber.groupby("bloc"):
            without_parties = _after_members(rows)
            for _, term in rows.groupby("term", dropna=False):
                claims[bloc, _after_parties(term) or without_parties].extend(term.index)
        taken: Counter[str] = Counter()
        # The bloc with the most seats under a name has first claim to it.
        for (_, name), positions in sorted(claims.items(), key=lambda claim: -len(claim[1])):
            taken[name] += 1
            names[positions] = name if taken[name] == 1 else f"{name} ({taken[name]})"
    return pd.Series(names, seats.index, "str")


def _after_parties(bloc: pd.DataFrame) -> str:
    """For example "Greens + Socialists". It is empty if the members have no parties."""
    if bloc["party"].notna().mean() < 0.5:
        return ""
    counts = bloc.groupby(["window_id", "party"]).size().unstack(fill_value=0)
    shares = counts.div(bloc.groupby("window_id").size(), axis=0).fillna(0)
    # A party that is often in a bloc of its own is only a guest in this one.
    steady = shares.quantile(0.25) >= MAIN_SHARE
    ranked = shares.mean().sort_values(ascending=False, kind="stable").index
    main = (ranked[steady[ranked]] if steady.any() else ranked[:1])[:MAX_PARTIES]
    mixed = shares[main].sum(axis=1).quantile(0.75) < 2 / 3
    return " + ".join(main) + (" and others" if mixed else "")


def _after_members(bloc: pd.DataFrame) -> str:
    """For example "Cuba, Iran and others", after those who were most surely in it."""
    loyalty = bloc.groupby("name")["confidence"].sum().sort_values(ascending=False, kind="stable")
    if len(loyalty) <= 2:
        return " and ".join(loyalty.index)
    return f"{loyalty.index[0]}, {loyalty.index[1]} and others"
