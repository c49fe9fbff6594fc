"""Parties: how united, how successful, and how close to each other."""

import pandas as pd

from hemicycle.report.content.chambers import ChamberResults
from hemicycle.report.content.colours import METHODS
from hemicycle.report.content.outlines import trace_lines
from hemicycle.report.content.summaries import COHESION, by_party, party_cohesion
from hemicycle.report.content.terms import TermResults
from hemicycle.report.content.wording import decimal, opening, percent, shortened
from hemicycle.report.page.charts.parts import Chart, Key, Timeline, as_text
from hemicycle.report.page.tables import PARTY, WINDOW, tabulate

_WINS = {
    "win_share": "Share of contested roll calls won",
    "decisive_share": "Share in which it was decisive",
}
_FEW = 20
"""A percentage of fewer roll calls would be quoted as if it meant much."""
_MAX_LABELLED = 12
"""With more rows, a cell of the matrix has no room for its number."""


def chart_cohesion(chamber: ChamberResults) -> list[Chart]:
    rows = party_cohesion(chamber)
    return [_chart_parties(chamber, rows, *measure, "decimal") for measure in COHESION.items()]


def chart_wins(chamber: ChamberResults) -> list[Chart]:
    rows = chamber.over_time("party_wins")
    return [_chart_parties(chamber, rows, *measure, "percent") for measure in _WINS.items()]


def _chart_parties(
    chamber: ChamberResults, table: pd.DataFrame, column: str, name: str, kind: str
) -> Chart:
    time, table = Timeline(chamber), table.dropna(subset=column)
    say = {"decimal": decimal, "percent": percent}[kind]
    traces, legend = [], []
    for party, colour, rows in by_party(chamber, table):
        values = zip(rows["label"], rows[column], strict=True)
        text = [as_text(opening(label), f"{party}: {say(value)}") for label, value in values]
        line = time.lines(trace_lines(rows, column), colour, width=1.5)
        dots = time.dots(rows, column, colour, text, size=4, opacity=1)
        traces += [trace | {"legendgroup": party} for trace in (line, dots)]
        legend.append(Key(party, colour, "line", party))
    scale = {"range": [-0.02, 1.03], "tickformat": ".0%"} if kind == "percent" else {}
    numbers = tabulate(name, table, label=WINDOW, party=PARTY, **{column: (name, kind)})
    return Chart(traces, time.layout(**scale), numbers, legend, name)


def chart_agreement(term: TermResults, by: str) -> Chart:
    """A matrix of each "party" or "bloc" against each other, in the order of their positions."""
    pairs = term[f"term_{by}_agreement"].dropna(subset="agreement")
    stem = {"party": "party", "bloc": "name"}[by]
    pairs = pairs.rename(columns={f"{stem}_a": "a", f"{stem}_b": "b"})
    medians = term.placed.groupby("party" if by == "party" else "bloc_name")["dim1"].median()
    names = medians.reindex(sorted({*pairs["a"], *pairs["b"]})).sort_values(kind="stable").index
    is_few = pairs["n_rollcalls"] < _FEW
    fractions = pairs["n_agreed"].astype("str") + "/" + pairs["n_rollcalls"].astype("str")
    pairs["text"] = fractions.where(is_few, pairs["agreement"].map(percent))

    def square(column: str, blank: str | None) -> list[list]:
        cells = dict(zip(zip(pairs["a"], pairs["b"], strict=True), pairs[column], strict=True))
        return [[cells.get((a, b), cells.get((b, a), blank)) for a in names] for b in names]

    matrix = {
        "type": "heatmap",
        "z": square("agreement", None),
        "text": square("text", ""),
        "texttemplate": "%{text}" if len(names) <= _MAX_LABELLED else "",
        "hovertemplate": "%{y}<br>%{x}<br>%{text}<extra></extra>",
        "hoverongaps": False,
        "colorscale": [[0, "#f5f5f2"], [1, METHODS["daa"]]],
        "zmin": 0,
        "zmax": 1,
        "showscale": False,
        "xgap": 2,
        "ygap": 2,
    }
    axis = {
        "tickvals": list(range(len(names))),
        "ticktext": [as_text(shortened(name, 18)) for name in names],
        "ticklabeloverflow": "allow",
        "showgrid": False,
        "ticks": "",
    }
    layout = {"xaxis": axis | {"tickangle": -40}, "yaxis": axis | {"autorange": "reversed"}}
    layout["meta"] = {"rows": len(names)}
    numbers = tabulate(
        term.entitle(f"Agreement by {by}"),
        pairs.sort_values("agreement", ascending=False, kind="stable"),
        a=(opening(by), by),
        b=("With", by),
        agreement=("Same side", "percent"),
        n_rollcalls=("Out of", "count"),
    )
    note = f"Shares of fewer than {_FEW} roll calls are given as fractions." if is_few.any() else ""
    return Chart([matrix], layout, numbers, label=f"By {by}", note=note)
