"""A dot for each member: in their seat, and at their position."""

import pandas as pd

from hemicycle.report.content.seating import group_members, place_seats
from hemicycle.report.content.terms import TermResults
from hemicycle.report.content.wording import AXIS_NAMES, IN_NO_BLOC, decimal, quoted
from hemicycle.report.page.charts.parts import Chart, Key, Spec, as_text, hover, opens
from hemicycle.report.page.tables import BLOC, MEMBER, PARTY, WING, tabulate

_HALF_WIDTH = 1.02


def chart_seats(term: TermResults, seats: pd.DataFrame, by: str) -> Chart:
    """Members keep their seats whether they are coloured `by` "bloc" or "party"."""
    diameter = place_seats(len(seats))[1] / _HALF_WIDTH
    traces, legend = [], []
    for name, colour, rows in group_members(term.chamber, seats, by):
        wings = ("wing " + rows["wing"].dropna().map(quoted).astype("str")).reindex(rows.index)
        dots = _dots(name, colour, rows, "x", "y", wings.fillna(""))
        dots["meta"]["diameter"] = diameter
        traces.append(dots)
        legend.append(Key(f"{name} ({len(rows):,})", colour, group=name))
    layout = {
        "margin": dict.fromkeys("lrtb", 0),
        "xaxis": {"range": [-_HALF_WIDTH, _HALF_WIDTH], "visible": False},
        "yaxis": {"range": [-0.04, _HALF_WIDTH], "visible": False},
    }
    title = f"Seats by {by} {term.seated_when}"
    numbers = tabulate(title, seats, member=MEMBER, party=PARTY, bloc_name=BLOC, wing=WING)
    return Chart(traces, layout, numbers, legend, f"By {by}")


def chart_positions(term: TermResults, by: str) -> Chart:
    """With one dimension, members stand in a row of their ranks, with 95% intervals."""
    placed, (across, up) = term.placed, AXIS_NAMES
    is_map = term.fit is not None and term.fit["n_dimensions"] > 1
    traces, legend = [], []
    for name, colour, rows in group_members(term.chamber, placed, by):
        values = zip(rows["dim1"], rows["dim1_se"], strict=True)
        told = [f"position {decimal(x)}, standard error {decimal(error)}" for x, error in values]
        dots = _dots(name, colour, rows, "dim1", "dim2" if is_map else "rank", told)
        dots["marker"] |= {"size": 10 if len(placed) < 200 else 7, "opacity": 0.8}
        if not is_map:
            reach = (1.96 * rows["dim1_se"]).round(3).tolist()
            dots["error_x"] = {"array": reach, "width": 0, "thickness": 1, "color": colour}
        traces.append(dots)
        legend.append(Key(name, colour, group=name))
    layout = {
        "xaxis": {"title": {"text": across}, "showgrid": True},
        "yaxis": {"title": {"text": up if is_map else "Rank"}},
    }
    error = "Standard error", "decimal"
    second = {"dim2": (up, "decimal"), "dim2_se": error} if is_map else {"rank": ("Rank", "count")}
    numbers = tabulate(
        term.entitle(f"Positions by {by}"),
        placed,
        member=MEMBER,
        party=PARTY,
        bloc_name=BLOC,
        dim1=(across, "decimal"),
        dim1_se=error,
        **second,
    )
    return Chart(traces, layout, numbers, legend, f"By {by}")


def _dots(group: str, colour: str, rows: pd.DataFrame, x: str, y: str, more: list[str]) -> Spec:
    names = rows["name"] + (" · " + rows["party"].astype("str")).fillna("")
    blocs = ("bloc " + rows["bloc_name"].dropna().map(quoted).astype("str")).reindex(rows.index)
    text = map(as_text, names, blocs.fillna(IN_NO_BLOC.lower()), more)
    dots = {
        "x": rows[x].round(3).tolist(),
        "y": rows[y].round(3).tolist(),
        "mode": "markers",
        "marker": {"color": colour},
        "legendgroup": group,
    }
    return dots | hover(text) | opens("member", rows["member"])
