"""The lines that `hemicycle inspect` prints."""

import textwrap
from collections.abc import Iterator
from typing import Any

import pandas as pd
import yaml

from hemicycle.analysis.building import build_vectors
from hemicycle.ballots import NOT_IN_OFFICE, VOTES
from hemicycle.config import Dataset
from hemicycle.errors import HemicycleError
from hemicycle.sources.checks.assemble import assemble
from hemicycle.sources.checks.raw import RawRecords
from hemicycle.sources.checks.records import Records
from hemicycle.sources.publishers.catalog import SOURCES
from hemicycle.sources.quality import Quality
from hemicycle.sources.read import read_raw
from hemicycle.sources.text import natural, some
from hemicycle.sources.vocabulary import UNKNOWN_CODE, decode

_MEANINGS = dict(enumerate(VOTES)) | {NOT_IN_OFFICE: "not_in_office", UNKNOWN_CODE: "?"}
_MAX_CODES_SHOWN = 30


def findings(dataset: Dataset, settings: dict[str, Any]) -> Iterator[str]:
    """Comment lines, each as soon as it is known. What a config should say goes to `settings`."""
    if dataset.path is None:
        yield from _comment("Files", "not on disk; `hemicycle run` downloads them")
        return
    if dataset.source != "table":
        yield from _comment("Source", f"{dataset.source} ({SOURCES[dataset.source].title})")
    quality = Quality()
    raw, spec = read_raw(dataset, quality)
    codes = dict(zip(raw.codes, map(_MEANINGS.get, decode(raw.codes, spec.codes)), strict=True))
    codes = {code: codes[code] for code in sorted(codes, key=natural)[:_MAX_CODES_SHOWN]}
    if dataset.source == "table":
        columns = {role: names if names[1:] else names[0] for role, names in raw.columns.items()}
        settings.update(layout=raw.layout, columns=columns | settings.get("columns", {}))
        settings["codes"] = dict(spec.codes) | codes
        yield from _understanding(raw)
    yield from _comment("Codes", ", ".join(f"{code!r} = {to}" for code, to in codes.items()))
    if "?" in codes.values():
        yield from _unchecked_counts(raw)
    records = assemble(raw, spec, quality)
    yield from _contents(records)
    notes = records.quality
    try:
        vectors = build_vectors(records.votes, records.rollcalls, records.members, dataset)
    except HemicycleError as error:
        yield from _comment("Windows", str(error))
    else:
        yield from _windows(vectors.windows)
        notes = vectors.tables(notes)["quality"]
    # The important notes come last, where they stay on the screen.
    for check, count, detail, important in notes.sort_values("important", kind="stable").to_numpy():
        yield from _comment(
            "IMPORTANT" if important else "Quality", f"{check}: {count:,}. {detail}"
        )


def starter_config(name: str, settings: dict[str, Any]) -> str:
    """YAML for one dataset."""
    text = yaml.safe_dump({"datasets": {name: settings}}, sort_keys=False, allow_unicode=True)
    choices = f"{', '.join(VOTES)} or not_in_office"
    return "\n" + text.replace(": '?'\n", f": '?'  # replace with {choices}\n")


def _comment(label: str, text: str) -> list[str]:
    text = "".join(filter(str.isprintable, text))  # YAML refuses the rest, even in comments.
    lines = textwrap.wrap(text, 84, break_on_hyphens=False, break_long_words=False)
    return [f"# {label if not at else '':<11} {line}" for at, line in enumerate(lines)]


def _understanding(raw: RawRecords) -> Iterator[str]:
    yield from _comment("Layout", raw.layout.replace("_", " "))
    roles = ", ".join(f"{role} = {' + '.join(names)}" for role, names in raw.columns.items())
    yield from _comment("Columns", roles)


def _unchecked_counts(raw: RawRecords) -> Iterator[str]:
    yield from _comment("Members", f"{raw.voters['member'].nunique():,} ids")
    yield from _comment("Roll calls", f"{raw.rollcalls['rollcall'].nunique():,} ids")


def _contents(records: Records) -> Iterator[str]:
    votes, rollcalls = records.votes, records.rollcalls
    tally = ", ".join(f"{vote} {rollcalls[vote].sum():,}" for vote in VOTES)
    yield from _comment("Ballots", f"{len(votes):,}: {tally}")
    yield from _comment("Members", f"{len(records.members):,}")
    yield from _comment("Roll calls", f"{len(rollcalls):,}")
    span = f"{rollcalls['date'].iloc[0]} to {rollcalls['date'].iloc[-1]}"
    yield from _comment("Dates", span if records.dated else "none given")
    for column in ("chamber", "term"):
        yield from _comment(
            f"{column.capitalize()}s", some(filter(None, rollcalls[column].unique()), 12)
        )
    parties = votes["party"].value_counts().index
    yield from _comment("Parties", some(parties, 15) or "none given")
    yield from _comment(
        "Attributes", ", ".join(records.member_attributes + records.rollcall_attributes)
    )


def _windows(windows: pd.DataFrame) -> Iterator[str]:
    for chamber, rows in windows.groupby("chamber"):
        sizes = rows["n_members"][rows["reason"].isna()]
        text = f"{rows['length'].iloc[0]}: {len(sizes)} of {len(rows)} usable"
        if len(sizes):
            span = " to ".join(f"{n:,}" for n in sorted({sizes.min(), sizes.max()}))
            text += f", with {span} members each"
        yield from _comment("Windows", f"{chamber}, {text}" if chamber else text)
