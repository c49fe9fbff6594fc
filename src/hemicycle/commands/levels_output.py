"""The lines that `hemicycle levels` prints."""

from collections.abc import Iterable, Mapping, Sequence

from hemicycle.clustering.levels import Split, Tree
from hemicycle.clustering.levels.vertices import format_level


def sets_by_level(title: str, sets: Mapping[float, Iterable[tuple]], names: Sequence[str]) -> str:
    """One set a line, each with its level, so that the lines can be searched and counted."""
    rows = [
        (format_level(level), members) for level, on_level in sets.items() for members in on_level
    ]
    width = max((len(level) for level, _ in rows), default=0)
    lines = [f"  level {level:>{width}}  {_listed(members, names)}" for level, members in rows]
    return "\n".join([title, *(lines or ["  none"])])


def theorem(split: Split, names: Sequence[str]) -> str:
    last = f"the last level, {format_level(split.last_level)}"
    if not split.nontrivial:
        return f"No non-trivial tree: no two sets before {last}, cover the elements."
    sets = zip(split.levels, split.sets, strict=True)
    return "\n".join(
        [
            f"A non-trivial tree exists: these two sets before {last}, cover the elements.",
            *(
                f"  level {format_level(level)}  {_listed(members, names)}"
                for level, members in sets
            ),
        ]
    )


def tree_text(tree: Tree, names: Sequence[str]) -> str:
    lines = ["Best tree"]
    margins = {0: ("  ", "  ")}  # For each node: before its own line, and before those under it.
    for position, node in enumerate(tree.nodes):
        own, below = margins.pop(position)
        label = f"level {format_level(node.level)}" if node.children else names[node.members[0]]
        lines.append(own + label)
        for child in node.children:
            is_last = child == node.children[-1]
            branch, trunk = ("└─ ", "   ") if is_last else ("├─ ", "│  ")
            margins[child] = below + branch, below + trunk
    return "\n".join(lines)


def _listed(members: Iterable[int], names: Sequence[str]) -> str:
    """Names are parted by commas, so one that holds a comma is quoted."""
    chosen = (names[member] for member in members)
    return ", ".join(f'"{name}"' if "," in name else name for name in chosen)
