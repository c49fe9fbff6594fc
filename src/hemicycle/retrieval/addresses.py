"""Which addresses a dataset is fetched from, and how much of an address may be shown."""

import re
from hashlib import sha256
from itertools import takewhile
from pathlib import PurePosixPath
from urllib.parse import SplitResult, unquote, urlsplit

from hemicycle.errors import HemicycleError
from hemicycle.sources.formats.endings import ENDINGS
from hemicycle.sources.publishers.catalog import SOURCES, Address, addresses
from hemicycle.sources.spec import SourceSpec

HIDDEN = "***"


def addresses_of(spec: SourceSpec) -> dict[str, Address]:
    """The addresses to fetch, by file name. There are none when the spec has a path."""
    if spec.path:
        return {}
    if spec.url and not _split(spec.url):
        raise HemicycleError(
            "`url` must be a web address that starts with https:// or http://. A file on this "
            "computer goes under `path`. In a password, write / as %2F, ? as %3F and # as %23."
        )
    if SOURCES[spec.source].base:
        return addresses(spec)
    if not spec.url:
        raise HemicycleError(f"The {spec.source} source needs a `path` or a `url`.")
    path = unquote(urlsplit(spec.url).path).partition(";")[0]
    return {neutral_name(PurePosixPath(path).name): Address(spec.url)}


def public(url: str) -> str:
    """A known publisher's own address whole, and of any other the host alone.

    No rule can tell a token from a name, so nothing after the host is shown.

    Examples
    --------
    >>> public("https://me:secret@example.org/share/aB3xK9pQ2z/votes.csv?key=secret")
    'https://example.org/***'
    """
    bases = (source.base for source in SOURCES.values() if source.base)
    if any(re.fullmatch(rf"{re.escape(base)}[\w./-]*", url) for base in bases):
        return url
    parts = _split(url)
    return f"{parts.scheme}://{_host(parts)}/{HIDDEN}" if parts else HIDDEN


def neutral_name(name: str) -> str:
    """A name for a file that keeps only what tells its format, since the rest may be a token.

    Examples
    --------
    >>> neutral_name("9f8e7d6c.5b4a.CSV.gz"), neutral_name("download")
    ('votes.csv.gz', 'votes.csv')
    """
    endings = reversed(PurePosixPath(f"_{name.lower()}").suffixes)
    known = list(takewhile(ENDINGS.__contains__, endings))
    return "votes" + ("".join(reversed(known)) or ".csv")


def identity(url: str) -> str:
    """A digest that tells two addresses apart. No password can be guessed from it."""
    parts = urlsplit(url)
    return sha256(
        repr((parts.username, _host(parts), parts.path, parts.query)).encode()
    ).hexdigest()


def _split(url: str) -> SplitResult | None:
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        return None
    return parts if usable else None


def _host(parts: SplitResult) -> str:
    return parts.netloc.rpartition("@")[2]
