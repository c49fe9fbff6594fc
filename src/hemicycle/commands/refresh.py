"""`hemicycle refresh`."""

from collections.abc import Sequence
from typing import Any

import click

from hemicycle.commands.project_options import ProjectCommand, open_project, project_options


@click.command(cls=ProjectCommand)
@project_options
@click.option(
    "--accept-loss", is_flag=True, help="Keep a download that holds much less than the last one."
)
def refresh(
    cores: int | None, snakemake_args: Sequence[str], accept_loss: bool, **choice: Any
) -> None:
    """Fetch what the publishers have changed, then run.

    It takes the arguments of `run`, says which files and windows changed, and computes only what
    depends on them. A download that fails, cannot be read or has lost roll calls leaves the
    earlier data and results in place, and the exit status is then 1.
    """
    from hemicycle.pipeline.refreshing import refresh_project

    refresh_project(open_project(**choice), cores, snakemake_args, accept_loss)
