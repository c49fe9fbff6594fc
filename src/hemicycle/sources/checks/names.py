"""When two ids or names may be one person's."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import combinations, permutations

from hemicycle.sources.text import unaccented, words

Name = tuple[str, ...]
"""The words of a name, given names first, without case or accents."""

_NEAR = 0.8
_MAX_ALIKE = 200  # What so many have in common tells nothing of who they are.


@lru_cache(maxsize=65_536)
def split_name(text: str) -> Name:
    """A name's words.

    Examples
    --------
    >>> split_name("SØRENSEN, Zoë")
    ('zoe', 'sorensen')
    """
    surname, _, given = unaccented(text).partition(",")
    return (*words(given), *words(surname))


def bare_id(text: str) -> str:
    """An id without what programs and typists lose: leading zeros, case, accents, punctuation."""
    return re.sub(r"0*(\d+)", r"<\1>", " ".join(split_name(text))).replace(" ", "") or text


def compare(a: Name, b: Name) -> tuple[int, int]:
    """How many words of the shorter name the other has, in any spelling, and how many it lacks."""
    if "".join(a) == "".join(b):
        return len(a), 0
    shorter, longer = sorted((a, b), key=lambda name: (len(name), name))
    found = [word for word in shorter if any(_near(word, other) for other in longer)]
    return sum(len(word) > 1 for word in found), len(shorter) - len(found)


def _near(a: str, b: str) -> bool:
    return a.startswith(b) or b.startswith(a) or SequenceMatcher(None, a, b).ratio() >= _NEAR


def extends(a: Name, b: Name) -> bool:
    """Whether one name is the other with more words, as a middle name or a spouse's."""
    return a[:1] == b[:1] and min(len(a), len(b)) > 1 and (set(a) <= set(b) or set(b) <= set(a))


def stems(name: Name) -> set[str]:
    """Keys of which similar names share at least one, so that not all pairs need comparing."""
    return {f"{word} {other[0]}" for word, other in permutations(name[:8], 2)} or {
        word[:2] for word in name
    }


def pairs_sharing(keys: Iterable[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """Given members with their keys, the pairs of members who have one in common."""
    holders = defaultdict(set)
    for member, key in keys:
        holders[key].add(member)
    for members in holders.values():
        if len(members) <= _MAX_ALIKE:
            yield from combinations(sorted(members), 2)
