"""The arguments with which `inspect` and `export` name the data to read."""

from collections.abc import Callable
from pathlib import Path

import click

from hemicycle.sources.publishers.catalog import SOURCES


def dataset_options(command: Callable) -> Callable:
    """Give a command `path`, `source` and `assignments`."""
    path = click.argument("path", metavar="FILE", type=click.Path(exists=True, path_type=Path))
    layouts = f"FILE's layout: {', '.join(SOURCES)}.  [default: recognised, or table]"
    source = click.option("--source", metavar="NAME", help=layouts)
    example = "A setting for reading, as in date_format=%d/%m/%Y. May be repeated."
    settings = click.option(
        "--set", "assignments", metavar="KEY=VALUE", multiple=True, help=example
    )
    return path(source(settings(command)))
