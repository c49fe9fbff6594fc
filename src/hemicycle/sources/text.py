"""Tidy, compare and list the text of cells."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import TYPE_CHECKING

from anyascii import anyascii

if TYPE_CHECKING:  # The command imports this module as it starts.
    import pandas as pd

_LATIN_LETTERS = re.compile("[\u00c0-\u024f]+")  # Other scripts would lose too much.
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\ufeff\u00ad"))
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_PLAIN_CHARACTERS = _INVISIBLE | _FULL_WIDTH | {ord("−"): ord("-")}
_ODD_CHARACTER = re.compile(f"[{''.join(map(chr, _PLAIN_CHARACTERS))}]")
_WHOLE_NUMBER = re.compile(r"(-?\d+)\.0+")
_EXPONENT = re.compile(r"\d(\.\d+)?[eE]\+\d\d?")
_FORMULA_ERRORS = {"#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!"}


def clean(cell: str) -> str:
    """A cell as it was meant: no stray spaces, `14009` for `14009.0`, and "" for `#N/A`."""
    if not cell.isascii():
        cell = _ODD_CHARACTER.sub(lambda odd: odd[0].translate(_PLAIN_CHARACTERS), cell)
        cell = unicodedata.normalize("NFC", cell)
    cell = " ".join(cell.split())
    if _EXPONENT.fullmatch(cell):
        cell = f"{Decimal(cell):f}"
    if whole := _WHOLE_NUMBER.fullmatch(cell):
        return whole[1]
    return "" if cell in _FORMULA_ERRORS else cell


def unaccented(text: str) -> str:
    """A text whose Latin letters are spelt in ASCII."""
    return _LATIN_LETTERS.sub(lambda found: anyascii(found[0]), text)


def words(text: str) -> list[str]:
    """The words of a text, without case or accents."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c)))


@lru_cache(maxsize=1 << 16)
def fold(text: str) -> str:
    """A form in which `Roll Call`, `roll_call` and `ROLLCALL` are equal."""
    return "".join(words(text))


def fits(text: str, patterns: Iterable[str]) -> bool:
    """Whether a cell equals a pattern, in any case. Only `*` is special."""
    return any(
        fnmatchcase(text.casefold(), re.sub(r"([\[?])", r"[\1]", clean(pattern).casefold()))
        for pattern in patterns
    )


def natural(text: str) -> tuple[list[str], str]:
    """A sort key that puts 2 before 10."""
    if text.isdecimal():  # As most ids are, and this is several times as fast.
        return ["", text.zfill(24), ""], text
    pieces = re.split(r"(\d+)", text)
    pieces[1::2] = [digits.zfill(24) for digits in pieces[1::2]]
    return pieces, text


def distinguished(names: Iterable[str]) -> list[str]:
    """Ids for things whose names may repeat.

    Examples
    --------
    >>> distinguished("aba")
    ['a', 'b', 'a (2)']
    """
    seen: Counter[str] = Counter()
    ids = []
    for name in names:
        seen[name] += 1
        ids.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return ids


def some(items: Iterable[str], limit: int = 5) -> str:
    """The first few items, for a message."""
    listed = [item if len(item) <= 200 else f"{item[:200]}…" for item in items]
    rest = f" and {len(listed) - limit:,} more" if len(listed) > limit else ""
    return ", ".join(listed[:limit]) + rest


def unify_spelling(labels: "pd.Series") -> "pd.Series":
    """Give labels that differ only in case, accents or a final stop one spelling, in any order.

    In an initial or two an accent counts: A and Å are two Danish parties.
    """

    def key(label: str) -> str:
        bare = label.casefold().rstrip(".")
        return unaccented(bare) if len(bare) > 2 else bare

    def preference(label: str) -> tuple[bool, int, bool, bool, str]:
        return not label.isascii(), -len(label), not label.islower(), not label.isupper(), label

    keys = {label: key(label) for label in labels.unique()}
    chosen = {keys[label]: label for label in sorted(keys, key=preference)}
    return labels.map({label: chosen[key] for label, key in keys.items()}).astype("str")
