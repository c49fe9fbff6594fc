"""Blocs and parties over time."""

import pandas as pd

from hemicycle.report.content.chambers import ChamberResults
from hemicycle.report.content.outlines import term_lines
from hemicycle.report.content.streams import RIBBON_OPACITY, bloc_legend, draw_ribbons, stack_blocs
from hemicycle.report.content.summaries import party_series
from hemicycle.report.content.wording import counted, decimal, shortened
from hemicycle.report.page.charts.parts import (
    Chart,
    Key,
    areas,
    as_text,
    as_times,
    dots,
    hover,
    lines,
    mark_dates,
    time_layout,
)


def chart_flows(chamber: ChamberResults) -> Chart:
    bars = stack_blocs(chamber)
    ribbons = draw_ribbons(chamber, bars)
    text = [
        as_text(
            bar.label,
            f"{bar.bloc_name}: {counted(bar.n_members, 'member')}",
            shortened(bar.makeup, 160) if chamber.has_parties else "",
        )
        for bar in bars.itertuples()
    ]
    stacks = {
        "type": "bar",
        "x": as_times(bars["time"]),
        "y": bars["n_members"].to_numpy(),
        "base": bars["top"].to_numpy().round(2),
        "width": (2 * bars["half_width"] // pd.Timedelta(milliseconds=1)).to_numpy(),
        "marker": {"color": bars["colour"].tolist(), "line": {"width": 0}},
        "customdata": chamber.windows.index.get_indexer(bars["window_id"]),
    }
    traces = [areas(outlines, colour, RIBBON_OPACITY) for colour, outlines in ribbons.items()]
    layout = mark_dates(time_layout(chamber), chamber, with_events=False)
    layout["yaxis"] = {"autorange": "reversed", "visible": False}
    legend = [Key(name, colour) for name, colour in bloc_legend(chamber)]
    return Chart([*traces, stacks | hover(text)], layout, legend)


def chart_cohesion(chamber: ChamberResults, measure: str) -> Chart:
    traces, legend = [], []
    for party, rows in party_series(chamber).items():
        colour = chamber.parties.at[party, "colour"]
        values = zip(rows["label"], rows[measure], strict=True)
        text = [as_text(label, f"{party}: {decimal(value)}") for label, value in values]
        traces.append(lines(term_lines(rows, measure), colour, width=2))
        traces.append(dots(rows, measure, colour, text, size=5, opacity=0.4))
        legend.append(Key(party, colour, "line"))
    return Chart(traces, time_layout(chamber, top=None), legend)
