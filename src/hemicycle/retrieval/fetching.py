"""Fetching one file over HTTP: whole, or not at all."""

import gzip
import re
import zlib
from collections.abc import Mapping
from email.utils import parsedate_tz
from importlib.metadata import version
from pathlib import Path
from typing import Any

import requests
import urllib3
from tenacity import RetryCallState, retry, retry_if_exception, stop_after_attempt, wait_exponential
from tqdm import tqdm

from hemicycle.errors import HemicycleError

TIMEOUT_SECONDS = 30
"""For a connection, and for each silence during a download."""
MAX_BYTES = 20 << 30
"""Some twenty times the largest publisher's archive."""
MAX_WAIT_SECONDS = 120
"""The longest that a server's Retry-After is waited for."""

_WORTH_RETRYING = {408, 425, 429, 500, 502, 503, 504}
_PLAIN_TEXT = (".csv", ".tsv", ".tab", ".txt", ".dat")
_WEB_PAGE = re.compile(rb"(\xef\xbb\xbf)?\s*<(!doctype html|html|head|body|\?xml|!--)", re.I)
_BROKEN_OFF = (urllib3.exceptions.HTTPError, EOFError, zlib.error, gzip.BadGzipFile)
_SAMPLE_BYTES = 1 << 20


class UnpublishedError(HemicycleError):
    """The server has no such file, or an empty one."""


class _TemporaryError(HemicycleError):
    """A failure that may be gone in a moment."""

    def __init__(self, cause: str, retry_after: float = 0) -> None:
        super().__init__(f"{cause}. Try again later, or fetch it yourself and give its `path`.")
        self.retry_after = retry_after


def _seconds_to_wait(state: RetryCallState) -> float:
    error = state.outcome and state.outcome.exception()
    return max(wait_exponential()(state), getattr(error, "retry_after", 0))


@retry(
    retry=retry_if_exception(
        lambda error: isinstance(error, _TemporaryError) and error.retry_after <= MAX_WAIT_SECONDS
    ),
    stop=stop_after_attempt(3),
    wait=_seconds_to_wait,
    reraise=True,
)
def fetch(url: str, target: Path, conditions: Mapping[str, str]) -> dict[str, str] | None:
    """Download to `target`, unless the server finds by `conditions` that there is nothing new.

    Returns the conditions for the next request, or None if there was nothing new. No message
    quotes the address.
    """
    # Some servers call a .gz file's own compression the transfer's, which must then stay.
    may_unpack = target.suffix not in (".gz", ".tgz")
    headers = {
        "User-Agent": f"hemicycle/{version('hemicycle')}",
        "Accept-Encoding": "gzip" if may_unpack else "identity",
        **conditions,
    }
    with _request(url, headers) as response:
        if response.status_code == 304 and conditions:
            return None
        _check_status(response)
        packed = may_unpack and "gzip" in response.headers.get("Content-Encoding", "").lower()
        _save(response, target, packed)
    _check_content(target)
    # Other formats mark their own ends, which their readers check.
    known_whole = packed or response.raw.chunked or "Content-Length" in response.headers
    if known_whole or target.suffix not in _PLAIN_TEXT:
        return _conditions(response.headers)
    if not _ends_with_line_break(target):
        raise _TemporaryError("the file seems to be cut short")
    return {}  # It may have been cut at a line break, so it is fetched whole next time.


def has_only_a_header(file: Path) -> bool:
    """Whether it is plain text of one line."""
    return file.suffix in _PLAIN_TEXT and len(_start_of(file).strip().splitlines()) < 2


def _request(url: str, headers: Mapping[str, str]) -> requests.Response:
    # The library's own messages quote the address, secrets and all.
    try:
        return requests.get(url, headers=headers, stream=True, timeout=TIMEOUT_SECONDS)
    except requests.exceptions.SSLError:
        raise HemicycleError(
            "no secure connection could be made. If your network has a certificate of its own, "
            "set REQUESTS_CA_BUNDLE to its file."
        ) from None
    except requests.Timeout:
        raise _TemporaryError(f"the server was silent for {TIMEOUT_SECONDS} s") from None
    except requests.ConnectionError:
        raise _TemporaryError("the server cannot be reached") from None
    except (requests.RequestException, ValueError) as error:
        raise HemicycleError(f"{type(error).__name__}. Check `url`.") from None


def _check_status(response: requests.Response) -> None:
    status = response.status_code
    cause = f"the server answered with status {status}"
    if status in _WORTH_RETRYING:
        seconds = _retry_after(response)
        raise _TemporaryError(
            f"{cause}, and asked for a pause of {seconds:,.0f} s" if seconds else cause, seconds
        )
    if status in (404, 410):
        raise UnpublishedError(f"{cause}.")
    if status in (401, 403):
        raise HemicycleError(f"{cause}. Check the user, password or token in `url`.")
    if status != 200:
        raise HemicycleError(f"{cause}. Check `url`.")


def _retry_after(response: requests.Response) -> float:
    try:
        return urllib3.Retry().parse_retry_after(response.headers.get("Retry-After", "0"))
    except (urllib3.exceptions.InvalidHeader, ValueError):
        return 0


def _check_content(file: Path) -> None:
    start = _start_of(file)
    if not start:
        raise UnpublishedError("the server sent an empty file.")
    if _WEB_PAGE.match(start):
        raise HemicycleError(
            "the server sent a web page in place of the file. It may be out of order or want a "
            "login; otherwise check that `url` is the file's own address."
        )


def _start_of(file: Path) -> bytes:
    with file.open("rb") as stream:
        return stream.read(_SAMPLE_BYTES)


def _ends_with_line_break(file: Path) -> bool:
    with file.open("rb") as stream:
        stream.seek(max(0, file.stat().st_size - 2))
        return stream.read().rstrip(b"\0").endswith((b"\n", b"\r"))  # UTF-16 adds a zero.


def _save(response: requests.Response, target: Path, packed: bool) -> None:
    size = response.raw.length_remaining
    # urllib3 would unpack it too, but does not notice when the packed stream ends early.
    stream: Any = gzip.GzipFile(fileobj=response.raw) if packed else response.raw
    bar = tqdm(None, target.name, size, False, unit="B", unit_scale=True, delay=1, disable=None)
    try:
        with bar, target.open("wb") as file:
            while piece := stream.read(1 << 16):
                file.write(piece)
                bar.update(response.raw.tell() - bar.n)
                if max(file.tell(), size or 0) > MAX_BYTES:
                    raise HemicycleError(
                        f"it is over {MAX_BYTES >> 30} GB, the limit for a download. "
                        "Fetch it yourself, and give its `path`."
                    )
    except _BROKEN_OFF:
        raise _TemporaryError("the download broke off") from None


def _conditions(headers: Mapping[str, str]) -> dict[str, str]:
    conditions = {"If-None-Match": headers.get("ETag")}
    modified = headers.get("Last-Modified")
    # A file served in the second of its last change may change again under the same date.
    if parsedate_tz(modified or "") != parsedate_tz(headers.get("Date", "")):
        conditions["If-Modified-Since"] = modified
    return {name: value for name, value in conditions.items() if value}
