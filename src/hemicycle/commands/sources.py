"""`hemicycle sources`: the publishers whose files are read as they come."""

import click

from hemicycle.sources.publishers.catalog import PUBLISHERS, SOURCES


@click.command()
def sources() -> None:
    """List the publishers whose files need no settings."""
    rows = [("NAME", "LEGISLATURE", "FILES")]
    for name in PUBLISHERS:
        source = SOURCES[name]
        files = "downloaded" if source.base else "bring your own"
        if source.calendar:
            files += f", by {source.calendar.setting}"
        if source.stopped:
            files += f"; none after {source.stopped}"
        rows.append((name, source.title, files))
    name_width, title_width = (max(len(row[at]) for row in rows) for at in (0, 1))
    for name, title, files in rows:
        click.echo(f"{name:<{name_width}}  {title:<{title_width}}  {files}")
    click.echo(
        "\n`hemicycle run FILE` recognises their files, and `hemicycle run --source NAME` downloads"
        "\nthem. Any other table is read with the source `table`."
    )
