"""Print every figure that the manual gives on how well the methods do."""

import time
from pathlib import Path

import click
from threadpoolctl import threadpool_limits

from validation import complexity, complexity_real, planted, positions, real, shapes
from validation.printing import as_table

SIMULATED = {
    study.__name__: study
    for study in (
        *(complexity.size, complexity.wavering, complexity.steps),
        *(planted.recovery, planted.histories, shapes.labels, positions.coverage),
    )
}
REAL = {
    study.__name__: study
    for study in (
        *(complexity_real.dealt, complexity_real.halves, complexity_real.events),
        *(real.parties, real.prediction, real.news, real.cases, positions.voteview),
    )
}
NAMES = [*SIMULATED, *REAL]


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(NAMES))
@click.option(
    "--data",
    default="../shared/data",
    show_default=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder of publishers' files. Without it, only simulated data are used.",
)
@click.option(
    "--seed",
    default=7001,
    show_default=True,
    type=click.IntRange(0, 2**32 - 1),
    help="The default gives the documented figures. Use another when working on the methods.",
)
def main(names: tuple[str, ...], data: Path, seed: int) -> None:
    """Run the named studies, or all."""
    with threadpool_limits(1):
        for name in names or NAMES:
            if name in SIMULATED:
                figures = as_table(SIMULATED[name](seed))
            elif data.is_dir():
                figures = as_table(REAL[name](seed, data))
            else:
                figures = f"Skipped: there is no folder {data}."
            click.echo(f"## {name}\n\n{figures}\n")
    click.echo(f"Seed {seed}; {time.process_time():.0f} CPU seconds.")


main()
