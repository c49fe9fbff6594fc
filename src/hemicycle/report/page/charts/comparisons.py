"""The DAA beside K-means, and chambers beside each other."""

from collections.abc import Sequence

import pandas as pd

from hemicycle.report.content.chambers import ChamberResults
from hemicycle.report.content.colours import METHODS, assign_colours
from hemicycle.report.content.outlines import trace_lines
from hemicycle.report.content.summaries import COMPARISON, compare_methods, term_means
from hemicycle.report.content.wording import METHOD_NAMES, decimal, interval, opening
from hemicycle.report.page.charts.parts import (
    Chart,
    Key,
    Spec,
    Timeline,
    as_text,
    count_axis,
    hover,
    whiskers,
)
from hemicycle.report.page.tables import WINDOW, estimate, tabulate

_METHOD_KEYS = [Key(METHOD_NAMES[name], colour, "line") for name, colour in METHODS.items()]


def chart_methods(chamber: ChamberResults) -> Chart:
    series = [(chamber, method, METHOD_NAMES[method], colour) for method, colour in METHODS.items()]
    layout = Timeline(chamber).layout(range=[-0.02, 1.03])
    return _chart_series("Standardised complexity by both methods", series, layout)


def chart_by_class_count(chamber: ChamberResults) -> list[Chart]:
    means = compare_methods(chamber)
    means["name"] = means["method"].map(METHOD_NAMES)
    charts = []
    for measure in means.columns.intersection(COMPARISON):
        traces = []
        for method, rows in means.groupby("method"):
            x, y = rows["n_classes"].tolist(), rows[measure].tolist()
            name, line = METHOD_NAMES[method], {"color": METHODS[method]}
            text = [f"{name}, {n} classes: {decimal(value)}" for n, value in zip(x, y, strict=True)]
            traces.append({"x": x, "y": y, "mode": "lines+markers", "line": line} | hover(text))
        axis = count_axis("Classes", means["n_classes"].nunique())
        title = COMPARISON[measure]
        columns = {"name": ("Method", "text"), "n_classes": ("Classes", "count")}
        numbers = tabulate(title, means, **columns, **{measure: (title, "decimal")})
        layout = {"xaxis": axis, "yaxis": {"rangemode": "tozero"}}
        charts.append(Chart(traces, layout, numbers, _METHOD_KEYS, title))
    return charts


def chart_chambers(chambers: Sequence[ChamberResults]) -> dict[str, list[Chart]]:
    colours = assign_colours(dict.fromkeys(chamber.title for chamber in chambers), {})
    series = [(c, "daa", c.title, colours[c.title]) for c in chambers if c.is_dated]
    layout = {"xaxis": {"type": "date"}, "yaxis": {"rangemode": "tozero"}, "meta": {"zooms": True}}
    over_time = [_chart_series("Standardised complexity", series, layout)] if series else []
    return {"terms": [_chart_terms(chambers, colours)], "time": over_time}


def _chart_terms(chambers: Sequence[ChamberResults], colours: dict[str, str]) -> Chart:
    """A row for each chamber's latest term with a value."""
    rows = pd.concat(
        term_means(chamber).dropna(subset="standardised").tail(1).assign(title=chamber.title)
        for chamber in chambers
    ).reset_index()
    value, low, high = (rows[f"standardised{end}"] for end in ("", "_low", "_high"))
    dots = {
        "x": value.tolist(),
        "y": rows.index.tolist(),
        "mode": "markers",
        "marker": {"color": rows["title"].map(colours).tolist(), "size": 11},
        "error_x": whiskers(value, low, high) | {"width": 0, "color": METHODS["daa"]},
    }
    told = zip(rows["title"], value, low, high, strict=True)
    text = (as_text(title, f"{decimal(mean)} ({interval(*ends)})") for title, mean, *ends in told)
    # Names go above their rows: beside them they would leave a phone no room for the dots.
    above = {"xref": "paper", "x": 0, "yshift": 18, "xanchor": "left", "showarrow": False}
    layout = {
        "xaxis": {"range": [-0.02, 1.02], "showgrid": True},
        "yaxis": {"range": [len(rows) - 0.6, -0.7], "visible": False},
        "meta": {"rows": len(rows)},
        "annotations": [above | {"y": y, "text": as_text(t)} for y, t in rows["title"].items()],
    }
    numbers = tabulate(
        "Standardised complexity in the latest term",
        rows,
        title=("Chamber", "text"),
        term=("Term", "text"),
        **estimate("standardised", "Complexity"),
        subsample_members=("Members in a subsample", "count"),
    )
    return Chart([dots | hover(text)], layout, numbers)


def _chart_series(
    title: str, series: Sequence[tuple[ChamberResults, str, str, str]], layout: Spec
) -> Chart:
    """Each series is a chamber, a method, a name and a colour."""
    traces, legend, tables = [], [], []
    for chamber, method, name, colour in series:
        time, rows = Timeline(chamber), chamber.series(method).dropna(subset="standardised")
        values = zip(rows["label"], rows["standardised"], strict=True)
        text = [as_text(opening(label), f"{name}: {decimal(value)}") for label, value in values]
        line = time.lines(trace_lines(rows, "standardised_smooth"), colour)
        dots = time.dots(rows, "standardised", colour, text, size=4, opacity=0.5)
        traces += [trace | {"legendgroup": name} for trace in (line, dots)]
        legend.append(Key(name, colour, "line", name))
        tables.append(rows.assign(name=name))
    numbers = tabulate(
        title,
        pd.concat(tables),
        name=("Series", "text"),
        label=WINDOW,
        standardised=("Complexity", "decimal"),
        standardised_smooth=("Smoothed", "decimal"),
    )
    return Chart(traces, layout, numbers, legend)
