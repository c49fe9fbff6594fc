"""The arguments with which `run` and `refresh` name what to analyse."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from hemicycle.errors import HemicycleError
from hemicycle.sources.publishers.catalog import SOURCES

if TYPE_CHECKING:
    from hemicycle.pipeline.project import Project


class ProjectCommand(click.Command):
    """Hands what follows `--` to the command as `snakemake_args`, whether or not INPUT is given."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        end = args.index("--") if "--" in args else len(args)
        rest = super().parse_args(ctx, args[:end])
        ctx.params["snakemake_args"] = args[end + 1 :]
        return rest

    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        return [*super().collect_usage_pieces(ctx), "[-- SNAKEMAKE ARGS]"]


_PARAMETERS = [
    click.argument(
        "path", metavar="[INPUT]", required=False, type=click.Path(exists=True, path_type=Path)
    ),
    click.option(
        "--source",
        metavar="NAME",
        help=f"INPUT's layout: {', '.join(SOURCES)}.  [default: recognised, or table]",
    ),
    click.option(
        "--out",
        type=click.Path(file_okay=False, path_type=Path),
        help="The folder for results.  [default: results]",
    ),
    click.option("--cores", type=click.IntRange(1), help="Cores to use.  [default: all]"),
    click.option(
        "--set",
        "assignments",
        metavar="KEY=VALUE",
        multiple=True,
        help='Change a setting, as in window.length="3 months". Repeat for more.',
    ),
]


def project_options(command: Callable) -> Callable:
    for parameter in reversed(_PARAMETERS):
        command = parameter(command)
    return command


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


def open_project(
    path: Path | None, source: str | None, out: Path | None, assignments: Sequence[str]
) -> "Project":
    from hemicycle.pipeline.project import Project

    config, folder = open_config(path, source, assignments)
    project = Project(config | ({"out": out} if out else {}), folder)
    project.check_inputs_exist()
    return project
