"""`hemicycle levels`: the level pattern and best tree of any table."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

import click

from hemicycle.errors import HemicycleError

if TYPE_CHECKING:
    from numpy.typing import NDArray

_MISSING = ("", "NA", "N/A", "#N/A", "NaN", "NULL", "?")
_NUMBER = r"\s*(\d+(?:\.\d+)?(?:e[+-]?\d+)?)\s*"
_OUTPUT = click.Path(dir_okay=False, path_type=Path)


def _parse_levels(_: click.Context, __: click.Parameter, text: str | None) -> list[tuple] | None:
    if text is None:
        return None
    spans = []
    for part in text.split(","):
        match = re.fullmatch(f"{_NUMBER}(?:-{_NUMBER})?", part)
        if not match or float(match[1]) > float(match[2] or match[1]):
            raise click.BadParameter(f"{part!r} is neither a level, like 3, nor a range, like 0-5.")
        spans.append((float(match[1]), float(match[2] or match[1])))
    return spans


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--distances", is_flag=True, help="FILE is a matrix of dissimilarities.")
@click.option(
    "--variant",
    type=click.IntRange(1, 5),
    default=1,
    help="1 (the default) lists every cluster, 2 to 4 ever fewer, and 5 is 1 with --levels.",
)
@click.option(
    "--levels", "spans", metavar="LIST", callback=_parse_levels, help="Only these, as in 2,10-15."
)
@click.option("--tree-only", is_flag=True, help="List no clusters.")
@click.option("--pairs", is_flag=True, help="Also list the pairs on each level.")
@click.option("--max-clusters", type=click.IntRange(1), help="Change the limit on clusters.")
@click.option(
    "--missing",
    multiple=True,
    default=_MISSING,
    help="A cell that means unknown. Replaces the default: blank, NA, N/A, #N/A, NaN, NULL and ?.",
)
@click.option("--names", "name_column", help="The column of names, if it is not the first.")
@click.option("--encoding", default="utf-8", help="The encoding of a text file, such as cp1252.")
@click.option("--sheet", help="The sheet of a workbook.")
@click.option("--newick", type=_OUTPUT, help="Write the best tree here in Newick format.")
@click.option("--figure", type=_OUTPUT, help="Draw the best tree in this .svg, .pdf or .png file.")
def levels(
    file: Path,
    distances: bool,
    variant: int,
    spans: list[tuple] | None,
    tree_only: bool,
    pairs: bool,
    max_clusters: int | None,
    missing: tuple[str, ...],
    name_column: str | None,
    encoding: str,
    sheet: str | None,
    newick: Path | None,
    figure: Path | None,
) -> None:
    """Print the overlapping clusters of any table, level by level, and draw its best tree.

    FILE has a header, then a row for each element: its name, and its value of each property.
    """
    from hemicycle.clustering.distances import check_size
    from hemicycle.clustering.levels import level_pattern
    from hemicycle.commands import levels_output as output
    from hemicycle.commands.options import from_options
    from hemicycle.sources.formats.cells import read_cells
    from hemicycle.sources.formats.settings import TableSpec
    from hemicycle.sources.layouts.elements import read_distances, read_properties, sort_by_name
    from hemicycle.storage import write_text

    _check_outputs(file, newick, figure)
    cells = read_cells(file, from_options(TableSpec, encoding=encoding, sheet=sheet))
    check_size(len(cells))
    cells = sort_by_name(file, cells, name_column)
    names, X, summary = (read_distances if distances else read_properties)(file, cells, missing)
    metric = "precomputed" if distances else "hamming"
    chosen: list[float] | None = [] if tree_only else None
    if spans and not tree_only:
        chosen = _levels_within(spans, level_pattern(X, metric=metric, levels=[]).distances)
    pattern = level_pattern(
        X, metric=metric, variant=variant, levels=chosen, max_clusters=max_clusters
    )

    sections = [summary]
    if pairs:
        sections.append(output.sets_by_level("Pairs", pattern.pairs, names))
    if not tree_only:
        title = f"Clusters (variant {variant})"
        sections.append(output.sets_by_level(title, pattern.clusters, names))
    sections += [output.theorem(pattern.split, names), output.tree_text(pattern.best_tree, names)]
    try:
        if newick:
            write_text(newick, pattern.best_tree.newick(names) + "\n")
        if figure:
            from hemicycle.report.figures.dendrogram import draw_tree

            draw_tree(pattern.best_tree, names, figure)
    except OSError as error:
        raise HemicycleError(f"Cannot write {error.filename}: {error.strerror}.") from error
    click.echo("\n\n".join(sections))


def _check_outputs(file: Path, newick: Path | None, figure: Path | None) -> None:
    if figure and figure.suffix.lower() not in (".svg", ".pdf", ".png"):
        raise HemicycleError(f"The figure {figure} must end in .svg, .pdf or .png.")
    if newick and figure and newick.resolve() == figure.resolve():
        raise HemicycleError(f"--newick and --figure both name {figure}. Give each its own file.")
    for path in filter(None, (newick, figure)):
        if path.exists() and not path.is_file():
            raise HemicycleError(f"{path} is not an ordinary file. Choose another output.")
        if path.exists() and path.samefile(file):
            raise HemicycleError(f"{path} is the input. Choose another name for the output.")


def _levels_within(spans: list[tuple], distances: "NDArray") -> list[float]:
    """A range is every distance that occurs in it. A single number is a level even if none does.

    Levels are printed rounded, so a number also stands for the distances that are printed as it.
    """
    import numpy as np

    from hemicycle.clustering.levels.vertices import format_level

    occurring = np.unique(distances)

    def meanings(number: float) -> list[float]:
        close = occurring[np.isclose(occurring, number, rtol=1e-5, atol=0)].tolist()
        return [number, *(level for level in close if float(format_level(level)) == number)]

    chosen: list[float] = []
    for low, high in spans:
        within = occurring[(occurring >= min(meanings(low))) & (occurring <= max(meanings(high)))]
        chosen += within.tolist() or ([low] if low == high else [])
    return chosen
