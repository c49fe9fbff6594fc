"""The arguments with which commands name the data to read."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from hemicycle.errors import HemicycleError
from hemicycle.sources.publishers.catalog import SOURCES

source_option = click.option(
    "--source",
    metavar="NAME",
    help=f"The data's layout: {', '.join(SOURCES)}.  [default: recognised, or table]",
)
set_option = click.option(
    "--set",
    "assignments",
    metavar="KEY=VALUE",
    multiple=True,
    help='Change a setting, as in date_format=%d/%m/%Y or window.length="3 months". Repeatable.',
)


def dataset_options(command: Callable) -> Callable:
    """Give a command `path`, `source` and `assignments`."""
    path = click.argument("path", metavar="FILE", type=click.Path(exists=True, path_type=Path))
    return path(source_option(set_option(command)))


def open_config(
    path: Path | None, source: str | None, assignments: Sequence[str]
) -> tuple[dict[str, Any], Path]:
    """The config that these arguments stand for, and the folder that its paths start from."""
    from hemicycle.bundle import EXAMPLE_CONFIG
    from hemicycle.config import apply_overrides, config_for_data, is_config, read_config

    if path is None and source is None:
        path = EXAMPLE_CONFIG
    if path and is_config(path):
        if source:
            raise HemicycleError("--source is for data files. In a config, write `source:`.")
        return apply_overrides(read_config(path), assignments), path.parent
    given = {re.split("[.=]", assignment.strip())[0] for assignment in assignments}
    config = config_for_data(path, source, given)
    ((name, dataset),) = config["datasets"].items()
    if not source and (found := dataset["source"]) != "table":
        click.echo(
            f"{name}: recognised as {found} ({SOURCES[found].title}). "
            "--source table reads it as a plain table.",
            err=True,
        )
    return apply_overrides(config, assignments), Path()
