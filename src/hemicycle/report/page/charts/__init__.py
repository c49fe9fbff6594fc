"""The page's charts, as plain Plotly specifications. A list holds the variants of one figure."""

import pandas as pd

from hemicycle.report.content.chambers import ChamberResults
from hemicycle.report.content.terms import TermResults
from hemicycle.report.page.charts import comparisons, flows, members, parties, series
from hemicycle.report.page.charts.parts import Chart


def chart_chamber(chamber: ChamberResults) -> dict[str, list[Chart]]:
    """Those that follow all of its terms."""
    return _with_values(
        complexity=[series.chart_standardised(chamber), series.chart_raw(chamber)],
        polarisation=[series.chart_polarisation(chamber)],
        flows=[flows.chart_flows(chamber)],
        cohesion=parties.chart_cohesion(chamber),
        wins=parties.chart_wins(chamber),
        instability=[series.chart_instability(chamber)],
        depths=[series.chart_depths(chamber)],
        methods=[comparisons.chart_methods(chamber)],
        classes=comparisons.chart_by_class_count(chamber),
    )


def chart_term(term: TermResults, seats: pd.DataFrame) -> dict[str, list[Chart]]:
    groupings = ["bloc", "party"] if term.chamber.has_parties else ["bloc"]
    placed = groupings[::-1] if term.fit is not None else []
    return _with_values(
        seats=[members.chart_seats(term, seats, by) for by in groupings],
        positions=[members.chart_positions(term, by) for by in placed],
        agreement=[parties.chart_agreement(term, by) for by in groupings[::-1]],
    )


def _with_values(**figures: list[Chart]) -> dict[str, list[Chart]]:
    return {
        name: [chart for chart in variants if chart.numbers["rows"]]
        for name, variants in figures.items()
    }
