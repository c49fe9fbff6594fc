"""The arguments with which `run` and `refresh` name what to analyse."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from hemicycle.commands.dataset_options import open_config, set_option, source_option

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
    source_option,
    click.option(
        "--out",
        type=click.Path(file_okay=False, path_type=Path),
        help="The folder for results.  [default: results]",
    ),
    click.option("--cores", type=click.IntRange(1), help="Cores to use.  [default: all]"),
    set_option,
]


def project_options(command: Callable) -> Callable:
    for parameter in reversed(_PARAMETERS):
        command = parameter(command)
    return command


def open_project(
    path: Path | None, source: str | None, out: Path | None, assignments: Sequence[str]
) -> "Project":
    from hemicycle.pipeline.project import Project

    config, folder = open_config(path, source, assignments)
    project = Project(config | ({"out": out} if out else {}), folder)
    project.check_inputs_exist()
    return project
