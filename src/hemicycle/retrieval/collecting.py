"""Fetching all of a dataset's files, but for a newest period that is not published yet."""

from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path

from hemicycle.errors import HemicycleError
from hemicycle.retrieval.addresses import HIDDEN, identity, public
from hemicycle.retrieval.fetching import UnpublishedError, fetch, has_only_a_header
from hemicycle.retrieval.manifest import Entry
from hemicycle.sources.publishers.catalog import Address
from hemicycle.storage import checksum


def collect(
    addresses: Mapping[str, Address], held: Mapping[str, Entry], folder: Path
) -> dict[str, Entry]:
    """Download into `folder` what differs from the files that are `held`, and list the new set.

    A period is taken whole or not at all. One that was published once may not go missing again.
    """
    published = {address.period for name, address in addresses.items() if name in held}
    awaited: dict[int | None, Address] = {}
    entries = {}
    for name, address in addresses.items():
        if address.period in awaited:
            continue
        may_wait = address.may_be_missing and address.period not in published
        try:
            entries[name] = _fetch_entry(address.url, folder / name, held.get(name))
            if may_wait and has_only_a_header(folder / name):
                awaited[address.period] = address
        except HemicycleError as error:
            if not (may_wait and isinstance(error, UnpublishedError)):
                raise _failure(name, address, error) from None
            awaited[address.period] = address
    if awaited and all(address.period in (None, *awaited) for address in addresses.values()):
        first = next(iter(awaited.values()))
        raise HemicycleError(
            f"The publisher has no votes yet for `{first.setting}` {first.period}. "
            "Add an earlier one, or try again later."
        )
    for name, address in addresses.items():
        if address.period in awaited:
            entries.pop(name, None)
            (folder / name).unlink(missing_ok=True)
    return entries


def _fetch_entry(url: str, target: Path, held: Entry | None) -> Entry:
    if HIDDEN in url:
        raise HemicycleError(
            "this copy of the config hides the address, which may hold a token. "
            "Use your own config, or write the whole address under `url`."
        )
    conditions = fetch(url, target, held.conditions if held else {})
    if held and conditions is None:
        return held
    digest = checksum(target)
    now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    retrieved = held.retrieved if held and held.sha256 == digest else now
    return Entry(public(url), identity(url), digest, retrieved, conditions or {}, [])


def _failure(name: str, address: Address, error: HemicycleError) -> HemicycleError:
    message = f"Cannot fetch {name} from {public(address.url)}: {error}"
    if isinstance(error, UnpublishedError):
        skipping = f" To go on without it, leave {address.period} out of `{address.setting}`."
        message += skipping if address.setting else " Check `url`, or try again later."
    return HemicycleError(message)
