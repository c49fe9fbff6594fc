"""Parties' usual names, in place of publishers' labels."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hemicycle.sources.layouts.settings import LayoutSettings
from hemicycle.sources.text import fits, fold


class Party(NamedTuple):
    """A party as readers know it."""

    name: str
    colour: str
    labels: Sequence[str] = ()
    """What the publisher calls it, if not by this name."""


def with_usual_names(settings: LayoutSettings, parties: Iterable[Party]) -> LayoutSettings:
    """Settings that rename the parties. The user's own may call a party by its label or its name.

    Examples
    --------
    >>> asked = LayoutSettings(parties={"Lab/Co-op": "Lab"}, keep={"party": "Lab"})
    >>> named = with_usual_names(asked, [Party("Labour", "#e4003b", ["Lab"])])
    >>> named.parties, named.keep
    ({'Lab': 'Labour', 'Lab/Co-op': 'Labour'}, {'party': ['Labour']})
    """
    usual = {label: party.name for party in parties for label in party.labels}
    own = {old.casefold(): new for old, new in settings.parties.items()}
    renamed = {
        label: own.get(name.casefold(), name)
        for label, name in usual.items()
        if label.casefold() not in own
    }

    def translated(patterns: list[str]) -> list[str]:
        names = [name for label, name in renamed.items() if fits(label, patterns)]
        others = [p for p in patterns if "*" in p or not any(fits(label, [p]) for label in renamed)]
        return list(dict.fromkeys(others + names))

    def on_party(filters: dict[str, list[str]]) -> dict[str, list[str]]:
        return {
            column: translated(patterns) if fold(column) == "party" else patterns
            for column, patterns in filters.items()
        }

    return settings.model_copy(
        update={
            "parties": renamed | {k: translated([v])[0] for k, v in settings.parties.items()},
            "no_party": settings.no_party and translated(settings.no_party),
            "keep": on_party(settings.keep),
            "drop": on_party(settings.drop),
        }
    )
