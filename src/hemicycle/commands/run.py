"""`hemicycle run`."""

from collections.abc import Sequence
from typing import Any

import click

from hemicycle.commands.project_options import ProjectCommand, open_project, project_options


@click.command(cls=ProjectCommand)
@project_options
def run(cores: int | None, snakemake_args: Sequence[str], **choice: Any) -> None:
    """Analyse roll calls and write a report.

    INPUT is a config (.yaml), a table of votes, or with --source a publisher's file, folder or
    archive. With --source alone the publisher's files are fetched, and with neither the bundled
    109th US Senate is analysed. Only what has changed since the last run is computed.
    """
    from hemicycle.pipeline.launch import launch

    launch(open_project(**choice), cores, snakemake_args)
