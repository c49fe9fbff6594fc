"""Filling the templates."""

from collections import Counter
from collections.abc import Iterable
from importlib.resources import files
from typing import Any

import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined
from plotly.offline import get_plotlyjs

from hemicycle.report.content import summaries, wording
from hemicycle.report.content.chambers import ChamberResults, split_chambers
from hemicycle.report.content.tables import DatasetTables
from hemicycle.report.content.wording import MIN_CONFIDENCE
from hemicycle.report.page.views import describe_chamber, describe_overview

DETAIL_BYTES = 7_000_000
"""For the details of all chambers' windows together, so that the page can be mailed."""

_SCRIPTS = (
    "dom", "charts", "colouring", "seating", "graph", "heatmap", "lists", "explorer", "members",
    "main",
)  # fmt: skip


def render_page(datasets: Iterable[DatasetTables], detail_bytes: int = DETAIL_BYTES) -> str:
    """The HTML of a report on these datasets."""
    chambers = [chamber for results in datasets for chamber in split_chambers(results)]
    _tell_apart(chambers)
    static = files("hemicycle.report.page") / "static"
    return (
        _environment()
        .get_template("page.html")
        .render(
            views=_describe_chambers(chambers, detail_bytes),
            overview=describe_overview(chambers) if len(chambers) > 1 else None,
            style=(static / "report.css").read_text("utf-8"),
            script="\n".join((static / f"{name}.js").read_text("utf-8") for name in _SCRIPTS),
            plotly=get_plotlyjs(),
        )
    )


def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("hemicycle.report.page"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(say=wording, summaries=summaries, sure=MIN_CONFIDENCE)
    environment.filters.update(decimal=wording.decimal, thousands="{:,.0f}".format)
    environment.tests.update(known=pd.notna)
    return environment


def _tell_apart(chambers: list[ChamberResults]) -> None:
    """Two datasets from one publisher have the same title by default."""
    uses = Counter(chamber.title for chamber in chambers)
    for chamber in chambers:
        if uses[chamber.title] > 1:
            chamber.title += f" ({chamber.about['name']})"


def _describe_chambers(chambers: list[ChamberResults], budget: int) -> list[dict[str, Any]]:
    """The smallest go first, and leave to the others what they do not need of their share."""
    views = {}
    by_size = sorted(chambers, key=lambda chamber: chamber.windows["n_members"].sum())
    for n_done, chamber in enumerate(by_size):
        view = views[chamber] = describe_chamber(chamber, budget // (len(chambers) - n_done))
        budget -= sum(map(len, view["details"].values()))
    return [views[chamber] | {"id": f"c{i}"} for i, chamber in enumerate(chambers, start=1)]
