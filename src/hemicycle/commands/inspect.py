"""`hemicycle inspect`: what a file is understood to hold, and a config to start from."""

from pathlib import Path

import click

from hemicycle.commands.dataset_options import dataset_options, open_config


@click.command()
@dataset_options
def inspect(path: Path, source: str | None, assignments: tuple[str, ...]) -> None:
    """Say what FILE holds, and print a starter config.

    The findings are comments, so the output can be saved as a config. FILE may also be a folder
    or archive, or a config whose datasets are on disk.
    """
    from hemicycle import config
    from hemicycle.commands.inspect_output import findings, starter_config

    raw, folder = open_config(path, source, assignments)
    datasets = config.resolve_datasets(raw, folder)
    if config.is_config(path):
        for name, dataset in datasets.items():
            click.echo(f"# Dataset {name}")
            for line in findings(dataset, {}):
                click.echo(line)
        return
    ((name, dataset),) = datasets.items()
    settings = dict(raw["datasets"][name], path=path.as_posix())
    try:
        for line in findings(dataset, settings):
            click.echo(line)
    finally:  # A file that needs settings is the one for which a config is wanted most.
        click.echo(starter_config(name, settings), nl=False)
