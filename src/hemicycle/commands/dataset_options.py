"""The arguments with which `inspect` and `export` name the data to read."""

from collections.abc import Callable
from pathlib import Path

import click

from hemicycle.sources.publishers.catalog import SOURCES

_PARAMETERS = [
    click.argument("path", metavar="FILE", type=click.Path(exists=True, path_type=Path)),
    click.option(
        "--source",
        metavar="NAME",
        help=f"FILE's layout: {', '.join(SOURCES)}.  [default: recognised, or table]",
    ),
    click.option(
        "--set",
        "assignments",
        metavar="KEY=VALUE",
        multiple=True,
        help="A setting for reading, as in date_format=%d/%m/%Y. May be repeated.",
    ),
]


def dataset_options(command: Callable) -> Callable:
    """Give a command `path`, `source` and `assignments`."""
    for parameter in reversed(_PARAMETERS):
        command = parameter(command)
    return command
