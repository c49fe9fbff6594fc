"""The config: datasets, each with its source and the settings of its analysis."""

import datetime
import re
from collections.abc import Collection, Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, TypeVar

import yaml
from pydantic import Field, ValidationError

from hemicycle.analysis.settings import Analysis
from hemicycle.errors import HemicycleError
from hemicycle.section import Colour, Section
from hemicycle.sources.publishers.catalog import SOURCES, recognise
from hemicycle.sources.spec import SourceSpec

DATASET_NAME = r"\w[\w.-]{0,99}"

S = TypeVar("S", bound=Section)

_MOVED: dict[str, str | None] = {"nulls.absence_is_position": "absence_is_position"}
"""Settings of stored configs: their key today, or None if nothing reads them any more."""


class Event(Section):
    """Something that happened, to be marked in the figures."""

    date: datetime.date
    """When, as in 2014-03-18."""
    label: str
    """A few words."""


class Dataset(Analysis, SourceSpec):
    """One body of roll calls."""

    title: str | None = None
    """Its name in the report."""
    credit: str | None = None
    """Whom the report credits for the data, in place of the source's publisher."""
    events: tuple[Event, ...] = ()
    """Dates of your own to mark in the figures."""
    party_colours: dict[str, Colour] = {}  # noqa: RUF012 (pydantic copies it)
    """Each party's colour in the report, as in "#1b9e77"."""


class ConfigFile(Dataset):
    """A config as users write it. What stands outside `datasets` applies to all of them."""

    datasets: dict[Annotated[str, Field(pattern=f"^{DATASET_NAME}$")], Dataset]
    """Each dataset, under the name that its folder of results gets."""
    out: Path = Path("results")
    """The folder for results, relative to the working directory."""


