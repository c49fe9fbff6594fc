"""The account of everything that reading left out, repaired, inferred or checked."""

from collections import Counter, defaultdict
from collections.abc import Iterable

import pandas as pd

from hemicycle.sources.inputs import Inputs
from hemicycle.sources.text import natural, some

_SORTED = 500  # Natural order is slow, and only the first few examples are shown.


class Quality:
    """Counts by check. Notes on the same check and detail add up."""

    def __init__(self) -> None:
        self.inputs = Inputs()
        self._counts: Counter[tuple[str, str]] = Counter()
        self._examples: dict[tuple[str, str], set[str]] = defaultdict(set)
        self._important: set[tuple[str, str]] = set()

    def note(
        self,
        check: str,
        count: int,
        detail: str,
        examples: Iterable[str] = (),
        *,
        keep: bool = False,
        important: bool = False,
    ) -> None:
        """Record a count; a zero only with `keep`. Examples are listed after the detail.

        A note is `important` if what it tells could change a conclusion.
        """
        if count and important:
            self._important.add((check, detail))
        if count or keep:
            self._counts[check, detail] += int(count)
            self._examples[check, detail].update(examples)

    def note_no_ballot(self, code: str, count: int) -> None:
        """Record cells whose code says that the member had no ballot to cast."""
        what = f"Entries coded “{code}”" if code else "Empty entries"
        self.note("Entries without a ballot", count, f"{what}, which record no vote")

    def note_empty(self, place: str) -> None:
        """Record a file that should hold ballots, and is blank."""
        self.note("Empty files", 1, "Files with no ballot", [place])

    def has_noted(self, detail: str) -> bool:
        """Whether anything has been counted with this detail."""
        return any(noted == detail for _, noted in self._counts)

    def to_frame(self) -> pd.DataFrame:
        """The table of `check`, `count`, `detail` and `important`."""
        rows = []
        for (check, detail), count in self._counts.items():
            ordered = sorted(sorted(self._examples[check, detail]), key=len)
            ordered[:_SORTED] = sorted(ordered[:_SORTED], key=natural)
            examples = some(ordered, limit=8)
            text = f"{detail}: {examples}." if examples else f"{detail}."
            rows.append((check, count, text, (check, detail) in self._important))
        return pd.DataFrame(rows, columns=["check", "count", "detail", "important"])
