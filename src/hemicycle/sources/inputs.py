"""Which of a dataset's files and sheets were read, and which were passed over."""

from pathlib import Path


class Inputs:
    """What one reader passes over another may read, so the account is drawn up at the end."""

    def __init__(self) -> None:
        self.opened: set[Path] = set()
        """The files on disk that were opened, or that had an entry opened."""
        self._used: set[str] = set()
        self._passed_over: dict[str, tuple[str, bool]] = {}

    def use(self, place: str) -> None:
        """Record that a file or sheet was asked for."""
        self._used.add(place)

    def pass_over(self, place: str, kind: str, may_hold_ballots: bool) -> None:
        """Record that one of the `Files` or `Sheets` was met, and not asked for."""
        self._passed_over.setdefault(place, (kind, may_hold_ballots))

    def unused(self) -> list[tuple[str, str, bool]]:
        """The arguments of `pass_over`, for whatever was never asked for."""
        return [
            (place, *why) for place, why in self._passed_over.items() if place not in self._used
        ]
