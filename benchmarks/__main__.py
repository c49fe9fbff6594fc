"""Run the benchmarks one after another, and print one table."""

import platform
from importlib import import_module
from pathlib import Path

import click
from threadpoolctl import threadpool_limits

from benchmarks.timing import Comparison

NAMES = ("daa", "positions", "workflow", "ingest", "levels", "report", "scale")


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(NAMES))
@click.option(
    "--data",
    default="../shared/data",
    show_default=True,
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    help="The folder of publishers' files.",
)
def main(names: tuple[str, ...], data: Path) -> None:
    """Measure the named benchmarks, or all. Keep the machine otherwise idle."""
    click.echo(f"Python {platform.python_version()} on {platform.machine()}\n")
    click.echo("| Work | Takes | Beside | Which takes | Ratio |\n|---|--:|---|--:|--:|")
    for name in names or NAMES:
        measure = import_module(f"benchmarks.{name}").measure
        with threadpool_limits(1):
            for comparison in measure(data):
                click.echo(_row(comparison))


def _row(comparison: Comparison) -> str:
    work, ours, yardstick, theirs, unit = comparison
    amounts = [
        f"{amount:,.0f} {unit}" if amount >= 100 else f"{amount:.3g} {unit}"
        for amount in (ours, theirs)
    ]
    return f"| {work} | {amounts[0]} | {yardstick} | {amounts[1]} | {theirs / ours:.3g} |"


main()
