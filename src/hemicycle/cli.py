"""The `hemicycle` command."""

from typing import Any

import click

from hemicycle.commands.export import export
from hemicycle.commands.init import init
from hemicycle.commands.inspect import inspect
from hemicycle.commands.levels import levels
from hemicycle.commands.refresh import refresh
from hemicycle.commands.run import run
from hemicycle.commands.simulate import simulate
from hemicycle.commands.sources import sources
from hemicycle.errors import HemicycleError


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # as after `| head`, which click ends quietly
        except (HemicycleError, OSError) as error:
            raise click.ClickException(str(error)) from None


@click.group(
    cls=_Commands,
    commands=[run, refresh, init, inspect, export, sources, levels, simulate],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="hemicycle")
def main() -> None:
    """Find the blocs that a legislature really votes in, and how coherent it is."""
