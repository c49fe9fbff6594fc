"""Writing a dataset's vote vectors in batches, with an account of what each holds."""

import shutil
from collections.abc import Iterable, Iterator
from functools import partial
from hashlib import sha256
from pathlib import Path

from hemicycle.analysis.batches import WindowLedger
from hemicycle.analysis.vectors import Window
from hemicycle.pipeline.matrices import read_votes, write_windows
from hemicycle.pipeline.resources import BatchSize
from hemicycle.threads import reading_ahead


class BatchWriter:
    """Updates a folder of batches in place: one whose votes are the same keeps its file's time."""

    def __init__(self, ledger: WindowLedger, votes: Path, folder: Path) -> None:
        self._ledger, self._folder = ledger, folder
        self._read_votes = partial(read_votes, votes)
        self._contents: dict[str, str] = {}
        self.sizes: dict[str, BatchSize] = {}
        """Of each batch that has a usable window."""

    def write(self, batches: Iterable[str]) -> None:
        """The ballots of one batch are read while the windows of the one before are drawn."""
        loaded = ((batch, self._ledger.draw(batch, self._read_votes)) for batch in batches)
        with reading_ahead(loaded) as ready:
            for batch, windows in ready:
                write_windows(self._noting(batch, windows), self._folder / f"{batch}.parquet")

    def remove_others(self) -> None:
        """Remove the batches that are gone, and what the stages beside them made of them."""
        gone = {path.stem for path in self._folder.parent.glob("*/[0-9]*")} - self.sizes.keys()
        for batch in gone:
            for folder in self._folder.parent.glob(f"*/{batch}/"):
                shutil.rmtree(folder)
            for file in self._folder.parent.glob(f"*/{batch}.parquet"):
                file.unlink()

    def digests(self) -> dict[str, str]:
        """One for each window, usable or not, by which a refresh tells which of them changed."""
        return {
            row["window_id"]: _digest(row, self._contents.get(row["window_id"]))
            for row in self._ledger.table().to_dict("records")
        }

    def _noting(self, batch: str, windows: Iterable[Window]) -> Iterator[Window]:
        for window in windows:
            labels = [list(texts) for texts in (window.members, window.parties, window.rollcalls)]
            ballots = sha256(window.ballots.tobytes()).digest()
            self._contents[window.window_id] = _digest(labels, ballots)
            size = self.sizes.get(batch, BatchSize())
            self.sizes[batch] = BatchSize(
                size.windows + 1,
                max(size.members, len(window.members)),
                max(size.rollcalls, len(window.rollcalls)),
            )
            yield window


def _digest(*facts: object) -> str:
    return sha256(repr(facts).encode()).hexdigest()[:16]
