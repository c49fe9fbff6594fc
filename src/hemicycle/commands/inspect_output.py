"""The lines that `hemicycle inspect` prints."""

import textwrap
from collections.abc import Iterator
from typing import Any

import pandas as pd
import yaml

from hemicycle.analysis.building import build_vectors
from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.window_settings import WindowSettings
from hemicycle.ballots import NOT_IN_OFFICE, VOTES
from hemicycle.config import Dataset
from hemicycle.errors import HemicycleError
from hemicycle.sources.checks.assemble import assemble
from hemicycle.sources.checks.raw import Raw
from hemicycle.sources.checks.records import Records
from hemicycle.sources.formats.files import matches
from hemicycle.sources.publishers.catalog import SOURCES
from hemicycle.sources.quality import Quality
from hemicycle.sources.read import read_raw
from hemicycle.sources.text import natural, some
from hemicycle.sources.vocabulary import UNKNOWN_CODE, decode

_LONGER_WINDOWS = ["3 months", "6 months", "1 year", "term"]
_MEANINGS = dict(enumerate(VOTES)) | {NOT_IN_OFFICE: "not_in_office", UNKNOWN_CODE: "?"}
_MAX_CODES_SHOWN = 30


def findings(dataset: Dataset, settings: dict[str, Any]) -> Iterator[str]:
    """Comment lines, each as soon as it is known. What a config should say goes to `settings`."""
    if dataset.path is None:
        yield from _comment("Files", "not on disk; `hemicycle run` downloads them")
        return
    if dataset.source == "table":
        yield from _publisher_hint(dataset.path.name)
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
    yield from _windows(records, dataset.window, settings)
    for check, count, detail, _ in records.quality.to_numpy():
        yield from _comment("Quality", f"{check}: {count:,}. {detail}")


def starter_config(name: str, settings: dict[str, Any]) -> str:
    """YAML for one dataset."""
    text = yaml.safe_dump({"datasets": {name: settings}}, sort_keys=False, allow_unicode=True)
    choices = f"{', '.join(VOTES)} or not_in_office"
    return "\n" + text.replace(": '?'\n", f": '?'  # replace with {choices}\n")


def _comment(label: str, text: str) -> list[str]:
    text = "".join(filter(str.isprintable, text))  # YAML refuses the rest, even in comments.
    lines = textwrap.wrap(text, 84, break_on_hyphens=False, break_long_words=False)
    return [f"# {label if not at else '':<11} {line}" for at, line in enumerate(lines)]


def _publisher_hint(file_name: str) -> Iterator[str]:
    for name, source in SOURCES.items():
        if name not in ("table", "bundestag") and matches(file_name, source.ballots):
            yield from _comment("Source", f"if this file is the publisher's, use --source {name}")


def _understanding(raw: Raw) -> Iterator[str]:
    yield from _comment("Layout", raw.layout.replace("_", " "))
    roles = ", ".join(f"{role} = {' + '.join(names)}" for role, names in raw.columns.items())
    yield from _comment("Columns", roles)


def _unchecked_counts(raw: Raw) -> Iterator[str]:
    yield from _comment("Members", f"{raw.voters['member'].nunique():,} ids")
    yield from _comment("Roll calls", f"{raw.rollcalls['rollcall'].nunique():,} ids")


def _contents(records: Records) -> Iterator[str]:
    votes, rollcalls = records.votes, records.rollcalls
    tally = ", ".join(f"{vote} {rollcalls[vote].sum():,}" for vote in VOTES)
    yield from _comment("Ballots", f"{len(votes):,}: {tally}")
    yield from _comment("Members", f"{len(records.members):,}")
    yield from _comment("Roll calls", f"{len(rollcalls):,}")
    yield from _comment("Dates", f"{rollcalls['date'].iloc[0]} to {rollcalls['date'].iloc[-1]}")
    for column in ("chamber", "term"):
        yield from _comment(
            f"{column.capitalize()}s", some(filter(None, rollcalls[column].unique()), 12)
        )
    parties = votes["party"].value_counts().index
    yield from _comment("Parties", some(parties, 15) or "none given")


def _windows(records: Records, chosen: WindowSettings, settings: dict[str, Any]) -> Iterator[str]:
    """Try the chosen length, then longer ones until at least half of the windows are usable."""
    longer = [] if "window" in settings else _LONGER_WINDOWS
    if chosen.length in longer:
        longer = longer[longer.index(chosen.length) + 1 :]
    trials = [chosen, *(chosen.model_copy(update={"length": n, "step": None}) for n in longer)]
    for trial in trials:
        try:
            usable = _window_table(records, trial)["reason"].isna()
        except HemicycleError as error:
            remedy = f" ({error})" if trial is trials[-1] else ""
            yield from _comment("Windows", f"{trial.length}: none usable{remedy}")
            continue
        yield from _comment("Windows", f"{trial.length}: {usable.sum()} of {len(usable)} usable")
        if usable.mean() >= 0.5:
            settings.setdefault("window", {"length": trial.length})
            return


def _window_table(records: Records, settings: WindowSettings) -> pd.DataFrame:
    tables = records.votes, records.rollcalls, records.members
    return build_vectors(*tables, Analysis(window=settings)).windows
