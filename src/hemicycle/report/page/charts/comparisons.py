"""The DAA beside K-means, and chambers beside each other."""

from collections.abc import Sequence

from hemicycle.report.content import palette
from hemicycle.report.content.chambers import ChamberResults
from hemicycle.report.content.outlines import term_lines
from hemicycle.report.content.summaries import compare_methods
from hemicycle.report.content.wording import METHOD_NAMES, decimal, shortened
from hemicycle.report.page.charts.parts import (
    Chart,
    Key,
    Spec,
    as_text,
    dots,
    hover,
    lines,
    time_layout,
)
from hemicycle.report.page.charts.series import count_axis

_METHOD_KEYS = [Key(METHOD_NAMES[name], colour, "line") for name, colour in palette.METHODS.items()]


def chart_methods(chamber: ChamberResults) -> Chart:
    traces = [
        trace
        for method, colour in palette.METHODS.items()
        for trace in _series(chamber, method, METHOD_NAMES[method], colour)
    ]
    return Chart(traces, time_layout(chamber), _METHOD_KEYS)


def chart_by_class_count(chamber: ChamberResults, measure: str) -> Chart:
    means = compare_methods(chamber)
    traces = []
    for method, rows in means.groupby("method"):
        x, y = rows["n_classes"].tolist(), rows[measure].round(4).tolist()
        name = METHOD_NAMES[method]
        text = [f"{name}, {n} classes: {decimal(value)}" for n, value in zip(x, y, strict=True)]
        line = {"color": palette.METHODS[method]}
        traces.append({"x": x, "y": y, "mode": "lines+markers", "line": line} | hover(text))
    scale: Spec = {"rangemode": "tozero"}
    if measure.startswith("ari"):
        scale = {"range": [min(means[measure].min(), 0) - 0.03, 1.04]}
    axis = count_axis("Classes", means["n_classes"].nunique())
    return Chart(traces, {"xaxis": axis, "yaxis": scale})


def chart_chambers_in_time(chambers: Sequence[ChamberResults]) -> Chart:
    traces, legend = [], []
    for chamber, colour in _coloured(chambers):
        traces += _series(chamber, "daa", chamber.title, colour, size=4, opacity=0.4)
        legend.append(Key(chamber.title, colour, "line"))
    return Chart(traces, {"xaxis": {"type": "date"}, "yaxis": {"rangemode": "tozero"}}, legend)


def chart_chambers_in_rows(chambers: Sequence[ChamberResults], measure: str) -> Chart:
    """A row for each chamber: a dot for each window, and a stroke at their mean."""
    traces: list[Spec] = []
    for row, (chamber, colour) in enumerate(_coloured(chambers)):
        values = chamber.windows[measure].round(4)
        labelled = zip(chamber.windows["label"], values, strict=True)
        marker = {"color": colour, "size": 8, "opacity": 0.4}
        stroke = {"symbol": "line-ns-open", "color": palette.INK, "size": 20, "line": {"width": 2}}
        traces += [
            {"x": values.tolist(), "y": [row] * len(values), "mode": "markers", "marker": marker}
            | hover(as_text(label, decimal(value)) for label, value in labelled),
            {"x": [values.mean()], "y": [row], "mode": "markers", "marker": stroke}
            | hover([f"Mean {decimal(values.mean())}"]),
        ]
    # Names go above their rows: beside them they would leave a phone no room for the dots.
    above = {"xref": "paper", "x": 0, "yshift": 22, "xanchor": "left", "showarrow": False}
    layout = {
        "xaxis": {"range": [-0.02, 1.02], "showgrid": True},
        "yaxis": {"range": [len(chambers) - 0.6, -0.7], "visible": False},
        "annotations": [
            above | {"y": row, "text": as_text(shortened(chamber.title, 44))}
            for row, chamber in enumerate(chambers)
        ],
    }
    return Chart(traces, layout)


def _coloured(chambers: Sequence[ChamberResults]) -> list[tuple[ChamberResults, str]]:
    return list(zip(chambers, palette.assign_colours([None] * len(chambers)), strict=True))


def _series(
    chamber: ChamberResults, method: str, name: str, colour: str, **style: float
) -> list[Spec]:
    rows = chamber.series(method)
    text = [as_text(row.label, f"{name}: {decimal(row.complexity)}") for row in rows.itertuples()]
    smooth = lines(term_lines(rows, "complexity_smooth"), colour)
    return [smooth, dots(rows, "complexity", colour, text, **style)]
