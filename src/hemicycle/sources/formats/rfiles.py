"""R's .rda and .rds files: data frames, matrices, and the `rollcall` objects of pscl."""

import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from hemicycle.errors import HemicycleError
from hemicycle.sources.formats.block import Block, clean_all
from hemicycle.sources.formats.files import File
from hemicycle.sources.formats.frames import MAX_BYTES, as_text, read_frame
from hemicycle.sources.formats.settings import TableSpec
from hemicycle.sources.formats.sheets import choose_sheets, sheets_asked_for
from hemicycle.sources.quality import Quality
from hemicycle.sources.text import distinguished

_MEANINGS = {"yea": "yes", "nay": "no", "missing": "absent", "notInLegis": "not_in_office"}


def read_r(file: File, spec: TableSpec, quality: Quality) -> Iterator[Block]:
    """The objects that `sheet` names, or else those that hold ballots."""
    saved = _load(file, spec)
    objects = {"data": saved} if file.name.endswith(".rds") else saved
    tables = {
        str(name): value
        for name, value in (objects.items() if isinstance(objects, dict) else ())
        if _is_rollcall(value) or getattr(value, "ndim", 0) == 2
    }
    if not tables:
        raise HemicycleError(f"{file.place} holds no data frame, matrix or rollcall object.")
    blocks = {}
    for name in sheets_asked_for(file, tables, spec):
        place = f"{file.place} ({name})" if len(tables) > 1 else file.place
        if _is_rollcall(table := tables[name]):
            blocks[name] = list(_read_rollcall(place, table))
        else:
            blocks[name] = list(read_frame(place, _as_frame(table)))
    return choose_sheets(file, blocks, spec, quality)


def _load(file: File, spec: TableSpec) -> Any:
    import rdata  # It brings in xarray, which no other format should wait for.

    content = file.read(MAX_BYTES)
    classes = {**rdata.conversion.DEFAULT_CLASS_MAP, "Date": _dates, "POSIXct": _times}
    try:
        with warnings.catch_warnings(action="ignore"):  # Of each class that it leaves as a list.
            ending = ".rds" if file.name.endswith(".rds") else ".rda"
            parsed = rdata.parser.parse_data(content, extension=ending)
            return rdata.conversion.convert(parsed, classes, default_encoding=spec.encoding)
    except UnicodeError as error:
        raise HemicycleError(
            f"{file.place} holds text that is not {spec.encoding}. Set `encoding`, such as cp1252."
        ) from error
    except Exception as error:  # The library has no error of its own.
        raise HemicycleError(
            f"{file.place} cannot be read as an R file ({error}). Get a fresh copy, or save the "
            "table alone with saveRDS or write.csv."
        ) from error


def _dates(days: Any, attributes: Any) -> pd.DatetimeIndex:
    return pd.to_datetime(np.ma.filled(days.astype(float), np.nan), unit="D")


def _times(seconds: Any, attributes: Any) -> pd.DatetimeIndex:
    zone = str(attributes.get("tzone", [""])[0]) or "UTC"
    return pd.to_datetime(seconds, unit="s", utc=True).tz_convert(zone).tz_localize(None)


def _is_rollcall(value: Any) -> bool:
    return isinstance(value, dict) and {"votes", "codes"} <= set(value)


def _as_frame(table: Any) -> pd.DataFrame:
    """A matrix has a row for each member, by the custom of R's packages for roll calls."""
    if isinstance(table, pd.DataFrame):
        return table
    frame = table.to_pandas() if hasattr(table, "to_pandas") else pd.DataFrame(table)
    axes = [a + 1 if isinstance(a, pd.RangeIndex) else a for a in (frame.index, frame.columns)]
    named = [None if str(axis.name).startswith("dim_") else axis.name for axis in axes]
    return frame.set_axis(axes[0].rename(named[0])).set_axis(axes[1].rename(named[1]), axis=1)


def _read_rollcall(place: str, rollcall: dict[str, Any]) -> Iterator[Block]:
    """As a wide table: members' data in its first columns, roll calls' data in header rows."""
    votes = _as_frame(rollcall["votes"])
    members = _described(place, rollcall, "legis.data", votes.index, "member")
    rollcalls = _described(place, rollcall, "vote.data", votes.columns, "rollcall")
    gap = [""] * (members.shape[1] - 1)
    above = [[str(name), *gap, *clean_all(as_text(c.array))] for name, c in rollcalls.items()]
    codes = {
        code: meaning
        for kind, meaning in _MEANINGS.items()
        if rollcall["codes"].get(kind) is not None
        for code in clean_all(as_text(np.ma.atleast_1d(rollcall["codes"][kind])))
    }
    votes = votes.set_axis(pd.MultiIndex.from_frame(members)).rename_axis(columns=None)
    for block in read_frame(place, votes):
        yield block._replace(above=above, codes=codes)


def _described(place: str, rollcall: dict, part: str, ids: pd.Index, key: str) -> pd.DataFrame:
    data = pd.DataFrame(range(len(ids)))[[]] if rollcall.get(part) is None else rollcall[part]
    data = _as_frame(data).reset_index(drop=True).drop(columns=key, errors="ignore")
    if len(data) != len(ids):
        raise HemicycleError(
            f"{place}: {part} has {len(data):,} rows, and the matrix of votes {len(ids):,}. "
            "Build the object again with pscl::rollcall."
        )
    return pd.concat([pd.Series(distinguished(map(str, ids)), name=key), data], axis=1)
