"""A level pattern's tree as a figure."""

from collections.abc import Sequence
from pathlib import Path

from matplotlib import style
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from hemicycle.clustering.levels import Tree
from hemicycle.report.figures.style import STYLE, lettering, save_figure

_INCHES_PER_LEAF = 0.2
_MAX_INCHES = 150


def draw_tree(tree: Tree, names: Sequence[str], path: Path) -> None:
    """Save a dendrogram with the elements down the side and the levels across."""
    with style.context(STYLE, after_reset=True):
        figure = _dendrogram(tree, names)
        with lettering(figure):
            save_figure(figure, path, dpi=150, bbox_inches="tight")


def _dendrogram(tree: Tree, names: Sequence[str]) -> Figure:
    leaves = [position for position, node in enumerate(tree.nodes) if not node.children]
    spacing = min(_INCHES_PER_LEAF, _MAX_INCHES / len(leaves))
    figure = Figure(figsize=(7, 0.6 + spacing * len(leaves)))
    axes = figure.add_axes((0, 0, 1, 1))
    axes.add_collection(LineCollection(_branches(tree, leaves), colors="0.2", linewidths=1))
    for row, leaf in enumerate(leaves):
        name = f"{names[tree.nodes[leaf].members[0]]}  "
        axes.text(0, row, name, ha="right", va="center", size=45 * spacing)
    last_level = tree.nodes[0].level or 1
    axes.set(xlim=(-0.01 * last_level, 1.02 * last_level), ylim=(len(leaves), -1), yticks=[])
    axes.set_xlabel("Level: the largest distance within a set")
    axes.xaxis.set_major_locator(MaxNLocator(steps=[1, 2, 5, 10], integer=True))
    axes.tick_params(top=True, labeltop=True)
    axes.spines["top"].set_visible(True)
    return figure


def _branches(tree: Tree, leaves: list[int]) -> list[list[tuple[float, float]]]:
    """An elbow from each node to its parent, which sits midway between its outer children."""
    row_of: dict[int, float] = {leaf: row for row, leaf in enumerate(leaves)}
    elbows = []
    for position, node in reversed(list(enumerate(tree.nodes))):
        if node.children:
            row_of[position] = (row_of[node.children[0]] + row_of[node.children[-1]]) / 2
        for child in node.children:
            start = tree.nodes[child].level, row_of[child]
            elbows.append([start, (node.level, row_of[child]), (node.level, row_of[position])])
    return elbows
