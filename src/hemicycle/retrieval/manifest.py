"""The list of a folder's downloaded files: where each came from, when, and what it held."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from hemicycle.retrieval.addresses import neutral_name, public
from hemicycle.storage import checksum, write_json

MANIFEST = ".manifest.json"


class Entry(NamedTuple):
    """What is known of a downloaded file."""

    address: str
    """As much of it as may be shown."""
    identity: str
    sha256: str
    retrieved: str
    """When this content first arrived."""
    conditions: dict[str, str]
    """The headers that ask the server for anything newer."""
    state: list[int]
    """Its size and time on disk, which save reading it to see that it is intact."""

    def describes(self, file: Path) -> bool:
        """Whether the file is there, as it arrived."""
        return file.is_file() and (_state(file) == self.state or checksum(file) == self.sha256)


def read_manifest(folder: Path) -> dict[str, Entry]:
    stored = _stored(folder).items()
    return {name: entry._replace(address=public(entry.address)) for name, entry in stored}


def write_manifest(folder: Path, entries: Mapping[str, Entry]) -> None:
    """The file's time moves only with what results depend on, not with a server's new ETag."""
    file = folder / MANIFEST
    unchanged = _provenance(_stored(folder)) == _provenance(entries) and file.stat()
    listed = {
        name: entry._asdict() | {"state": _state(folder / name)} for name, entry in entries.items()
    }
    write_json(file, listed)
    if unchanged:
        os.utime(file, ns=(unchanged.st_atime_ns, unchanged.st_mtime_ns))


def hide_stored_addresses(folder: Path) -> None:
    """Migrate a folder whose manifest, and file's name, show more of an address than its host.

    Only a lone file can be named after the user's address. If killed midway, it can be repeated.
    """
    entries = read_manifest(folder)
    if entries == _stored(folder):
        return
    if len(entries) == 1:
        ((name, entry),) = entries.items()
        entries = {neutral_name(name): entry}
        if (folder / name).exists():
            (folder / name).rename(folder / neutral_name(name))
    write_json(folder / MANIFEST, {name: entry._asdict() for name, entry in entries.items()})


def _stored(folder: Path) -> dict[str, Entry]:
    file = folder / MANIFEST
    listed = json.loads(file.read_bytes()) if file.exists() else {}
    return {name: Entry(**entry) for name, entry in listed.items()}


def _provenance(entries: Mapping[str, Entry]) -> dict[str, tuple[str, str, str]]:
    return {name: (file.address, file.sha256, file.retrieved) for name, file in entries.items()}


def _state(file: Path) -> list[int]:
    stat = file.stat()
    return [stat.st_size, stat.st_mtime_ns]
