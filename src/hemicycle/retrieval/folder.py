"""A dataset's folder of downloads, which is replaced as a whole or not at all."""

import json
import shutil
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Self

from hemicycle.errors import HemicycleError
from hemicycle.retrieval.addresses import HIDDEN, identity, public
from hemicycle.retrieval.changes import Changes
from hemicycle.retrieval.manifest import (
    MANIFEST,
    Entry,
    hide_stored_addresses,
    read_manifest,
    write_manifest,
)
from hemicycle.sources.publishers.catalog import Address
from hemicycle.storage import write_json

Check = Callable[["Downloads"], None]


class Downloads:
    """The files in a folder, with a manifest that moves with them."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.manifest = folder / MANIFEST
        """Its time changes when the files or their addresses do, and only then."""
        self._unpublished = folder / ".unpublished.json"
        self._rejected = folder.with_name("rejected")
        self._incoming = folder.with_name(".incoming")
        self._outgoing = folder.with_name(".outgoing")

    @classmethod
    def of(cls, results: Path) -> Self:
        """Those of the dataset whose results are in this folder."""
        return cls(results / "downloads")

    @property
    def entries(self) -> dict[str, Entry]:
        return read_manifest(self.folder)

    @property
    def path(self) -> Path:
        """What to read: the one file, or else the folder."""
        names = list(self.entries)
        return self.folder / names[0] if len(names) == 1 else self.folder

    def holds(self, addresses: Mapping[str, Address]) -> bool:
        """Whether it has just these addresses' files, but for those found not to be published."""
        asked = json.loads(self._unpublished.read_bytes()) if self._unpublished.exists() else []
        held = self._held(addresses)
        return len(held) == len(self.entries) and all(
            name in held or (address.may_be_missing and name in asked)
            for name, address in addresses.items()
        )

    def is_earlier_copy(self, addresses: Mapping[str, Address]) -> bool:
        """Whether what its files hold is still asked for, be it from a new address.

        Only a choice of other periods may leave some of it behind.
        """
        entries = self.entries
        by_period = any(address.period for address in addresses.values())
        intact = all(entry.describes(self.folder / name) for name, entry in entries.items())
        return bool(entries) and intact and (not by_period or entries.keys() <= addresses.keys())

    def unpublished(self, addresses: Mapping[str, Address]) -> list[str]:
        """The periods of which the publisher had nothing at the last update, as `years 2027`."""
        held = self.entries
        missing = [address for name, address in addresses.items() if name not in held]
        return sorted({f"{file.setting} {file.period}" for file in missing if file.period})

    def tidy(self) -> None:
        """Make it ready to be read: undo an update that was killed, and hide stored tokens.

        A folder that holds files of the user's is refused.
        """
        if self._outgoing.exists() and not self.folder.exists():
            self._outgoing.rename(self.folder)
        for leftover in (self._incoming, self._outgoing):
            shutil.rmtree(leftover, ignore_errors=True)
        for folder in (self.folder, self._rejected):
            hide_stored_addresses(folder)
        if strangers := self._strangers():
            raise HemicycleError(
                f"{self.folder} holds {min(strangers)}, which was not downloaded and would be "
                "lost. Move it elsewhere; to analyse it, give the dataset its `path`."
            )

    def update(self, addresses: Mapping[str, Address], check: Check) -> Changes:
        """Fetch what has changed, and keep it if `check` raises no error on the new set."""
        try:
            self.tidy()
            before = self.entries
            self._fetch_and_check(addresses, check)
        except OSError as error:
            raise HemicycleError(
                f"Cannot store the download in {self.folder.parent}: {error.strerror or error}. "
                "Make room, or choose another folder with --out."
            ) from None
        finally:
            shutil.rmtree(self._incoming, ignore_errors=True)
        self.tidy()
        return Changes.between(_checksums(before), _checksums(self.entries))

    def _fetch_and_check(self, addresses: Mapping[str, Address], check: Check) -> None:
        from hemicycle.retrieval.collecting import collect  # Saves 0.1 s if nothing is fetched.

        rejected = Downloads(self._rejected)
        if rejected.entries and not rejected._strangers():
            shutil.rmtree(self._rejected)
        self._incoming.mkdir(parents=True)
        stored, names = self.entries, self._held(addresses)
        # A migrated file keeps its name, so that it does not count as new.
        addresses = {names.get(name, name): address for name, address in addresses.items()}
        held = {name: stored[name] for name in names.values()}
        entries = collect(addresses, held, self._incoming)
        if _checksums(entries) == _checksums(held) == _checksums(stored):
            write_manifest(self.folder, entries)
        else:
            self._replace(entries, check)
        write_json(self._unpublished, sorted(addresses.keys() - entries.keys()))

    def _held(self, addresses: Mapping[str, Address]) -> dict[str, str]:
        """For each address whose file is here and intact, the name under which it is stored.

        A copy of the config has only the host of an address, which then stands for the whole.
        """
        entries = self.entries
        by_identity = {entry.identity: name for name, entry in entries.items()}
        held = {}
        for name, address in addresses.items():
            stored = by_identity.get(identity(address.url))
            if HIDDEN in address.url:
                stored = self.path.name if len(addresses) == 1 else name
                if stored not in entries or entries[stored].address != public(address.url):
                    continue
            if stored and entries[stored].describes(self.folder / stored):
                held[name] = stored
        return held

    def _strangers(self) -> set[str]:
        return {file.name for file in self.folder.glob("[!.]*")} - self.entries.keys()

    def _replace(self, entries: dict[str, Entry], check: Check) -> None:
        for name in entries:
            if not (self._incoming / name).exists():
                shutil.copyfile(self.folder / name, self._incoming / name)
        write_manifest(self._incoming, entries)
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
