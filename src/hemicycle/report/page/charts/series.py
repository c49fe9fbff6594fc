"""Complexity and its companions over time."""

import pandas as pd

from hemicycle.report.content import colours
from hemicycle.report.content.chambers import ChamberResults
from hemicycle.report.content.findings import describe_step
from hemicycle.report.content.outlines import trace_bands, trace_lines, trace_term_means
from hemicycle.report.content.summaries import depth_profile, term_means
from hemicycle.report.content.wording import NULL_NAMES, counted, decimal, interval, opening
from hemicycle.report.page.charts.parts import (
    Chart,
    Key,
    Spec,
    Timeline,
    as_text,
    count_axis,
    hover,
    opens,
    whiskers,
)
from hemicycle.report.page.tables import WINDOW, bounds, estimate, tabulate

_DAA = colours.METHODS["daa"]
_WHISKER = {"width": 0, "thickness": 1, "color": f"{_DAA}77"}


def chart_standardised(chamber: ChamberResults) -> Chart:
    time, windows = Timeline(chamber), chamber.windows.dropna(subset="standardised")
    traces, legend = [], [Key(f"Each {chamber.unit}, with its 95% interval", _DAA)]
    legend += [Key("Smoothed", _DAA, "line"), Key("Its 95% band", _DAA, "band")]
    legend += [Key("Term mean", _DAA, "dashes")]
    for null, colour in colours.NULLS.items():
        if bands := trace_bands(windows, f"null_{null}"):
            traces.append(time.areas(bands, colour, colours.BAND_OPACITY))
            legend.append(Key(NULL_NAMES[null], colour, "band"))
    value, low, high = (windows[f"standardised{end}"] for end in ("", "_low", "_high"))
    text = [
        as_text(opening(label), f"Complexity {decimal(middle)} ({interval(*ends)})")
        for label, middle, *ends in zip(windows["label"], value, low, high, strict=True)
    ]
    means = term_means(chamber)["standardised"]
    traces += [
        time.areas(trace_bands(windows, "standardised_smooth"), _DAA, colours.BAND_OPACITY),
        time.lines(trace_term_means(windows, means), _DAA, width=1, dash="5px,4px"),
        time.lines(trace_lines(windows, "standardised_smooth"), _DAA),
        time.dots(windows, "standardised", _DAA, text)
        | opens("window", windows.index)
        | {"error_y": whiskers(value, low, high) | _WHISKER},
    ]
    rows = _all_windows(chamber, "standardised")
    layout = _above_rollcalls(time, "Standardised complexity")
    steps = [step for _, step in chamber["complexity_changes"].iterrows()]
    starts = chamber.calendar["start"]
    time.mark_changes(layout, [(starts[s["window_id"]], describe_step(chamber, s)) for s in steps])
    numbers = tabulate(
        "Standardised complexity",
        rows if len(windows) else rows[:0],
        label=WINDOW,
        n_rollcalls=("Roll calls", "count"),
        **estimate("standardised", "Complexity"),
        standardised_smooth=("Smoothed", "decimal"),
        **bounds("standardised_smooth", "Its band"),
        term_mean=("Term mean", "decimal"),
        **bounds("null_chamber", NULL_NAMES["chamber"]),
        **bounds("null_party", NULL_NAMES["party"]),
        standardised_reason=("Why there is no value", "text"),
    )
    bars = _rollcall_bars(time, rows, "standardised", "standardised_reason")
    return Chart([*traces, bars], layout, numbers, legend, "Standardised")


def chart_raw(chamber: ChamberResults) -> Chart:
    time, windows = Timeline(chamber), chamber.windows
    legend = [Key(f"Each {chamber.unit}", _DAA), Key("Smoothed", _DAA, "line")]
    legend += [Key("Term mean", _DAA, "dashes")]
    symbols = ["circle-open" if shallow else "circle" for shallow in windows["shallow"]]
    if windows["shallow"].any():
        legend.append(Key("Too few distinct voters for a full score", _DAA, "ring"))
    text = _tell(windows, "complexity", "Raw index")
    rows, means = _all_windows(chamber, "complexity"), term_means(chamber)["complexity"]
    traces = [
        time.lines(trace_term_means(windows, means), _DAA, width=1, dash="5px,4px"),
        time.lines(trace_lines(windows, "complexity_smooth"), _DAA),
        time.dots(windows, "complexity", _DAA, text, symbol=symbols)
        | opens("window", windows.index),
        _rollcall_bars(time, rows, "complexity", "reason"),
    ]
    numbers = tabulate(
        "Raw complexity",
        rows,
        label=WINDOW,
        n_rollcalls=("Roll calls", "count"),
        n_members=("Members", "count"),
        complexity=("Raw index", "decimal"),
        complexity_smooth=("Smoothed", "decimal"),
        term_mean=("Term mean", "decimal"),
        reason=("Remark", "text"),
    )
    note = (
        "The paper’s index, on all members and roll calls. It rises with the number of roll calls,"
        " so its ups and downs need not be politics."
    )
    return Chart(traces, _above_rollcalls(time, "Raw index"), numbers, legend, "Raw index", note)


