"""A dataset's folder of downloads, which is replaced as a whole or not at all."""

import json
import shutil
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple, Self

from hemicycle.errors import HemicycleError
from hemicycle.retrieval.addresses import identity, public
from hemicycle.retrieval.changes import Changes
from hemicycle.storage import checksum, write_json

_MANIFEST = ".manifest.json"


class Entry(NamedTuple):
    """What is known of a downloaded file."""

    address: str
    """Without its secrets."""
    identity: str
    sha256: str
    retrieved: str
    """When this content first arrived."""
    conditions: dict[str, str]
    """The headers that ask the server for anything newer."""
    state: list[int]
    """Its size and time on disk, which save reading it to see that it is intact."""


class Downloads:
    """The files in a folder, with a manifest that moves with them."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._rejected = folder.with_name("rejected")
        self._incoming = folder.with_name(".incoming")
        self._outgoing = folder.with_name(".outgoing")

    @classmethod
    def of(cls, results: Path) -> Self:
        """Those of the dataset whose results are in this folder."""
        return cls(results / "downloads")

    @property
    def entries(self) -> dict[str, Entry]:
        manifest = self.folder / _MANIFEST
        listed = json.loads(manifest.read_bytes()) if manifest.exists() else {}
        # The release that wrote the manifest may have hidden less of an address.
        return {
            name: Entry(**entry | {"address": public(entry["address"])})
            for name, entry in listed.items()
        }

    @property
    def path(self) -> Path:
        """What to read: the one file, or else the folder."""
        names = list(self.entries)
        return self.folder / names[0] if len(names) == 1 else self.folder

    def holds(self, addresses: Mapping[str, str]) -> bool:
        """Whether it has just these addresses' files, as they arrived, under whatever names."""
        held = {entry.identity for entry in self._intact().values()}
        return held == set(map(identity, addresses.values()))

    def tidy(self) -> None:
        """Undo an update that was killed, and refuse a folder that holds files of the user's."""
        if self._outgoing.exists() and not self.folder.exists():
            self._outgoing.rename(self.folder)
        for leftover in (self._incoming, self._outgoing):
            shutil.rmtree(leftover, ignore_errors=True)
        if strangers := self._strangers():
            raise HemicycleError(
                f"{self.folder} holds {min(strangers)}, which was not downloaded and would be "
                "lost. Move it elsewhere; to analyse it, give the dataset its `path`."
            )

    def update(self, addresses: Mapping[str, str], check: Callable[["Downloads"], None]) -> Changes:
        """Fetch what has changed, and keep it if `check` raises no error on the new set."""
        self.tidy()
        rejected = Downloads(self._rejected)
        if rejected.entries and not rejected._strangers():
            shutil.rmtree(self._rejected)
        before = self.entries
        self._incoming.mkdir(parents=True)
        try:
            intact = self._intact()
            after = {
                name: self._fetch(name, address, before.get(name), name in intact)
                for name, address in addresses.items()
            }
            if _checksums(after) == _checksums(intact) == _checksums(before):
                _write_manifest(self.folder, after)
            else:
                self._replace(after, check)
        finally:
            self.tidy()
        return Changes.between(_checksums(before), _checksums(after))

    def _strangers(self) -> set[str]:
        return {file.name for file in self.folder.glob("[!.]*")} - self.entries.keys()

    def _intact(self) -> dict[str, Entry]:
        return {
            name: entry
            for name, entry in self.entries.items()
            if (file := self.folder / name).is_file()
            and (_state(file) == entry.state or checksum(file) == entry.sha256)
        }

    def _fetch(self, name: str, address: str, known: Entry | None, intact: bool) -> Entry:
        from hemicycle.retrieval.fetching import fetch  # A run that fetches nothing saves 0.1 s.

        target = self._incoming / name
        if known and intact and known.identity == identity(address):
            conditions = fetch(address, target, self.folder / name, known.conditions)
            if conditions is None:
                return known
        else:
            conditions = fetch(address, target, None, {}) or {}
        digest = checksum(target)
        now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        retrieved = known.retrieved if known and known.sha256 == digest else now
        return Entry(public(address), identity(address), digest, retrieved, conditions, [])

    def _replace(self, entries: dict[str, Entry], check: Callable[["Downloads"], None]) -> None:
        for name in entries:
            if not (self._incoming / name).exists():
                shutil.copyfile(self.folder / name, self._incoming / name)
        _write_manifest(self._incoming, entries)
        try:
            check(Downloads(self._incoming))
        except HemicycleError as error:
            message = f"The download cannot be used: {error}"
            if not self._rejected.exists():
                # The message names lines, which the user will want to see.
                self._incoming.rename(self._rejected)
                message += f"\nIts files are in {self._rejected.resolve()} until the next attempt."
            raise HemicycleError(message) from None
        if self.folder.exists():
            self.folder.rename(self._outgoing)
        self._incoming.rename(self.folder)


def _checksums(entries: Mapping[str, Entry]) -> dict[str, str]:
    return {name: entry.sha256 for name, entry in entries.items()}


def _state(file: Path) -> list[int]:
    stat = file.stat()
    return [stat.st_size, stat.st_mtime_ns]


def _write_manifest(folder: Path, entries: Mapping[str, Entry]) -> None:
    listed = {
        name: entry._asdict() | {"state": _state(folder / name)} for name, entry in entries.items()
    }
    write_json(folder / _MANIFEST, listed)
