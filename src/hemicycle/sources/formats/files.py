"""Find and open files, whether loose, compressed, in folders or in archives."""

import bz2
import gzip
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from fnmatch import fnmatchcase
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, Any, NamedTuple, Self

from hemicycle.errors import HemicycleError
from hemicycle.storage import RUN_COUNTER

WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
PARQUET = (".parquet", ".pq")
TABLES = tuple(f"*{ending}" for ending in (".csv", ".tsv", *WORKBOOKS, *PARQUET))

_ARCHIVES = (".zip", ".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tar.xz")
_DECOMPRESSORS: dict[str, Callable[..., Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
}
_DEFLATE64 = 9  # What Windows writes for very large files, and zipfile cannot read.
_PIECE_BYTES = 1 << 17
_DAMAGE = (OSError, EOFError, zlib.error, lzma.LZMAError, tarfile.TarError, zipfile.BadZipFile)


class File(NamedTuple):
    """A file on disk or in an archive."""

    place: str
    """How messages name it. It does not depend on where the dataset is kept."""
    open_stored: Callable[[], AbstractContextManager[IO[bytes]]]

    @property
    def name(self) -> str:
        """Its own name in lower case, less any ending for compression."""
        return _plain_name(self.place)

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """Stream its bytes, decompressed."""
        decompress = _DECOMPRESSORS.get(self.place[self.place.rfind(".") :].lower())
        with _reporting_damage(self.place), self.open_stored() as stream:
            yield decompress(stream) if decompress else stream

    def read(self, limit: int) -> bytes:
        """All its bytes, for formats that cannot be streamed."""
        with self.open() as stream:
            # One read of `limit` bytes would set that much memory aside for every small file.
            pieces = iter(partial(stream.read, _PIECE_BYTES), b"")
            content = b"".join(islice(pieces, limit // _PIECE_BYTES + 1))
        if len(content) > limit:
            raise HemicycleError(
                f"{self.place} is over {limit >> 20} MB, the limit for a file of its kind. "
                "Split it, or save it as CSV or Parquet."
            )
        return content


class Shelf(ExitStack):
    """Finds files, and keeps their archives open until it is closed. Nothing is unpacked."""

    def __enter__(self) -> Self:
        return self

    def find(self, path: Path | None, patterns: Sequence[str]) -> Iterator[File]:
        """The file at `path`, or the matches within it, of which there must be one."""
        if path is None:
            raise HemicycleError("There is nothing to read: give the dataset a `path`.")
        found = False
        for file in self._files(paths_in(path, patterns), path, patterns):
            found = True
            yield file
        if not found:
            raise HemicycleError(
                f"{path} holds no file named like {' or '.join(patterns)}. "
                "Check `path` and `source`; for a table, `files` gives other names."
            )

    def beside(self, path: Path | None, patterns: Sequence[str]) -> list[File]:
        """The matches next to the file at `path`, or within it if it is a folder or archive."""
        return list(self._files(paths_beside(path, patterns), path, patterns)) if path else []

    def _files(self, paths: list[Path], root: Path, patterns: Sequence[str]) -> Iterator[File]:
        folder = root if root.is_dir() else root.parent
        for path in paths:
            place = path.relative_to(folder).as_posix()
            if not _is_archive(path):
                yield File(place, partial(_open_bytes, path))
                continue
            with _reporting_damage(place):
                for name, opener in self._entries(path):
                    if _is_visible(name.split("/")) and matches(name, patterns):
                        yield File(f"{place}/{name}", opener)

    def _entries(self, path: Path) -> Iterator[tuple[str, Callable[[], Any]]]:
        if path.suffix.lower() == ".zip":
            zipped = self.enter_context(zipfile.ZipFile(path))
            for info in sorted(zipped.infolist(), key=lambda info: info.filename):
                if info.flag_bits & 1:
                    raise HemicycleError(f"{path.name} needs a password. Unpack it first.")
                if info.compress_type == _DEFLATE64:
                    raise HemicycleError(
                        f"{path.name} uses Deflate64 compression. Unpack it first."
                    )
                if not info.is_dir():
                    yield info.filename, partial(zipped.open, info)
            return
        tarred = self.enter_context(tarfile.open(path))  # noqa: SIM115
        for entry in tarred:
            if entry.isfile():
                yield entry.name, partial(tarred.extractfile, entry)
        # tarfile takes a file cut between two entries for a whole one, and skips the checksum.
        stream: Any = tarred.fileobj
        if not stream.read(1 << 20):
            raise EOFError("the archive ends early")


def paths_in(path: Path, patterns: Sequence[str]) -> list[Path]:
    """`path` itself, or the matches and archives at any depth if it is a folder, but no results."""
    if not path.exists():
        raise HemicycleError(f"{path} does not exist. Check the dataset's `path`.")
    if not path.is_dir():
        return [path]
    depth = len(path.parts)
    results = {counter.parent for counter in path.glob(f"*/**/{RUN_COUNTER}")}
    return sorted(
        found
        for found in path.rglob("*")
        if (matches(found.name, patterns) or _is_archive(found))
        and _is_visible(found.parts[depth:])
        and found.is_file()
        and not (results and results.intersection(found.parents))
    )


def paths_beside(path: Path, patterns: Sequence[str]) -> list[Path]:
    """Where the side files of `path` may be: within it, or else in its own folder."""
    if not patterns:
        return []
    within = paths_in(path, patterns)
    if path.is_dir() or _is_archive(path):
        return within
    return sorted(
        found
        for found in path.parent.iterdir()
        if matches(found.name, patterns) and _is_visible([found.name]) and found.is_file()
    )


def matches(name: str, patterns: Sequence[str]) -> bool:
    """Whether a file's name fits a pattern, whatever its case, folder and compression."""
    plain = _plain_name(name)
    return any(fnmatchcase(plain, _plain_name(pattern)) for pattern in patterns)


def _open_bytes(path: Path) -> IO[bytes]:
    return path.open("rb")


def _plain_name(name: str) -> str:
    name = name.rpartition("/")[2].lower()
    return name.rpartition(".")[0] if name.endswith(tuple(_DECOMPRESSORS)) else name


def _is_archive(path: Path) -> bool:
    return path.name.lower().endswith(_ARCHIVES)


def _is_visible(parts: Sequence[str]) -> bool:
    """False for what systems and open spreadsheets leave lying around."""
    return not any(part.startswith((".", "~$", "__MACOSX")) for part in parts if part != ".")


@contextmanager
def _reporting_damage(place: str) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        cause = str(error).partition("\n")[0].rstrip(":")
        raise HemicycleError(
            f"{place} cannot be read ({cause}). If it is damaged or cut short, get a fresh copy."
        ) from error