def _all_windows(chamber: ChamberResults, column: str) -> pd.DataFrame:
    """Those without a value too, so that a gap in the series explains itself."""
    rows = chamber.over_time("complexity").query("method == 'daa'")
    return rows.assign(term_mean=rows["term"].map(term_means(chamber)[column]))


def _above_rollcalls(time: Timeline, title: str) -> Spec:
    layout = time.layout(range=[-0.02, 1.03], domain=[0.2, 1], title={"text": title})
    layout["xaxis"]["anchor"] = "y2"
    layout["yaxis2"] = {"domain": [0, 0.13], "nticks": 3, "title": {"text": "Roll calls"}}
    time.mark_events(layout)
    return layout


def _rollcall_bars(time: Timeline, rows: pd.DataFrame, column: str, reason: str) -> Spec:
    missing, calendar = rows[column].isna(), time.chamber.calendar
    notes = ("No value: " + rows[reason].astype("str")).where(missing).fillna("")
    told = zip(rows["label"], rows["n_rollcalls"], notes, strict=True)
    spacing = calendar["time"].diff().abs().fillna(calendar["stop"] - calendar["start"])
    return {
        "type": "bar",
        "x": time.x(rows["time"]),
        "y": rows["n_rollcalls"].tolist(),
        "width": time.width([0.75 * spacing.quantile(0.25)])[0],
        "yaxis": "y2",
        "marker": {"color": [colours.PALE if gap else colours.GREY for gap in missing]},
    } | hover(as_text(opening(label), counted(n, "roll call"), note) for label, n, note in told)


def _tell(windows: pd.DataFrame, column: str, name: str) -> list[str]:
    values = zip(windows["label"], windows[column], strict=True)
    return [as_text(opening(label), f"{name} {decimal(value)}") for label, value in values]


def chart_polarisation(chamber: ChamberResults) -> Chart:
    time, rows = Timeline(chamber), chamber.over_time("polarisation").dropna(subset="polarisation")
    errors = {"array": (1.96 * rows["polarisation_se"]).round(4).tolist()} | _WHISKER
    traces = [
        time.lines(trace_lines(rows, "polarisation"), _DAA, width=0.8),
        time.dots(rows, "polarisation", _DAA, _tell(rows, "polarisation", "Polarisation"))
        | {"error_y": errors},
    ]
    numbers = tabulate(
        "Polarisation",
        rows,
        label=WINDOW,
        polarisation=("Polarisation", "decimal"),
        polarisation_se=("Standard error", "decimal"),
    )
    return Chart(traces, time.layout(range=[-0.02, 1.03]), numbers)


def chart_instability(chamber: ChamberResults) -> Chart:
    time, rows = Timeline(chamber), chamber.windows
    traces = [
        time.lines(trace_lines(rows, "instability"), _DAA, width=0.8),
        time.dots(rows, "instability", _DAA, _tell(rows, "instability", "Instability"), opacity=1)
        | opens("window", rows.index),
    ]
    numbers = tabulate("Instability", rows, label=WINDOW, instability=("Instability", "decimal"))
    return Chart(traces, time.layout(range=[-0.02, 1.03]), numbers)


def chart_depths(chamber: ChamberResults) -> Chart:
    profile = depth_profile(chamber)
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
    numbers = tabulate(
        "Raw complexity by depth",
        profile,
        depth=("Cuts", "count"),
        median=("Median", "decimal"),
        low=("10th percentile", "decimal"),
        high=("90th percentile", "decimal"),
    )
    return Chart([band, median | {"line": {"color": _DAA}} | hover(text)], layout, numbers)
