"""Writing files so that a reader sees the old one or the new one, and never a part."""

import filecmp
import hashlib
import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from uuid import uuid4

from hemicycle.errors import HemicycleError

RUN_COUNTER = ".hemicycle.runs"
"""A file that every folder of results has."""

_DRAFTS = f".{'[0-9a-f]' * 32}.*"


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft that takes the place of `path` if the block succeeds and leaves one.

    A file that would not change keeps its time, so nothing that depends on it is redone.
    """
    draft = draft_for(path)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield draft
        if not draft.exists():
            path.unlink(missing_ok=True)
        elif not (path.exists() and filecmp.cmp(draft, path, shallow=False)):
            draft.replace(path)
    except OSError as error:
        raise cannot_write(path, error) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def cannot_write(path: Path, error: OSError) -> HemicycleError:
    cause = os.strerror(error.errno) if error.errno else error
    return HemicycleError(f"Cannot write {path}: {cause}. Make room, or choose another folder.")


def draft_for(path: Path) -> Path:
    """An unused, hidden name beside `path`, which `remove_drafts` knows."""
    return path.with_name(f".{uuid4().hex}.{path.name}")


def remove_drafts(folder: Path, deep: bool = False) -> None:
    """Remove what killed writers left. Nobody may be writing there."""
    for draft in list(folder.rglob(_DRAFTS) if deep else folder.glob(_DRAFTS)):
        if draft.is_dir():
            shutil.rmtree(draft)
        else:
            draft.unlink(missing_ok=True)


def checksum(file: Path) -> str:
    """Its SHA-256."""
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def write_text(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8")


def write_json(path: Path, content: Any) -> None:
    write_text(path, json.dumps(content, indent=2, ensure_ascii=False) + "\n")
