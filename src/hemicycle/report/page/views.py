"""What the templates and the scripts are given for one tab of the page."""

from collections.abc import Mapping
from typing import Any

import pandas as pd
import yaml

from hemicycle.report.content import summaries, wording
from hemicycle.report.content.chambers import ChamberResults
from hemicycle.report.content.findings import headline, list_findings
from hemicycle.report.content.palette import GREYS, HUES
from hemicycle.report.content.seating import place_seats, typical_seating
from hemicycle.report.content.wording import MIN_CONFIDENCE
from hemicycle.report.page.charts import comparisons, groups, series
from hemicycle.report.page.charts.parts import Chart, as_text, as_times
from hemicycle.report.page.details import pack_details
from hemicycle.report.page.packing import pack
from hemicycle.report.page.paths import list_members, trace_paths


def describe_chamber(chamber: ChamberResults, budget: int) -> dict[str, Any]:
    """`budget` is in bytes, for the details of its windows."""
    members, charts, seats = (
        list_members(chamber),
        _chart_chamber(chamber),
        typical_seating(chamber),
    )
    days, settings = chamber["rollcalls"]["date"], chamber.settings.model_dump(mode="json")
    return {
        "chamber": chamber,
        "headline": headline(chamber),
        "findings": list_findings(chamber),
        "period": f"{wording.day(days.min())} to {wording.day(days.max())}",
        "n_members": len(members),
        "seats": seats,
        "seat_radius": place_seats(len(seats))[1],
        "charts": charts,
        "details": pack_details(chamber, members, budget),
        "settings": yaml.safe_dump(settings, sort_keys=False, default_flow_style=None),
        "member_numbers": dict(zip(members.index, range(len(members)), strict=True)),
        "data": _pack_view(charts, **_describe_for_scripts(chamber, members)),
    }


def _chart_chamber(chamber: ChamberResults) -> dict[str, Chart]:
    charts = {
        "complexity": series.chart_complexity(chamber),
        "instability": series.chart_instability(chamber),
        "depths": series.chart_depths(chamber),
        "flows": groups.chart_flows(chamber),
        "methods": comparisons.chart_methods(chamber),
    }
    for measure in summaries.compare_methods(chamber).columns.intersection(summaries.COMPARISON):
        charts[measure] = comparisons.chart_by_class_count(chamber, measure)
    for measure in summaries.COHESION if chamber.has_parties else ():
        charts[measure] = groups.chart_cohesion(chamber, measure)
    return charts


def _describe_for_scripts(chamber: ChamberResults, members: pd.DataFrame) -> dict[str, Any]:
    """Scripts know blocs and parties by their place, and windows and members by their number."""
    blocs, parties = (table.sort_values("place") for table in (chamber.blocs, chamber.parties))
    ticks = [as_text(wording.shortened(name, 44)) for name in blocs["name"]]
    windows = [
        {
            "label": row.label,
            "hover": as_text(row.label),
            "time": as_times([row.time])[0],
            "facts": f"{row.n_rollcalls:,} roll calls"
            f" · complexity {wording.decimal(row.complexity)}"
            f" · instability {wording.decimal(row.instability)}",
        }
        for row in chamber.windows.itertuples()
    ]
    return {
        "unit": chamber.unit,
        "hasParties": chamber.has_parties,
        "sure": MIN_CONFIDENCE,
        "palette": {"hues": HUES, "greys": GREYS},
        "blocs": blocs[["name", "colour"]].assign(tick=ticks).to_dict("records"),
        "parties": parties[["name", "colour"]].to_dict("records"),
        "windows": windows,
        "members": trace_paths(chamber, members),
    }


def describe_overview(chambers: list[ChamberResults]) -> dict[str, Any]:
    charts = {"time": comparisons.chart_chambers_in_time(chambers)}
    for measure in ("complexity", "instability"):
        charts[measure] = comparisons.chart_chambers_in_rows(chambers, measure)
    methods = {(chamber.settings.daa, chamber.settings.dissimilarity) for chamber in chambers}
    return {"charts": charts, "comparable": len(methods) == 1, "data": _pack_view(charts)}


def _pack_view(charts: Mapping[str, Chart], **more: Any) -> str:
    specs = {
        name: {"traces": chart.traces, "layout": chart.layout} for name, chart in charts.items()
    }
    return pack({"charts": specs, **more})
