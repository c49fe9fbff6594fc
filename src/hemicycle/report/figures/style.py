"""The look that all figures share."""

import logging
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from matplotlib.axes import Axes
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter
from matplotlib.figure import Figure, SubFigure
from matplotlib.patches import Patch

from hemicycle.report.content.chambers import ChamberResults
from hemicycle.report.content.colours import GRID, INK, MUTED
from hemicycle.report.content.wording import listed, shortened
from hemicycle.report.figures.fonts import USUAL_FONT, choose_fonts
from hemicycle.storage import replacing

STYLE: dict[str, Any] = {
    "font.family": USUAL_FONT,
    "font.size": 7.5,
    "text.color": INK,
    "text.parse_math": False,  # Users' names may hold dollar signs.
    "axes.titlesize": 8,
    "axes.titlelocation": "left",
    "axes.titley": 1.0,  # Finding a free place for a title is slow.
    "axes.labelcolor": MUTED,
    "axes.edgecolor": MUTED,
    "axes.linewidth": 0.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "axes.axisbelow": True,
    "grid.color": GRID,
    "grid.linewidth": 0.6,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "xtick.major.width": 0.6,
    "ytick.left": False,
    "lines.linewidth": 1.4,
    "lines.markersize": 3,
    "lines.markeredgewidth": 0,
    "legend.frameon": False,
    "legend.fontsize": 7,
    "legend.handlelength": 1.6,
    "legend.columnspacing": 1.4,
    "figure.dpi": 300,  # Laid out at a lower one, long labels would be cut off.
    "pdf.fonttype": 42,  # Journals refuse Type 3.
    "svg.fonttype": "none",
    "svg.hashsalt": "hemicycle",  # Or ids would be random.
}
_OPTIONS: dict[str, dict[str, Any]] = {
    ".svg": {"metadata": {"Date": None}},
    ".pdf": {"metadata": {"CreationDate": None}},
    ".png": {"pil_kwargs": {"compress_level": 3}},
}


def save_figure(figure: Figure, path: Path, **options: Any) -> None:
    """In the format that the name ends in, and the same to the byte each time."""
    with replacing(path) as draft:
        figure.savefig(draft, **_OPTIONS.get(path.suffix.lower(), {}), **options)


@contextmanager
def lettering(figure: Figure) -> Iterator[str]:
    """Choose fonts, and give a notice of any that is missing in place of a warning per letter."""
    notice = ""
    if scripts := choose_fonts(figure):
        notice = f"No installed font has the {listed(scripts)} letters. Install one, such as Noto."
        logging.getLogger(__name__).warning(notice)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        yield notice


def time_axis(axes: Axes, chamber: ChamberResults) -> None:
    if chamber.is_dated:
        locator = AutoDateLocator(minticks=3, maxticks=7)
        axes.xaxis.set_major_locator(locator)
        axes.xaxis.set_major_formatter(ConciseDateFormatter(locator))
    else:
        axes.set_xlabel("Roll call")
    axes.set_xlim(*chamber.time_range)


def colour_legend(figure: SubFigure, entries: Sequence[tuple[str, str]]) -> None:
    """Names and their colours below the figure, in as many columns as fit."""
    width = 56 if len(entries) <= 8 else 34
    names, colours = zip(
        *((shortened(name, width), colour) for name, colour in entries), strict=True
    )
    n_columns = 130 // (max(map(len, names)) + 8)
    patches = [Patch(color=colour) for colour in colours]
    figure.legend(patches, names, loc="outside lower center", ncols=n_columns, handlelength=0.8)


def explain_absence(figure: SubFigure, reason: str) -> None:
    """The workflow promises every figure, so one with nothing to show says why."""
    figure.text(0.5, 0.5, reason, ha="center", color=MUTED)
