"""Filling the templates, within a size that can be mailed."""

from collections.abc import Iterable
from importlib.resources import files

import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from plotly.offline import get_plotlyjs

from hemicycle.analysis.term.lines import MIN_MINORITY
from hemicycle.clustering.blocs.thresholds import MIN_DAYS
from hemicycle.report.content import findings, seating, wording
from hemicycle.report.content.chambers import split_chambers
from hemicycle.report.content.tables import DatasetTables
from hemicycle.report.page.views import ChamberView, Extras, Overview

MAX_BYTES = 14_500_000
MAX_MEMBERS = 12_000
"""Counted once for each term, over all chambers. Earlier terms are then only in the charts."""

_SCRIPTS = (
    "dom", "wording", "address", "search", "tables", "charts", "pictures", "ballots", "cards",
    "workings", "main",
)  # fmt: skip
_FRAME_BYTES = 20_000
"""Room for a tab's lists of windows and notices, which are not counted before they are written."""


def render_page(datasets: Iterable[DatasetTables], max_bytes: int = MAX_BYTES) -> str:
    """The HTML of a report on these datasets."""
    chambers = split_chambers(datasets)
    views = [ChamberView(chamber, MAX_MEMBERS // len(chambers)) for chamber in chambers]
    environment, static = _environment(), files("hemicycle.report.page") / "static"
    style = (static / "report.css").read_text("utf-8")
    script = "\n".join((static / f"{name}.js").read_text("utf-8") for name in _SCRIPTS)
    plotly = get_plotlyjs()

    def render(template: str, **context: object) -> Markup:
        return Markup(environment.get_template(template).render(context))

    overview = render("overview.html", views=views, view=Overview(views)) if views[1:] else ""
    bodies = {view: render("chamber.html", view=view) for view in views}
    room = max_bytes - _FRAME_BYTES * len(views)
    room -= sum(len(text.encode()) for text in (style, script, plotly, overview, *bodies.values()))
    return str(
        render(
            "page.html",
            views=views,
            overview=overview,
            bodies=bodies,
            extras=_share_room(views, room),
            style=Markup(style),
            script=Markup(script),
            plotly=Markup(plotly),
        )
    )


def _share_room(views: list[ChamberView], room: int) -> dict[ChamberView, Extras]:
    """The smallest go first, and leave to the others what they do not need of their share."""
    extras = {}
    by_size = sorted(views, key=lambda view: view.chamber.rollcalls["yes"].sum())
    for n_done, view in enumerate(by_size):
        extras[view] = view.pack_extras(room // (len(views) - n_done))
        room -= extras[view].size
    return extras


def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("hemicycle.report.page"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        say=wording,
        findings=findings,
        seating=seating,
        MIN_DAYS=MIN_DAYS,
        MIN_MINORITY=MIN_MINORITY,
    )
    environment.filters.update(thousands="{:,.0f}".format, exact_percent=lambda s: f"{100 * s:g}%")
    environment.tests.update(known=pd.notna)
    return environment
