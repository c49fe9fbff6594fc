"""`hemicycle inspect`: what a file is understood to hold, and a config to start from."""

from pathlib import Path

import click

from hemicycle.sources.publishers.catalog import SOURCES


@click.command()
@click.argument("path", metavar="FILE", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--source",
    type=click.Choice(list(SOURCES)),
    default="table",
    show_default=True,
    help="The layout of FILE.",
)
@click.option(
    "--set",
    "assignments",
    metavar="KEY=VALUE",
    multiple=True,
    help="A setting for reading, as in date_format=%d/%m/%Y. May be repeated.",
)
def inspect(path: Path, source: str, assignments: tuple[str, ...]) -> None:
    """Say what FILE holds, and print a starter config.

    The findings are comments, so the output can be saved as a config. FILE may also be a folder
    or archive, or a config whose datasets are on disk.
    """
    from hemicycle import config
    from hemicycle.commands.inspect_output import findings, starter_config

    if config.is_config(path):
        raw = config.apply_overrides(config.read_config(path), assignments)
        for name, dataset in config.resolve_datasets(raw, path.parent).items():
            click.echo(f"# Dataset {name}")
            for line in findings(dataset, {}):
                click.echo(line)
        return
    raw = config.apply_overrides(config.config_for_data(path, source), assignments)
    ((name, dataset),) = config.resolve_datasets(raw, Path.cwd()).items()
    settings = dict(raw["datasets"][name], path=path.as_posix())
    try:
        for line in findings(dataset, settings):
            click.echo(line)
    finally:  # A file that needs settings is the one for which a config is wanted most.
        click.echo(starter_config(name, settings), nl=False)
