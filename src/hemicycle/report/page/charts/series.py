"""Complexity and its companions over time."""

from collections.abc import Iterator

import pandas as pd

from hemicycle.report.content import palette
from hemicycle.report.content.chambers import ChamberResults
from hemicycle.report.content.outlines import term_bands, term_lines, term_means
from hemicycle.report.content.summaries import depth_profile
from hemicycle.report.content.wording import NULL_NAMES, counted, decimal
from hemicycle.report.page.charts.parts import (
    Chart,
    Key,
    Spec,
    areas,
    as_text,
    as_times,
    dots,
    hover,
    lines,
    mark_dates,
    name_terms,
    time_layout,
)

_DAA = palette.METHODS["daa"]


def chart_complexity(chamber: ChamberResults) -> Chart:
    windows = chamber.windows
    traces, legend = [], [Key(f"Each {chamber.unit}", _DAA)]
    legend += [Key("Smoothed", _DAA, "line"), Key("Term mean", _DAA, "dashes")]
    for null, colour in palette.NULLS.items():
        if bands := term_bands(windows, null):
            traces.append(areas(bands, colour, palette.NULL_OPACITY))
            legend.append(Key(NULL_NAMES[null], colour, "band"))
    symbols = ["circle-open" if shallow else "circle" for shallow in windows["shallow"]]
    if windows["shallow"].any():
        legend.append(Key("Too few distinct voters to compare", _DAA, "ring"))
    points = dots(windows, "complexity", _DAA, _tell_windows(windows), symbol=symbols)
    errors = {"array": windows["seed_error"].to_numpy().round(4), "width": 0, "thickness": 1}
    traces += [
        lines(term_means(chamber.terms("daa")), _DAA, width=1, dash="5px,4px"),
        lines(term_lines(windows, "complexity_smooth"), _DAA),
        points | _pickable(windows) | {"error_y": errors | {"color": f"{_DAA}66"}},
        _rollcall_bars(chamber.calendar),
    ]
    layout = mark_dates(time_layout(chamber), chamber)
    whole = chamber.calendar["start"].min(), chamber.calendar["stop"].max()
    layout["xaxis"] |= {"anchor": "y2", "range": as_times(whole)}
    layout["annotations"] += name_terms(chamber)
    layout["yaxis"] |= {"domain": [0.2, 1], "title": {"text": "Complexity"}}
    layout["yaxis2"] = {"domain": [0, 0.13], "nticks": 3, "title": {"text": "Roll calls"}}
    return Chart(traces, layout, legend)


def chart_instability(chamber: ChamberResults) -> Chart:
    windows = chamber.windows
    text = [as_text(row.label, decimal(row.instability)) for row in windows.itertuples()]
    traces = [
        lines(term_lines(windows, "instability"), _DAA, width=0.8),
        dots(windows, "instability", _DAA, text, opacity=1) | _pickable(windows),
    ]
    return Chart(traces, time_layout(chamber, 1 if windows["instability"].max() > 0.48 else 0.5))


def chart_depths(chamber: ChamberResults) -> Chart:
    profile = depth_profile(chamber).round(4)
    depth = profile["depth"].tolist()
    band = {
        "x": depth + depth[::-1],
        "y": [*profile["low"], *profile["high"][::-1]],
        "mode": "none",
        "fill": "toself",
        "fillcolor": f"{_DAA}26",
        "hoverinfo": "skip",
    }
    text = [f"{counted(row.depth, 'cut')}: {decimal(row.median)}" for row in profile.itertuples()]
    median = {"x": depth, "y": profile["median"].tolist(), "mode": "lines+markers"}
    layout = {"xaxis": count_axis("Cuts", len(depth)), "yaxis": {"rangemode": "tozero"}}
    return Chart([band, median | {"line": {"color": _DAA}} | hover(text)], layout)


def count_axis(title: str, n: int) -> Spec:
    return {"title": {"text": title}, "dtick": 1 if n <= 15 else 5}


def _pickable(windows: pd.DataFrame) -> Spec:
    return {"customdata": list(range(len(windows)))}


def _tell_windows(windows: pd.DataFrame) -> Iterator[str]:
    for row in windows.itertuples():
        error = "" if pd.isna(row.seed_error) else f" ± {decimal(row.seed_error)}"
        yield as_text(
            row.label,
            f"Complexity {decimal(row.complexity)}{error}",
            f"{row.n_members:,} members, {row.n_rollcalls:,} roll calls",
            row.reason.capitalize() if pd.notna(row.reason) else "",
        )


def _rollcall_bars(calendar: pd.DataFrame) -> Spec:
    """Windows without a value are here too, so that a gap in the series explains itself."""
    unusable = calendar["reason"].notna()
    notes = ("No value: " + calendar["reason"]).fillna("")
    rows = zip(calendar["label"], calendar["n_rollcalls"], notes, strict=True)
    spacing = calendar["time"].diff().abs().fillna(calendar["stop"] - calendar["start"])
    return {
        "type": "bar",
        "x": as_times(calendar["time"]),
        "y": calendar["n_rollcalls"].to_numpy(),
        "width": 0.75 * spacing.quantile(0.25) / pd.Timedelta(milliseconds=1),
        "yaxis": "y2",
        "marker": {"color": [palette.GREYS[2 * flag] for flag in unusable], "line": {"width": 0}},
    } | hover(as_text(label, counted(n, "roll call"), note) for label, n, note in rows)
