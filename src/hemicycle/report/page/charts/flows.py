"""Blocs over time."""

import pandas as pd

from hemicycle.report.content.chambers import ChamberResults
from hemicycle.report.content.colours import INK
from hemicycle.report.content.streams import RIBBON_OPACITY, draw_ribbons, join_flows, stack_blocs
from hemicycle.report.content.wording import counted, opening, quoted, shortened
from hemicycle.report.page.charts.parts import Chart, Key, Spec, Timeline, as_text, hover, opens
from hemicycle.report.page.tables import BLOC, WINDOW, tabulate


def chart_flows(chamber: ChamberResults) -> Chart:
    time, colours = Timeline(chamber), chamber.bloc_colours
    bars = stack_blocs(chamber)
    flows = join_flows(chamber, bars)
    traces = [
        time.areas(outlines, colours[name], RIBBON_OPACITY) | {"legendgroup": name}
        for name, outlines in draw_ribbons(flows).items()
    ]
    stacks = list(bars.sort_values(["place", "bloc", "time"]).groupby("latest_name", sort=False))
    traces += [_stack(time, name, rows) for name, rows in stacks]
    traces.append(_crossings(time, flows[flows["from_bloc"] != flows["to_bloc"]]))
    layout = time.layout(autorange="reversed", visible=False)
    changes = chamber.bloc_changes
    time.mark_changes(layout, zip(changes["time"], changes["told"], strict=True))
    passing = flows.rename(columns={"from_window": "window_id", "from_bloc": "bloc"})
    passing = passing[["window_id", "bloc", "to_bloc_name"]].assign(n_passing=flows["n_members"])
    numbers = tabulate(
        "Members by bloc",
        bars.merge(passing, "left"),
        label=WINDOW,
        bloc_name=BLOC,
        n_members=("Members", "count"),
        to_bloc_name=("Next in", "bloc"),
        n_passing=("Members passing there", "count"),
    )
    return Chart(
        traces, layout, numbers, [Key(name, colours[name], group=name) for name, _ in stacks]
    )


def _stack(time: Timeline, name: str, bars: pd.DataFrame) -> Spec:
    chamber = time.chamber
    text = (
        as_text(
            opening(bar.label),
            f"{quoted(bar.bloc_name)}: {counted(bar.n_members, 'member')}",
            f"({shortened(bar.makeup, 160)})" if chamber.has_parties else "",
        )
        for bar in bars.itertuples()
    )
    stack = {
        "type": "bar",
        "x": time.x(bars["time"]),
        "y": bars["n_members"].tolist(),
        "base": bars["top"].round(2).tolist(),
        "width": time.width(2 * bars["half_width"]),
        "marker": {"color": chamber.bloc_colours[name], "line": {"width": 0}},
        "legendgroup": name,
    }
    return stack | hover(text) | opens("window", bars["window_id"])


def _crossings(time: Timeline, flows: pd.DataFrame) -> Spec:
    """A ribbon of one member is too thin to point at, so each between two blocs gets a dot."""
    middles = pd.DataFrame(
        {
            "time": (flows["from_time"] + flows["to_time"]) / 2,
            "height": (flows["from_edge"] + flows["to_edge"] - flows["n_members"]) / 2,
        }
    )
    text = (
        as_text(
            f"{opening(flow.from_label)} to {flow.to_label}:",
            f"{counted(flow.n_members, 'member')} from {quoted(flow.from_bloc_name)}"
            f" to {quoted(flow.to_bloc_name)}",
        )
        for flow in flows.itertuples()
    )
    return time.dots(middles, "height", INK, text, size=4)
