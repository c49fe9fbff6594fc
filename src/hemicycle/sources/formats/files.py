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
from io import BytesIO
from itertools import islice
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, NamedTuple, Self

from hemicycle.errors import HemicycleError
from hemicycle.sources.formats import endings
from hemicycle.sources.inputs import Inputs
from hemicycle.storage import RUN_COUNTER

if TYPE_CHECKING:  # It needs pandas, which listing a dataset's files must not.
    from hemicycle.sources.quality import Quality

TABLES = tuple(f"*{ending}" for ending in (".csv", ".tsv", *endings.WORKBOOKS, *endings.PARQUET))
"""What is read from a folder or archive by default. Other formats often hold something else."""

_MAX_NESTING = 3
_MAX_NESTED_BYTES = 1 << 30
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
    path: Path
    """The file on disk that it is, or is in."""
    inputs: Inputs

    @property
    def name(self) -> str:
        """Its own name in lower case, less any ending for compression."""
        return _plain_name(self.place)

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """Stream its bytes, decompressed."""
        self.inputs.opened.add(self.path)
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


class FileFinder(ExitStack):
    """Finds files, and keeps their archives open until it is closed. Nothing is unpacked.

    What it finds and passes over is recorded in `quality`.
    """

    def __init__(self, quality: "Quality | None" = None) -> None:
        super().__init__()
        self._inputs = quality.inputs if quality else Inputs()

    def __enter__(self) -> Self:
        return self

    def find(self, path: Path | None, patterns: Sequence[str]) -> Iterator[File]:
        """The file at `path`, or the matches within it, of which there must be one."""
        if path is None:
            raise HemicycleError("There is nothing to read: give the dataset a `path`.")
        found, others = False, []
        for file in self._files(_contents(path), path):
            if file.place == path.name or matches(file.place, patterns):
                found = True
                self._inputs.use(file.place)
                yield file
            else:
                others.append(file.place)
                # Names of the user's or a publisher's choosing leave files out on purpose.
                overlooked = patterns == TABLES and _may_hold_ballots(file.name)
                self._inputs.pass_over(file.place, "Files", overlooked)
        if not found:
            held = f" It holds {', '.join(others[:5])}{'…' * (len(others) > 5)}." * bool(others)
            raise HemicycleError(
                f"{path} holds no file named like {' or '.join(patterns)}.{held} "
                "Check `path` and `source`; for a table, `files` gives other names."
            )

    def beside(self, path: Path | None, patterns: Sequence[str]) -> list[File]:
        """The matches next to the file at `path`, or within it if it is a folder or archive."""
        near = self._files(paths_beside(path, patterns), path) if path else ()
        files = [file for file in near if matches(file.place, patterns)]
        for file in files:
            self._inputs.use(file.place)
        return files

    def _files(self, paths: list[Path], root: Path) -> Iterator[File]:
        folder = root if root.is_dir() else root.parent
        for path in paths:
            file = File(
                path.relative_to(folder).as_posix(), partial(_open, path), path, self._inputs
            )
            yield from self._entries(file, 1) if _is_archive(path.name) else [file]

    def _entries(self, archive: File, depth: int) -> Iterator[File]:
        if depth > _MAX_NESTING:
            raise HemicycleError(f"{archive.place} lies too deep in other archives. Unpack them.")
        with _reporting_damage(archive.place):
            if depth == 1:
                stream = self.enter_context(archive.open_stored())
            else:  # Archives are read by seeking, which is slow within another.
                stream = BytesIO(archive.read(_MAX_NESTED_BYTES))
            listing = _zip_entries if archive.name.endswith(".zip") else _tar_entries
            for name, opener in listing(stream, archive.place, self):
                if _is_visible(name.split("/")):
                    file = File(f"{archive.place}/{name}", opener, archive.path, self._inputs)
                    yield from self._entries(file, depth + 1) if _is_archive(name) else [file]


def _zip_entries(stream: IO[bytes], place: str, stack: ExitStack) -> Iterator[tuple[str, Any]]:
    zipped = stack.enter_context(zipfile.ZipFile(stream))
    for info in sorted(zipped.infolist(), key=lambda info: info.filename):
        if info.flag_bits & 1:
            raise HemicycleError(f"{place} needs a password. Unpack it first.")
        if info.compress_type == _DEFLATE64:
            raise HemicycleError(f"{place} uses Deflate64 compression. Unpack it first.")
        if not info.is_dir():
            yield info.filename, partial(zipped.open, info)


def _tar_entries(stream: IO[bytes], place: str, stack: ExitStack) -> Iterator[tuple[str, Any]]:
    tarred = stack.enter_context(tarfile.open(fileobj=stream))  # noqa: SIM115
    for entry in tarred:
        if entry.isfile():
            yield entry.name, partial(tarred.extractfile, entry)
    # tarfile takes a file cut between two entries for a whole one, and skips the checksum.
    rest: Any = tarred.fileobj
    if not rest.read(1 << 20):
        raise EOFError(f"{place} ends early")


def paths_in(path: Path, patterns: Sequence[str]) -> list[Path]:
    """`path` itself, or the matches and archives at any depth if it is a folder."""
    return [
        found
        for found in _contents(path)
        if found == path or matches(found.name, patterns) or _is_archive(found.name)
    ]


def _contents(path: Path) -> list[Path]:
    """`path` itself, or the files at any depth if it is a folder, but no results."""
    if not path.exists():
        raise HemicycleError(f"{path} does not exist. Check the dataset's `path`.")
    if not path.is_dir():
        return [path]
    depth = len(path.parts)
    results = {counter.parent for counter in path.glob(f"*/**/{RUN_COUNTER}")}
    return sorted(
        found
        for found in path.rglob("*")
        if _is_visible(found.parts[depth:])
        and found.is_file()
        and not (results and results.intersection(found.parents))
    )


def paths_beside(path: Path, patterns: Sequence[str]) -> list[Path]:
    """Where the side files of `path` may be: within it, or else in its own folder."""
    if not patterns:
        return []
    within = paths_in(path, patterns)
    if path.is_dir() or _is_archive(path.name):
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


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def _plain_name(name: str) -> str:
    name = name.rpartition("/")[2].lower()
    return name.rpartition(".")[0] if name.endswith(endings.COMPRESSED) else name


def _is_archive(name: str) -> bool:
    return _plain_name(name).endswith(endings.ARCHIVES)


def _may_hold_ballots(name: str) -> bool:
    is_data = name.endswith((*endings.READABLE, ".7z", ".rar"))
    return is_data and not name.startswith(("readme", "licen", "codebook"))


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
