"""`hemicycle simulate`: an invented chamber, with the truth beside it."""

from pathlib import Path
from typing import Any

import click

from hemicycle.errors import HemicycleError

# Left to pydantic, 20210101 would be read as seconds since 1970.
_DAY: dict[str, Any] = {"type": click.DateTime(["%Y-%m-%d"]), "metavar": "YYYY-MM-DD"}


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--parties", metavar="SIZES", help="The size of each party.  [default: 45,35,20]")
@click.option("--start", **_DAY, help="The first day.  [default: 2020-01-01]")
@click.option("--months", type=int, help="How long the chamber sits.  [default: 24]")
@click.option("--rollcalls", type=int, help="Roll calls in each month.  [default: 60]")
@click.option(
    "--discipline",
    type=float,
    help="The chance that a vote follows the line; 0.5 is pure noise.  [default: 0.98]",
)
@click.option("--wavering", type=float, help="The share of members torn between two parties.")
@click.option("--wavering-from", **_DAY, help="The day on which they begin to waver.")
@click.option("--absence", type=float, help="The chance of missing a vote.  [default: 0.05]")
@click.option("--absentees", type=int, help="Members who miss most votes for four months.")
@click.option("--switchers", type=int, help="Members who take another party's line for good.")
@click.option("--split", **_DAY, help="The day on which the largest party splits.")
@click.option("--merger", **_DAY, help="The day on which the last two parties merge.")
@click.option("--wing", type=int, help="Members of the largest party who often rebel together.")
@click.option("--seed", type=int, help="The same seed gives the same chamber.  [default: 0]")
@click.option("--force", is_flag=True, help="Replace the files if they exist.")
def simulate(folder: Path, parties: str | None, force: bool, **options: Any) -> None:
    """Write an invented chamber to FOLDER: votes.csv, and what was planted in truth.csv."""
    from hemicycle import simulation
    from hemicycle.commands.options import from_options
    from hemicycle.storage import replacing

    sizes = None if parties is None else parties.replace("/", " ").replace(",", " ").split()
    scenario = from_options(simulation.Scenario, parties=sizes, **options)
    paths = [folder / "votes.csv", folder / "truth.csv"]
    for path in paths:
        if path.exists() and not force:
            raise HemicycleError(f"{path} exists. Choose another folder, or pass --force.")
    try:
        for table, path in zip(simulation.simulate(scenario), paths, strict=True):
            with replacing(path) as draft:
                table.to_csv(draft, index=False, lineterminator="\n")
    except OSError as error:
        raise HemicycleError(f"Cannot write to {folder}: {error.strerror}.") from None
    click.echo(f"Wrote {paths[0]} and {paths[1]}.")
