"""Writing every figure of a dataset, the same to the byte each time."""

from importlib import import_module
from pathlib import Path
from textwrap import fill
from types import ModuleType
from typing import Any

import pandas as pd
from matplotlib import style
from matplotlib.figure import Figure

from hemicycle.report import FIGURES
from hemicycle.report.content.chambers import ChamberResults, split_chambers
from hemicycle.report.content.colours import MUTED
from hemicycle.report.content.tables import DatasetTables
from hemicycle.report.figures.style import STYLE, lettering, save_figure
from hemicycle.tables import write_table

FORMATS = ("svg", "pdf", "png")
MAX_CHAMBERS = 4
"""More would not fit on a sheet. The CSV has them all."""

_WIDTH, _HEIGHT = 7.2, 3.4  # inches, for each chamber
_SMALL_PRINT: dict[str, Any] = {"ha": "left", "size": 6, "color": MUTED}


def write_figures(results: DatasetTables, folder: Path) -> None:
    """Write each figure as SVG, PDF and PNG, with its numbers as CSV."""
    chambers = split_chambers([results])
    for name in FIGURES:
        module = import_module(f"{__package__}.{name}")
        tables = [module.table(chamber).assign(chamber=chamber.name) for chamber in chambers]
        write_table(pd.concat(tables), folder / f"{name}.csv")
        with style.context(STYLE, after_reset=True):
            figure = _compose(module, chambers)
            with lettering(figure) as notice:
                _finish(figure, notice)
                for form in FORMATS:
                    save_figure(figure, folder / f"{name}.{form}")


def _compose(module: ModuleType, chambers: list[ChamberResults]) -> Figure:
    shown = chambers[:MAX_CHAMBERS]
    figure = Figure((_WIDTH, _HEIGHT * len(shown)), layout="constrained")
    figure.supxlabel(_footnote(chambers), x=0.006, **_SMALL_PRINT)
    rows = figure.subfigures(len(shown), squeeze=False)[:, 0]
    for row, chamber in zip(rows, shown, strict=True):
        title = fill(f"{chamber.title}: {module.SUBJECT}", 76, max_lines=3, placeholder="…")
        # Not bold, as embedding a second font would add a third to the time of a figure.
        row.suptitle(title, x=0.006, ha="left", size=11)
        module.draw(row, chamber)
    return figure


def _finish(figure: Figure, notice: str) -> None:
    """Lay out once, and not again for each format."""
    if notice:
        figure.supxlabel(f"{figure.get_supxlabel()}\n{notice}".strip(), x=0.006, **_SMALL_PRINT)
    figure.get_layout_engine().execute(figure)  # type: ignore[union-attr]
    figure.set_layout_engine(None)


def _footnote(chambers: list[ChamberResults]) -> str:
    """A figure travels without the report, so it carries the credit itself."""
    notes = []
    if credit := chambers[0].about["credit"]:
        notes.append(f"Data: {credit.rstrip('.')}.")
    if len(chambers) > MAX_CHAMBERS:
        notes.append(f"Shown are the {MAX_CHAMBERS} busiest of {len(chambers)} chambers.")
    return fill(" ".join(notes), 150)
