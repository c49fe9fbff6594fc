"""`hemicycle export`: a dataset's checked ballots, for R and Stata."""

from pathlib import Path

import click

from hemicycle.commands.dataset_options import dataset_options, open_config
from hemicycle.errors import HemicycleError
from hemicycle.sources.publishers.catalog import SOURCES


@click.command()
@dataset_options
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="export",
    show_default=True,
    help="Where each dataset gets a new folder.",
)
def export(path: Path, source: str | None, assignments: tuple[str, ...], out: Path) -> None:
    """Write FILE's ballots as a matrix of members by roll calls, for R and Stata.

    FILE may also be a folder or archive, or a config whose datasets are on disk. The codes are
    Voteview's: 1 yes, 6 no, 7 abstain, 9 absent, 0 not in office.
    """
    from hemicycle import config
    from hemicycle.commands.export_output import write_export
    from hemicycle.sources.read import read_records
    from hemicycle.sources.spec import SourceSpec

    datasets = config.resolve_datasets(*open_config(path, source, assignments))
    for name, dataset in datasets.items():
        if (out / name).exists():
            raise HemicycleError(f"{out / name} exists. Move it away, or choose another --out.")
        if dataset.path is None:
            raise HemicycleError(
                f"Dataset {name} is not on disk. `hemicycle run` downloads it; then name the "
                "folder of its downloads with --set path=FOLDER."
            )
    of_reading = set(SourceSpec.model_fields)
    for name, dataset in datasets.items():
        records = read_records(dataset)
        kept = dataset.model_dump(mode="json", exclude=of_reading, exclude_defaults=True)
        if credit := dataset.credit or SOURCES[dataset.source].credit:
            kept["credit"] = credit  # Publishers' licences ask that it travel with the data.
        write_export(records, out / name, kept)
        size = f"{len(records.members):,} members by {len(records.rollcalls):,} roll calls"
        click.echo(f"{out / name}: {size}")
        for check, count, detail, _ in records.quality.query("important").to_numpy():
            click.echo(f"  {check}: {count:,}. {detail}")