class _Loader(yaml.SafeLoader):
    """PyYAML lets the second of two equal keys replace the first in silence."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise ValueError(f"line {key.start_mark.line + 1} repeats `{key.value}`; keep one.")
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


def schema() -> str:
    """The JSON Schema of a config, as YAML, for editors and the workflow catalog."""
    text = yaml.safe_dump(ConfigFile.model_json_schema(), sort_keys=False, width=100)
    return f"# Written by `make schema` from the classes that check the config.\n{text}"


def is_config(path: Path) -> bool:
    return path.suffix.lower() in (".yaml", ".yml")


def read_config(path: Path) -> dict[str, Any]:
    """A YAML file as it stands, not yet checked."""
    try:
        # Of a stream, errors give the line's number and not its text, which may hold a token.
        with path.open("rb") as stream:
            raw = yaml.load(stream, _Loader)
    except OSError as error:
        raise HemicycleError(f"Cannot read {path}: {error.strerror}.") from None
    except (yaml.YAMLError, ValueError) as error:
        raise HemicycleError(f"{path} is not valid YAML: {error}{_remedy(error)}") from None
    if not isinstance(raw, dict):
        raise HemicycleError(f"{path} holds no settings. `hemicycle init` writes an example.")
    return raw


def config_for_data(
    path: Path | None, source: str | None, given: Collection[str] = ()
) -> dict[str, Any]:
    """A config of one dataset, named after its file, or after its source if that is fetched.

    Without a source, a publisher's layout is recognised, unless the settings `given` rule it out.
    """
    source = (source or (path and path.exists() and recognise(path, given)) or "table").lower()
    if path is None:
        return {"datasets": {source: {"source": source}}}
    stem = re.sub(r"(\.[A-Za-z][A-Za-z0-9]{1,6})+$", "", path.resolve().name)
    name = re.sub(r"[^\w.-]+", "_", stem).lstrip(".-")[:100] or source
    return {"datasets": {name: {"source": source, "path": path}}}


def apply_overrides(raw: Mapping[str, Any], assignments: Sequence[str]) -> dict[str, Any]:
    """Apply `KEY=VALUE` texts. A key outside `datasets` is set in every dataset."""
    config = dict(raw)
    if isinstance(config.get("datasets"), Mapping):  # YAML reads a name such as 2024 as a number.
        config["datasets"] = {str(name): own for name, own in config["datasets"].items()}
    for assignment in assignments:
        key, equals, text = assignment.partition("=")
        names = key.strip().split(".")
        if not equals or not all(names):
            raise HemicycleError(f"--set needs KEY=VALUE, as in daa.n_runs=20, not {assignment}.")
        value = Path(text).absolute() if names[-1] == "path" else _parse_value(text)
        overlay = _nested(key.strip(), value)
        if names[0] not in ("datasets", "out"):
            overlay = {"datasets": dict.fromkeys(_datasets_of(config), overlay)}
        config = _merge(config, overlay)
    return config


def resolve_datasets(raw: Mapping[str, Any], folder: Path) -> dict[str, Dataset]:
    """Each dataset with every setting filled in and checked, and paths taken from `folder`.

    A dataset's own settings come first, then those shared at the top, then its source's defaults.
    """
    shared = {key: value for key, value in raw.items() if key not in ("datasets", "out")}
    datasets = {}
    for name, own in _datasets_of(raw).items():
        settings = _merge(_migrate(shared), _migrate(own))
        source = SOURCES.get(str(settings.get("source", "table")))
        settings = _merge(_migrate(source.defaults if source else {}), settings)
        datasets[str(name)] = _anchor_paths(check(Dataset, settings, f"dataset {name}"), folder)
    return datasets


def check(model: type[S], settings: Mapping[str, Any], place: str) -> S:
    """Validate, with one line in plain words for each mistake."""
    try:
        return model.model_validate(settings)
    except ValidationError as failure:
        lines = [f"  {_explain(error)}" for error in failure.errors()]
        raise HemicycleError("\n".join([f"The settings of {place} are wrong:", *lines])) from None


def _remedy(error: Exception) -> str:
    if not isinstance(error, yaml.scanner.ScannerError):
        return ""
    if r"'\t'" in str(error.problem):
        return "\nUse spaces in place of tabs."
    return "\nCheck the indentation, and put text with signs such as % : or \\ in 'single quotes'."


def _explain(error: Mapping[str, Any]) -> str:
    key = ".".join(map(str, error["loc"]))
    if error["type"] == "extra_forbidden":
        return f"{key}: there is no such setting.{_suggestion(key)}"
    if error["type"] == "value_error":
        return f"{key}: {error['ctx']['error']}.".removeprefix(": ")
    if error["type"] == "model_type":
        return (
            f"{key}: this is a group of settings, not {error['input']!r}.{_suggestion(key + '.')}"
        )
    if error["type"].startswith("date_"):
        return f"{key}: should be a day such as 2024-01-31, not {error['input']!r}."
    # An address may hold a password.
    given = "" if error["type"] == "missing" or key == "url" else f", not {error['input']!r}"
    return f"{key}: {error['msg'].replace('Input should', 'should')}{given}."


def _suggestion(key: str) -> str:
    known = ["datasets"]
    for name, field in Dataset.model_fields.items():
        inner = type(field.default).model_fields if isinstance(field.default, Section) else ()
        known += [name, *(f"{name}.{child}" for child in inner)]
    misplaced = [name for name in known if name.endswith(f".{key}") or name.startswith(key)]
    matches = misplaced or get_close_matches(key.lower(), known, n=1)
    return f" Did you mean {matches[0]}?" if matches else ""


def _datasets_of(raw: Mapping[str, Any]) -> Mapping[Any, Mapping[str, Any]]:
    datasets = raw.get("datasets")
    if not isinstance(datasets, Mapping) or not datasets:
        raise HemicycleError(
            "The config needs `datasets`, as in\n  datasets:\n    mine:\n      path: votes.csv"
        )
    for name, settings in datasets.items():
        if not re.fullmatch(DATASET_NAME, str(name)):
            raise HemicycleError(
                f"{name!r} cannot name a dataset's folder. Use letters, digits, _, - and dots."
            )
        if not isinstance(settings, Mapping):
            raise HemicycleError(f"Dataset {name} needs settings under it, such as `path`.")
    return datasets


def _parse_value(text: str) -> Any:
    try:
        value = yaml.safe_load(text)
    except (yaml.YAMLError, ValueError):
        return text
    # "Duma: 2011" and "#1" are text to whoever types them after an equals sign.
    looks_like_yaml = (isinstance(value, dict) and not text.startswith("{")) or "#" in text
    return text if looks_like_yaml else value


def _migrate(settings: Mapping[str, Any]) -> dict[str, Any]:
    migrated = dict(settings)
    for old, new in _MOVED.items():
        group, name = old.split(".")
        if isinstance(migrated.get(group), Mapping) and name in migrated[group]:
            migrated[group] = dict(migrated[group])
            value = migrated[group].pop(name)
            migrated = _merge(migrated, _nested(new, value) if new else {})
    return migrated


def _nested(key: str, value: Any) -> dict[str, Any]:
    name, dot, rest = key.partition(".")
    return {name: _nested(rest, value) if dot else value}


def _merge(base: Mapping[str, Any], overlay: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in overlay.items():
        both_groups = isinstance(value, Mapping) and isinstance(merged.get(key), Mapping)
        merged[key] = _merge(merged[key], value) if both_groups else value
    return merged


def _anchor_paths(section: S, folder: Path) -> S:
    anchored: dict[str, Any] = {}
    for name, value in section:
        if isinstance(value, Path):
            anchored[name] = (folder / value.expanduser()).resolve()
        elif isinstance(value, Section):
            anchored[name] = _anchor_paths(value, folder)
    return section.model_copy(update=anchored)
