"""Which addresses a dataset is fetched from, and how much of an address may be shown."""

import re
from hashlib import sha256
from itertools import pairwise
from pathlib import PurePosixPath
from urllib.parse import SplitResult, unquote, urlsplit

from hemicycle.errors import HemicycleError
from hemicycle.sources.publishers.catalog import downloads
from hemicycle.sources.spec import SourceSpec

HIDDEN = "***"

# A long run of letters and digits, as in a share link. Words and years alone are not one.
_TOKEN = re.compile(r"(?=[a-zA-Z]*\d)(?=\d*[a-zA-Z])[a-zA-Z\d]{12}|[\w-]{32}")
# What follows these in a path is a token whatever it is like, as in /s/TOKEN/download.
_BEFORE_A_TOKEN = {"s", "d", "token", "key", "secret"}


def addresses_of(spec: SourceSpec) -> dict[str, str]:
    """The addresses to fetch, by file name. There are none when the spec has a path."""
    if spec.url and not spec.path and not _split(spec.url):
        raise HemicycleError(
            "`url` must be a web address that starts with https:// or http://. A file on this "
            "computer goes under `path`. In a password, write / as %2F, ? as %3F and # as %23."
        )
    return {_file_name(name, address): address for name, address in downloads(spec).items()}


def public(address: str) -> str:
    """The address without its user, password, query and whatever in its path is like a token.

    Examples
    --------
    >>> public("https://me:secret@example.org/d/1BxiMVs0XRA5nFMd/votes.csv?key=secret")
    'https://example.org/d/***/votes.csv?***'
    """
    if not (parts := _split(address)):
        return HIDDEN
    path = _shown_path(parts.path)
    return SplitResult(parts.scheme, _host(parts), path, parts.query and HIDDEN, "").geturl()


def identity(address: str) -> str:
    """A digest that tells two addresses apart. No password can be guessed from it."""
    parts = urlsplit(address)
    return sha256(
        repr((parts.username, _host(parts), parts.path, parts.query)).encode()
    ).hexdigest()


def _split(address: str) -> SplitResult | None:
    try:
        parts = urlsplit(address)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        return None
    return parts if usable else None


def _host(parts: SplitResult) -> str:
    return parts.netloc.rpartition("@")[2]


def _shown_path(path: str) -> str:
    parts = [part.partition(";")[0] for part in path.split("/")]
    secret = [
        bool(part) and (before.lower() in _BEFORE_A_TOKEN or bool(_TOKEN.search(part)))
        for before, part in pairwise(["", *parts])
    ]
    # A name with an ending, such as votacoesVotos2023.csv, is a file's and not a token.
    secret[-1] &= not PurePosixPath(parts[-1]).suffix
    return "/".join(HIDDEN if hide else part for part, hide in zip(parts, secret, strict=True))


def _file_name(name: str, address: str) -> str:
    """Names reach the report too, and readers pass over those that start with a dot."""
    path = unquote(urlsplit(address).path).rstrip("/")
    if PurePosixPath(_shown_path(path)).name == HIDDEN:
        return "votes.csv"
    return name.partition(";")[0].lstrip(".")
